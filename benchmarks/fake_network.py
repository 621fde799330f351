"""Real peers and a real relay on a seeded network that exists only in memory, with its own time."""

import heapq
from collections.abc import Callable
from itertools import count
from random import Random
from typing import NamedTuple

from saisei.net.connection import Wish
from saisei.net.match import Match, Tick
from saisei.net.peer import Peer, Setup
from saisei.net.relay import SWEEP_SECONDS, Relay
from saisei.net.room import Address
from saisei.net.terms import Terms
from saisei.sim.definition import Definition
from saisei.sim.input.actions import IDLE, Controls, controls_from

TICK = 1 / 60
HEADERS = 28  # bytes of IP and UDP
Script = Callable[["Player"], Controls]


class Weather(NamedTuple):
    """One player's way to the relay. Each figure holds in each direction."""

    delay: float = 0.0
    jitter: float = 0.0  # which also reorders
    loss: float = 0.0
    doubling: float = 0.0
    outages: tuple[tuple[float, float], ...] = ()  # from when, until when


CLEAR = Weather()


class Network:
    def __init__(self, seed: int = 0) -> None:
        self.random, self.now = Random(seed), 0.0
        self.players: list[Player] = []
        self.relay = Relay(self._to_player)
        self._events: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()
        self._sweep()

    def at(self, when: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._events, (when, next(self._order), action))

    def run(self, seconds: float, until: Callable[[], object] = lambda: False) -> None:
        end = self.now + seconds
        while self._events[0][0] <= end and not until():
            self.now, _, action = heapq.heappop(self._events)
            action()

    def finish(self, seconds: float = 120) -> None:
        self.run(seconds, lambda: all(each.peer.is_gone for each in self.players))

    def carry(self, weather: Weather, arrive: Callable[[], object]) -> None:
        if any(start <= self.now < end for start, end in weather.outages):
            return
        for _ in range(1 + (self.random.random() < weather.doubling)):
            if self.random.random() >= weather.loss:
                self.at(self.now + weather.delay + self.random.random() * weather.jitter, arrive)

    def _to_player(self, data: bytes, address: Address) -> None:
        player = self.players[address[1]]
        player.received += len(data) + HEADERS
        self.carry(player.weather, lambda: player.inbox.append(data))

    def _sweep(self) -> None:
        self.relay.sweep(self.now)
        self.at(self.now + SWEEP_SECONDS, self._sweep)


class Player:
    """A computer: its link, its frames, and a log of what its peer confirmed."""

    def __init__(
        self,
        network: Network,
        definition: Definition,
        script: Script = lambda player: IDLE,
        weather: Weather = CLEAR,
        *,
        ticks: int = 1 << 20,
        watches: bool = False,
        pace: float = 1,  # of its clock
        terms: Terms | None = None,
        seed: int = 0,
        store: tuple[tuple[str, bytes], ...] = (),
    ) -> None:
        self.network, self.script, self.weather, self.pace = network, script, weather, pace
        self.address = (f"10.0.0.{len(network.players)}", len(network.players))
        self.inbox: list[bytes] = []
        self.sent = self.received = 0
        self.confirmed: dict[int, Tick] = {}
        network.players.append(self)

        def prepare(match: Match) -> None:
            match.last_tick = ticks

        seats = min(definition.players, 4)
        wish = Wish("ROOM", not watches, "", seats, None if watches else 0)
        terms = terms or Terms(definition.name, {}, {}, {}, [])
        setup = Setup(definition, terms, wish, seed, store, "the relay", seats, prepare)
        self.peer = Peer(setup, self, network.now)
        network.at(network.now + network.random.random() * TICK, self._frame)

    @property
    def match(self) -> Match:
        assert self.peer.match, self.peer.cause
        return self.peer.match

    def send(self, data: bytes) -> None:
        network = self.network
        self.sent += len(data) + HEADERS
        network.carry(self.weather, lambda: network.relay.hear(data, self.address, network.now))

    def receive(self) -> list[bytes]:
        taken, self.inbox = self.inbox, []
        return taken

    def close(self) -> None:
        pass

    def _frame(self) -> None:
        peer, network = self.peer, self.network
        controls = self.script(self) if peer.playing else IDLE
        self.confirmed.update((each.number, each) for each in peer.turn(network.now, controls))
        if not peer.is_gone:
            network.at(network.now + TICK * (1 + peer.slowing()) / self.pace, self._frame)


def restless(seed: int, changes: float = 0.15, buttons: tuple[str, ...] = ("fire",)) -> Script:
    """Return a player who changes keys on this share of frames, and often points and types."""
    random, held = Random(seed), IDLE

    def play(player: Player) -> Controls:
        nonlocal held
        if random.random() < changes:
            down = [each for each in buttons if random.random() < 0.5]
            held = controls_from(down, {"move": (random.randint(-1, 1), random.randint(-1, 1))})
        if random.random() < changes / 2:
            pointer = random.randrange(640), random.randrange(480)
            text = random.choice(["", "a", "雨"])
            return held._replace(pointer=pointer, wheel=random.randint(-1, 1), text=text)
        return held

    return play
