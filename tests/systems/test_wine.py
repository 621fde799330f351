"""A Windows build of storm, played under Wine. .ci/systems makes the prefix."""

import os
import subprocess
from pathlib import Path

import pytest
from support import eventually, program, require, saisei, saisei_process

from saisei.timeline.recording import read_replay

pytestmark = pytest.mark.systems


def test_storm_opens_takes_keys_saves_and_records_a_replay_that_verifies_here(
    desktop, tmp_path, home
):
    require(os.environ.get("WINEPREFIX"), "the prefix that .ci/wine makes")
    out = tmp_path / "ゲーム の folder"
    built = saisei_process("build", "storm", "--for", "windows", "--out", out, "--json").json
    variables = desktop.environment | {"SAISEI_HOME": f"Z:{home}"}
    del variables["SDL_VIDEODRIVER"]
    subprocess.run([program("wineserver"), "-k"])  # an earlier one would have another display

    def start(*arguments):
        command, pipe = [program("wine"), built["program"], *arguments], subprocess.PIPE
        return subprocess.Popen(
            command, cwd=tmp_path, env=variables, stdin=pipe, stdout=pipe, stderr=pipe, text=True
        )

    def find_window():
        assert desktop.process.poll() is None, desktop.process.communicate()
        return desktop.xdotool("search", "--onlyvisible", "--name", "^Storm$").strip()

    def written_after(key, pattern):
        desktop.xdotool("windowfocus", "--sync", desktop.window)
        desktop.hold(key)
        return next(home.glob(pattern), None)

    try:
        desktop.process = start()
        desktop.window = eventually(find_window)
        eventually(lambda: desktop.screenshot().getcolors(99) is None)
        eventually(lambda: written_after("F12", "storm/screenshots/*.png"))  # it takes keys now
        for key in ("z", "z", "z", "a", "Right"):
            desktop.hold(key, seconds=0.5)
        save = eventually(lambda: written_after("F5", "storm/slots/quick.save"))
        replay = eventually(lambda: written_after("F8", "storm/replays/*.replay"))
        assert saisei("replay", replay, "--verify", "--json").json["verified"]
        assert {"fire", "move.left", "move.right"} <= held_in(replay)
        moves = ["--load", str(save), "--ticks", "300", "--input", "bot", "--json"]
        said, complaints = start("run", *moves).communicate()
        assert saisei("run", "storm", *moves).json["checksum"] in said and not complaints
    finally:
        subprocess.run(["wineserver", "-k"])


def held_in(replay: Path):
    frames = read_replay(replay)[1].frames
    return {name for frame in frames for player in frame.players for name in player.held}
