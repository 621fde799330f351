"""Other libraries' objects, caches, and columns that a patch adds."""

import json

import pytest
from support import saisei
from support.games import make_game, write_game

from saisei import SaveError

DICE = """
class Main(Scene):
    dice: typing.Any = None
    again: typing.Any = None
    rolls: list = []

    def enter(self, world):
        self.dice = self.again = random.Random(4)

    def update(self, world):
        self.rolls.append(self.dice.random())
"""
HOOK = """
class Dice(random.Random):
    pass

def load(state):
    dice = Dice()
    dice.setstate(state)
    return dice

savable(Dice, save=Dice.getstate, load=load)
"""


def test_a_hook_saves_loads_and_rewinds_a_foreign_object(tmp_path):
    session = make_game(tmp_path, HOOK + DICE.replace("random.Random", "Dice")).start()
    session.step(ticks=70)
    session.save(tmp_path / "a.save")
    session.step(ticks=10)
    rolls = [*session.world.scene.rolls]
    for go_back in (lambda: session.rewind(10), lambda: session.load(tmp_path / "a.save")):
        go_back()
        session.step(ticks=10)
        scene = session.world.scene
        assert scene.rolls == rolls and scene.dice is scene.again


def test_a_game_that_cannot_be_saved_runs_and_is_told_of_the_hook(tmp_path):
    path = write_game(tmp_path, DICE.replace("random.Random(4)", "random.SystemRandom()"))
    outcome = saisei("run", path, "--ticks", 70, "--json")
    assert (outcome.status, json.loads(outcome.out)["tick"]) == (0, 70)
    assert "Main.dice" in outcome.err and "savable" in outcome.err


def test_a_cache_is_never_saved_and_is_rebuilt_after_a_load_and_a_rewind(tmp_path):
    body = """
    class Main(Scene):
        ticks: int = 0

        @rebuilt
        def index(self):
            return [self.ticks, (each for each in "unsavable")]

        def update(self, world):
            self.ticks += 1
    """
    session = make_game(tmp_path, body).start()
    bare = session.checksum()
    assert session.world.scene.index[0] == 0 and session.checksum() == bare
    session.step(ticks=9)
    session.save(tmp_path / "a.save")
    assert session.world.scene.index[0] == 0
    session.rewind(2)
    assert session.world.scene.index[0] == 7
    session.load(tmp_path / "a.save")
    assert session.world.scene.index[0] == 9


def test_a_checkpoint_names_what_it_cannot_copy(tmp_path):
    session = make_game(tmp_path, DICE.replace("random.Random(4)", "iter('ab')")).start()
    with pytest.raises(SaveError, match=r"Main\.dice"):
        session.checkpoint()


def test_an_old_saves_swarm_gains_a_new_column(tmp_path):
    body = """
    class Main(Scene):
        shots: Swarm = Swarm(columns={})

        def enter(self, world):
            self.shots.ring((0, 0), count=3, speed=1)
    """
    make_game(tmp_path, body).start().save(tmp_path / "a.save")
    session = make_game(tmp_path, body.replace("{}", "{'pierce': int}")).start()
    session.load(tmp_path / "a.save")
    session.world.scene.shots.emit((0, 0), pierce=2)
    assert session.world.scene.shots["pierce"].tolist() == [0, 0, 0, 2]
