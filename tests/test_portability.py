"""What Windows does differently. CI also runs these under Wine."""

import os
import subprocess
import sys
import threading

import pytest
from support.games import write_game

from saisei.portability import command_line, link_to
from saisei.state.files.container import write_atomically
from saisei.timeline.profile import Profile

LONG = "東方見聞録と消えた七つの宝石をめぐる冒険"
windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")


def test_a_japanese_name_has_a_short_folder_unless_the_release_made_a_long_one(home):
    assert len(Profile(LONG).folder.name) < 30
    assert Profile(LONG).folder != Profile(f"{LONG}2").folder
    released = home / "".join(f"%{byte:02X}" for byte in LONG[:12].encode())
    released.mkdir()
    assert Profile(LONG[:12]).folder.name == released.name


def test_a_long_slot_name_is_written_and_listed():
    write_atomically(Profile(LONG).slot_path(LONG), b"")
    assert [each.name for each in Profile(LONG).slots()] == [LONG]


def test_a_suggested_command_survives_the_shell():
    words = [sys.executable, "-c", "import sys; print(sys.argv[1:])", "my games/a&b", "it's"]
    said = subprocess.check_output(command_line(words), shell=True, text=True)
    assert said.strip() == str(words[3:])


def test_redirected_output_takes_any_name(tmp_path):
    game = write_game(tmp_path, "class Main(Scene):\n    pass\n")
    game.write_text(f"{game.read_text()}\ngame = Game(Main, name='{LONG}')", "utf-8")
    said = subprocess.check_output([sys.executable, "-m", "saisei", "run", game, "--ticks", "1"])
    assert LONG.encode() in said


@windows
def test_a_link_across_drives_is_a_whole_path():
    assert link_to(r"D:\art\tiles.png", r"C:\maps") == "D:/art/tiles.png"


@windows
def test_a_save_waits_for_a_scanner(tmp_path):
    (path := tmp_path / "a.save").write_bytes(b"old")
    threading.Timer(0.2, os.close, [os.open(path, os.O_RDONLY)]).start()
    write_atomically(path, b"new")
    assert path.read_bytes() == b"new"
