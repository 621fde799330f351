"""Profiles a tick now and then, so that the overlay can name what costs most at little cost."""

from contextlib import AbstractContextManager, nullcontext

from saisei.diagnostics.costs import UPDATE, Cost, Costs

_EVERY = 7  # a prime, so that a script that wakes every few ticks is met in its fair share
_SAMPLES = 11  # of which each list is made
_LINES, _LONGEST_NAME = 5, 28


class Sampler:
    """Its list is renewed about once a second."""

    def __init__(self) -> None:
        self._dearest: list[Cost] = []
        self.is_sampling = False
        self._costs = Costs()
        self._ticks = 0

    def measuring(self, phase: str) -> AbstractContextManager[None]:
        """Return the block in which to run a tick's UPDATE, and then its DRAW."""
        if phase == UPDATE:
            self.is_sampling = self._ticks % _EVERY == 0
            self._ticks += 1
            if self._costs.rounds[UPDATE] >= _SAMPLES:
                self._dearest, self._costs = self._costs.dearest_first(), Costs()
            elif not self._dearest:
                self._dearest = self._costs.dearest_first()
        return self._costs.measuring(phase) if self.is_sampling else nullcontext()

    def lines(self) -> list[str]:
        """Give shares, since times under the profiler would not add up to the overlay's own."""
        whole = sum(cost.own_ms for cost in self._dearest)
        shown = [cost for cost in self._dearest[:_LINES] if cost.own_ms > whole / 100]
        return [f"{cost.own_ms / whole:.0%} in {cost.name[-_LONGEST_NAME:]}" for cost in shown]
