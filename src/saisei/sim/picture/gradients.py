"""Gradients, as pictures that are painted small and stretched."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, TypeAlias

import numpy as np

from saisei.sim.numbers.geometry import Point, Vec
from saisei.sim.picture.colors import Color, Rgba, rgba
from saisei.sim.picture.draw_list import Area
from saisei.sim.picture.pictures import Picture, picture

Colors: TypeAlias = Sequence[Color] | Mapping[float, Color]
Stops: TypeAlias = tuple[tuple[float, Rgba], ...]
_LONGEST_STRIP, _LONGEST_SIDE = (
    2048,
    512,
)  # painted pixels, where one axis changes and where both do
_STEPS = 2048


def stops_of(colors: Colors) -> Stops:
    """Return each colour with its share of the way."""
    if isinstance(colors, str) or len(colors) < 2:
        raise ValueError(f"A gradient needs a list of two or more colours, not {colors!r}.")
    if not isinstance(colors, Mapping):
        return tuple((index / (len(colors) - 1), rgba(each)) for index, each in enumerate(colors))
    if not all(0 <= share <= 1 for share in colors):
        raise ValueError(f"A gradient's stops are from 0 to 1, unlike {list(colors)}.")
    return tuple((share, rgba(colors[share])) for share in sorted(colors))


def gradient_picture(stops: Stops, angle: float | None, box: Area, part: Area) -> Picture:
    """Return a part of the gradient that fills a box. With no angle, it spreads from the middle."""
    width, height = part[2:]
    if angle is None:
        slope, longest = Vec(2 / box[2], 2 / box[3]), _LONGEST_SIDE
    else:
        along = Vec.polar(angle)
        slope = along / (abs(along.x) * box[2] + abs(along.y) * box[3])
        longest = _LONGEST_SIDE if along.x and along.y else _LONGEST_STRIP
    # How far along it the part's edges are, from the middle of the box.
    left, top = part[0] - box[0] - box[2] / 2, part[1] - box[1] - box[3] / 2
    across = left * slope.x, (left + width) * slope.x
    down = top * slope.y, (top + height) * slope.y
    size = min(width, longest) if slope.x else 1, min(height, longest) if slope.y else 1
    return _painter(*size)(stops, across, down, angle is None)


def _paint(canvas: Any, stops: Stops, across: Point, down: Point, radial: bool) -> Any:
    x, y = (
        np.linspace(*ends, 2 * count + 1, dtype=np.float32)[1::2]
        for ends, count in zip((across, down), canvas.size, strict=True)
    )
    shares = np.sqrt(x * x + (y * y)[:, None]) if radial else x + y[:, None] + 0.5
    steps = (shares.clip(0, 1) * _STEPS + 0.5).astype(np.int32)
    return _ramp(stops).take(steps).view(np.uint8).reshape(len(y), len(x), 4)


@lru_cache(64)
def _ramp(stops: Stops) -> Any:
    """Colours count by their alpha, so that a fade to clear does not pass through grey."""
    places, colors = [share for share, _ in stops], np.array([each for _, each in stops], float)
    colors[:, :3] *= colors[:, 3:]
    shares = np.linspace(0, 1, _STEPS + 1)
    ramp = np.column_stack([np.interp(shares, places, channel) for channel in colors.T])
    ramp[:, :3] /= np.maximum(ramp[:, 3:], 1e-9)
    return (ramp + 0.5).astype(np.uint8).view(np.uint32).ravel()


@lru_cache(1024)
def _painter(width: int, height: int) -> Callable[..., Picture]:
    return picture(width, height)(_paint)
