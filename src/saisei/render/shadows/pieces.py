"""Lists what a lit group draws as pieces: silhouettes, each with a place and a height."""

from collections.abc import Sequence
from math import ceil, floor
from typing import Any, NamedTuple

import numpy as np

from saisei.render.raster import BLEND_RGB_ADD, Rect
from saisei.render.shadows.silhouettes import Silhouettes
from saisei.render.shapes import Stamp
from saisei.render.stamps import Stamps
from saisei.sim.numbers.geometry import Point
from saisei.sim.picture.draw_list import Box, Bullets, Figures, Group, Line, Polygon, Stance, Text
from saisei.sim.picture.recorder import FAR

_GROUND = Stance(0, False, None, 0, False)
_TALLEST_SHAPE = 1024  # a shape is cut off where it could not matter, were it no taller than this
_FURTHEST = 2048
_STEP = 128


class Pieces(NamedTuple):
    """Columns, back to front, in canvas pixels."""

    start: Any
    x: Any
    y: Any
    width: Any
    rows: Any
    feet: Any
    head: Any  # the top row of the figure that it is part of
    height: Any
    upright: Any
    thickness: Any
    casts: Any
    opacity: Any
    left: Any  # of the clip
    top: Any
    right: Any
    bottom: Any


class Collector:
    """Walks one group. `slide` is how far a shadow lies from its caster, for a pixel of height."""

    def __init__(self, stamps: Stamps, silhouettes: Silhouettes, view: Rect, slide: Point) -> None:
        self._stamps, self._silhouettes, self._view, self._slide = stamps, silhouettes, view, slide
        self._ready = stamps.sprites.ready
        self._found: list[list[float]] = []

    def pieces(self, group: Group) -> Pieces:
        """Return all but the bare ground at the back, which is lit as one."""
        self._walk(group.commands, _GROUND, self._view, 1)
        return Pieces(*np.array(self._found, float).reshape(-1, len(Pieces._fields)).T)

    def _walk(self, commands: Sequence[Any], stance: Stance, clip: Rect, opacity: float) -> None:
        found, silhouettes = self._found, self._silhouettes
        shared = stance.height, stance.upright, stance.thickness, stance.casts, opacity
        edges = clip.left, clip.top, clip.right, clip.bottom
        for command in commands:
            kind, first = type(command), len(found)
            if kind is Group:
                inner, own = clip.clip(command.area), command.stance
                self._walk(command.commands, own or stance, inner, opacity * command.opacity)
                if own and own.feet is not None:
                    self._join(first, own.feet)
            elif kind is Figures:
                self._walk([*command.sprites()], stance, clip, opacity)
            elif kind is not Bullets and (first or stance is not _GROUND):
                for surface, (x, y) in self._stamps_of(command, stance):
                    start, left, top, width, rows = silhouettes[surface]
                    if width and rows:
                        x, y = x + left, y + top
                        found.append([start, x, y, width, rows, y + rows, y, *shared, *edges])
                if len(found) > first + 1:
                    self._join(first, max(piece[5] for piece in found[first:]))

    def _join(self, first: int, feet: float) -> None:
        """Make one figure of the latest pieces."""
        parts = self._found[first:]
        head = min([piece[2] for piece in parts], default=0)
        for piece in parts:
            piece[5:7] = feet, head

    def _stamps_of(self, command: Any, stance: Stance) -> list[Stamp]:
        if type(command) is tuple:
            art, x, y = command
            surface, left, top, blend = self._ready.get(art) or self._ready[art]
            if blend == BLEND_RGB_ADD or not (-FAR < x < FAR and -FAR < y < FAR):
                return []
            if surface is not None:
                return [(surface, (floor(x + left), floor(y + top)))]
        # Stamps stop at a canvas's edges, so pretend to one that takes in the casters outside.
        area = self._mattering(stance)
        stamps = self._stamps.of(_moved(command, -area.x, -area.y), area.size)
        return [(surface, (x + area.x, y + area.y)) for surface, (x, y) in stamps]

    def _mattering(self, stance: Stance) -> Rect:
        tallest = _TALLEST_SHAPE * stance.upright
        reach = [abs(each) * (stance.height + tallest) for each in self._slide]
        across, down = (min(ceil(each / _STEP) * _STEP, _FURTHEST) for each in reach)
        away = -across if self._slide[0] > 0 else across, -down if self._slide[1] > 0 else down
        area = self._view.union(self._view.move(away)).union(self._view.move(0, tallest))
        return area.inflate(_STEP, _STEP)


def _moved(command: Any, across: int, down: int) -> Any:
    if isinstance(command, Box | Text):
        return command._replace(x=command.x + across, y=command.y + down)
    if isinstance(command, Line):
        start, end = ((x + across, y + down) for x, y in command[:2])
        return command._replace(start=start, end=end)
    if isinstance(command, Polygon):
        return command._replace(points=tuple((x + across, y + down) for x, y in command.points))
    return command[0], command[1] + across, command[2] + down
