"""Fits the depth map to the view, and turns pieces into rectangles that cast and that receive.

The map lies on the ground: a texel holds the height of the highest thing on the ray that lands
there. A pixel `h` high is on the ray that lands `h * slide` away, so whatever is level is only
shifted, and an upright thing is a stack of level rows. The texels are fixed to the level, which
moves by whole pixels, so a camera's move changes no sample.
"""

from math import ceil
from typing import Any, NamedTuple

import numpy as np

from saisei.render.raster import Rect
from saisei.render.shadows import filters
from saisei.render.shadows.pieces import Collector, Pieces
from saisei.render.shadows.silhouettes import Silhouettes
from saisei.render.stamps import Stamps
from saisei.sim.numbers.geometry import Point
from saisei.sim.picture.colors import rgba
from saisei.sim.picture.draw_list import Group, Light
from saisei.sim.picture.sun import HIGHEST, LARGEST_MAP, SHADOW_FILTERS, daylight, slide

BIAS = 0.25  # in pixels of height; a level surface has no slope, so this covers only rounding
OPAQUE = -1  # in place of a start in the silhouettes


class Grid(NamedTuple):
    """The depth map's place on the canvas. A texel samples the pixel `texel // 2` into it."""

    x: int
    y: int
    columns: int
    rows: int
    texel: int
    radius: int  # of the filter, in texels


class Plan(NamedTuple):
    """All that a back end needs. A table's row starts with a box, and its alpha's start and pitch.

    `casters` are in texels, and end in a height. `receivers` are in canvas pixels, back to front,
    and end in the height to compare, the shift to the map's pixels, and an opacity.
    """

    grid: Grid
    casters: Any
    receivers: Any
    filter: int
    phase: tuple[int, int]  # of the map's corner in the tile of rotations
    highest: float
    bleed_cut: float
    shade: tuple[float, ...]  # red, green and blue, where 1 changes nothing
    lit: tuple[float, ...]


class _Levels(NamedTuple):
    """Flat pieces, and the rows of upright ones."""

    piece: Any
    start: Any
    y: Any
    rows: Any
    height: Any
    across: Any
    down: Any


class Planner:
    """Keeps the silhouettes from frame to frame."""

    def __init__(self, stamps: Stamps) -> None:
        self._stamps = stamps
        self.silhouettes = Silhouettes()

    def plan(self, group: Group, area: Rect, size: tuple[int, int]) -> Plan:
        """Plan the light on an area of a canvas."""
        light = group.light
        assert light
        sun, shift = light.sun, slide(light.sun)
        self.silhouettes.tidy()
        pieces = Collector(self._stamps, self.silhouettes, area, shift).pieces(group)
        if not daylight(sun):
            pieces = Pieces(*(column[:0] for column in pieces))
        levels = _levels(pieces, shift)
        showing, receivers = _receivers(pieces, levels, area)
        grid = _fit(receivers, light, size)
        receivers[1:, 6] = _compared(pieces, levels, showing, grid, shift[1] - 1)
        receivers[:, 6] += int(BIAS * filters.DEPTH_STEPS)
        receivers[:, 7:9] -= np.multiply(grid[:2], filters.SHIFT_STEPS)
        casters = _casters(pieces, levels, grid, shift[1] - 1)
        top = max(casters[:, 6].max(initial=0), receivers[:, 6].max()) / filters.DEPTH_STEPS
        across, down = ((grid[i] - light.origin[i]) // grid.texel % filters.TURNS for i in (0, 1))
        kind = SHADOW_FILTERS.index(sun.filter)
        if light.shows_depth:
            kind, receivers = filters.DEPTH, receivers[:1]
        rest = (across, down), ceil(top / 128) * 128.0, float(sun.bleed_cut), *_colors(light)
        return Plan(grid, casters, receivers, kind, *rest)


def _colors(light: Light) -> tuple[tuple[float, ...], tuple[float, ...]]:
    if light.shows_depth:
        return (0.0, 0.0, 0.0), (1.0, 1.0, 1.0)
    sun = light.sun
    shade = np.array(rgba(sun.sky)[:3]) / 255 * sun.ambient
    lit = np.array(rgba(sun.color)[:3]) / 255 * sun.brightness
    return tuple(shade), tuple(shade + np.maximum(lit - shade, 0) * daylight(sun))


def _levels(pieces: Pieces, shift: Point) -> _Levels:
    counts = np.where(pieces.upright, pieces.rows, 1).astype(np.intp)
    piece = np.arange(len(counts)).repeat(counts)
    row = np.arange(len(piece)) - (counts.cumsum() - counts)[piece]
    y = pieces.y[piece] + row
    rise = np.maximum(pieces.feet[piece] - y - 0.5, 0) * pieces.upright[piece]
    height = np.minimum(pieces.height[piece] + rise, HIGHEST)
    start = pieces.start[piece] + row * pieces.width[piece]
    rows = np.where(pieces.upright, 1, pieces.rows)[piece]
    return _Levels(piece, start, y, rows, height, height * shift[0], height * shift[1])


def _receivers(pieces: Pieces, levels: _Levels, area: Rect) -> tuple[Any, Any]:
    """Return which levels show, and their table, after a first row for the ground."""
    piece = levels.piece
    left = np.maximum(pieces.x, pieces.left)[piece]
    right = np.minimum(pieces.x + pieces.width, pieces.right)[piece]
    top = np.maximum(levels.y, pieces.top[piece])
    bottom = np.minimum(levels.y + levels.rows, pieces.bottom[piece])
    pitch = pieces.width[piece]
    start = levels.start + (top - levels.y) * pitch + left - pieces.x[piece]
    showing = np.flatnonzero((left < right) & (top < bottom))
    opacity = pieces.opacity[piece] * 255
    shifts = (np.rint(each * filters.SHIFT_STEPS) for each in (levels.across, levels.down))
    columns = left, top, right, bottom, start, pitch, levels.height, *shifts, opacity
    table = np.empty((len(showing) + 1, len(columns)), np.int32)
    table[0] = *area.topleft, *area.bottomright, OPAQUE, 0, 0, 0, 0, 255
    for index, column in enumerate(columns):
        table[1:, index] = column[showing]
    return showing, table


def _fit(receivers: Any, light: Light, size: tuple[int, int]) -> Grid:
    """Hold just the rays that reach something in view, and the filter's margin."""
    shifts = [receivers[:, 7 + i] // filters.SHIFT_STEPS for i in (0, 1)]
    low = [int((receivers[:, i] + shifts[i]).min()) for i in (0, 1)]
    high = [int((receivers[:, 2 + i] + shifts[i]).max()) + 1 for i in (0, 1)]
    blur = 0 if light.sun.filter == "hard" else min(light.sun.softness * light.zoom, max(size))
    texel = max(ceil(max(size) / light.sun.map_size), ceil(blur / filters.LARGEST_RADIUS))
    while True:
        radius = max(int(blur / texel + 0.5), blur > 0)
        margin = (radius + 2) * texel
        x, y = (low[i] - margin - (low[i] - light.origin[i]) % texel for i in (0, 1))
        columns, rows = (high[0] + margin - x) // texel + 1, (high[1] + margin - y) // texel + 1
        if max(columns, rows) <= LARGEST_MAP:
            return Grid(x, y, columns, rows, texel, int(radius))
        texel *= 2


def _depths(pieces: Pieces, grid: Grid, slope: float) -> Any:
    """Return how many rows of ground a row of an upright piece shades: enough to leave no gap."""
    return np.maximum(np.rint(pieces.thickness), max(grid.texel, ceil(abs(slope))))


def _compared(pieces: Pieces, levels: _Levels, showing: Any, grid: Grid, slope: float) -> Any:
    """Raise each upright row above the rows of its own figure that the filter can reach."""
    reach = (grid.radius + 1) * grid.texel + _depths(pieces, grid, slope) * (slope > 0) + 1
    lift = reach / max(abs(slope), 1e-6) * pieces.upright
    crown = pieces.height + np.maximum(pieces.feet - pieces.head, 0)
    piece = levels.piece[showing]
    height = np.minimum(levels.height[showing] + lift[piece], np.minimum(crown, HIGHEST)[piece])
    return height * filters.DEPTH_STEPS


def _casters(pieces: Pieces, levels: _Levels, grid: Grid, slope: float) -> Any:
    piece, texel = levels.piece, grid.texel
    spread = (_depths(pieces, grid, slope) * pieces.upright)[piece]
    x = pieces.x[piece] + np.rint(levels.across) - (grid.x + texel // 2)
    y = levels.y + np.rint(levels.down) - np.maximum(spread - 1, 0) - (grid.y + texel // 2)
    left, top = np.maximum(np.ceil(x / texel), 0), np.maximum(np.ceil(y / texel), 0)
    right = np.minimum(np.ceil((x + pieces.width[piece]) / texel), grid.columns)
    bottom = np.minimum(np.ceil((y + np.maximum(spread, levels.rows)) / texel), grid.rows)
    pitch = (pieces.width * (1 - pieces.upright))[piece]
    start = levels.start + (top * texel - y) * pitch + left * texel - x
    casting = np.flatnonzero((left < right) & (top < bottom) & (pieces.casts[piece] > 0))
    columns = left, top, right, bottom, start, pitch, levels.height * filters.DEPTH_STEPS
    table = np.empty((len(casting), len(columns)), np.int32)
    for index, column in enumerate(columns):
        table[:, index] = column[casting]
    return table
