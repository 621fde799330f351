"""`run`, `play` and `relay` on real sockets, all on loopback."""

import json
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest
from support import ROOT, eventually, saisei
from support.games import make_game, write_game
from support.windows import Desktop
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from saisei.finding import find_game
from saisei.net.addresses import Place
from saisei.net.packets import Challenge, Hello, encode, read_at_member
from saisei.net.server import Server
from saisei.net.terms import mismatch, terms_of
from saisei.timeline.playback import Playback
from saisei.timeline.profile import Profile


@contextmanager
def started(*arguments):
    command = [sys.executable, "-m", "saisei", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def address_in(line):
    return re.search(r"127\.0\.0\.1:\d+", line)[0]


@pytest.fixture
def relay():
    with started("relay", "--port", 0) as process:
        yield address_in(process.stdout.readline())


def test_two_runs_meet_at_a_host_over_a_bad_link(brawl_file, tmp_path):
    options = "--ticks", 70, "--input", "random", "--json"
    with started("run", brawl_file, "--host", 0, *options) as host:
        address, replay = address_in(host.stderr.readline()), tmp_path / "match.replay"
        link = "--lag", 150, "--loss", 5, "--record", replay
        guest = saisei("run", brawl_file, "--join", address, *link, *options).json
        hosted = json.loads(host.communicate(timeout=60)[0])
    assert (hosted["tick"], hosted["checksum"]) == (70, guest["checksum"]) and guest["rollbacks"]
    verified = saisei("replay", replay, "--game", brawl_file, "--verify", "--json").json
    assert verified["checksum"] == guest["checksum"]


def test_what_cannot_work_is_refused_at_once(brawl_file, monkeypatch):
    assert saisei("run", "platformer", "--host", 0).refused("one player", "players=2")
    assert saisei("run", brawl_file, "--lag", 50).refused("--host")
    assert saisei("run", brawl_file, "--host", 0, "--join", "a:1").refused("either")
    assert saisei("play", brawl_file, "--host", 0, "--watch").refused("--watch")
    assert saisei("run", brawl_file, "--host", 70000).refused("no address")
    monkeypatch.setattr("saisei.net.peer._SILENT_SECONDS", 0.1)
    with socket.socket(type=socket.SOCK_DGRAM) as silent:
        silent.bind(("127.0.0.1", 0))
        port = silent.getsockname()[1]
        assert saisei("run", brawl_file, "--host", port).refused(f"Port {port} is taken")
        assert saisei("relay", "--port", port).refused(f"Port {port} is taken")
        assert saisei("run", brawl_file, "--join", f"127.0.0.1:{port}").refused("Nobody answers")


def test_a_websocket_that_sends_too_much_is_closed_and_the_relay_goes_on():
    def answer_to(data):
        direct = socket.create_connection(server.place[:2])  # and through no proxy
        with direct, connect(f"ws://{server.place}", sock=direct) as browser:
            browser.send("text")
            browser.send(data)
            return read_at_member(browser.recv(60))

    server = Server(Place("127.0.0.1", 0))
    server.start()
    try:
        with pytest.raises(ConnectionClosed):
            answer_to(bytes(5000))
        hello = Hello(bytes(8), 1, bytes(16), "A", True, "", 2, 0)
        assert isinstance(answer_to(encode(hello)), Challenge)
    finally:
        server.stop()


BODY = """
class Main(Scene):
    def draw(self, canvas):
        canvas.image("hero.png", (0, 0))
"""


def test_a_mismatch_says_which_differs(tmp_path):
    def terms(body=BODY, options="players=2", **files):
        path = write_game(tmp_path, body, options)
        for name, data in ({"hero": b"a"} | files).items():
            if data:
                (path.parent / f"{name}.png").write_bytes(data)
        return terms_of(find_game(str(path))._definition)

    ours = terms()
    assert mismatch(ours, terms(screenshot=b"stray")) == ""
    assert mismatch(ours, terms(hero=b"b")) == "The games differ in assets (hero.png)."
    assert mismatch(ours, terms(hero=b"")) == "The games differ in assets (hero.png)."
    assert mismatch(ours, terms(BODY + "SPEED = 2")) == "The games differ in code (the main file)."
    assert "settings (version, players)" in mismatch(ours, terms(options="players=3, version=2"))
    assert "in name: 'trial' and 'storm'" in mismatch(
        ours, terms_of(find_game("storm")._definition)
    )


def test_line_endings_are_no_mismatch(tmp_path):
    unix, windows = (write_game(tmp_path, BODY, "players=2") for _ in range(2))
    text = unix.read_bytes().replace(b"\r\n", b"\n")
    unix.write_bytes(text)
    windows.write_bytes(text.replace(b"\n", b"\r\n"))
    assert mismatch(*(terms_of(find_game(str(n))._definition) for n in (unix, windows))) == ""


def test_a_game_that_has_taken_f2_keeps_it(tmp_path):
    game = make_game(tmp_path, BODY, 'players=2, host_keys={"save": "f2"}')
    assert game._definition.host_keys["online"] == ()


@pytest.mark.slow
def test_a_relay_refuses_other_code_and_a_desync_fails_both_runs(relay, tmp_path):
    body = """
    import os
    class Main(Scene):
        luck: int = 0

        def update(self, world):
            self.luck = os.getpid() if world.tick == 20 else self.luck
    """
    game, room = write_game(tmp_path, body, "players=2"), f"{relay}/ROOM"
    changed = write_game(tmp_path, body.replace("20", "21"), "players=2")
    with started("run", game, "--join", room) as first:
        assert "In the room" in first.stderr.readline()
        assert saisei("run", changed, "--join", room).refused("differ in code")
        second = saisei("run", game, "--join", room)
        errors = [first.communicate(timeout=60)[1], second.err]
    assert first.returncode == second.status == 1 and "could not join" in errors[0]
    for text in errors:
        assert "out of sync at tick 21, in Main.luck" in text
        shutil.rmtree(re.search(r"replay is (.*)desync.replay", text)[1])


def last_states(game):
    """Return the world at the end of each kept replay, which must verify."""
    definition, worlds = game._definition, []
    for entry in sorted(Profile(game.name).replays()):
        playback = Playback(entry.path, definition)
        while not playback.finished:
            playback.step()
        assert playback.verified
        worlds.append(playback.world)
    return worlds


@pytest.mark.slow
def test_two_real_windows_play_by_keys(brawl_file, home, tmp_path):
    game = find_game(str(brawl_file))
    with ExitStack() as stack:
        host, guest = (stack.enter_context(Desktop(n)) for n in (tmp_path, home))
        host.launch("play", brawl_file, "--host", 0)
        address = address_in(eventually(lambda: re.search("--join .*", host.log.read_text()))[0])
        guest.launch("play", brawl_file, "--join", address, "--lag", 60)
        for each in host, guest:
            eventually(lambda each=each: each.screenshot().getpixel((320, 240)) == (255, 215, 0))
        # Each sees the other's piece leave the middle.
        host.xdotool("keydown", "Left")
        guest.xdotool("keydown", "Down")
        for each in host, guest:
            eventually(lambda each=each: each.screenshot().getpixel((320, 240)) == (0, 0, 0))
        guest.hold("q")
        assert host.process.wait(60) == guest.process.wait(60) == 0
    first, second = last_states(game)
    assert (first.tick, first.scene.places) == (second.tick, second.scene.places)
    assert first.scene.places[0].x < -12 and first.scene.places[1].y > 12


HIDE = """
Object.defineProperty(document, "hidden", {get: () => true});
window.requestAnimationFrame = () => {};
"""


@pytest.mark.browsers
def test_a_desktop_plays_against_chromium_through_a_relay(browser, site, relay, tmp_path):
    example = shutil.copy(ROOT / "examples" / "88_online.py", tmp_path)
    assert browser.open(f"{site.build(example)}#join={relay}/room") == "playing"
    options = "--input", "random", "--ticks", 100_000
    with started("run", example, "--join", f"{relay}/ROOM", *options) as desktop:
        assert "In the room" in desktop.stderr.readline()
        eventually(lambda: browser.python("host.modes[-1].world.tick") > 5)
        browser.press("Enter")
        eventually(lambda: browser.tick > 5)
        browser.key("ArrowDown", True)
        eventually(lambda: browser.python("host.modes[-1].world.scene.places[1].y") > 400)
        browser.script(HIDE)  # as when another tab is in front
        goal = browser.python("host.modes[-1].world.tick") + 60
        agreed = "driver.playing.online._visit.peer.referee._comparison.agreed"
        eventually(lambda: browser.python(agreed) >= goal)
        browser.script("saisei.driver.download('replay')")
        verified = saisei("replay", browser.downloaded("*.replay"), "--game", example, "--verify")
        assert verified.status == 0, verified
        assert browser.problems() == []
