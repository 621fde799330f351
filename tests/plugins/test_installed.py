"""A real package, built and installed into a temporary folder."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from support import program, saisei, saisei_process
from support.walker import Walker

from saisei import BadInputError, Game, LoadError, SaiseiError
from saisei.finding import find_game, game_names
from saisei.plugins import loading
from saisei.timeline.recording import read_replay


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder, package = tmp_path_factory.mktemp("site"), Path(__file__).parent / "package"
    install = [program("uv"), "pip", "install", "--no-cache", "--python", sys.executable]
    done = subprocess.run([*install, "--target", folder, package], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return folder


@pytest.fixture
def installed(site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    loading._everything.cache_clear()
    yield
    loading._everything.cache_clear()


def test_a_command_runs_although_another_plugin_is_broken(installed):
    outcome = saisei("greet", "world")
    assert (outcome.status, outcome.out) == (0, "Hello, world.\n")
    assert "'broken' is broken. RuntimeError: out of cheese" in outcome.err
    assert "Say hello" in saisei("--help").out


def test_a_plugins_game_is_found_and_its_files_record_the_plugin(installed, site, tmp_path):
    assert game_names()[-1] == "cave"
    replay, save = tmp_path / "a.replay", tmp_path / "a.save"
    assert saisei("run", "cave", "--ticks", 70, "--record", replay, "--save", save).status == 0
    assert read_replay(replay)[0].plugins == ("sample",)
    path = os.pathsep.join([str(site), os.environ.get("PYTHONPATH", "")])
    assert saisei_process("replay", replay, "--verify", PYTHONPATH=path).status == 0
    session = find_game("cave").start()
    session.load(save)
    assert session.world.scene.enemy.health == 5
    with pytest.raises(LoadError, match="plugin 'sample'"):
        Game(Walker, name="cave").start().load(save)


@pytest.mark.parametrize("named", [False, True])
def test_only_a_named_plugin_touches_the_simulation(installed, hosted, named):
    rig = hosted(Game(Walker, name="walker", plugins=["sample"] * named))
    rig.key("escape")
    assert rig.words().split()[-3:] == ["Settings", "Credits", "Quit"]
    rig.pick("Credits")
    rig.key("escape")
    assert rig.mode is rig.playing
    assert ("seen credits" in rig.world.store) == named
    if named:
        rig.world.replace(Walker(), effect="green")
        rig.turn(2)
        assert rig.pixels()[0, 0].tolist() == [0, 255, 0]
    else:
        with pytest.raises(SaiseiError, match=r"Game\(plugins="):
            rig.world.create("enemies", "slime")


def test_a_fault_in_a_plugins_screen_closes_only_that_screen(installed, hosted):
    rig = hosted(Game(Walker, name="walker"))
    rig.key("escape")
    rig.pick("Oops")
    assert "Paused" in rig.words() and "'sample' is broken. ValueError" in rig.words()


@pytest.mark.parametrize(("name", "words"), [("smaple", "mean 'sample'"), ("broken", "cheese")])
def test_a_game_refuses_to_start_without_a_plugin_that_it_names(installed, name, words):
    with pytest.raises(BadInputError, match=words):
        Game(Walker, name="walker", plugins=[name])
