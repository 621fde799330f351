"""The loop that picks out the members that show, and numbers the distinct ways that they look."""

import numpy as np

from saisei.kernels.bounds import require
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import (
    Bools,
    Float64s,
    Float64Table,
    Int32s,
    Int64s,
    Uint16s,
    Uint32s,
)
from saisei.sim.spatial.cells import unsigned

# Angles and scales go in steps, so that members share the pictures that are made for them.
ANGLE_STEP, SCALE_STEPS = 3, 32
LARGEST_SCALE = 64
_TURN = 360 // ANGLE_STEP


def unpacked(pose: int) -> tuple[int, float, float, bool, bool]:
    """Return a pose's frame, scale, angle, flip and flash."""
    scale, angle = (pose >> 9 & 4095) / SCALE_STEPS, (pose >> 2 & 127) * ANGLE_STEP
    return pose >> 21, scale, angle, bool(pose & 2), bool(pose & 1)


def _number_of(pose: int, poses: Int64s, count: int, table: Int32s) -> int:
    """Find a pose among the first `count`, or add it. The table holds each one's place plus 1."""
    mask = len(table) - 1
    slot = (((pose ^ pose >> 15) & 0xFFFFFFFF) * 0x2C1B3C6D >> 20) & mask
    while table[unsigned(slot)]:
        number = table[unsigned(slot)] - 1
        require(0 <= number < count)
        if poses[unsigned(number)] == pose:
            return int(number)
        slot = (slot + 1) & mask
    poses[count], table[slot] = pose, count + 1
    return count


@kernel("crowd.appearances")
def appearances(
    x: Float64s,
    y: Float64s,
    look: Uint16s,
    phase: Float64s,
    flip: Bools,
    scale: Float64s,
    angle: Float64s,
    tint: Uint32s,
    flash: Int32s,
    looks: Float64Table,
    ends: Float64s,
    left: float,
    top: float,
    right: float,
    bottom: float,
    xs: Float64s,
    ys: Float64s,
    numbers: Int32s,
    tints: Uint32s,
    poses: Int64s,
    table: Int32s,
) -> tuple[int, int]:
    """Return how many members are in view, and how many poses they have among them.

    A row of `looks` has its first frame, its last, 1 if it loops, and how far it can reach from a
    member's place. `ends` has the tick at which each frame ends. `table` starts as zeros.
    """
    count, mask = len(x), len(table) - 1
    require(count == len(y) == len(look) == len(phase) == len(flip) == len(scale) == len(angle))
    require(count == len(tint) == len(flash) == len(xs) == len(ys) == len(numbers) == len(poses))
    require(count == len(tints) and mask > count and mask & (mask + 1) == 0)
    require(len(looks) > 0 and looks.shape[1] == 4)
    for index in range(len(looks)):
        require(0 <= looks[index, 0] <= looks[index, 1] < len(ends))
    shown = distinct = 0
    for index in range(count):
        row = unsigned(index)
        own, size = unsigned(min(int(look[row]), len(looks) - 1)), min(scale[row], LARGEST_SCALE)
        reach = looks[own, 3] * size
        is_seen = left - reach < x[row] < right + reach and top - reach < y[row] < bottom + reach
        if not (is_seen and scale[row] > 0.0):
            continue
        first, last, time = int(looks[own, 0]), int(looks[own, 1]), phase[row]
        if looks[own, 2]:
            time -= np.floor(time / ends[unsigned(last)]) * ends[unsigned(last)]
        frame = first
        for each in range(first, last):
            frame += int(ends[unsigned(each)] <= time)
        turn = 0
        if angle[row] != 0.0 and abs(angle[row]) < 1e15:
            turn = int(np.floor(angle[row] / ANGLE_STEP + 0.5)) % _TURN
        pose = frame << 21 | int(size * SCALE_STEPS + 0.5) << 9 | turn << 2
        pose |= (2 if flip[row] else 0) | (1 if flash[row] > 0 else 0)
        number = _number_of(pose, poses, distinct, table)
        distinct = max(distinct, number + 1)
        xs[unsigned(shown)], ys[unsigned(shown)], numbers[unsigned(shown)] = x[row], y[row], number
        tints[unsigned(shown)] = np.int64(tint[row]) | (pose & 1) * 0xFFFFFF  # a flash is white
        shown += 1
    return shown, distinct
