"""When each tick is due, and whether there is time to draw it."""

from collections.abc import Callable

from saisei.sim.definition import TICKS_A_SECOND

TICK = 1 / TICKS_A_SECOND
HOPELESSLY_LATE = 0.25


class Pacer:
    """Tick n is due n/60 s after the schedule starts. Every tick is simulated."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.clock = clock
        self.drawn = 0
        self.skipped = 0
        self.restart()

    def restart(self) -> None:
        """Make the next tick due now."""
        self._start = self._last_drawn = self.clock()
        self._ticks = 0

    def due(self, ahead: int = 0) -> float:
        """Return when the next tick is due, or when one further ahead is."""
        return self._start + (self._ticks + ahead) * TICK

    def pass_over(self) -> None:
        """Count a tick that was run while dozing, when there was nothing new to draw."""
        self._ticks += 1

    def should_draw(self) -> bool:
        """Call once after each tick is simulated."""
        now = self.clock()
        late = now - self.due()
        self._ticks += 1
        # A game that is only just too slow would take seconds to fall a quarter second behind.
        if late > TICK and max(late, now - self._last_drawn) < HOPELESSLY_LATE:
            self.skipped += 1
            return False
        if late > TICK:
            self.restart()
            self._ticks = 1
        self._last_drawn = now
        self.drawn += 1
        return True
