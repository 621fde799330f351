"""Chooses a camera's whole pixel, so that neither the level nor what it follows trembles.

A level that moves by whole pixels holds together. But a hero's place and the camera's, each rounded
alone, then differ by a pixel more or less from tick to tick. So the camera goes to the hero's own
pixel, less the rounded distance between them.
"""

from typing import NamedTuple

from saisei.sim.numbers.geometry import Point

NEAR = 48  # what is drawn further than this from the followed point is no part of it
_SLACK = 1e-6


def _rounded(value: float) -> float:
    return (value + 0.5) // 1


class Pursuit(NamedTuple):
    """What a camera last did along one axis."""

    target: float
    position: float
    zoom: float
    pixel: float

    def is_current(self, position: float, zoom: float) -> bool:
        """Say whether the camera is still as `follow` left it."""
        return self.position == position and self.zoom == zoom


def pixel_of(last: Pursuit | None, position: float, zoom: float) -> float:
    """Return the pixel of the enlarged level that is in the middle of the view."""
    return last.pixel if last and last.is_current(position, zoom) else _rounded(position * zoom)


def pursued(last: Pursuit | None, start: float, end: float, target: float, zoom: float) -> Pursuit:
    """Note a camera's move from `start` to `end`."""
    before = pixel_of(last, start, zoom)
    # The slack keeps a steady distance of a whole and a half on one side.
    pixel = _rounded(target * zoom) - _rounded((target - end) * zoom + _SLACK)
    # The level never steps against the camera's direction, even to hold the target still.
    pixel = max(pixel, before) if end > start else min(pixel, before) if end < start else before
    return Pursuit(target, end, zoom, pixel)


class Followed(NamedTuple):
    """The point that a camera follows.

    An image's corner rounds at other moments than its middle does. So what is drawn at this point
    is placed from this point's own pixel.
    """

    x: float
    y: float
    zoom: float

    def steadied(self, x: float, y: float) -> Point:
        """Return where to draw what is at this place in the level, enlarged."""
        own_x, own_y, zoom = self
        if x == own_x and y == own_y:
            return _rounded(x * zoom), _rounded(y * zoom)
        across, down = self.nudge(x, y, 0)
        return x * zoom + across, y * zoom + down

    def nudge(self, x: float, y: float, slack: float = 1e-9) -> Point:
        """Return how far to move what is level with this point, or straight above or below it."""
        own_x, own_y, zoom = self
        across, down = abs(x - own_x), abs(y - own_y)
        if across > NEAR or down > NEAR:
            return 0, 0
        return _nudge(own_x, zoom) if across <= slack else 0, _nudge(
            own_y, zoom
        ) if down <= slack else 0


def _nudge(place: float, zoom: float) -> float:
    """Things that stand still share a round place by chance, and must not be moved for it."""
    if (2 * place + _SLACK) % 1 < 2 * _SLACK:
        return 0
    return _rounded(place * zoom) - place * zoom + _SLACK
