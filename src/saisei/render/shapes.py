"""Boxes, circles, lines and polygons as surfaces with premultiplied alpha."""

from functools import lru_cache
from math import ceil, floor
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from saisei.render.images import premultiplied
from saisei.render.raster import Rect, Surface, polygon_cover, surface_from_bgra
from saisei.sim.numbers.geometry import Point, Vec
from saisei.sim.picture.colors import Rgba
from saisei.sim.picture.draw_list import Line

# A surface with premultiplied alpha, and where its top left corner goes.
Stamp: TypeAlias = tuple[Surface, tuple[int, int]]
_PIECE = 24


def bounds_of(stamps: list[Stamp]) -> Rect:
    """Return the smallest box that holds these stamps."""
    boxes = [Rect(corner, surface.size) for surface, corner in stamps]
    return boxes[0].unionall(boxes) if boxes else Rect()


@lru_cache(maxsize=512)
def shades(color: Rgba) -> NDArray[np.uint32]:
    """Return a colour's pixel for each coverage from 0 to 255."""
    red, green, blue, alpha = premultiplied(color)
    levels = (np.arange(256)[:, None] * np.array([blue, green, red, alpha]) + 127) // 255
    return np.frombuffer(levels.astype(np.uint8).tobytes(), np.uint32)


def _inked(distance: Any, color: Rgba, stroke: float, smooth: bool) -> NDArray[np.uint32]:
    def within(edge: Any) -> Any:
        return (0.5 - edge).clip(0, 1) if smooth else (edge < 0).astype(np.float32)

    cover = within(distance) - within(distance + stroke) if stroke > 0 else within(distance)
    return shades(color).take((cover * 255 + 0.5).astype(np.uint8))  # type: ignore[no-any-return]


def _distance(across: Any, down: Any, corner: float) -> Any:
    """From how far a pixel is beyond each pair of sides, find how far it is from a rounded box."""
    if not corner:
        return np.maximum(across, down)
    across, down = across + corner, down + corner
    outside = np.sqrt(np.maximum(across, 0) ** 2 + np.maximum(down, 0) ** 2)
    return outside + np.minimum(np.maximum(across, down), 0) - corner


def box_surface(
    size: tuple[int, int],
    box: tuple[float, ...],
    color: Rgba,
    stroke: float,
    corner: float,
    smooth: bool,
) -> Surface:
    """Draw the part of a rounded box that falls within `size`."""
    left, top, width, height = box
    corner = max(0, min(corner, width / 2, height / 2))
    across = np.abs(np.arange(size[0], dtype=np.float32) + (0.5 - left - width / 2)) - width / 2
    down = np.abs(np.arange(size[1], dtype=np.float32) + (0.5 - top - height / 2)) - height / 2
    if size[0] * size[1] < 64 * 64:
        distance = _distance(across, down[:, None], corner)
        return surface_from_bgra(_inked(distance, color, stroke, smooth))
    # Rows and columns deep inside are all alike, so work out one of each.
    deep = -max(corner, stroke) - 1
    across, columns = np.unique(np.maximum(across, deep), return_inverse=True)
    down, rows = np.unique(np.maximum(down, deep), return_inverse=True)
    pixels = _inked(_distance(across, down[:, None], corner), color, stroke, smooth)
    return surface_from_bgra(pixels.take(columns, 1).take(rows, 0))


def line_stamps(line: Line, size: tuple[int, int], smooth: bool) -> list[Stamp]:
    """Draw a line in short pieces, since a slanting one fills little of its bounding box."""
    center, run = Vec(*line.start).lerp(line.end, 0.5), Vec(*line.end) - line.start
    steep, radius = abs(run.y) > abs(run.x), line.stroke / 2
    if steep:
        center, run, size = Vec(center.y, center.x), Vec(run.y, run.x), (size[1], size[0])
    along = run.normalized() or Vec(1, 0)
    slope, reach = along.y / along.x, abs(run.x) / 2 + radius + 1
    first, last = max(0, floor(center.x - reach)), min(size[0], ceil(center.x + reach))
    if first >= last:
        return []
    lefts = np.arange(first, last, _PIECE)
    height = ceil(abs(slope) * _PIECE + (line.stroke + 1) / abs(along.x)) + 1
    tops = np.floor(center.y + (lefts + _PIECE / 2 - center.x) * slope - height / 2 + 0.5)
    if height > size[1]:
        height, tops = size[1], np.zeros_like(tops)
    x = (lefts[:, None, None] + np.arange(_PIECE) + (0.5 - center.x)).astype(np.float32)
    y = (tops[:, None, None] + np.arange(height)[:, None] + (0.5 - center.y)).astype(np.float32)
    cap = radius if line.rounded else 0
    past_end = np.abs(x * along.x + y * along.y) - (run.length / 2 + cap)
    distance = _distance(past_end, np.abs(y * along.x - x * along.y) - radius, cap)
    pixels = _inked(distance, line.color, 0, smooth)
    places = zip(lefts.tolist(), tops.astype(int).tolist(), strict=True)
    return [
        (surface_from_bgra(piece.T), (top, left))
        if steep
        else (surface_from_bgra(piece), (left, top))
        for piece, (left, top) in zip(pixels, places, strict=True)
    ]


def polygon_surface(
    size: tuple[int, int],
    points: tuple[Point, ...],
    color: Rgba,
    stroke: float,
    closed: bool,
    smooth: bool,
) -> Surface:
    """Draw a polygon or its outline."""
    cover = polygon_cover(size, points, stroke, closed, smooth)
    return surface_from_bgra(shades(color).take(cover))
