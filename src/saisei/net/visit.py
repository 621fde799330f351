"""A peer on a real link, with the relay that it hosts, if it does."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from saisei.browser import IN_BROWSER
from saisei.net.addresses import LOOPBACK, Place
from saisei.net.connection import Link, Wish
from saisei.net.handover import seats_of
from saisei.net.links import BadLink, UdpLink
from saisei.net.match import Match
from saisei.net.packets import LONGEST_NAME, printable
from saisei.net.parcels import Store
from saisei.net.peer import Peer, Setup
from saisei.net.refusals import check_playable
from saisei.net.terms import terms_of
from saisei.sim.definition import Definition
from saisei.sim.input.actions import IDLE

if TYPE_CHECKING:
    from saisei.net.server import Server

_PARTING_SECONDS = 3
_EVERYWHERE = {"0.0.0.0": LOOPBACK, "::": "::1"}


class Plan(NamedTuple):
    """How a player means to get into a match."""

    place: Place
    serves: bool = False  # it runs the relay itself, at `place`
    wants_code: bool = False  # the relay makes a room, and chooses its code
    creates: bool = True  # the room, if there is none
    watches: bool = False
    name: str = ""
    players: int | None = None  # with whom it starts by itself, if not a full room
    lag: float = 0  # seconds
    loss: float = 0  # a share


class Visit:
    """It raises `BadInputError` at once for a port that is taken, or a name that is nobody's."""

    def __init__(
        self,
        definition: Definition,
        plan: Plan,
        seed: int,
        store: Store = (),
        *,
        prepare: Callable[[Match], None] = lambda match: None,
        connect: Callable[[Place], Link] = UdpLink,
        clock: Callable[[], float] = time.perf_counter,
    ) -> None:
        check_playable(definition)
        terms, seats = terms_of(definition), seats_of(definition)
        self.plan, self._clock, self._place = plan, clock, plan.place
        self._server: Server | None = None
        if plan.serves:
            from saisei.net import server

            self._server = server.Server(plan.place, only=plan.place.code)
            self._server.start()
            self._place = self._server.place
        link = connect(self._place._replace(host=_EVERYWHERE.get(plan.place.host, plan.place.host)))
        if plan.lag or plan.loss:
            link = BadLink(link, plan.lag, plan.loss, clock)
        wish = Wish(
            code=None if plan.wants_code else plan.place.code,
            creates=plan.serves or (plan.creates and not plan.watches),
            name=printable(plan.name, LONGEST_NAME),
            seats=seats,
            seat=None if plan.watches else 0,
        )
        enough = min(plan.players or seats, seats)
        setup = Setup(definition, terms, wish, seed, store, self._place.relay, enough, prepare)
        self.peer = Peer(setup, link, clock())

    @property
    def place(self) -> Place:
        """Where the others can join."""
        place = self._place._replace(code=self.peer.members.code or self._place.code)
        if self._server and place.host in _EVERYWHERE:
            return place._replace(host=self._server.own_address)
        return place

    def part(self) -> None:
        """Leave, and wait until the others know."""
        self.peer.leave()
        deadline = self._clock() + _PARTING_SECONDS
        for _ in range(_PARTING_SECONDS * 100):
            self.peer.turn(self._clock(), IDLE)
            # A page cannot wait, and need not: the relay sees its WebSocket close.
            if self.peer.is_gone or self._clock() > deadline or IN_BROWSER:
                break
            time.sleep(0.01)
        self.close()

    def close(self) -> None:
        """Let go of the sockets."""
        self.peer.connection.link.close()
        if self._server:
            self._server.stop()
