"""The real host and its screens, against other peers on a network in memory."""

import pygame
import pytest
from fake_network import TICK, Network, Player, Weather
from support import saisei

from saisei.host.online.match_mode import MatchMode
from saisei.net.terms import terms_of
from saisei.sim.input.actions import IDLE, Controls


class WindowsLink(Player):
    """A place on the network whose peer is the window's."""

    def _frame(self):
        pass


class Table:
    def __init__(self, rig):
        self.rig, self.network, self.definition = rig, Network(), rig.host.definition
        rig.host.platform.connect = self._connect
        rig.host.window.present = lambda frame: None
        rig.host.settings.relay = "relay.example"
        turn = rig.turn

        def turn_both(count=1):
            for _ in range(count):
                turn()
                self.network.at(self.network.now + TICK, lambda: None)
                self.network.run(TICK)

        rig.turn = turn_both

    def _connect(self, place):
        return WindowsLink(self.network, self.definition, weather=Weather(0.02))

    def other(self, script=lambda player: IDLE, code="ROOM"):
        terms = terms_of(self.definition)
        player = Player(self.network, self.definition, script, terms=terms, store=())
        player.peer.connection.wish = player.peer.connection.wish._replace(code=code, name="[b]Ann")
        return player

    def type(self, text):
        self.rig.post(pygame.TEXTINPUT, text=text)
        self.rig.turn(2)
        self.rig.key("return")

    def until(self, condition):
        for _ in range(200):
            if condition():
                return
            self.rig.turn()
        raise AssertionError(self.rig.words())

    def join(self, code="room"):
        self.rig.key("f2")
        self.rig.pick("Join")
        self.type(code)

    def as_guest(self, script=lambda player: IDLE):
        other = self.other(script)
        self.join()
        self.until(lambda: isinstance(self.rig.mode, MatchMode) and self.rig.mode.world.tick > 9)
        return other

    def as_host(self, script=lambda player: IDLE):
        self.rig.key("f2")
        self.rig.pick("Host a room")
        self.until(lambda: "(you)" in self.rig.words())
        (code,) = self.network.relay.rooms
        assert f"Room {code}" in self.rig.words()
        other = self.other(script, code)
        self.until(lambda: isinstance(self.rig.mode, MatchMode) and self.rig.mode.world.tick > 9)
        return other


@pytest.fixture
def table(hosted, brawl):
    table = Table(hosted(brawl(2)))
    yield table
    table.rig.playing.online.leave()
    table.until(lambda: table.rig.host.errand is None)


def test_a_guest_plays_sees_who_is_there_and_leaves_one_replay(table, brawl_file):
    rig, other = table.rig, table.as_guest()
    assert "viewer 1" in rig.words()
    rig.key("z", "tab")
    assert "Rewinding and loading are off" in rig.words()
    rig.key("f3")
    assert "rollbacks 0" in rig.words() and "stalls 0" in rig.words() and "ping " in rig.words()
    rig.key("f3", "f3", "f2")
    before = other.match.world.tick
    rig.turn(30)
    assert other.match.world.tick >= before + 28, "a menu stops nobody"
    assert "[b]Ann" in rig.words() and " ms" in rig.words()
    rig.pick("Leave")
    table.until(lambda: other.match.world.scene.heard[-1][1:] == ("left", "1"))
    assert other.match.world.scene.shots[:2] == [0, 1]
    assert rig.host.modes[0] is rig.playing and rig.mode.name == "online"
    (replay,) = rig.profile.replays()
    assert saisei("replay", replay.path, "--game", brawl_file, "--verify").status == 0


def test_the_pause_screen_opens_for_whoever_pressed_and_its_answer_reaches_everybody(table):
    rig, other = table.rig, table.as_host()
    rig.key("escape")
    table.until(lambda: "Paused" in rig.words())
    assert "Load" not in rig.words()
    rig.pick("Wave")
    table.until(lambda: other.match.world.scene.heard[-1][1:] == ("chosen", "Wave"))


def test_a_guest_has_a_pause_screen_of_their_own_and_never_sees_the_hosts(table):
    rig = table.rig
    other = table.as_guest(lambda n: Controls(("pause",)) if n.match.world.tick == 12 else IDLE)
    rig.turn(20)
    assert isinstance(rig.mode, MatchMode)
    rig.key("escape")
    table.until(lambda: "Paused" in rig.words())
    rig.pick("Resume")
    rig.turn(15)
    assert {each[1] for each in other.match.world.scene.heard} == {"joined"}


@pytest.mark.parametrize("is_host", [True, False])
def test_only_the_hosts_computer_keeps_the_store_and_saves(table, is_host):
    rig = table.rig
    (table.as_host if is_host else table.as_guest)()
    rig.key("k")
    table.until(lambda: ("saved", "match") in [n[1:] for n in rig.mode.world.scene.heard])
    rig.turn(10)
    assert ("kept" in rig.profile.store) == is_host
    assert [each.header.tick for each in rig.profile.slots()] == (
        [rig.mode.world.store["kept"] + 1] if is_host else []
    )


def test_when_another_player_quits_the_game_this_window_stays_open(table):
    table.as_guest(lambda n: Controls(("leave",)) if n.match.world.tick == 14 else IDLE)
    table.until(lambda: "The match is over." in table.rig.words())


def test_a_wrong_code_is_explained_and_the_game_goes_on(table):
    rig = table.rig
    table.join("xzpq")
    table.until(lambda: "There is no such room" in rig.words())
    rig.key("escape", "escape")
    before = rig.world.tick
    rig.turn(3)
    assert rig.mode is rig.playing and rig.world.tick > before
