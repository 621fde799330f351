"""Whole matches, on a network that exists only in memory."""

from datetime import datetime

import pytest
from fake_network import Network, Player, Weather, restless
from netplay_soak import check_match
from support import ROOT, saisei
from support.games import make_game

from saisei import press
from saisei.net import handover
from saisei.net.bots import SeatedBot
from saisei.net.peer import Ending
from saisei.sim.input.actions import IDLE, Controls
from saisei.sim.requests import PlaySound, Quit, WriteStore
from saisei.timeline.autoplay import InputKind
from saisei.timeline.recording import read_replay
from saisei.timeline.saves import Label

FAR = Weather(delay=0.04, jitter=0.01, loss=0.05)
FIRE = Controls(("fire",))


def seated(game, *scripts, weather=FAR, **options):
    """Players come in one by one, so that each has the seat of its place."""
    network = Network()
    for script in scripts:
        player = Player(network, game._definition, script, weather, **options)
        network.run(5, lambda player=player: player.peer.members.own or player.peer.ending)
    return network, *network.players


def still(player):
    return IDLE


def at(ticks, controls):
    return lambda player: controls if player.match.world.tick in ticks else IDLE


@pytest.mark.parametrize("seed", range(10))
def test_every_peer_ends_as_a_run_with_no_network_does(seed):
    seen = check_match(seed)
    assert seen["rollbacks"] and seen["returns"] == (seed == 0)


@pytest.mark.slow
def test_more_seeded_matches():
    assert sum(check_match(seed)["rollbacks"] for seed in range(101, 201)) > 1000


def test_each_players_letters_and_pointer_arrive_once_and_in_order_through_an_outage(brawl):
    def typist(text, pointer):
        letters = iter(text)
        return lambda player: Controls(pointer=pointer, text=next(letters, ""))

    texts = "the quick brown fox " * 3, "雨ニモマケズ" * 10
    weather = Weather(0.03, 0.05, 0.2, 0.2)
    scripts = typist(texts[0], (1, 2)), typist(texts[1], (30, 40))
    network, *players = seated(brawl(2), *scripts, weather=weather, ticks=90)
    network.run(9, lambda: all(each.confirmed for each in players))
    players[1].weather = weather._replace(outages=((network.now, network.now + 1),))
    network.finish()
    for each in players:
        assert each.peer.tally.stalls
        assert each.match.world.scene.words[:2] == [*texts]
        assert each.match.world.scene.pointers[:2] == [(1, 2), (30, 40)]


def test_a_rollback_plays_no_sound_twice(brawl):
    fidget = restless(1, changes=0.5, buttons=())
    network, host, guest = seated(brawl(2), at(range(5, 80, 4), FIRE), fidget, ticks=100)
    network.finish()
    assert host.peer.tally.rollbacks > 20
    for each in host, guest:
        sounds = [n for n in each.match.effects.due if isinstance(n, PlaySound)]
        assert len(sounds) == each.match.world.scene.shots[0] == 19


def test_what_was_only_predicted_neither_quits_nor_writes(tmp_path):
    body = """
    class Main(Scene):
        held: int = 0

        def update(self, world):
            self.held = self.held + 1 if world.input.player(1).held("fire") else 0
            if self.held == 2:
                SEEN.append(world.tick)
                world.store["long"] = True
                world.quit()
    SEEN = []
    """
    game = make_game(tmp_path, body, "players=2")
    taps = at(range(10, 60, 10), FIRE)
    network, host, _ = seated(game, still, taps, weather=Weather(0.04), ticks=80)
    network.finish()
    assert game._definition.catalog.main["SEEN"], "a tap should be predicted to last"
    assert host.match.world.tick == 80 and "long" not in host.match.world.store
    outputs = [n for each in host.confirmed.values() for n in each.output]
    assert not [n for n in outputs if isinstance(n, Quit | WriteStore)]


def test_quitting_ends_every_peer_at_one_tick_and_the_store_is_the_hosts(brawl):
    network = Network()
    host = Player(network, brawl(2)._definition, store=(("best", b"\x07"),))
    network.run(0.5)
    leaving = at([20], Controls(("leave",)))
    guest = Player(network, brawl(2)._definition, leaving, FAR, store=(("best", b"\x01"),))
    network.finish()
    assert host.match.has_quit and guest.match.has_quit
    assert host.match.world.tick == guest.match.world.tick < 30
    assert guest.match.world.store["best"] == 7


def test_a_player_who_drops_is_a_notice_and_comes_back_from_a_snapshot(brawl, brawl_file, tmp_path):
    network, host, guest = seated(brawl(2), still, at(range(400), FIRE), ticks=330)
    guest.weather = FAR._replace(outages=((1.5, 6.5),))
    network.finish()
    heard = host.match.world.scene.heard
    assert [each[1:] for each in heard] == [
        *(("joined", "0"), ("joined", "1"), ("left", "1"), ("joined", "1"))
    ]
    assert guest.match.world.scene.heard == heard
    assert guest.match.rollback.recording.start > heard[2][0]
    assert host.match.world.scene.shots[1] == 2
    sums = set()
    for each in host, guest:
        handover.save_replay(each.match, tmp_path / "m.replay", Label(datetime.now().astimezone()))
        result = saisei("replay", tmp_path / "m.replay", "--game", brawl_file, "--verify", "--json")
        sums.add(result.json["checksum"])
    assert len(sums) == 1


def test_a_player_plays_on_when_the_relay_closes(brawl):
    network, _, guest = seated(brawl(2), still, at(range(90, 95), FIRE), ticks=120)
    network.run(1.5)
    network.relay.close()
    network.finish()
    scene = guest.match.world.scene
    assert (guest.peer.ending, guest.match.confirmed, scene.shots[1]) == (Ending.FINISHED, 120, 1)
    assert scene.heard[-1][1:] == ("left", "0")


def test_a_fast_clock_slows_down_and_does_not_stall(brawl):
    network = Network()
    fast, slow = (Player(network, brawl(2)._definition, ticks=500, pace=n) for n in (1.03, 1))
    network.run(8)
    assert abs(fast.match.world.tick - slow.match.world.tick) <= 3
    assert fast.peer.tally.stalls == 0


@pytest.mark.parametrize("tick", [61, 119])
def test_a_desync_is_caught_in_two_seconds_and_named(tmp_path, tick):
    body = """
    class Main(Scene):
        coins: list[int] = [0, 0]

        def update(self, world):
            if world.tick + 1 == {tick}:
                self.coins[1] = {coins}
    """
    network = Network()
    for coins in 5, 6:
        game = make_game(tmp_path, body.format(tick=tick, coins=coins), "players=2")
        Player(network, game._definition, weather=FAR)
    reached = {}

    def note():
        reached.update((n, n.match.world.tick) for n in network.players if n.peer.playing)

    network.run(10, note)
    assert max(reached.values()) - tick <= 120
    for each in network.players:
        assert each.peer.ending is Ending.DESYNCED
        assert f"at tick {tick}, in Main.coins[1]: " in each.peer.cause


def test_a_full_room_and_a_silent_relay_each_say_so(brawl):
    network, *_, third = seated(brawl(2), still, still, still, ticks=120)
    lost = Player(network, brawl(2)._definition, weather=Weather(loss=1))
    network.finish()
    assert "The room is full" in third.peer.cause
    assert "Nobody answers at the relay" in lost.peer.cause


@pytest.mark.parametrize(
    ("bot", "shots"),
    [
        ('press("fire") if world.tick == 5 else None', [1, 1]),
        ('press("fire", player=1) if world.tick == 5 else None', [0, 1]),
        ('press("fire") | press(player=1) if world.tick == 5 else None', [1, 0]),
    ],
)
def test_a_bot_drives_the_seat_that_it_names_or_else_its_own(tmp_path, bot, shots):
    body = """
    class Main(Scene):
        shots: list[int] = [0, 0]

        def update(self, world):
            for each in 0, 1:
                self.shots[each] += world.input.player(each).pressed("fire")
    """
    game = make_game(tmp_path, body, f"players=2, bot=lambda world: {bot}")
    bots = [SeatedBot(InputKind.BOT, game._definition, 0) for _ in range(2)]
    scripts = [lambda player, each=each: each.controls(player.match) for each in bots]
    network, host, _ = seated(game, *scripts, ticks=20)
    network.finish()
    assert host.match.world.scene.shots == shots


def test_press_drives_any_player_with_a_pointer_and_text_of_their_own(brawl):
    session = brawl(3).start()
    session.step(press(text="a", pointer=(1, 1)) | press(text="c", pointer=(3, 3), player=2))
    assert session.world.scene.words[:3] == ["a", "", "c"]
    assert session.world.scene.pointers[:3] == [(1, 1), (0, 0), (3, 3)]


def test_a_kept_replay_of_a_match_still_verifies(brawl_file):
    replay = ROOT / "tests" / "fixtures" / "formats" / "netplay" / "brawl.replay"
    assert any(each.players[1].text for each in read_replay(replay)[1].frames)
    assert saisei("replay", replay, "--game", brawl_file, "--verify").status == 0
