"""What the host draws over a game: messages, and the developer's overlay."""

import textwrap
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from itertools import islice
from statistics import fmean
from typing import TYPE_CHECKING, Any

from saisei.host.pacing import TICK, Pacer
from saisei.sim.bulk.swarm import Swarm
from saisei.sim.crowds.crowd import Crowd
from saisei.sim.numbers.geometry import Rect
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.picture.recorder import draw_list_of
from saisei.sim.scripting.pool import Pool
from saisei.sim.scripting.tasks import Task
from saisei.sim.world import World, layers_of

if TYPE_CHECKING:
    from saisei.host.sampling import Sampler

PANEL = (12, 14, 26, 215)
ACCENT = "#7fe3ff"
OUTLINE = "#ff3df0"
_SIZE, _LINE = 12, 15
_SAMPLES = 120


def wrapped(text: str, width: float) -> list[str]:
    """Break a message into lines that fit, however wide the font's letters are."""
    columns = max(8, int(width / (_SIZE * 0.6)))
    return [part for line in text.splitlines() for part in textwrap.wrap(line, columns) or [""]]


def draw_lines(canvas: Canvas, lines: list[str], x: float, y: float, color: str = "white") -> None:
    """Draw small text, a line each."""
    for row, line in enumerate(lines):
        canvas.text(line, (x, y + row * _LINE), color, size=_SIZE)


def with_unfinished_text(frame: DrawList, text: str, place: Rect) -> DrawList:
    """Return a frame with what an input method is composing, underlined, in a box."""
    canvas, inner = Canvas(frame.size), place.grown(-6)
    size = min(place.height * 0.6, inner.width / len(text))
    canvas.rect(place, (*PANEL[:3], 255), corner=6)
    canvas.rect((inner.x, place.bottom - 4, inner.width, 1), ACCENT)
    canvas.text(text, place.center, size=max(size, 8), anchor="center")
    return frame.beneath(draw_list_of(canvas))


class Overlay:
    """Frame times, costly functions, counts and the task tree, and news for the player."""

    def __init__(self, pacer: Pacer) -> None:
        self.pacer = pacer
        self.visible = self.outlining = False
        self.update_times: deque[float] = deque([0], _SAMPLES)
        self.draw_times: deque[float] = deque([0], _SAMPLES)
        self.network: list[str] = []  # lines about a match
        self._sampler: Sampler | None = None
        self._message = ""
        self._message_until = 0.0

    def cycle(self) -> None:
        """Go from hidden, to shown, to shown with the dirty rectangles outlined, to hidden."""
        self.visible, self.outlining = not self.outlining, self.visible and not self.outlining

    def profiling(self, phase: str) -> AbstractContextManager[None]:
        """Return the block in which to run an "update" or a "draw". Hidden, it does nothing."""
        if not self.visible:
            self._sampler = None
            return nullcontext()
        from saisei.host.sampling import Sampler

        self._sampler = self._sampler or Sampler()
        return self._sampler.measuring(phase)

    def note(self, times: deque[float], started: float) -> None:
        """Add the time since `started` to a list, unless the profiler has slowed this tick."""
        if not (self._sampler and self._sampler.is_sampling):
            times.append(self.pacer.clock() - started)

    def say(self, message: str, seconds: float = 2) -> None:
        """Show a message for a while."""
        self._message, self._message_until = message, self.pacer.clock() + seconds

    def over(self, frame: DrawList, world: World, repainted: Iterable[Any] = ()) -> DrawList:
        """Return a frame with the overlay and any message on top."""
        speaking = self._message and self.pacer.clock() < self._message_until
        if not (speaking or self.visible):
            return frame
        canvas = Canvas(frame.size)
        for box in repainted:
            canvas.rect(tuple(box), OUTLINE, width=1)
        if self.visible:
            self._draw_panel(canvas, world, len(frame.commands))
        if speaking:
            lines = wrapped(self._message, frame.size[0] - 36)[:8]
            height = len(lines) * _LINE + 12
            width = min(max(map(len, lines)) * _SIZE * 0.6 + 20, frame.size[0] - 16)
            top = frame.size[1] - height - 8
            canvas.rect((8, top, width, height), PANEL, corner=6)
            draw_lines(canvas, lines, 18, top + 6)
        return frame.beneath(draw_list_of(canvas))

    def _draw_panel(self, canvas: Canvas, world: World, commands: int) -> None:
        lines = [
            f"tick {world.tick}   drawn {self.pacer.drawn}   skipped {self.pacer.skipped}",
            f"update {fmean(self.update_times) * 1000:.2f} ms   "
            f"draw {fmean(self.draw_times) * 1000:.2f} ms",
            f"{commands} draw commands" + (", changes outlined" * self.outlining),
            *self.network,
            *(self._sampler.lines() if self._sampler else ()),
        ]
        lines += islice(describe(world), max(0, (canvas.size[1] - 75) // _LINE - len(lines)))
        canvas.rect((6, 6, 2 * _SAMPLES + 36, len(lines) * _LINE + 58), PANEL, corner=6)
        times = zip(reversed(self.update_times), reversed(self.draw_times), strict=False)
        for column, (update, draw) in enumerate(times):
            height = min(34, 1 + round((update + draw) / TICK * 24))
            color = ACCENT if update + draw <= TICK else "tomato"
            canvas.rect((22 + 2 * (_SAMPLES - column), 48 - height, 2, height), color)
        canvas.rect((24, 23, 2 * _SAMPLES, 1), "gray")  # a whole frame's time
        draw_lines(canvas, lines, 16, 54)


def describe(world: World) -> Iterator[str]:
    """Yield a line for each scene, for the things that it counts, and for its tasks."""
    for layer in reversed(layers_of(world)):
        yield f"{type(layer.scene).__name__}: {len(layer.scheduler.tasks)} tasks"
        for name, value in layer.scene.__getstate__().items():
            if isinstance(value, Pool | Swarm | Crowd):
                yield f"   {name}: {len(value):,}"
        children: dict[int | None, list[Task]] = {}
        for task in layer.scheduler.tasks.values():
            owner = task._owner
            nested = isinstance(owner, Task) and owner._scheduler is layer.scheduler
            children.setdefault(id(owner) if nested else None, []).append(task)
        yield from _task_tree(children, None, 1)


def _task_tree(
    children: dict[int | None, list[Task]], key: int | None, depth: int
) -> Iterator[str]:
    tasks = children.get(key, [])
    leaves = Counter(_place(task._script) for task in tasks if id(task) not in children)
    for task in tasks:
        if id(task) in children:
            yield "   " * depth + _place(task._script)
            yield from _task_tree(children, id(task), depth + 1)
    for place, count in leaves.items():
        yield "   " * depth + place + (f" ×{count}" if count > 1 else "")


def _place(script: Any) -> str:
    names = []
    while getattr(script, "gi_frame", None):
        names.append(f"{script.__name__}:{script.gi_frame.f_lineno}")
        script = script.gi_yieldfrom
    return " > ".join(names)
