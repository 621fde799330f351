"""The loops that find the nearest of many circles, and the pairs that touch."""

from math import inf, sqrt
from typing import Any

from saisei.kernels.bounds import require
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float64s, Float64Table, Int32s, Int64s, Int64Table
from saisei.sim.spatial.cells import cell_of, is_placed, sort_into_slots, table_of, unsigned

# The rows of a table of bodies. Each came to its place by its motion, and REACH covers all its way.
X, Y, RADIUS, MOTION_X, MOTION_Y, REACH = range(6)
MOST_PAIRS = 4_000_000


@kernel("spatial.nearest")
def nearest(x: Float64s, y: Float64s, point_x: float, point_y: float, within: float) -> int:
    """Return the first row that is nearest to a point, or -1 if none is within reach."""
    require(len(x) == len(y))
    best, least = -1, inf
    for row in range(len(x)):
        across, down = x[unsigned(row)] - point_x, y[unsigned(row)] - point_y
        if across * across + down * down < least:
            best, least = row, across * across + down * down
    return best if least <= within * within else -1


def _meeting(first: Float64Table, one: Any, second: Float64Table, other: Any) -> Any:
    """Return how far through their motions two bodies first touch, or infinity."""
    across, down = second[X, other] - first[X, one], second[Y, other] - first[Y, one]
    run = second[MOTION_X, other] - first[MOTION_X, one]
    fall = second[MOTION_Y, other] - first[MOTION_Y, one]
    limit = first[RADIUS, one] + second[RADIUS, other]
    start_x, start_y = across - run, down - fall
    gap = start_x * start_x + start_y * start_y - limit * limit
    if gap <= 0.0:
        return 0.0
    closing, pace = -(start_x * run + start_y * fall), run * run + fall * fall
    if closing > 0.0:
        aside = start_x * fall - start_y * run
        room = pace * limit * limit - aside * aside
        if room >= 0.0 and closing - sqrt(room) <= pace:
            return (closing - sqrt(room)) / pace
    return 1.0 if across * across + down * down <= limit * limit else inf


@kernel("spatial.pairs")
def pairs(
    first: Float64Table,
    second: Float64Table,
    numbers: Int64s,
    widest: float,
    cell: float,
    once: bool,
    same: bool,
    slots: Int32s,
    starts: Int32s,
    order: Int32s,
    lines: Int64s,
    found: Int64Table,
    times: Float64s,
) -> int:
    """Count the pairs that touch. `found` and `times` get as many as fit.

    `numbers` names the bodies of `second`, none of which reaches further than `widest`. With
    `once`, each of `first` keeps its earliest. With `same`, a body meets only later numbers.
    """
    count = len(numbers)
    require(len(first) == len(second) == 6 and found.shape[1] == 2 and len(found) == len(times))
    require(second.shape[1] == count == len(slots) == len(order) == len(lines))
    size, pitch = table_of(starts)
    scale = 1.0 / cell
    for row in range(count):
        x, y = (
            second[X, row] - second[MOTION_X, row] / 2,
            second[Y, row] - second[MOTION_Y, row] / 2,
        )
        lines[row] = cell_of(y * scale)
        slots[row] = (
            (cell_of(x * scale) + lines[row] * pitch) & (size - 1) if is_placed(x, y) else -1
        )
    filed = sort_into_slots(slots, starts, order, size)
    touches = 0
    for row in range(first.shape[1]):
        one = unsigned(row)
        x, y = first[X, one] - first[MOTION_X, one] / 2, first[Y, one] - first[MOTION_Y, one] / 2
        if not is_placed(x, y):
            continue
        reach = (first[REACH, one] + widest) * 1.000001 + (abs(x) + abs(y)) * 1e-15
        left, top = cell_of((x - reach) * scale), cell_of((y - reach) * scale)
        across = cell_of((x + reach) * scale) - left + 1
        down = cell_of((y + reach) * scale) - top + 1
        scans_all = float(across) * down > min(filed + 9, size)
        if scans_all:
            across = down = 1
        best, earliest = -1, inf
        for line in range(top, top + down):
            for column in range(left, left + across):
                slot = unsigned((column + line * pitch) & (size - 1))
                start, end = int(starts[slot]), int(starts[slot + unsigned(1)])
                for place in range(0 if scans_all else start, filed if scans_all else end):
                    other = unsigned(order[unsigned(place)])
                    number = numbers[other]
                    if earliest == 0.0 and number > best and not scans_all:
                        break  # a slot's bodies are in order, so none of the rest can win
                    if (lines[other] != line and not scans_all) or (same and number <= row):
                        continue
                    time = _meeting(first, one, second, other)
                    if once:
                        if time < earliest or (time == earliest and number < best):
                            best, earliest = number, time
                    elif time < inf:
                        touches = _note(found, times, touches, row, number, time)
        if best >= 0:
            touches = _note(found, times, touches, row, best, earliest)
        if touches > MOST_PAIRS:
            break
    return touches


def _note(found: Int64Table, times: Float64s, count: int, one: Any, other: Any, time: Any) -> int:
    if count < len(found):
        found[count, 0], found[count, 1], times[count] = one, other, time
    return count + 1
