"""When each tick is due, and whether there is time to draw it."""

from collections.abc import Callable
from math import remainder

from saisei.sim.definition import TICKS_A_SECOND

TICK = 1 / TICKS_A_SECOND
HOPELESSLY_LATE = 0.25
_LONGEST_CAUGHT_UP = 0.2
_AFTER_REFRESH = 0.001  # seconds from a refresh to the tick, which leaves most of a frame to work
_LARGEST_NUDGE = TICK / 300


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

    def put_off(self, seconds: float) -> None:
        """Make every tick due this much later."""
        self._start += seconds

    def excuse_wait(self) -> None:
        """After waiting long for the screen, leave as many ticks due as can be caught up with."""
        now = self.clock()
        self._start += max(0, now - self.due() - _LONGEST_CAUGHT_UP)
        self._last_drawn = now

    def follow_screen(self, refreshed: float, rate: float) -> None:
        """Keep in step with a screen that just refreshed, if its rate is near a multiple of 60.

        Every tick is then shown for equally long. The game's speed changes by at most 1 in 300.
        """
        refreshes = round(rate / TICKS_A_SECOND)
        # Systems round the rate, so that 59.94 may be given as 59.
        if refreshes and abs(rate - refreshes * TICKS_A_SECOND) <= 1:
            error = remainder(refreshed + _AFTER_REFRESH - self.due(), TICK / refreshes)
            self._start += min(max(error, -_LARGEST_NUDGE), _LARGEST_NUDGE)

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
