"""Finds which of many bullets touch which of many circles, through a uniform grid.

Each circle is filed in every cell from which a bullet could touch it, so a bullet looks in one
cell. Cells are no smaller than a typical circle, which keeps the filing linear in the circles.
"""

from math import inf, isqrt, sqrt
from typing import Any

import numpy as np

from saisei.kernels.bounds import checks_indices, require
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import (
    Float64s,
    Float64Table,
    Int32s,
    Int64s,
    Int64Table,
    Int64Tables,
)

_FAR = 1e9  # circles beyond this share the cells at the edge, rather than stretch the grid


def _cell(steps: float, side: int) -> int:
    """Any number, even NaN, falls in some cell, and a larger one never in an earlier cell."""
    return (int(steps) if steps < side else side - 1) if steps > 0.0 else 0


@kernel("grid.lay_out")
@checks_indices
def _lay_out(
    radius: Float64s, life: Int32s, count: int, circles: Float64Table, side: int, spans: Int64Tables
) -> tuple[float, float, float, int]:
    """Fill `spans` with each circle's cells. Return the grid's corner, its pitch and their sum."""
    require(len(circles) > 0)
    widest = 0.0
    for row in range(count):
        if abs(radius[row]) > widest and life[row] != 0:
            widest = abs(radius[row])
    left, top, right, bottom, squares = inf, inf, -inf, -inf, 0.0
    for other in range(len(circles)):
        x, y, reach = circles[other, 0], circles[other, 1], abs(circles[other, 2]) + widest
        if abs(x) < _FAR and abs(y) < _FAR:
            left, right, top, bottom = min(left, x), max(right, x), min(top, y), max(bottom, y)
        if reach > 0.0:
            squares += reach * reach
    size = max(max(max(right - left, bottom - top) / side, sqrt(squares / len(circles))), 1e-9)
    total = 0
    for other in range(len(circles)):
        reach = (abs(circles[other, 2]) + widest) * 1.000001
        for axis in range(2):
            corner = top if axis else left
            spans[other, axis, 0] = _cell((circles[other, axis] - reach - corner) / size, side)
            last = _cell((circles[other, axis] + reach - corner) / size, side)
            spans[other, axis, 1] = max(last, spans[other, axis, 0]) + 1
        total += (spans[other, 0, 1] - spans[other, 0, 0]) * (
            spans[other, 1, 1] - spans[other, 1, 0]
        )
    return left, top, size, total


@kernel("grid.search")
@checks_indices
def _search(
    x: Float64s,
    y: Float64s,
    radius: Float64s,
    life: Int32s,
    count: int,
    circles: Float64Table,
    spans: Int64Tables,
    left: float,
    top: float,
    size: float,
    side: int,
    heads: Int64s,
    links: Int64Table,
    first_only: bool,
    found: Int64Table,
) -> int:
    """Chain each cell's circles, and then count the touches. `found` gets as many as fit."""
    link = 0
    for other in range(len(circles) - 1, -1, -1):
        for line in range(spans[other, 1, 0], spans[other, 1, 1]):
            for cell in range(line * side + spans[other, 0, 0], line * side + spans[other, 0, 1]):
                link += 1
                links[link, 0], links[link, 1], heads[cell] = other, heads[cell], link
    touches = 0
    for row in range(count):
        cell = _cell((y[row] - top) / size, side) * side + _cell((x[row] - left) / size, side)
        link = heads[cell] if life[row] != 0 else 0
        while link:
            other, link = links[link, 0], links[link, 1]
            across, down = circles[other, 0] - x[row], circles[other, 1] - y[row]
            limit = radius[row] + circles[other, 2]
            if across * across + down * down <= limit * limit:
                if touches < len(found):
                    found[touches, 0], found[touches, 1] = row, other
                touches += 1
                if first_only:
                    break
    return touches


def touching_pairs(
    x: Float64s,
    y: Float64s,
    radius: Float64s,
    life: Int32s,
    count: int,
    circles: Float64Table,
    first_only: bool,
) -> Any:
    """List each (bullet, circle) that touches, in that order. A circle is x, y and radius."""
    side, spans = 2 * isqrt(len(circles)) + 1, np.empty((len(circles), 2, 2), np.int64)
    *frame, total = _lay_out(radius, life, count, circles, side, spans)
    links, touches = np.empty((total + 1, 2), np.int64), count
    while True:
        heads, found = np.zeros(side * side, np.int64), np.empty((touches, 2), np.int64)
        grid = *frame, side, heads, links
        touches = _search(x, y, radius, life, count, circles, spans, *grid, first_only, found)
        if touches <= len(found):
            return found[:touches]
