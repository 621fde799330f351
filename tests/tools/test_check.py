import json

import pytest
from support import saisei
from support.games import make_game, write_game

from saisei import testing

TEMPLATE = """
{top}
class Gun(State):
    heat: typing.Any = 0
    kinds: set = {{8, 0, 16, 24}}

class Main(Scene):
    gun: Gun = Gun()

    def update(self, world):
        global flag
        if world.tick == 5:
            {early}
        if world.tick == 24:
            {fault}

    def draw(self, canvas):
        {draw}
"""


def faulty(folder, fault="pass", top="", early="pass", draw="pass", options=""):
    return write_game(folder, TEMPLATE.format(**locals()), options)


FAULTS = {
    "random": ("random", {"fault": "self.gun.heat = random.uniform(0, 1)"}),
    "seeded random": (
        "random",
        {"top": "random.seed(1)", "fault": "self.gun.heat = random.random()"},
    ),
    "clock": ("clock", {"fault": "self.gun.heat = int(time.time()) // 86400"}),
    "date": ("clock", {"fault": "self.gun.heat = datetime.date.today().day"}),
    "counter": ("global", {"top": "flag = 0", "fault": "flag += 1; self.gun.heat = flag"}),
    "flag": ("global", {"top": "flag = 0", "early": "flag = 1", "fault": "self.gun.heat = flag"}),
    "set of text": ("order", {"fault": "self.gun.heat = ''.join(set('abcdefg'))"}),
    "set of numbers": (
        "restore",
        {
            "early": "self.gun.kinds = set([24, 8, 16, 0])",
            "fault": "self.gun.heat = str(list(self.gun.kinds))",
        },
    ),
    "draw": ("draw", {"draw": "self.gun.heat += canvas.tick == 25"}),
    "open file": ("unsavable", {"fault": "self.gun.heat = open(__file__)"}),
}


@pytest.mark.parametrize("name", FAULTS)
def test_names_the_tick_the_path_and_the_cause(tmp_path, name):
    cause, parts = FAULTS[name]
    outcome = saisei("check", faulty(tmp_path, **parts), "--ticks", 30, "--json")
    report = json.loads(outcome.out)
    assert (outcome.status, report["tick"], report["cause"]) == (1, 25, cause), outcome.err
    assert "Main.gun.heat" in report["detail"]
    if cause in ("random", "clock"):
        assert "line " in report["clue"]
    if cause == "global":
        assert report["clue"] == "flag"


@pytest.mark.parametrize(
    ("parts", "detail", "advice"),
    [
        ({"draw": "canvas.text(str(random.random()), (0, 0))"}, "what it draws", "world.rng"),
        (
            {
                "top": "SPOT = Vec(1, 2)",
                "early": "self.gun.heat = SPOT",
                "fault": "if self.gun.heat is SPOT: world.audio.play(Tone.named('chime'))",
            },
            "what it plays: PlaySound",
            "compares with `is`",
        ),
        (FAULTS["set of numbers"][1], "Main.gun.heat", "sorted(...). See Main.gun.kinds"),
    ],
)
def test_compares_pictures_and_sounds_and_gives_the_fitting_advice(tmp_path, parts, detail, advice):
    report = json.loads(saisei("check", faulty(tmp_path, **parts), "--ticks", 30, "--json").out)
    assert detail in report["detail"] and advice in report["advice"]


def test_a_cache_and_printing_are_harmless(tmp_path):
    fault = "print('hello'); self.gun.heat = CACHE.setdefault(3, 9) + world.rng.random()"
    path = faulty(tmp_path, fault, top="CACHE = {}", options="bot=lambda world: press('fire')")
    outcome = saisei("check", path, "--ticks", 40)
    assert outcome.status == 0 and "random and bot" in outcome.out


def test_a_crash_shows_the_games_line(tmp_path):
    outcome = saisei("check", faulty(tmp_path, "self.gun.heat = 1 / 0"))
    assert outcome.status == 1 and "self.gun.heat = 1 / 0" in outcome.out


def test_a_missing_picture_is_bad_input(tmp_path):
    path = faulty(tmp_path, draw="canvas.image('hero.png', (0, 0))")
    assert saisei("check", path).refused("hero.png")


def test_one_call_in_pytest(tmp_path):
    body = "class Main(Scene):\n    start: float = random.random()"
    with pytest.raises(AssertionError, match=r"(?s)tick 0: Main\.start.*world\.rng"):
        testing.check(make_game(tmp_path, body), ticks=5)


def test_a_sound_as_the_first_scene_enters_is_no_fault(tmp_path):
    body = """
    from saisei import Tone

    class Main(Scene):
        def enter(self, world):
            world.audio.play(Tone.named("coin"))
    """
    assert saisei("check", write_game(tmp_path, body), "--ticks", 3).status == 0
