"""The whole program, in a real window."""

import re
import shlex

import pytest
from support import ROOT, eventually, saisei_process

from saisei.timeline.profile import Profile

ORANGE, GROUND = (255, 165, 0), (0x20, 0x40, 0x30)


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "walker.py"
    path.write_text((ROOT / "tests/support/walker.py").read_text())
    return path


def shows(desktop, point, color):
    return eventually(lambda: desktop.screenshot().getpixel(point)[:3] == color)


def walk_off(desktop):
    shows(desktop, (100, 100), ORANGE)
    desktop.xdotool("keydown", "Right")
    shows(desktop, (100, 100), GROUND)
    desktop.xdotool("keyup", "Right")


def test_play_save_load_pause_and_crash(desktop, source):
    desktop.launch("play", source)
    shows(desktop, (100, 100), ORANGE)
    desktop.key("F5")
    eventually(Profile("walker").slots)
    walk_off(desktop)
    desktop.key("F9")
    shows(desktop, (100, 100), ORANGE)
    desktop.key("Escape")
    eventually(lambda: desktop.screenshot().getpixel((100, 100))[:3] != ORANGE)
    desktop.key("Return")
    shows(desktop, (100, 100), ORANGE)
    desktop.xdotool("type", "!")
    assert desktop.process.wait(60) == 1
    log = desktop.log.read_text()
    assert "walker.py" in log and "loop.py" not in log
    command = shlex.split(re.search("To see this again: saisei (.*)", log)[1])
    again = saisei_process(*command)
    assert again.status == 1 and "ZeroDivisionError: on purpose" in again.err


def test_watch_waits_through_a_syntax_error_and_keeps_the_state(desktop, source):
    text = source.read_text()
    desktop.launch("play", source, "--watch")
    walk_off(desktop)
    source.write_text(text + "\ndef broken(:\n")
    eventually(lambda: "SyntaxError" in desktop.log.read_text())
    shows(desktop, (630, 470), (0x1D, 0x10, 0x20))
    desktop.key("z", "space")  # a player who was firing must not restart the game
    source.write_text(text.replace('clear("#204030")', 'image("hero.png", (0, 0))'))
    eventually(lambda: "hero.png is missing" in desktop.log.read_text())
    source.write_text(text.replace("#204030", "#0000ff"))
    shows(desktop, (630, 400), (0, 0, 255))
    assert desktop.screenshot().getpixel((100, 100))[:3] == (0, 0, 255)
    assert desktop.close() == 0
    assert [each.name for each in Profile("walker").replays()] == ["last"]
