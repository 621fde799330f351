import json
import random
from collections import Counter

import pytest
from mahjong_clusters import splits
from support import shared

from saisei import BadInputError
from saisei.kits.mahjong import TILES, judge, parse_tiles, rank_discards, read_discards, score

PUBLISHED = {
    *("tanyao", "iipeikou", "ryanpeikou", "chiitoitsu", "sanshoku", "ittsu"),
    *("honitsu", "chinitsu", "chanta", "junchan", "kokushi", "toitoi"),
}
ORPHANS = [tile for tile in TILES if tile[0] in "19" or tile[1] == "z"]


def complete(tiles):
    """An oracle that shares nothing with the kit or the mahjong package."""
    counts = Counter(tiles)
    if max(counts.values()) > 4:
        return False
    if set(counts.values()) == {2} or set(counts) == set(ORPHANS):
        return True
    pairs = (tile for tile in counts if counts[tile] >= 2)
    return any(splits((counts - Counter([pair, pair])).elements()) for pair in pairs)


def waits_by_trying(tiles):
    return tuple(tile for tile in TILES if complete([*tiles, tile]))


def dealt(rng, size):
    """Deal from few kinds of tile, so that many hands are ready."""
    kinds = rng.choice([TILES[:9], TILES[:5], TILES[6:12], TILES[24:31], ORPHANS])
    return rng.sample([*kinds] * (2 if kinds is ORPHANS else 4), size)


def test_yaku_agree_with_published_scorings():
    lines = shared("data/mahjong/wins.jsonl").read_text().splitlines()
    assert len(lines) == 2000
    for win in map(json.loads, lines):
        verdict = judge(win["hand"])
        assert verdict.complete and set(verdict.yaku) & PUBLISHED == set(win["yaku"]), win


@pytest.mark.slow
def test_waits_equal_trying_all_34_tiles():
    rng = random.Random(0)
    hands = [dealt(rng, 13) for _ in range(700)]
    special = ["19m19p19s1234567z", "119m19p19s123456z", "1111m234p567s789s", "1111m2255p3377s1z"]
    hands += map(parse_tiles, [*special, "1112345678999m", "1111222233334z", "1233334m123p456s"])
    ready = 0
    for hand in hands:
        verdict = judge(hand)
        assert verdict.waits == waits_by_trying(hand), hand
        assert (verdict.distance == 0) == bool(verdict.waits), hand
        ready += bool(verdict.waits)
    assert ready > 200


def test_completeness_equals_the_oracle():
    rng = random.Random(1)
    hands = [dealt(rng, 14) for _ in range(600)]
    assert [judge(hand).complete for hand in hands] == [complete(hand) for hand in hands]
    assert sum(map(complete, hands)) > 40


@pytest.mark.parametrize(
    ("hand", "yaku"),
    [
        ("123m456p789s11122z", ""),
        ("223344m556677p88s", "ryanpeikou tanyao"),
        ("1133m5577p99s1122z", "chiitoitsu"),
        ("222m222p222s345s88m", "sanshoku_doukou tanyao"),
        ("111222333m789p99s", "iipeikou junchan"),
        ("111222333m555p99s", "toitoi"),
        ("123m123p123s999s11z", "chanta sanshoku"),
        ("123456789m111z22z", "honitsu ittsu"),
        ("111m999p111s222z33z", "honroutou toitoi"),
        ("1199m1199p11s1122z", "chiitoitsu honroutou"),
        ("111999m111999p11s", "chinroutou"),
        ("11223344556677z", "tsuuiisou"),
        ("119m19p19s1234567z", "kokushi"),
        ("234m567p555666z77z", "haku hatsu shousangen"),
        ("234m55p555666777z", "daisangen"),
        ("234m11122233344z", "shousuushii"),
        ("55m111222333444z", "daisuushii"),
        ("11122233344455z", "daisuushii tsuuiisou"),
        ("223344666888s66z", "ryuuiisou"),
        ("11123455678999p", "chuuren"),
        ("11223344556677p", "chinitsu ryanpeikou"),
    ],
)
def test_yaku(hand, yaku):
    verdict = judge(hand)
    assert verdict.complete and sorted(verdict.yaku) == yaku.split()


@pytest.mark.parametrize(
    "hand",
    [
        "🀇🀈🀉🀜🀝🀞🀖🀗🀘🀀🀀🀄\ufe0f🀄",
        "１２３ｍ　４５６Ｐ 789S 1177Z",
        "1m, 2m, 3m, 456p 789s 東東中中",
        ["123m", "456p", "789s", "1z", "1z", "77z"],
    ],
)
def test_spellings_read_the_same(hand):
    assert judge(hand) == judge("123m456p789s1177z")


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        ("123m55505p789s11z", "Tile 8, at character 9, is a fifth 5p"),
        ("123m456p789s11z", "has 11 tiles.*2 short"),
        ("123m456p789s112233z", "tile 15, 3z"),
        ("123m456x", "'x' at character 8"),
        ("123m18z", "8z at character 6"),
        ("123m456", "4 at character 5 has no suit"),
        ("1" * 10**6, "over 2,000 characters"),
    ],
    ids=range(7),
)
def test_bad_hands_are_named_with_their_position(hand, words):
    with pytest.raises(BadInputError, match=words):
        judge(hand)


def test_scores_match_the_standard_table():
    pinfu = "234m456p67s22s345s"
    assert score(pinfu, "8s")[:4] == (2, 30, 2000, (2000,))
    assert score(pinfu, "8s", tsumo=True)[:4] == (3, 20, 2700, (1300, 700, 700))
    assert score(pinfu, "8s", seat_wind="East", counters=1, riichi_sticks=1).points == 4200
    lucky = score("234m406p67s22s345s", "8s", riichi=True, events=["ippatsu"], dora_indicators="1s")
    assert lucky.yaku == dict(riichi=1, ippatsu=1, pinfu=1, tanyao=1, dora=2, red_five=1)
    assert lucky.points == 12000
    assert score("119m19p19s1234567z", "9m").yaku == {"kokushi": 13}
    assert score("111222333m555p99s", "9s")[2:] == (32000, (32000,), {"suuankou": 13})
    assert score("123m456p789s11s234s", "2m").han == 0


@pytest.mark.parametrize(
    ("tile", "options", "words"),
    [
        ("1z", {}, "not complete"),
        ("8s", {"seat_wind": "eastt"}, "'east'"),
        ("8s", {"events": ["ippatsu"]}, "cannot happen"),
    ],
)
def test_impossible_wins_are_refused(tile, options, words):
    with pytest.raises(BadInputError, match=words):
        score("234m456p67s22s345s", tile, **options)


def test_discards_rank_by_distance_and_then_by_tiles_left():
    hand = "123m456p789s11z245s"
    assert rank_discards(hand)[:2] == [("2s", 0, ("3s", "6s"), 8), ("5s", 0, ("3s",), 4)]
    ranked = rank_discards(hand, seen="3336666s")
    assert {each[:4] for each in ranked[:2]} == {("2s", 0, ("3s",), 1), ("5s", 0, ("3s",), 1)}
    assert ranked == sorted(ranked, key=lambda each: (each.distance, -each.left))


def test_defence_says_why():
    defence = read_discards("4m1z", hand="8888p", seen="222z19s")
    tiles = {each.tile: each for each in defence.tiles}
    assert defence.safe == ("4m", "1z") and "furiten" in tiles["4m"].reason
    assert "suji" in tiles["1m"].reason and "kabe" in tiles["9p"].reason
    assert tiles["2z"].risk < tiles["1m"].risk < tiles["5s"].risk
    assert sum(wait.share for wait in defence.waits) == pytest.approx(1)
    assert not any("4m" in wait.tiles for wait in defence.waits)


def test_no_hand_can_win_on_a_tile_called_safe():
    rng, ready = random.Random(3), 0
    for _ in range(250):
        hand = dealt(rng, 13)
        rest = list((Counter(TILES * 4) - Counter(hand)).elements())
        rng.shuffle(rest)
        waits = set(waits_by_trying(hand))
        if waits and not waits & set(rest[:8]):
            ready += 1
            assert not waits & set(read_discards(rest[:8], seen=rest[8:110]).safe), hand
    assert ready > 40
