"""Turns crowds into commands, and sorts those by y among a canvas's other commands."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import groupby
from math import inf
from typing import Any

import numpy as np

from saisei.sim.crowds.appearances import appearances, unpacked
from saisei.sim.crowds.roster import Roster
from saisei.sim.crowds.sorting import in_order
from saisei.sim.numbers.geometry import Point, Rect
from saisei.sim.picture.colors import WHITE
from saisei.sim.picture.draw_list import (
    UNTINTED,
    Box,
    Command,
    Figures,
    Group,
    Line,
    Polygon,
    Styled,
    Text,
)
from saisei.sim.picture.pictures import ImageSource, Silhouette
from saisei.sim.picture.sheets import Animation

_DRAWN = "x", "y", "look", "phase", "flip", "scale", "angle", "tint", "flash"
_LARGEST_FILE = 1024  # the side to assume of an image file, which the simulation never opens
_MOST_ARTS = 1 << 16


class _Wardrobe(dict[int, Styled]):
    """A crowd's looks as the kernel takes them, and the art for each pose."""

    def __init__(self, looks: tuple[Any, ...], anchor: Point, zoom: float) -> None:
        self._anchor, self._zoom = anchor, zoom
        self._frames: list[Any] = []
        rows, ends = [], list[int]()
        for look in looks:
            played = look if isinstance(look, Animation) else Animation([look])
            reach = max(map(_side, played.frames)) * 1.5 * max(abs(n - 0.5) + 0.5 for n in anchor)
            first = len(self._frames)
            self._frames += played.frames
            ends += played.ends
            rows.append((first, len(self._frames) - 1, played.loop, reach))
        self.tables = np.array(rows, np.float64), np.array(ends, np.float64)

    def __missing__(self, pose: int) -> Styled:
        if len(self) > _MOST_ARTS:
            self.clear()
        frame, scale, angle, flip, flash = unpacked(pose)
        source: Any = Silhouette(self._frames[frame]) if flash else self._frames[frame]
        size = scale * self._zoom
        sizes = -size if flip else size, size
        return self.setdefault(pose, Styled(source, self._anchor, angle, sizes, WHITE, False))


def _side(frame: ImageSource) -> int:
    return _LARGEST_FILE if isinstance(frame, str) else max(frame.width, frame.height)


_wardrobe = lru_cache(64)(_Wardrobe)


def figures_of(crowd: Roster[Any], view: Rect, offset: Point, zoom: float) -> Figures:
    """Return the members that can show, in canvas pixels, and not yet sorted."""
    wardrobe, count = _wardrobe(tuple(crowd._looks), crowd._anchor, zoom), len(crowd)
    xs, ys, numbers = np.empty(count), np.empty(count), np.empty(count, np.int32)
    tints, poses = np.empty(count, np.uint32), np.empty(count, np.int64)
    table = np.zeros(2 << (count + 1).bit_length(), np.int32)
    given = *map(crowd.__getitem__, _DRAWN), *wardrobe.tables, *view[:2], view.right, view.bottom
    shown, distinct = appearances(*given, xs, ys, numbers, tints, poses, table)
    arts = tuple(map(wardrobe.__getitem__, poses[:distinct].tolist()))
    x, y = xs[:shown] * zoom + offset[0], ys[:shown] * zoom + offset[1]
    return Figures(arts, numbers[:shown], x, y, tints[:shown])


def sorted_by_y(commands: Sequence[Command]) -> Iterator[Command]:
    """Merge figures and sprites into as few commands as the others between them allow."""
    runs = [
        part
        for kind, alike in groupby(commands, type)
        for part in ([_as_figures([*alike])] if kind is tuple else alike)
        if isinstance(part, Figures)
    ]
    whole = in_order(_joined(runs or [_as_figures([])]))
    others = [each for each in commands if type(each) not in (tuple, Figures)]
    start = 0
    for other in [*sorted(others, key=_feet), None]:
        end = len(whole.y) if other is None else int(whole.y.searchsorted(_feet(other), "right"))
        if end > start:
            yield whole.part(slice(start, end))
            start = end
        if other is not None:
            yield other


def _as_figures(sprites: list[Any]) -> Figures:
    known: dict[Any, int] = {}
    numbers = np.array([known.setdefault(art, len(known)) for art, _, _ in sprites], np.int32)
    x, y = (np.array([each[axis] for each in sprites], np.float64) for axis in (1, 2))
    return Figures(tuple(known), numbers, x, y, np.full(len(x), UNTINTED, np.uint32))


def _joined(runs: list[Figures]) -> Figures:
    if len(runs) == 1:
        return runs[0]
    arts: list[Any] = []
    columns = []
    for each in runs:
        columns.append((each.numbers + len(arts), each.x, each.y, each.tints))
        arts += each.arts
    return Figures(tuple(arts), *map(np.concatenate, zip(*columns, strict=True)))


def _feet(command: Any) -> float:
    """Return the y by which a command is sorted. A swarm goes in front."""
    if isinstance(command, Box):
        return command.y + command.height
    if isinstance(command, Text):
        return command.y
    if isinstance(command, Line | Polygon):
        points = command.points if isinstance(command, Polygon) else command[:2]
        return max((y for _, y in points), default=0)
    if isinstance(command, Group):
        if command.stance and command.stance.feet is not None:
            return command.stance.feet
        return max(map(_feet, command.commands), default=0)
    return command[2] if type(command) is tuple else inf
