"""`saisei playtest` on games with planted bugs."""

import json
import shlex
import socket
import sys
from pathlib import Path

import pytest
from support import saisei, saisei_process
from support.games import write_game

from saisei.finding import find_game
from saisei.timeline.recording import read_replay
from saisei.tools.playtest import executors

BUGGY = """
class Shop(Scene):
    def draw(self, canvas):
        canvas.image("missing.png", (0, 0))

class Credits(Scene):
    pass

class Main(Scene):
    shots: int = 0
    luck: int = 0

    def enter(self, world):
        self.luck = world.rng.randrange(3)

    def update(self, world):
        print("the game's own output")
        self.shots += world.input.pressed("fire")
        if self.luck == 0 and self.shots == 4:
            raise KeyError(world.tick)
        if self.luck == 1 and world.input.pressed("confirm") and world.input.held("move.left"):
            world.push(Shop())
"""


def playtest(game, tmp_path, *options):
    outcome = saisei("playtest", game, "--json", "--out", tmp_path / "found", *options)
    report = json.loads(outcome.out)
    assert outcome.status == (0 if report["passed"] else 1), outcome.err
    return report


def lucks(game, runs):
    return [find_game(str(game)).start(seed).world.scene.luck for seed in range(runs)]


def rerun(finding):
    return saisei(*shlex.split(finding["command"])[1:])


@pytest.fixture(scope="module")
def buggy(tmp_path_factory):
    folder = tmp_path_factory.mktemp("buggy")
    game = write_game(folder, BUGGY)
    return game, playtest(game, folder, "--runs", 12, "--ticks", 400)


def test_crashes_are_grouped_by_cause_whatever_their_messages(buggy):
    game, report = buggy
    seeds = {each["cause"].split()[0]: each["seeds"] for each in report["findings"]}
    expected = [[n for n, luck in enumerate(lucks(game, 12)) if luck == each] for each in (0, 1)]
    assert seeds == {"KeyError": expected[0], "AssetError": expected[1]}
    assert report["scenes"] == {"Main": 12, "Shop": len(expected[1])}
    assert report["unreached"] == ["Credits"]


def test_a_replay_is_the_shortest_input_and_repeats_the_crash(buggy):
    found = {each["cause"].split()[0]: each for each in buggy[1]["findings"]}
    frames = read_replay(Path(found["KeyError"]["replay"]))[1].frames
    assert [frame.players and frame.players[0].held for frame in frames] == (
        [("fire",), ()] * 3 + [("fire",)]
    )
    assert found["AssetError"]["replay_ticks"] == 1
    assert "KeyError: 6" in rerun(found["KeyError"]).err
    assert "missing.png is missing" in rerun(found["AssetError"]).err


def test_a_replay_verifies_once_the_bug_is_fixed(buggy, tmp_path):
    fixed = write_game(tmp_path, BUGGY.replace("raise KeyError(world.tick)", "pass"))
    replay = next(each["replay"] for each in buggy[1]["findings"] if "KeyError" in each["cause"])
    assert saisei("replay", replay, "--game", fixed, "--json").json["verified"]


def test_a_late_crash_is_clipped_and_a_bots_is_told_apart(tmp_path):
    body = """
    class Main(Scene):
        def update(self, world):
            assert world.tick < 900

    def bot(world):
        return press("fire") if world.tick < 5 else [][0]
    """
    options = "--runs", 2, "--ticks", 1000, "--out", tmp_path / "found"
    game = write_game(tmp_path, body, "bot=bot")
    late, bots = playtest(game, tmp_path, *options)["findings"]
    clip, whole = (read_replay(Path(late[key]))[1] for key in ("replay", "whole_replay"))
    assert (clip.start, clip.end, whole.start, whole.end) == (721, 901, 0, 901)
    assert "AssertionError" in rerun(late).err
    assert (bots["input"], bots["replay"]) == ("bot", None)
    assert "IndexError" in rerun(bots).err


@pytest.mark.skipif(sys.platform == "win32", reason="needs SIGKILL")
def test_hung_and_killed_runs_are_findings_and_the_rest_go_on(tmp_path):
    body = """
    import os, signal

    class Main(Scene):
        luck: int = 0

        def enter(self, world):
            self.luck = world.rng.randrange(4)

        def update(self, world):
            while world.tick == 9 and self.luck == 0:
                pass
            if world.tick == 4 and self.luck == 1:
                os.kill(os.getpid(), signal.SIGKILL)
    """
    game = write_game(tmp_path, body)
    luck = lucks(game, 10)
    report = playtest(game, tmp_path, "--runs", 10, "--ticks", 50, "--timeout", 1)
    found = {each["kind"]: each for each in report["findings"]}
    assert found["hang"]["cause"] == f"Hang in update ({game.name})"
    assert found["killed"]["cause"] == "Killed by SIGKILL"
    assert [len(found[kind]["seeds"]) for kind in ("hang", "killed")] == [*map(luck.count, (0, 1))]
    assert [found[kind]["replay_ticks"] for kind in ("hang", "killed")] == [10, 5]
    assert report["ticks"] == sum({0: 10, 1: 5}.get(each, 50) for each in luck) > 100


def test_a_sound_game_passes_with_a_bar_and_its_slowest_tick(tmp_path):
    body = """
    class Main(Scene):
        def update(self, world):
            time.sleep(0.5 if world.tick == 16 else 0)
    """
    game = write_game(tmp_path, body)
    options = "--runs", 2, "--ticks", 30
    outcome = saisei_process(
        "playtest", game, *options, cwd=tmp_path, FORCE_COLOR="1", TERM="xterm"
    )
    assert outcome.status == 0 and "playing" in outcome.err
    assert "60 ticks in 2 runs, and none failed" in outcome.out
    assert outcome.out.count("ms  Main, tick 17 of seed") == 2
    assert not (tmp_path / "playtest").exists()


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    quiet = {"dashboard_address": None, "host": "127.0.0.1", "protocol": "tcp", "processes": False}
    with distributed.LocalCluster(n_workers=0, **quiet) as made:
        yield made


@pytest.mark.slow
def test_a_cluster_gives_the_same_findings(buggy, cluster, tmp_path, monkeypatch):
    game, local = buggy
    address = cluster.scheduler_address
    with monkeypatch.context() as patch:
        patch.setattr(executors, "CONNECTING_SECONDS", 1)
        assert saisei("playtest", game, "--scheduler", address).refused(f"dask worker {address}")
    cluster.scale(2)
    remote = playtest(game, tmp_path, "--runs", 12, "--ticks", 400, "--scheduler", address)

    def essence(report):
        elsewhere = {"replay": "", "command": ""}
        findings = [(f | elsewhere, Path(f["replay"]).read_bytes()) for f in report["findings"]]
        return report | {"findings": findings, "slowest": len(report["slowest"])}

    assert essence(remote) == essence(local)


def test_bad_input_names_the_fix(buggy, monkeypatch):
    game = buggy[0]
    assert saisei("playtest", game, "--input", "bot").refused("Game(bot=...)")
    assert saisei("playtest", game, "--timeout", "nan").refused("--timeout 10")
    assert saisei("playtest", game, "--out", game).refused("--out")
    assert saisei("playtest", game, "--scheduler", "").refused("dask scheduler")
    monkeypatch.setattr(executors, "CONNECTING_SECONDS", 0.3)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # held, and not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        assert saisei("playtest", game, "--scheduler", address).refused(address, "dask scheduler")
        assert saisei("playtest", game, "--scheduler", "no" + address).refused("dask scheduler")
        monkeypatch.setitem(sys.modules, "distributed", None)
        assert saisei("playtest", game, "--scheduler", address).refused('"saisei[cluster]"')
