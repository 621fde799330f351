"""Notices that two peers' states differ, and finds the first tick and the field."""

from collections.abc import Callable

from saisei.errors import LoadError
from saisei.net.packets import Checksum, printable
from saisei.net.parcels import Checksums, Evidence, Parcel, packed
from saisei.net.rollback import Rollback
from saisei.state.snapshots.paths import first_difference
from saisei.state.snapshots.snapshot import Snapshot, snapshot
from saisei.timeline.recording import INTERVAL
from saisei.timeline.saves import restore_world

_MOST_TICKS_COMPARED = 64
_MOST_HELD = 64 << 20  # bytes of snapshots


class Comparison:
    """Every peer reads the same log, so they all find the same two members at odds."""

    def __init__(self) -> None:
        self.agreed = -1  # the last tick for which two members gave the same
        self.first_word: dict[int, Checksum] = {}  # by tick

    def contradicted(self, checksum: Checksum) -> Checksum | None:
        """Return an earlier entry that this one contradicts."""
        first = self.first_word.setdefault(checksum.tick, checksum)
        if len(self.first_word) > _MOST_TICKS_COMPARED:
            del self.first_word[next(iter(self.first_word))]
        if first.member == checksum.member:
            return None
        if first.value != checksum.value:
            return first
        self.agreed = max(self.agreed, checksum.tick)
        return None


class Inquiry:
    """Two peers swap each tick's checksum, and then the first state that differs.

    `finding` is the best that is known so far.
    """

    def __init__(self, rollback: Rollback, tick: int, send: Callable[[bytes], None]) -> None:
        self.finding = vague_finding(tick)
        self.is_finished = False
        self._rollback, self._send = rollback, send
        self._first: int | None = None
        self._checksums: dict[int, str] = {}
        # A game that is not deterministic would give other states if it were run once more.
        self._held: dict[int, Snapshot] = {}
        room = _MOST_HELD
        start = max(tick - INTERVAL, rollback.earliest)
        for each in range(start, min(tick, rollback.confirmed) + 1):
            taken = self._snapshot(each)
            self._checksums[each], room = taken.checksum, room - len(taken.data)
            if room > 0:
                self._held[each] = taken
        send(packed(Checksums(self._checksums)))

    def hear(self, parcel: Parcel) -> None:
        """Take the other peer's parcel."""
        if isinstance(parcel.label, Checksums) and self._first is None:
            theirs = parcel.label.values
            differing = (n for n, ours in self._checksums.items() if theirs.get(n, ours) != ours)
            self._first = next(differing, None)
            self.is_finished = self._first is None
            if self._first is not None:
                self.finding = f"The games went out of sync at tick {self._first}."
                ours = self._held[self._first] = self._snapshot(self._first)
                self._send(packed(Evidence(), ours.data, ours.least_size))
        elif isinstance(parcel.label, Evidence) and self._first is not None:
            self.is_finished, definition = True, self._rollback.definition
            try:
                other = restore_world(parcel.body, definition, size=parcel.size)
            except LoadError:
                return
            own = restore_world(self._held[self._first].data, definition)
            if field := first_difference(own, other):
                self.finding = printable(f"{self.finding[:-1]}, in {field}.")

    def _snapshot(self, tick: int) -> Snapshot:
        if tick in self._held:
            return self._held[tick]
        with self._rollback.visiting(tick) as world:
            return snapshot(world, self._rollback.definition.catalog, for_patches=False)


def vague_finding(tick: int) -> str:
    return f"The games went out of sync between ticks {max(tick - INTERVAL, 0)} and {tick}."
