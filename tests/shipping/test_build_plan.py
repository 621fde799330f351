"""What `saisei build` decides before it fetches anything."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT, saisei
from support.games import write_game

from saisei.finding import find_game
from saisei.tools.build import contents, engine, stripping
from saisei.tools.build.dependencies import needs_of
from saisei.tools.build.systems import system_named

EMPTY = "class Main(Scene):\n    pass\n"


def planned(game, *excluded):
    return contents.contents_of(find_game(str(game))._definition, excluded)


def test_a_build_takes_its_systems_kernels_and_only_the_kits_that_it_uses():
    files = engine.engine_files(planned("storm").uses, "windows")
    assert {each.suffix for each in files if each.parent.name == "libraries"} == {".dll"}
    assert {each.parent.name for each in files if each.parents[1].name == "kits"} == {"danmaku"}
    assert not any("editor" in each.parts or "tipjar" in each.parts for each in files)


def test_a_storys_folder_is_shipped_as_it_is():
    plan = planned(ROOT / "examples" / "stories" / "pond")
    assert plan.main.name == "pond" and plan.main / "events.csv" in plan.files
    assert "saisei.kits.story" in plan.uses.modules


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
    def names(system, *game):
        needs = needs_of(system_named(system), ["numpy", "rich"], game)
        return {each.partition("=")[0] for each in needs.engines | needs.games}, needs.unwanted

    plain, unwanted = names("linux")
    assert "numpy" in plain and not plain & {"flask", "rich"} and "_tkinter.*" in unwanted
    more, unwanted = names("linux", "flask.json", "tkinter")
    assert {"flask", "werkzeug"} <= more and "_tkinter.*" not in unwanted
    assert "colorama" in " ".join(names("windows", "pytest")[0] - names("linux", "pytest")[0])


@pytest.mark.skipif(sys.platform != "linux", reason="loads a Linux library")
def test_a_stripped_library_is_smaller_and_still_works(tmp_path):
    import zstandard

    source = Path(zstandard.__file__).parent
    (library,) = shutil.copytree(source, tmp_path / "zstandard").glob("backend_c.*")
    stripping.strip(library)
    assert library.stat().st_size < (source / library.name).stat().st_size
    code = "import zstandard as z; print(z.__file__, z.decompress(z.compress(b'whole')))"
    said = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert str(tmp_path) in said and "whole" in said


def test_bad_input_names_the_fix_and_loses_nothing(tmp_path, monkeypatch):
    game = write_game(tmp_path, EMPTY)
    monkeypatch.chdir(tmp_path)
    for out in (game.parent, game):
        assert saisei("build", game, "--out", out, "--replace").refused("saisei build", "--out")
    assert saisei("build", game, "--out", game / "inner").refused("--out")
    assert saisei("build", "nowhere").refused("no game or file")
    monkeypatch.setattr(contents, "MOST_BYTES", 10)
    assert saisei("build", game).refused("--exclude")
    monkeypatch.setitem(sys.modules, "rattler", None)
    assert saisei("build", game).refused('pip install "saisei[build]"')
    assert [*tmp_path.rglob("*")] == [game.parent, game]


def test_with_no_registry_and_no_cache_it_says_so_and_leaves_the_earlier_build(
    tmp_path, monkeypatch
):
    earlier = tmp_path / "dist" / "old" / "_internal" / "saisei-build.json"
    earlier.parent.mkdir(parents=True)
    earlier.touch()
    monkeypatch.setenv("SAISEI_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", (tmp_path / "no-mirror").as_uri())
    outcome = saisei("build", write_game(tmp_path, EMPTY), "--out", earlier.parents[1], "--replace")
    assert outcome.refused("not in the cache", "network")
    assert earlier.exists() and [*(tmp_path / "dist").iterdir()] == [earlier.parents[1]]


def test_a_zip_that_is_not_a_build_is_not_overwritten(tmp_path):
    (tmp_path / "mine.zip").write_text("precious")
    outcome = saisei("build", write_game(tmp_path, EMPTY), "--out", tmp_path / "mine", "--replace")
    assert outcome.refused("mine.zip") and (tmp_path / "mine.zip").read_text() == "precious"
