"""Shows a run backwards, one tick a frame, with a bounded amount of work in each frame.

Each stretch between two kept ticks is simulated forwards once, keeping its draw lists, which are
then shown in reverse. Meanwhile the stretches before it are prepared.
"""

from collections import deque
from collections.abc import Callable, Iterator

from saisei.sim import stepping
from saisei.sim.picture.draw_list import DrawList
from saisei.timeline.recording import INTERVAL
from saisei.timeline.timeline import Timeline

_TICKS_A_FRAME = 2  # of work; a step that begins within this may end past it


class Rewinder:
    """The timeline's world is at no particular tick until `settle` has returned True."""

    def __init__(self, timeline: Timeline) -> None:
        self.timeline = timeline
        self.first_tick = self.tick = self._wanted = timeline.world.tick
        self.picture = stepping.draw(timeline.world).copied()
        self._ready: deque[tuple[int, DrawList]] = deque()  # the latest first
        self._preparing: Iterator[float] | None = self._prepare()
        self._settling: Iterator[float] | None = None

    def back(self, has_time: Callable[[], bool] = lambda: True) -> bool:
        """Move `tick` and `picture` earlier, if they are ready. Return False where history ends.

        While it `has_time`, it does more than a frame's work to get them ready.
        """
        while self._preparing:
            if not _work_on(self._preparing):
                self._preparing = None
            if self._ready or not has_time():
                break
        if not self._ready and not self._preparing:
            return False
        self._wanted -= 1
        while self._ready and self.tick > self._wanted:
            self.tick, self.picture = self._ready.popleft()
        return True

    @property
    def is_settling(self) -> bool:
        """Whether `settle` has been called, after which it cannot go further back."""
        return self._settling is not None

    def settle(self, has_time: Callable[[], bool] = lambda: True) -> bool:
        """Do a frame's work towards the tick that is showing. Return True once it is there."""
        self._settling = self._settling or self._settle()
        while _work_on(self._settling):
            if not has_time():
                return False
        return True

    def finish(self) -> int:
        """Settle at once, and return how far back that is."""
        self.settle()
        return self.first_tick - self.tick

    def _settle(self) -> Iterator[float]:
        timeline = self.timeline
        self._ready.clear()
        if timeline.history.latest(self.tick) is not None or timeline.recording.states:
            timeline.history.forget_after(self.tick)
            yield from timeline.going_to(self.tick)
            timeline.forget_after(self.tick)

    def _prepare(self) -> Iterator[float]:
        timeline, end = self.timeline, self.tick
        while end > timeline.earliest:
            while len(self._ready) >= (1 if timeline.recording.states else INTERVAL):
                yield _TICKS_A_FRAME
            timeline.history.forget_after(self.tick)
            start = end - 1 if timeline.recording.states else timeline.history.latest(end - 1)
            assert start is not None
            stretch: list[tuple[int, DrawList]] = []
            yield from self._simulate(start, end, stretch)
            self._ready += reversed(stretch)
            if len(stretch) < end - start:
                return
            end = start

    def _simulate(
        self, start: int, end: int, stretch: list[tuple[int, DrawList]]
    ) -> Iterator[float]:
        """List the pictures from `start`, or from after the last tick that forbids rewinding."""
        timeline, picture = self.timeline, None
        yield from timeline.going_to(start)
        # Two seconds are held at once. Where that is too much, each picture serves several ticks.
        allowance, credit = timeline.definition.history_bytes / 8 / INTERVAL, 0.0
        for tick in range(start, end):
            credit += allowance
            if picture is None or credit > picture.bulk_bytes:
                picture = stepping.draw(timeline.world).copied()
                credit -= picture.bulk_bytes
            stretch.append((tick, picture))
            if not timeline.world.allow_rewind:
                stretch.clear()
            if tick + 1 < end:
                yield timeline.repeat_tick()


def _work_on(steps: Iterator[float]) -> bool:
    """Do a frame's work, and say whether there may be more."""
    done = 0.0
    for cost in steps:
        done += cost
        if done >= _TICKS_A_FRAME:
            return True
    return False
