import random

import pytest
from mahjong_clusters import SHAPES, by_combinations, by_counts, is_clear, random_cluster

from saisei import BadInputError
from saisei.kits.mahjong import TILES, largest_clear, read_melds


def row(numbers, suit="p"):
    return {(x, 0): number + suit for x, number in enumerate(numbers)}


def check(tiles, landed, oracle):
    found = largest_clear(tiles, landed)
    assert len(found) == len(oracle(tiles, landed)), (tiles, landed)
    assert not found or (landed in found and is_clear(tiles, found))
    return bool(found)


@pytest.mark.parametrize(
    ("numbers", "suit", "size"),
    [
        ("123456", "m", 6),
        ("121134", "p", 6),
        ("1283456", "s", 0),
        ("123", "p", 0),
        ("123406", "p", 6),
        ("123456", "z", 0),
        ("151515", "z", 6),
        ("891234", "p", 0),
        ("123456789" * 4, "m", 36),
    ],
)
def test_rows(numbers, suit, size):
    assert largest_clear(row(numbers, suit), (0, 0)) == {(x, 0) for x in range(size)}


@pytest.mark.parametrize("shape", SHAPES)
def test_it_equals_brute_force(shape):
    rng = random.Random(shape)
    clusters = [
        random_cluster(rng, rng.randint(6, 13), shape, rng.choice("mpsz")) for _ in range(120)
    ]
    assert 10 < sum(check(*each, by_combinations) for each in clusters) < 110


@pytest.mark.parametrize("shape", SHAPES)
def test_it_equals_a_search_by_counts_on_large_clusters(shape):
    rng = random.Random(shape)
    for size in (16, 17, 19, 20, 22):
        check(*random_cluster(rng, size, shape), by_counts)


def test_other_suits_neither_join_nor_connect():
    rng, cleared = random.Random(1), 0
    cells = [(x, y) for x in range(-2, 2) for y in range(3)]
    for _ in range(150):
        wall = [*TILES[9:14] * 4, *TILES[18:20] * 3, "1z", "9m"]
        tiles = dict(zip(cells, rng.sample(wall, len(cells)), strict=True))
        cleared += check(tiles, rng.choice(cells), by_combinations)
    assert cleared > 30


def test_ties_ignore_the_order_of_the_dict_and_the_origin():
    rng = random.Random(2)
    for _ in range(100):
        tiles, (x0, y0) = random_cluster(rng, 17, "blob")
        moved = {(x - 50, y + 9): tiles[x, y] for x, y in rng.sample(list(tiles), len(tiles))}
        found = {(x + 50, y - 9) for x, y in largest_clear(moved, (x0 - 50, y0 + 9))}
        assert found == largest_clear(tiles, (x0, y0))


def test_any_spelling_and_a_distant_tile():
    tiles = row("12345") | {(5, 0): "🀞", (10**12, -(10**12)): "７Ｐ"}
    assert len(largest_clear(tiles, (0, 0))) == 6


@pytest.mark.parametrize(
    ("tiles", "words"),
    [
        (row("1111123"), r"\(4, 0\) is a fifth 1p"),
        (row("123456789" * 4 + "7"), r"\(36, 0\) is a fifth 7p"),
        (row("12") | {(2, 0): "8z"}, r"tile at \(2, 0\): 8z"),
        ({(1, 1): "1p"}, r"no tile at \(0, 0\)"),
    ],
)
def test_bad_boards(tiles, words):
    with pytest.raises(BadInputError, match=words):
        largest_clear(tiles, (0, 0))


@pytest.mark.parametrize(
    ("tiles", "yaku"),
    [
        ("123456789p", ""),
        ("123345567789p", "chinitsu"),
        ("123456789555m", "chinitsu ittsu"),
        ("223344556677s", "chinitsu ryanpeikou tanyao"),
        ("111222333555p", "chinitsu toitoi"),
        ("111123789999p", "chinitsu junchan"),
        ("112233456789m", "chinitsu iipeikou ittsu"),
        ("234234666888s", "ryuuiisou"),
        ("111222333555z", "tsuuiisou"),
        ("111222333444z", "daisuushii tsuuiisou"),
        ("111555666777z", "daisangen tsuuiisou"),
    ],
)
def test_the_yaku_of_a_clear(tiles, yaku):
    assert sorted(read_melds(tiles).yaku) == yaku.split()


@pytest.mark.parametrize("tiles", ["", "123z", "891p", "123m456p", "1234p"])
def test_what_is_not_melds_is_refused(tiles):
    with pytest.raises(BadInputError, match="not a set of melds"):
        read_melds(tiles)
