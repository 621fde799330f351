"""Hot reload never stops for a script."""

import sys

import pytest
from support.games import write_game

from saisei.finding import find_game, reload_game
from saisei.host.desktop.reload_mode import ReloadMode

GAME = """
class Bat(State):
    wings: int = 2
    hunger: int = 5

class Main(Scene):
    bat: Bat = Bat()
    log: list = []
    ticks: int = 0

    def enter(self, world):
        world.start(self.count())
        world.start(self.fly())

    @script
    def count(self):
        while True:
            self.ticks += 1
            yield

    @script
    def fly(self):
        self.log.append("start")
        speed = 2
        while True:
            self.log.append(speed)
            yield wait(600)
"""


@pytest.fixture
def watched(hosted, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(ReloadMode, "_watch", lambda *given: None)
    path = write_game(tmp_path, GAME)
    games = [find_game(str(path))]

    def reload():
        games.append(reload_game(games[-1]))
        return games[-1]._definition

    def edit(old, new):
        path.write_text(path.read_text().replace(old, new))
        mode.changed.set()
        rig.turn(3)
        assert not mode.error and rig.scene.ticks > 10

    rig = hosted(games[0])
    mode = rig.host.modes[0] = ReloadMode(rig.playing, reload)
    rig.turn(10)
    rig.edit = edit
    return rig


def test_a_script_that_cannot_resume_is_restarted_alone(watched, capsys):
    watched.edit("yield wait(600)", "if speed:\n                yield wait(9)\n            yield")
    assert watched.scene.log == ["start", 2, "start", 2]
    assert "Restarted Main.fly" in capsys.readouterr().err


def test_a_renamed_class_is_known_by_its_fields(watched):
    watched.scene.bat.hunger = 1
    watched.edit("Bat", "Moth")
    assert repr(watched.scene.bat) == "Moth(wings=2, hunger=1)"


@pytest.mark.parametrize(("old", "new", "shown"), [("speed = 2", "speed = 5", 5), ("600", "30", 2)])
def test_an_edit_that_a_script_has_passed_offers_a_key(watched, old, new, shown, capsys):
    watched.edit(old, new)
    assert "F4 restarts it" in capsys.readouterr().err
    watched.key("f4")
    assert watched.scene.log == ["start", 2, "start", shown]
