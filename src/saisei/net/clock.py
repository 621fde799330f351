"""Keeps players level: the one who runs ahead slows down, and a long way adds input delay."""

from collections.abc import Sequence

from saisei.sim.definition import TICKS_A_SECOND

LEAST_DELAY, MOST_DELAY = 2, 12  # ticks
_HIDDEN = 5  # ticks of travel that prediction covers, leaving the rest of its window for jitter
_SCALE = 4  # a lead is sent in quarters of a tick
_SMOOTHING = 0.1
_FASTEST_SLOWING = 0.1


class Clock:
    """A lead is how far a peer's own moves are ahead of those that it has of another seat.

    Travel adds the same to the leads of two peers, so their difference is that of their clocks.
    """

    def __init__(self, seats: int) -> None:
        self.delay = LEAST_DELAY
        self._leads = [0.0] * seats
        self._theirs: dict[int, float] = {}

    @property
    def leads(self) -> list[int]:
        """What to report."""
        return [min(max(round(each * _SCALE), -1000), 1000) for each in self._leads]

    def observe(self, own_tick: int, ticks: Sequence[int | None]) -> None:
        """Take the tick of this peer's next move, and those of every seat's."""
        for seat, tick in enumerate(ticks):
            if tick is None:
                self._leads[seat] = 0
                self._theirs.pop(seat, None)
            else:
                self._leads[seat] += (own_tick - tick - self._leads[seat]) * _SMOOTHING

    def hear(self, seat: int, lead: int) -> None:
        """Take another seat's lead over this peer."""
        self._theirs[seat] = lead / _SCALE

    def slowing(self) -> float:
        """Return the share by which to make this frame longer."""
        gaps = [(self._leads[seat] - lead) / 2 for seat, lead in self._theirs.items()]
        ahead = max(gaps, default=0)
        if ahead < 0.6:
            return 0
        share = min(ahead / TICKS_A_SECOND, _FASTEST_SLOWING)
        for seat in self._theirs:
            self._theirs[seat] += share  # until they next report it themselves
        return share

    def fit_delay(self) -> None:
        """Move the input delay a tick towards what the longest way needs."""
        ways = [(self._leads[seat] + lead) / 2 for seat, lead in self._theirs.items()]
        wanted = max(ways, default=0) - _HIDDEN
        if wanted > self.delay + 0.5:
            self.delay = min(self.delay + 1, MOST_DELAY)
        elif wanted < self.delay - 1.5:
            self.delay = max(self.delay - 1, LEAST_DELAY)
