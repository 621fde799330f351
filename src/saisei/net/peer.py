"""One player's whole visit to a room: coming in, the lobby, the match, and leaving."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from saisei.errors import LoadError
from saisei.net import handover, parcels
from saisei.net.connection import Connection, Wish
from saisei.net.desync import Comparison, Inquiry, vague_finding
from saisei.net.links import Link
from saisei.net.match import Match, Tally, Tick
from saisei.net.packets import (
    LONGEST_NAME,
    Advance,
    Checksum,
    Entry,
    Leave,
    Listing,
    Reason,
    Report,
    Roster,
    Stage,
    Start,
    Verdict,
    printable,
)
from saisei.net.parcels import Opening, Parcel, Progress, Store
from saisei.net.refusals import REFUSALS, UNREACHABLE
from saisei.net.terms import Terms, mismatch
from saisei.sim.definition import Definition
from saisei.sim.input.actions import Controls
from saisei.timeline.recording import INTERVAL

_CONNECTING_SECONDS, _SILENT_SECONDS, _INQUIRY_SECONDS = 5, 10, 20
_REPORT_SECONDS = 0.5
_MOST_WAITING = 200_000  # entries, while a snapshot is on its way


class Setup(NamedTuple):
    """`seed` and `store` count only if this peer turns out to be the host."""

    definition: Definition
    terms: Terms
    wish: Wish
    seed: int
    store: Store
    relay: str  # for messages
    starts_when_full: bool = True
    prepare: Callable[[Match], None] = lambda match: None


class Peer:
    """Call `turn` once a frame, until `ending` says why it is over."""

    def __init__(self, setup: Setup, link: Link, now: float) -> None:
        self.setup, self.tally = setup, Tally()
        self.match: Match | None = None
        self.left_behind: list[Match] = []  # those that it was dropped from, for the owner to take
        self.news: list[str] = []  # likewise
        self.ending = ""
        self.is_desynced = False
        self.is_alone = False  # the relay has gone, and the game goes on here
        self.is_host = False
        self._now = now
        self._connect(link, setup.wish)

    def _connect(self, link: Link, wish: Wish) -> None:
        self.connection = Connection(link, wish, self._now)
        self.roster: Roster | None = None
        self.number = -1
        self.pings: dict[int, int] = {}  # by member
        self.comparison = Comparison()
        self._asked = Stage.COMPARING
        self._is_current = False  # whether `match` is this connection's
        self._has_started = self._has_left = False
        self._base: list[int | None] | None = None  # a roster's ticks, from which it has every move
        self._waiting: list[Entry] = []
        self._parcels: list[tuple[int, Parcel]] = []
        self._served: set[tuple[int, Stage]] = set()
        self._inquiry: tuple[int, Inquiry] | None = None
        self._finding, self._deadline = "", float("inf")
        self._reported = self._now

    @property
    def members(self) -> list[Listing]:
        return self.roster.members if self.roster else []

    @property
    def listing(self) -> Listing | None:
        return self._listing(self.number)

    @property
    def is_playing(self) -> bool:
        return self._is_current and not (self.ending or self.is_desynced)

    @property
    def can_start(self) -> bool:
        """True for the host, once two players are ready and nobody is still coming in."""
        members = self.members
        if not self.roster or self.roster.ticks or members[0].number != self.number:
            return False
        players = sum(each.seat is not None for each in members)
        return players > 1 and all(each.stage for each in members) and not self._has_started

    def start(self) -> None:
        if self.can_start:
            self._has_started = True
            self.connection.post(Start())

    def leave(self, cause: str = "") -> None:
        """End the match here, at its last confirmed tick. Turn until `is_gone`, if there is time."""
        if not self.ending:
            self.ending = cause or "You have left the match."
            if self.match:
                self.match.settle()

    @property
    def is_gone(self) -> bool:
        """True once the others know that it has left, or cannot be told."""
        connection = self.connection
        is_cut_off = connection.refusal is not None or connection.silence > 1
        return bool(self.ending) and (is_cut_off or self.is_alone or not connection.is_admitted)

    def slowing(self) -> float:
        """Return the share by which to make this frame longer, so that the others catch up."""
        return self.match.clock.slowing() if self.match and self.is_playing else 0

    def turn(self, now: float, controls: Controls) -> list[Tick]:
        """Run a frame with this player's input, and return the ticks that were confirmed."""
        self._now, confirmed = now, []
        if not self.is_alone:
            self._listen()
        if self.match and self.is_playing:
            self.match.gathering.add(controls)
            confirmed = self.match.advance()
            self._after_frame(self.match)
        if not self.is_alone:
            self._speak()
        return confirmed

    def _listen(self) -> None:
        connection = self.connection
        entries = connection.receive(self._now)
        arrived, connection.parcels = connection.parcels, []
        try:
            for entry in entries:
                if not self.ending:
                    self._read(entry)
            self._parcels += ((sender, parcels.opened(data)) for sender, data in arrived if self._expects(sender))
            if self._parcels and not self.ending:
                self._use_parcels()
        except LoadError as error:
            self.leave(str(error))
        if not self.ending:
            self._check_connection()

    def _speak(self) -> None:
        connection, match = self.connection, self.match
        if self.ending:
            # Leaving would cut off a parcel, such as the evidence of a desync.
            if not self._has_left and (connection.is_flushed or not self.is_desynced):
                self._has_left = True
                connection.post(Leave(0, printable(self.ending) if not self.match else ""))
        elif self.roster:
            self._serve_newcomers()
            if self.setup.starts_when_full and self._is_full():
                self.start()
            if self._now - self._reported >= _REPORT_SECONDS:
                self._reported = self._now
                is_seated = match and self.is_playing and match.own_tick is not None
                leads = match.clock.leads if match and is_seated and not match.stalled_for else []
                connection.post(Report(0, connection.ping, leads))
                if match and leads:
                    match.clock.fit_delay()
        connection.send()

    def _is_full(self) -> bool:
        return sum(each.seat is not None for each in self.members) >= self.setup.wish.seats

    def _listing(self, number: int) -> Listing | None:
        return next((each for each in self.members if each.number == number), None)

    def _ask_for(self, stage: Stage) -> None:
        if stage > self._asked:
            self._asked = stage
            self.connection.post(Advance(stage))

    # The log.

    def _read(self, entry: Entry) -> None:
        if isinstance(entry, bytes):
            self._follow(entry)
        elif isinstance(entry, Roster):
            self._read_roster(entry)
        elif isinstance(entry, Report):
            self._read_report(entry)
        elif isinstance(entry, Checksum):
            self._read_checksum(entry)
        elif isinstance(entry, Verdict):
            if self.is_desynced and not self._inquiry:
                self.leave(printable(entry.text))
        elif entry.cause and (listing := self._listing(entry.member)):
            self.news.append(f"{name_of(listing)} could not join. {printable(entry.cause)}")

    def _read_roster(self, roster: Roster) -> None:
        before, self.roster = {each.number: each for each in self.members}, roster
        if self.number < 0:
            self.number = roster.members[-1].number
        elif self._is_current:
            after = {each.number: each for each in roster.members}
            self.news += (f"{name_of(after[n])} joined." for n in after.keys() - before.keys())
            self.news += (f"{name_of(before[n])} left." for n in before.keys() - after.keys())
        self.pings = {each.number: self.pings.get(each.number, 0) for each in roster.members}
        self._served = {each for each in self._served if each[0] in self.pings}
        own = self.listing
        if own is None or roster.ticks is None or own.stage < Stage.READY:
            return
        if self._base is not None:
            return self._follow(roster)
        self._base = roster.ticks
        if own.stage == Stage.LOADED:  # which the relay says of the one who started the match
            self.is_host, self._asked, setup = True, Stage.LOADED, self.setup
            self._begin(handover.from_the_start(setup.definition, setup.seed, setup.store, self._base))

    def _follow(self, entry: Entry) -> None:
        """Give the ledger a move or a change of seats, now or once there is a match."""
        match = self.match
        if not (match and self._is_current):
            if self._base is not None:
                self._waiting.append(entry)
            if len(self._waiting) > _MOST_WAITING:
                self.leave("The snapshot of the match never came.")
        elif isinstance(entry, bytes):
            match.ledger.hear(entry[0], entry[1:])
        elif isinstance(entry, Roster) and entry.ticks:
            match.ledger.follow(entry.ticks)
            self._take_seat(match)

    def _take_seat(self, match: Match) -> None:
        if match.seat is not None and match.own_tick is None:
            match.own_tick = match.ledger.ticks[match.seat]

    def _read_report(self, report: Report) -> None:
        listing, match = self._listing(report.member), self.match
        if listing is None:
            return
        self.pings[listing.number] = report.ping
        if match and self._is_current and match.seat is not None:
            is_rival = listing.seat is not None and listing.seat < len(match.ledger.ticks)
            if is_rival and listing.seat != match.seat and match.seat < len(report.leads):
                assert listing.seat is not None
                match.clock.hear(listing.seat, report.leads[match.seat])

    def _read_checksum(self, checksum: Checksum) -> None:
        listing = self._listing(checksum.member)
        if self.is_desynced or listing is None or listing.stage != Stage.SEATED:
            return
        first = self.comparison.contradicted(checksum)
        if first is None:
            return
        self.is_desynced, self._finding = True, vague_finding(checksum.tick)
        self._deadline = self._now + _INQUIRY_SECONDS
        others = {first.member, checksum.member} - {self.number}
        if self.match and self._is_current:
            self.match.settle()
            if len(others) == 1:
                send = partial(self.connection.send_parcel, other := others.pop())
                self._inquiry = other, Inquiry(self.match.rollback, checksum.tick, send)

    # Parcels.

    def _expects(self, sender: int) -> bool:
        """A parcel may overtake the entry that explains it, but a playing peer needs few."""
        listing = self._listing(sender)
        is_player = listing is not None and listing.stage == Stage.SEATED
        is_older = self.number < 0 or sender < self.number or is_player
        return (is_player if self._is_current else is_older) and len(self._parcels) < 4

    def _use_parcels(self) -> None:
        waiting, self._parcels = self._parcels, []
        for sender, parcel in waiting:
            label = parcel.label
            if isinstance(label, Terms):
                if difference := mismatch(self.setup.terms, label):
                    return self.leave(difference)
                self._ask_for(Stage.READY)
            elif isinstance(label, Opening | Progress):
                if self._base is None:
                    self._parcels.append((sender, parcel))
                elif not self._is_current:
                    self._begin(handover.from_parcel(self.setup.definition, parcel, self._base))
            elif not self._inquiry:
                self._parcels.append((sender, parcel))
            elif sender == self._inquiry[0]:
                self._inquiry[1].hear(parcel)

    def _serve_newcomers(self) -> None:
        """The oldest member who has what a newcomer needs sends it."""
        match = self.match if self.is_playing else None
        for each in self.members:
            if each.stage > Stage.READY or (each.number, each.stage) in self._served:
                continue
            donor = next((n.number for n in self.members if n.stage > each.stage), None)
            if donor != self.number:
                continue
            if each.stage == Stage.COMPARING:
                data = parcels.packed(self.setup.terms)
            elif match and match.confirmed >= each.earliest:
                data = handover.parcel_of(match, from_the_start=not each.earliest)
            else:
                continue
            self._served.add((each.number, each.stage))
            self.connection.send_parcel(each.number, data)

    # The match.

    def _begin(self, beginning: handover.Beginning) -> None:
        rollback, ledger, answers = beginning
        listing = self.listing
        seat = listing.seat if listing else None
        if seat is not None and seat >= len(ledger.ticks):
            return self.leave("The room has more seats than this game.")
        if self.match:
            self.left_behind.append(self.match)
        match = self.match = Match(rollback, ledger, seat, self.connection.post, answers)
        match.tally, self._is_current = self.tally, True
        self.setup.prepare(match)
        if listing and not listing.earliest:  # or else the seat's moves are its last player's
            self._take_seat(match)
        self._ask_for(Stage.LOADED)
        waiting, self._waiting = self._waiting, []
        for entry in waiting:
            self._follow(entry)

    def _after_frame(self, match: Match) -> None:
        if match.seat is not None and match.ledger.horizon - match.world.tick < INTERVAL // 4:
            self._ask_for(Stage.SEATED)
        tick = match.rollback.next_checksum(is_busy=match.was_redone and not match.is_over, hurries=match.is_over)
        if tick is None or self.is_alone:
            return
        value = match.rollback.recording.checksums[tick]
        if match.seat is not None:
            self.connection.post(Checksum(0, tick, value))
        else:
            # A spectator's word stops nobody else, so it only checks itself.
            for each, given in self.comparison.first_word.items():
                if match.rollback.recording.checksums.get(each, given.value) != given.value:
                    self.is_desynced = True
                    return self.leave(vague_finding(each))

    def _check_connection(self) -> None:
        connection, match = self.connection, self.match
        patience = _SILENT_SECONDS if match or connection.is_admitted else _CONNECTING_SECONDS
        is_cut_off = connection.refusal is not None or connection.silence > patience
        if self.is_desynced:
            return self._conclude(is_cut_off or self._now > self._deadline)
        if not is_cut_off:
            return
        reason = connection.refusal
        if reason is Reason.GONE and (connection.is_admitted or match):
            return self._rejoin()
        text = REFUSALS[reason or Reason.GONE] if reason is not None or match or self.roster else UNREACHABLE
        cause = text.format(relay=self.setup.relay)
        if not (match and self._is_current):
            self.leave(cause)
        elif match.own_tick is not None:
            self._play_alone(match, cause)
        elif match.world.tick >= min(match.ledger.horizon, match.last_tick):
            self.leave(cause)

    def _conclude(self, is_out_of_time: bool) -> None:
        if self._inquiry:
            other, inquiry = self._inquiry
            if inquiry.is_finished or is_out_of_time:
                self.connection.post(Verdict(0, printable(inquiry.finding)))
                self.leave(inquiry.finding)
        elif is_out_of_time:
            self.leave(self._finding)

    def _rejoin(self) -> None:
        wish, listing = self.connection.wish, self.listing
        if self.roster and listing:
            is_lobby = self.roster.ticks is None and wish.creates
            wish = wish._replace(code=self.roster.code, creates=is_lobby, seat=listing.seat)
        if self.match and self._is_current:
            self.match.settle()
            self.news.append("The connection was lost. Joining again...")
        self._connect(self.connection.link, wish)

    def _play_alone(self, match: Match, cause: str) -> None:
        seat, ledger = match.seat, match.ledger
        assert seat is not None
        self.is_alone, self.roster = True, None
        if not match.is_over:
            self.news.append(f"{cause} You are playing on alone.")
        ledger.follow([tick if each == seat else None for each, tick in enumerate(ledger.ticks)])
        for move in self.connection.unread_moves(ledger.ticks[seat], match.own_tick):
            ledger.hear(seat, move)
        match.post = partial(ledger.hear, seat)


def name_of(listing: Listing) -> str:
    usual = "Spectator" if listing.seat is None else f"Player {listing.seat + 1}"
    return printable(listing.name, LONGEST_NAME) or usual
