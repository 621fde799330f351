"""Shows a session backwards, one tick a frame, at about the cost of playing it forwards.

Each stretch between two snapshots is simulated forwards once, keeping its draw lists, which are
then shown in reverse. Meanwhile the stretch before it is simulated, a tick for each one shown.
"""

from collections.abc import Iterator

from saisei.sim import stepping
from saisei.sim.definition import definition_of
from saisei.sim.picture.draw_list import DrawList
from saisei.timeline.session import Session


class Rewinder:
    """Leaves the session alone until `finish`."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.tick = session.world.tick
        self.picture = stepping.draw(session.world)
        self._shown = self._backwards()

    def back(self) -> bool:
        """Move `tick` and `picture` one tick earlier. Return False where the history ends."""
        earlier = next(self._shown, None)
        if earlier:
            self.tick, self.picture = earlier
        return earlier is not None

    def finish(self) -> int:
        """Take the session to the tick that is showing. Return how far back that is."""
        return self.session.rewind(self.session.world.tick - self.tick)

    def _backwards(self) -> Iterator[tuple[int, DrawList]]:
        session = self.session
        if session._recording.states:
            for tick in range(self.tick - 1, session._earliest - 1, -1):
                world = session._world_at(tick)
                if not world.allow_rewind:
                    return
                yield tick, stepping.draw(world)
            return
        stretch = list(self._stretch(self.tick))
        while stretch:
            coming, earlier = self._stretch(stretch[0][0]), []
            for tick, picture in reversed(stretch):
                if picture is None:
                    return
                stretch.pop()
                if prepared := next(coming, None):
                    earlier.append(prepared)
                yield tick, picture
            stretch = [*earlier, *coming]

    def _stretch(self, end: int) -> Iterator[tuple[int, DrawList | None]]:
        """Yield the pictures from the last snapshot before `end`. None forbids going there."""
        session, recording = self.session, self.session._recording
        start = session._history.latest(end - 1)
        if start is None:
            return
        world, picture = session._world_at(start), None
        # Two stretches are held at once. Where that is too much, each picture serves several ticks.
        allowance, credit = definition_of(session).history_bytes / 8 / (end - start), 0.0
        for tick in range(start, end):
            credit += allowance
            if picture is None or credit > picture.bulk_bytes:
                picture = stepping.draw(world).copied()
                credit -= picture.bulk_bytes
            yield tick, picture if world.allow_rewind else None
            if tick + 1 < end:
                stepping.step(world, recording.frames[tick - recording.start])
