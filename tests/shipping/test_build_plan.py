"""What `saisei build` decides before PyInstaller runs."""

import sys

from support import saisei
from support.games import write_game

from saisei.errors import SaiseiError
from saisei.finding import find_game
from saisei.kernels.targets import runnable_targets
from saisei.tools.build import building, contents, engine
from saisei.tools.build.dependencies import unwanted_modules

EMPTY = "class Main(Scene):\n    pass\n"


def planned(game, *excluded):
    return contents.contents_of(find_game(str(game))._definition, excluded)


def test_a_build_takes_this_systems_kernels_and_no_others(tmp_path):
    data = engine.parts_for(planned(write_game(tmp_path, EMPTY)).uses).data
    assert runnable_targets()[0].path in data
    assert len({each.suffix for each in data}) == 1


def test_assets_are_shipped_and_the_rest_of_the_folder_is_not(tmp_path):
    game = write_game(tmp_path, f"def later():\n    import helper\n{EMPTY}")
    wanted = ["helper.py", "art/a.png", "art/tests/b.png"]
    others = [".env", ".git/HEAD", "env/pyvenv.cfg", "dist/old", "tests/c.png", "unrelated.py"]
    for name in (*wanted, *others, "art/A.PSD", "drafts/d.png"):
        (game.parent / name).parent.mkdir(parents=True, exist_ok=True)
        (game.parent / name).write_text("import sqlite3")
    (game.parent / "art" / "loop").symlink_to(game.parent)
    plan = planned(game, "*.psd", "drafts/")
    assert set(plan.files) == {game, *(game.parent / name for name in wanted)}
    assert "sqlite3" in plan.uses.modules and "helper" not in plan.uses.modules


def test_a_library_is_kept_with_its_dependencies_only_if_the_game_imports_it():
    assert {"flask", "werkzeug", "tkinter"} <= set(unwanted_modules([]))
    assert not {"flask", "werkzeug", "tkinter", "numpy"} & set(
        unwanted_modules(["flask", "tkinter"])
    )


def test_bad_input_names_the_fix_and_loses_nothing(tmp_path, monkeypatch):
    game = write_game(tmp_path, EMPTY)
    monkeypatch.chdir(tmp_path)
    for out in (game.parent, game):
        assert saisei("build", game, "--out", out, "--replace").refused("saisei build", "--out")
    assert saisei("build", game, "--out", game / "inner").refused("--out")
    assert saisei("build", "nowhere").refused("no game or file")
    monkeypatch.setattr(contents, "MOST_BYTES", 10)
    assert saisei("build", game).refused("--exclude")
    monkeypatch.setitem(sys.modules, "PyInstaller", None)
    assert saisei("build", game).refused('pip install "saisei[build]"')
    assert [*tmp_path.rglob("*")] == [game.parent, game]


def test_a_failed_build_leaves_the_earlier_one(tmp_path, monkeypatch):
    def fail(recipe, work):
        raise SaiseiError("PyInstaller failed")

    earlier = tmp_path / "dist" / "old" / "_internal" / "saisei-build.json"
    earlier.parent.mkdir(parents=True)
    earlier.touch()
    monkeypatch.setattr(building, "freeze", fail)
    outcome = saisei("build", write_game(tmp_path, EMPTY), "--out", earlier.parents[1], "--replace")
    assert outcome.status == 1 and "PyInstaller failed" in outcome.err
    assert earlier.exists() and [*(tmp_path / "dist").iterdir()] == [earlier.parents[1]]
