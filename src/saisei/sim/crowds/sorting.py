"""Sorts figures by y, in time that goes by their number."""

from math import inf

import numpy as np

from saisei.kernels.bounds import require
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float64s, Int32s, Uint32s
from saisei.sim.picture.draw_list import Figures
from saisei.sim.picture.ordering import stable_order
from saisei.sim.spatial.cells import HUGE, unsigned

_MOST_SHIFTS = 8  # for each figure


@kernel("crowd.sort")
def _sort(
    numbers: Int32s,
    x: Float64s,
    y: Float64s,
    tints: Uint32s,
    new_numbers: Int32s,
    new_x: Float64s,
    new_y: Float64s,
    new_tints: Uint32s,
    order: Int32s,
    starts: Int32s,
) -> int:
    """Deal them into bands, and then sort by insertion. Return 0 if they are too uneven."""
    count, bands = len(y), len(starts) - 1
    require(count == len(numbers) == len(x) == len(tints) == len(order) and bands > 0)
    require(count == len(new_numbers) == len(new_x) == len(new_y) == len(new_tints))
    top, bottom = inf, -inf
    for each in y:
        if not abs(each) < HUGE:
            return 0
        top, bottom = each if each < top else top, each if each > bottom else bottom
    scale = (bands - 1) / max(bottom - top, 1.0)
    for band in range(bands + 1):
        starts[band] = 0
    for each in y:
        starts[unsigned(int((each - top) * scale) + 1)] += 1
    total = 0
    for band in range(bands):
        total += starts[band]
        starts[band] = total
    for row in range(count):
        own = unsigned(int((y[row] - top) * scale))
        order[unsigned(starts[own])], new_y[unsigned(starts[own])] = row, y[row]
        starts[own] += 1
    shifts = _MOST_SHIFTS * count
    for index in range(1, count):
        key, moved, place = new_y[index], order[index], index
        while place > 0 and new_y[unsigned(place - 1)] > key:
            new_y[unsigned(place)] = new_y[unsigned(place - 1)]
            order[unsigned(place)] = order[unsigned(place - 1)]
            place, shifts = place - 1, shifts - 1
        new_y[unsigned(place)], order[unsigned(place)] = key, moved
        if shifts < 0:
            return 0
    for index in range(count):
        source = unsigned(order[index])
        new_numbers[index], new_x[index], new_tints[index] = (
            numbers[source],
            x[source],
            tints[source],
        )
    return 1


def in_order(figures: Figures) -> Figures:
    """Return them from the top down. Those that are level keep their order."""
    given, count = (figures.numbers, figures.x, figures.y, figures.tints), len(figures.y)
    made = [*map(np.empty_like, given)]
    if _sort(*given, *made, np.empty(count, np.int32), np.empty(3 * count + 2, np.int32)):
        return Figures(figures.arts, *made)
    return figures.part(stable_order(figures.y).astype(np.intp, copy=False))
