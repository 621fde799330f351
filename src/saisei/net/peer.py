"""One player's whole visit to a room: coming in, the lobby, the match, and leaving."""

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from saisei.errors import LoadError
from saisei.net import handover, parcels
from saisei.net.connection import Connection, Link, Wish
from saisei.net.ledger import MOST_UNPLAYED
from saisei.net.match import Match, Tally, Tick
from saisei.net.members import Members, name_of
from saisei.net.packets import (
    Advance,
    Checksum,
    Entry,
    Leave,
    Reason,
    Report,
    Roster,
    Stage,
    Start,
    Verdict,
    printable,
)
from saisei.net.parcels import Opening, Progress, Store
from saisei.net.referee import Referee
from saisei.net.refusals import REFUSALS, UNREACHABLE
from saisei.net.terms import Terms, mismatch
from saisei.sim.definition import Definition
from saisei.sim.input.actions import Controls

_SILENT_SECONDS = 10
_REPORT_SECONDS = 0.5
_CAUGHT_UP = 15  # ticks behind, within which a newcomer asks for its seat


class Setup(NamedTuple):
    """`seed` and `store` count only if this peer turns out to be the host."""

    definition: Definition
    terms: Terms
    wish: Wish
    seed: int
    store: Store
    relay: str  # for messages
    starts_with: int  # so many players, and nobody need ask for the start
    prepare: Callable[[Match], None] = lambda match: None


class Ending(Enum):
    FINISHED = auto()  # the game quit, or the player left
    FAILED = auto()
    DESYNCED = auto()


class Peer:
    """Call `turn` once a frame, until there is an `ending`, and then until it `is_gone`."""

    def __init__(self, setup: Setup, link: Link, now: float) -> None:
        self.setup, self.tally = setup, Tally()
        self.match: Match | None = None  # a new one, if it is dropped and joins again
        self.news: list[str] = []  # for the owner to take
        self.ending: Ending | None = None
        self.cause = ""
        self.is_host = False
        self.is_alone = False  # the relay has gone, and the game goes on here
        self._now = now
        self._connect(link, setup.wish)

    def _connect(self, link: Link, wish: Wish) -> None:
        self.connection = Connection(link, wish, self._now)
        self.members, self.referee = Members(), Referee(self.connection)
        self._live: Match | None = None  # the match of this connection
        self._asked = Stage.COMPARING
        self._has_asked_to_start = self._has_left = False
        self._base: list[int | None] | None = None  # a roster's ticks, from which it has every move
        self._waiting: list[Entry] = []  # while the state is on its way
        self._served: set[tuple[int, Stage]] = set()
        self._reported = self._now

    @property
    def playing(self) -> Match | None:
        """The match, while it is running."""
        return None if self.ending or self.referee.finding else self._live

    @property
    def can_start(self) -> bool:
        """True for the host, once two players are ready and nobody is still coming in."""
        members = self.members
        if members.has_started or self._has_asked_to_start or not members.is_first:
            return False
        return len(members.players) > 1 and all(each.stage for each in members.players)

    @property
    def is_gone(self) -> bool:
        """True once the others know that it has left, or cannot be told."""
        connection = self.connection
        is_cut_off = connection.refusal is not None or connection.silence > 1
        return bool(self.ending) and (is_cut_off or self.is_alone or not connection.is_admitted)

    def start(self) -> None:
        if self.can_start:
            self._has_asked_to_start = True
            self.connection.post(Start())

    def leave(self, ending: Ending = Ending.FINISHED, cause: str = "") -> None:
        """End the match here, at its last confirmed tick."""
        if not self.ending:
            self.ending, self.cause = ending, cause
            if self.match:
                self.match.settle()

    def slowing(self) -> float:
        """Return the share by which to make this frame longer, so that the others catch up."""
        return self.playing.clock.slowing() if self.playing else 0

    def turn(self, now: float, controls: Controls) -> list[Tick]:
        """Run a frame with this player's input, and return the ticks that were confirmed."""
        self._now, confirmed = now, []
        if not self.is_alone:
            self._listen()
        if match := self.playing:
            match.gathering.add(controls)
            confirmed = match.advance()
            self._after_frame(match)
        if not self.is_alone:
            self._speak()
        return confirmed

    def _listen(self) -> None:
        try:
            for entry in self.connection.receive(self._now):
                if not self.ending:
                    self._read(entry)
            if not (self.ending or self._live):
                self._come_in()
        except LoadError as error:
            self.leave(Ending.FAILED, printable(str(error)))
        if not self.ending:
            self._check_connection()

    def _after_frame(self, match: Match) -> None:
        if match.seat is not None and match.ledger.horizon - match.world.tick < _CAUGHT_UP:
            self._ask_for(Stage.SEATED)
        self.referee.report(match, self._now)
        has_company = any(each.number != self.members.own_number for each in self.members.players)
        if self.referee.finding:
            return
        if match.is_over and (not has_company or self.referee.accepts_end(match, self._now)):
            self.leave()
        elif match.seat is None and not has_company and match.confirmed >= match.ledger.horizon:
            self.leave(Ending.FINISHED, "The players have left.")

    def _speak(self) -> None:
        connection = self.connection
        if self.ending:
            # Leaving would cut off a parcel, such as the evidence of a desync.
            if not self._has_left and (connection.is_flushed or not self.referee.finding):
                self._has_left = True
                connection.post(Leave(0, "" if self.match else printable(self.cause)))
        elif self.members.listings:
            self._serve_newcomers()
            if len(self.members.players) >= self.setup.starts_with:
                self.start()
            if self._now - self._reported >= _REPORT_SECONDS:
                self._reported = self._now
                leads = self.playing.report_leads() if self.playing else []
                connection.post(Report(0, connection.ping, leads))
        connection.send()

    def _ask_for(self, stage: Stage) -> None:
        if stage > self._asked:
            self._asked = stage
            self.connection.post(Advance(stage))

    def _read(self, entry: Entry) -> None:
        if isinstance(entry, bytes):
            return self._follow(entry)
        if isinstance(entry, Roster):
            return self._read_roster(entry)
        sender = self.members.find(entry.member)
        if sender is None:
            return
        if isinstance(entry, Report):
            self.members.pings[sender.number] = entry.ping
            if self._live:
                self._live.hear_leads(sender.seat, entry.leads)
        elif isinstance(entry, Leave):
            if entry.cause:
                self.news.append(f"{name_of(sender)} could not join. {printable(entry.cause)}")
        elif sender.stage == Stage.SEATED and isinstance(entry, Checksum):
            self.referee.hear(entry, self.members.own_number, self._live, self._now)
        elif sender.stage == Stage.SEATED and isinstance(entry, Verdict):
            self.referee.hear_verdict(entry)

    def _read_roster(self, roster: Roster) -> None:
        news = self.members.update(roster)
        if self._live:
            self.news += news
        self._served = {each for each in self._served if self.members.find(each[0])}
        own = self.members.own
        if own is None or roster.ticks is None or own.stage < Stage.READY:
            return
        if self._base is not None:
            return self._follow(roster)
        self._base, setup = roster.ticks, self.setup
        if own.stage == Stage.LOADED:  # which the relay says of the one who started the match
            self.is_host, self._asked = True, Stage.LOADED
            self._begin(handover.opening(setup.definition, setup.seed, setup.store, self._base))

    def _follow(self, entry: Entry) -> None:
        """Give the match a move or a change of seats, now or once there is a match."""
        if self._live is None:
            if self._base is not None:
                self._waiting.append(entry)
            if len(self._waiting) > MOST_UNPLAYED:
                raise LoadError("The snapshot of the match never came.")
        elif isinstance(entry, bytes):
            self._live.ledger.hear(entry[0], entry[1:])
        elif isinstance(entry, Roster) and entry.ticks:
            self._live.ledger.follow(entry.ticks)
            self._live.take_seat()

    def _come_in(self) -> None:
        """Compare the terms, and then load the state, each from the member who should send it."""
        own = self.members.own
        donor = self.members.donor_for(own) if own else None
        if own is None or donor is None:
            return
        is_comparing = own.stage == self._asked == Stage.COMPARING
        if not (is_comparing or self._base is not None):
            return  # a parcel may overtake the roster that explains it
        if not (data := self.connection.take_parcel(donor)):
            return
        parcel = parcels.opened(data)
        if is_comparing and isinstance(parcel.label, Terms):
            if difference := mismatch(self.setup.terms, parcel.label):
                raise LoadError(difference)
            self._ask_for(Stage.READY)
        elif self._base is not None and isinstance(parcel.label, Opening | Progress):
            self._begin(handover.from_parcel(self.setup.definition, parcel, self._base))

    def _serve_newcomers(self) -> None:
        for each in self.members.listings:
            if each.stage > Stage.READY or (each.number, each.stage) in self._served:
                continue
            if self.members.donor_for(each) != self.members.own_number:
                continue
            if each.stage == Stage.COMPARING:
                data = parcels.packed(self.setup.terms)
            elif self.playing and self.playing.confirmed >= each.earliest:
                data = handover.parcel_of(self.playing, from_the_start=not each.earliest)
            else:
                continue
            self._served.add((each.number, each.stage))
            self.connection.send_parcel(each.number, data)

    def _begin(self, beginning: handover.Beginning) -> None:
        rollback, ledger, answers = beginning
        seat = self.members.own.seat if self.members.own else None
        if seat is not None and seat >= len(ledger.ticks):
            raise LoadError("The room has more seats than this game.")
        match = self.match = self._live = Match(rollback, ledger, seat, self.connection.post)
        match.tally, match.answers = self.tally, answers
        self.setup.prepare(match)
        self._ask_for(Stage.LOADED)
        waiting, self._waiting = self._waiting, []
        for entry in waiting:
            self._follow(entry)

    def _check_connection(self) -> None:
        connection, match = self.connection, self._live
        is_cut_off = connection.refusal is not None or connection.silence > _SILENT_SECONDS
        if self.referee.finding:
            self.referee.inquire(self._now, is_cut_off)
            if self.referee.is_settled:
                self.leave(Ending.DESYNCED, self.referee.finding)
            return
        if not is_cut_off:
            return
        if match and match.is_over:
            return self.leave()
        if connection.refusal is Reason.GONE and (connection.is_admitted or self.match):
            return self._rejoin()
        if connection.refusal is not None:
            cause = REFUSALS[connection.refusal]
        else:
            cause = REFUSALS[Reason.GONE] if self.match or connection.is_admitted else UNREACHABLE
        cause = cause.format(relay=self.setup.relay)
        if match is None:
            self.leave(Ending.FAILED, cause)
        elif match.own_tick is not None:
            self.is_alone, self.members = True, Members()
            self.news.append(f"{cause} You are playing on alone.")
            match.carry_on_alone()
        elif match.confirmed >= match.ledger.horizon:
            is_over = connection.refusal is Reason.CLOSED
            self.leave(Ending.FINISHED if is_over else Ending.FAILED, cause)

    def _rejoin(self) -> None:
        wish, members = self.connection.wish, self.members
        if members.own:
            creates = wish.creates and not members.has_started
            wish = wish._replace(code=members.code, creates=creates, seat=members.own.seat)
        if self._live:
            self._live.settle()
            self.news.append("The connection was lost. Joining again...")
        self._connect(self.connection.link, wish)
