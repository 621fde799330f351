"""`saisei new`, and each template as a user first meets it."""

import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import saisei, saisei_process

from saisei import UndoHistory
from saisei.kits.tilemap import MapDocument
from saisei.tools import new
from saisei.tools.editor import changes, starter


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("template", new.Template)
@pytest.mark.slow
def test_a_new_project_runs_by_its_name_and_passes_its_own_tests(template):
    name = f"彗星-{template}"
    assert saisei("new", name, "--template", template.upper()).status == 0
    played = saisei("run", name, "--input", "bot", "--ticks", 90, "--screenshot", "a.png", "--json")
    assert played.json["game"] == name
    command = [sys.executable, "-m", "pytest", "-q", "--disable-plugin-autoload", name]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(
    "name",
    ["", ".", "..", "my game", "a.py", "what?", "NUL", "x" * 61, "Storm", "taken"],
)
def test_a_bad_name_is_refused_with_a_command_that_works(name):
    Path("taken").mkdir()
    outcome = saisei("new", name)
    assert outcome.refused("Run: saisei new")
    assert [*Path().rglob("*")] == [Path("taken")]
    fix = shlex.split(outcome.err.partition("Run: ")[2])
    assert saisei(*fix[1:]).status == 0
    assert (Path(fix[2]) / "game.py").is_file()


def test_a_new_map_in_the_platformer_says_what_it_lacks_until_it_plays():
    assert saisei("new", "hop", "--template", "platformer").status == 0
    path = Path("hop/level.tmx")
    path.unlink()
    with starter.new_map(path, (20, 12), (16, 16), None) as data:
        path.write_bytes(data)
    document = MapDocument(path)
    start = {"name": "start", "x": 40, "y": 40, "point": True}
    steps = {
        "no object of the class start": changes.adding_object(
            document, document.map.layer("Objects"), start
        ),
        "nothing solid": [document.painting((0,), range(20), 11, 1)],
    }
    # Each run is a new process, since a game that is already imported keeps the map that it read.
    for lack, actions in steps.items():
        assert saisei_process("run", "hop", "--ticks", 90).refused(lack, "saisei map edit")
        UndoHistory(target=document).do(*actions)
        document.save()
    assert saisei_process("run", "hop", "--ticks", 90).status == 0


def test_nothing_is_overwritten_or_left_half_made(monkeypatch):
    assert saisei("new", "games/comet").status == 0
    Path("games/comet/game.py").write_text("mine")
    assert saisei("new", "games/comet", "-t", "shooter").refused("comet-2 --template shooter")
    assert saisei("new", "games/comet/game.py/inner").refused("cannot be made", "saisei new")
    assert Path("games/comet/game.py").read_text() == "mine"
    assert saisei("new", "other", "--template", "racer").refused("platformer")

    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(new, "_copy", full)
    assert saisei("new", "other").refused("No space")
    assert not Path("other").exists()
