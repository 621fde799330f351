"""The launcher on Wayland, which like macOS has no plain framebuffer.

Weston runs in a window of Xvfb's, so that xdotool can press keys.
"""

import os
import subprocess
import sys
import tempfile

import pytest
from PIL import ImageGrab
from support import eventually, program, saisei

pytestmark = pytest.mark.systems


@pytest.fixture
def wayland(desktop):
    """The environment of a program that can reach Weston, and not X."""
    # Out of Weston's window, or the pointer would choose the game that it lies over.
    desktop.xdotool("mousemove", 1300, 900)
    with tempfile.TemporaryDirectory() as sockets:
        command = [program("weston"), "--backend=x11-backend.so", "--shell=kiosk-shell.so"]
        command += ["--use-pixman", "--socket=test", "--width=1000", "--height=690", "--no-config"]
        variables = desktop.environment | {"XDG_RUNTIME_DIR": sockets}
        with subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL) as weston:
            try:
                find = "search", "--onlyvisible", "--class", "weston"
                desktop.window = eventually(lambda: desktop.xdotool(*find).strip())
                desktop.xdotool("windowfocus", "--sync", desktop.window)
                eventually(lambda: os.path.exists(f"{sockets}/test"))
                yield os.environ | {"XDG_RUNTIME_DIR": sockets, "WAYLAND_DISPLAY": "test"}
            finally:
                weston.terminate()


def test_the_launcher_opens_and_plays_with_nothing_on_the_terminal(desktop, wayland, home):
    def colours():
        assert desktop.process.poll() is None, desktop.process.communicate()
        return len(ImageGrab.grab(xdisplay=desktop.display).getcolors(1 << 24))

    def kept_replay():
        desktop.hold("z")  # picks storm, and then plays it
        desktop.hold("F8")
        return colours() and next(home.glob("storm/replays/*.replay"), None)

    del wayland["SDL_AUDIODRIVER"]  # so that ALSA is tried
    command = [sys.executable, "-m", "saisei", "demo"]
    desktop.process = subprocess.Popen(command, env=wayland, stderr=subprocess.PIPE, text=True)
    eventually(lambda: colours() > 1000)
    replay = eventually(kept_replay)
    eventually(lambda: colours() > 1000)
    desktop.process.terminate()
    assert desktop.process.communicate()[1] == "" and desktop.process.returncode == 0
    assert saisei("replay", replay, "--verify", "--json").json["verified"]
