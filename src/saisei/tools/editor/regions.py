"""Sets of cells: a stroke, a rectangle, a flood. And stamps, which are rows of tile ids."""

from bisect import bisect_left, bisect_right
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei import Vec
from saisei.kits.tilemap import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TileMap

Cell = tuple[int, int]
Span = tuple[int, int, int, int]  # column, row, columns, rows
Array = NDArray[Any]


def stroke(start: Cell, end: Cell) -> list[Cell]:
    """Return a line of cells, so that a quick drag leaves no gaps."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]), 1)
    points = (Vec(*start).lerp(end, step / steps) for step in range(steps + 1))
    return [*dict.fromkeys((round(x), round(y)) for x, y in points)]


def between(one: Cell, other: Cell) -> Span:
    """Return the rectangle with these two corners."""
    (left, right), (top, bottom) = map(sorted, zip(one, other, strict=True))
    return left, top, right + 1 - left, bottom + 1 - top


def cells_of(span: Span) -> tuple[Array, Array]:
    """Return the column and the row of every cell of a rectangle."""
    ys, xs = np.indices((span[3], span[2])).reshape(2, -1)
    return xs + span[0], ys + span[1]


def repeated(stamp: Array, xs: Array, ys: Array, origin: Cell) -> Array:
    """Return the ids for some cells, with a stamp repeated from an origin."""
    return np.asarray(stamp[(ys - origin[1]) % stamp.shape[0], (xs - origin[0]) % stamp.shape[1]])


def flipped(stamp: Array, flag: int) -> Array:
    """Mirror a stamp and its tiles."""
    mirrored = np.flip(stamp, int(flag == FLIP_X))
    return np.where(mirrored != 0, mirrored ^ np.uint32(flag), mirrored)


def turned(stamp: Array) -> Array:
    """Turn a stamp and its tiles a quarter clockwise: a flip about the diagonal, and one across."""
    ids = stamp.T
    differ = (ids & FLIP_X != 0) != (ids & FLIP_Y != 0)
    ids = np.where(differ, ids ^ np.uint32(FLIP_X | FLIP_Y), ids)
    return flipped(np.where(ids != 0, ids ^ np.uint32(FLIP_DIAGONAL), ids), FLIP_X)


def flood(tilemap: TileMap, ids: Array, span: Span, start: Cell) -> tuple[Array, Array]:
    """Return the cells of a span that are joined to `start` by cells like it."""
    x, y = start[0] - span[0], start[1] - span[1]
    if not (0 <= x < span[2] and 0 <= y < span[3]):
        return cells_of((0, 0, 0, 0))
    alike = ids == ids[y, x]
    if tilemap.orientation in ("orthogonal", "isometric"):
        ys, xs = np.nonzero(_by_runs(alike, x, y))
    else:
        ys, xs = np.nonzero(_by_sides(tilemap, alike, span, start))
    return xs + span[0], ys + span[1]


def _by_runs(alike: Array, x: int, y: int) -> Array:
    """Spread a whole run of a row at a time, which fills a million cells in a moment."""
    width = alike.shape[1] + 1
    flat = np.pad(alike, ((0, 0), (0, 1))).ravel()
    starts, ends = np.flatnonzero(np.diff(flat, prepend=False)).reshape(-1, 2).T.tolist()
    waiting, reached = [bisect_right(starts, y * width + x) - 1], np.zeros_like(flat)
    seen = set(waiting)
    while waiting:
        run = waiting.pop()
        reached[starts[run] : ends[run]] = True
        for step in (-width, width):
            near = range(
                bisect_right(ends, starts[run] + step), bisect_left(starts, ends[run] + step)
            )
            waiting += [each for each in near if each not in seen]
            seen.update(near)
    return reached.reshape(-1, width)[:, :-1]


def _by_sides(tilemap: TileMap, alike: Array, span: Span, start: Cell) -> Array:
    def steps_from(cell: Cell) -> list[Cell]:
        outline, center = tilemap.cell_outline(cell), tilemap.cell_box(cell).center
        beyond = (corner + outline[index - 1] - center for index, corner in enumerate(outline))
        return [(x - cell[0], y - cell[1]) for x, y in map(tilemap.cell_at, beyond)]

    steps = {(x, y): steps_from((x, y)) for x in (0, 1) for y in (0, 1)}
    rows, waiting = np.pad(alike, 2).tolist(), [start]
    left, top = span[0] - 2, span[1] - 2
    while waiting:
        x, y = waiting.pop()
        if rows[y - top][x - left]:
            rows[y - top][x - left] = False
            waiting += [(x + across, y + down) for across, down in steps[x % 2, y % 2]]
    return np.asarray(alike & ~np.array(rows)[2:-2, 2:-2])
