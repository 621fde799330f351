"""Finds the parts of the screen that differ between one draw list and the next."""

from collections.abc import Callable
from itertools import compress, count, islice
from operator import ne

from saisei.render.raster import Rect
from saisei.sim.picture.draw_list import Bullets, Command, DrawList, Figures, Group, holds, is_live

# Past this share of the screen, or of a long list's commands, repainting it all is quicker.
# benchmarks/drawing.py measures where the two meet.
FULL_AREA = 0.5
FULL_COMMANDS = 0.1
_FEW_COMMANDS = 32


def merged(boxes: list[Rect]) -> list[Rect]:
    """Join boxes that overlap, until none do."""
    apart: list[Rect] = []
    for box in boxes:
        while (index := box.collidelist(apart)) >= 0:
            box = box.union(apart.pop(index))
        if box:
            apart.append(box)
    return apart


def _common(old: list[Command], new: list[Command]) -> list[int | None]:
    """For each new command, return the place of an equal old one, keeping their order."""
    places: dict[Command, list[int]] = {}
    for index in range(len(old) - 1, -1, -1):
        places.setdefault(old[index], []).append(index)
    found: list[int | None] = []
    last = -1
    for command in new:
        candidates = places.get(command)
        while candidates and candidates[-1] <= last:
            candidates.pop()
        if candidates:
            last = candidates.pop()
            found.append(last)
        else:
            found.append(None)
    return found


def _needs_whole_frame(command: Command) -> bool:
    if isinstance(command, Group):
        return bool(command.ripple or command.light or command.filters or command.turn)
    return isinstance(command, Bullets | Figures)


class Changes:
    """Remembers the last frame, and where each of its commands drew."""

    def __init__(self, bounds: Callable[[Command, tuple[int, int]], Rect]) -> None:
        self._bounds = bounds
        self._last: DrawList | None = None
        self.boxes: list[Rect] = []  # one a command; left empty while whole frames are painted

    def forget(self) -> None:
        """Make the next frame a whole one."""
        self._last, self.boxes = None, []

    def since_last(self, frame: DrawList) -> list[Rect] | None:
        """Return boxes that do not overlap and hold every change, or None to repaint it all."""
        old, self._last = self._last, frame._replace(commands=frame.commands[:])
        changed = self._compare(old, frame) if old and old[:2] == frame[:2] else None
        if changed is None:
            self.boxes = []
            return None
        screen = Rect((0, 0), frame.size)
        boxes = merged(list(map(screen.clip, changed)))
        area = sum([box.width * box.height for box in boxes])
        return boxes if area <= FULL_AREA * screen.width * screen.height else None

    def _compare(self, old: DrawList, frame: DrawList) -> list[Rect] | None:
        before, after, size = old.commands, frame.commands, frame.size
        most = max(_FEW_COMMANDS, FULL_COMMANDS * len(after))
        if len(before) == len(after):
            gone = added = list(islice(compress(count(), map(ne, before, after)), int(most) + 1))
            kept = None
        else:
            kept = _common(before, after)
            added = [index for index, place in enumerate(kept) if place is None]
            gone = list(set(range(len(before))).difference(kept))
        if max(len(added), len(gone)) > most:
            return None
        if not (added or gone):
            return None if not self.boxes and holds(after, is_live) else []
        # There are boxes only for a frame with none of those, so the rest is known.
        if holds([after[i] for i in added] if self.boxes else before + after, _needs_whole_frame):
            return None
        bounds = self._bounds
        boxes = self.boxes or [bounds(command, size) for command in before]
        changed = [boxes[index] for index in gone]
        if kept is not None:
            boxes = [Rect() if place is None else boxes[place] for place in kept]
        for index in added:
            boxes[index] = box = bounds(after[index], size)
            changed.append(box)
        self.boxes = boxes
        return changed
