import json

from support import saisei, saisei_process


def test_a_hand_in_several_words():
    assert "waiting on 1z 2z" in saisei("mahjong", "123m", "456p", "789s", "1122z").out
    report = saisei("mahjong", "223344m556677p88s", "--json").json
    assert (report["complete"], report["yaku"], report["waits"]) == (
        True,
        ["tanyao", "ryanpeikou"],
        [],
    )


def test_scoring():
    out = saisei("mahjong", "234m456p67s22s345s", "--win", "8s", "--tsumo").out
    assert "3 han, 20 fu: 2,700 points (1,300 + 700 + 700)" in out
    assert saisei("mahjong", "234m456p67s22s345s", "--riichi").refused("--win")


def test_hints_count_the_tiles_seen_and_the_opponents_discards():
    arguments = "mahjong", "123m456p789s11z245s", "--seen", "33s", "--against", "6s4m"
    report = saisei(*arguments, "--json").json
    assert report["discards"][0] == {"tile": "2s", "distance": 0, "useful": ["3s", "6s"], "left": 5}
    assert report["safe"] == ["4m", "6s"]
    assert "since 4m was discarded (suji)" in saisei(*arguments).out


def test_bad_input():
    assert saisei("mahjong", "11111m456p789s11z").refused("fifth 1m", "character 5")
    assert saisei("mahjong", "123m456p789s1122z", "--seen", "111z").refused("seen", "fifth 1z")


def test_a_batch_goes_on_after_bad_lines():
    lines = ["\ufeff123m456p789s1122z", "123q", "", "1" * 50_000, "🀇🀇🀇🀈🀉🀊🀋🀌🀍🀎🀏🀏🀏🀏"]
    done = saisei_process("mahjong", "-", "--json", stdin="\r\n".join(lines))
    first, unknown, long, last = map(json.loads, done.out.splitlines())
    assert first["waits"] == ["1z", "2z"] and last["yaku"] == ["chuuren"] and last["line"] == 5
    assert "'q' at character 4" in unknown["error"] and "2,000" in long["error"]
    assert done.refused("line 2", "2 lines are bad")
