"""Posts a peer's checksums, compares everybody's, and follows a desync up to its verdict."""

from contextlib import suppress
from functools import partial

from saisei.errors import LoadError
from saisei.net import parcels
from saisei.net.connection import Connection
from saisei.net.desync import Comparison, Inquiry, vague_finding
from saisei.net.match import Match
from saisei.net.packets import Checksum, Verdict, printable
from saisei.state.snapshots.snapshot import checksum

_INQUIRY_SECONDS = 20
_LAST_WORD_SECONDS = 2  # for which a peer whose match is over waits for another's last checksum


class Referee:
    """`finding` is the best that is known of a desync, and is final once `is_settled`."""

    def __init__(self, connection: Connection) -> None:
        self.finding = ""
        self.is_settled = False
        self._connection = connection
        self._comparison = Comparison()
        self._inquiry: Inquiry | None = None
        self._other = -1  # the member with whom it inquires
        self._deadline = self._ended = float("inf")

    def report(self, match: Match, now: float) -> None:
        """Do a frame's share of hashing, and post what is ready."""
        rollback = match.rollback
        if match.is_over and self._ended > now:
            self._ended = now
            while (tick := rollback.next_checksum(hurries=True)) is not None:
                self._give(match, tick, rollback.recording.checksums[tick])
            self._give(match, match.confirmed, checksum(match.world, rollback.definition.catalog))
        elif (tick := rollback.next_checksum(is_busy=match.was_redone)) is not None:
            self._give(match, tick, rollback.recording.checksums[tick])

    def accepts_end(self, match: Match, now: float) -> bool:
        """Say whether another player has ended in the same state, or has had time to object."""
        is_agreed = match.seat is None or self._comparison.agreed >= match.confirmed
        return is_agreed or now - self._ended > _LAST_WORD_SECONDS

    def hear(self, given: Checksum, own_number: int, match: Match | None, now: float) -> None:
        """Take a player's checksum from the log."""
        first = None if self.finding else self._comparison.contradicted(given)
        if first is None:
            return
        self.finding, self._deadline = vague_finding(given.tick), now + _INQUIRY_SECONDS
        others = {first.member, given.member} - {own_number}
        if match:
            match.settle()
            if len(others) == 1:
                self._other = others.pop()
                send = partial(self._connection.send_parcel, self._other)
                self._inquiry = Inquiry(match.rollback, given.tick, send)

    def hear_verdict(self, verdict: Verdict) -> None:
        """A peer that has no part in the inquiry takes the word of one that has."""
        if self.finding and not (self._inquiry or self.is_settled):
            self.finding, self.is_settled = printable(verdict.text) or self.finding, True

    def inquire(self, now: float, is_cut_off: bool) -> None:
        """Carry the inquiry on. The other's parcels may have overtaken its checksum."""
        inquiry = self._inquiry
        if inquiry:
            while data := self._connection.take_parcel(self._other):
                with suppress(LoadError):
                    inquiry.hear(parcels.opened(data))
            self.finding = inquiry.finding
        if is_cut_off or now > self._deadline or (inquiry and inquiry.is_finished):
            self.is_settled = True
            if inquiry:
                self._connection.post(Verdict(0, printable(self.finding)))

    def _give(self, match: Match, tick: int, value: str) -> None:
        if match.seat is not None:
            return self._connection.post(Checksum(0, tick, value))
        # A spectator's word stops nobody else, so it only checks itself.
        for each, given in self._comparison.first_word.items():
            if match.rollback.recording.checksums.get(each, given.value) != given.value:
                self.finding, self.is_settled = vague_finding(each), True
                return
