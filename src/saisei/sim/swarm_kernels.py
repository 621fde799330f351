"""The loops that move, cull, compact and hit-test a swarm."""

from math import sqrt
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from saisei.sim.compiling import kernel
from saisei.sim.maths import cos_sin

Array = Any
_BLOCK = 256


@kernel()
def aim(speed: Array, angle: Array, vx: Array, vy: Array) -> None:
    """Turn speeds and angles into velocities."""
    for row in range(len(vx)):
        cosine, sine = cos_sin(angle[row])
        vx[row], vy[row] = cosine * speed[row], sine * speed[row]


@kernel()
def steer(
    x: Array, y: Array, vx: Array, vy: Array, turn: Array, gravity: Array,
    count: int, homing: bool, target_x: float, target_y: float,
) -> None:  # fmt: skip
    """Turn and pull the bullets that have a turn or a gravity."""
    # Each block's loops have no branch, so that they vectorise, and are skipped if none needs them.
    last, cosine, sine = 0.0, 1.0, 0.0
    for start in range(0, count, _BLOCK):
        first, end = np.uint64(start), np.uint64(min(start + _BLOCK, count))
        turning, unlike, pulled = 0, 0, 0
        for row in range(first, end):
            turning += turn[row] != 0.0
            unlike += (turn[row] != 0.0) & (turn[row] != last)
            pulled += gravity[row] != 0.0
        for row in range(first, end if turning and not unlike else first):
            across, down, turns = vx[row], vy[row], turn[row] != 0.0
            vx[row] = across * cosine - down * sine if turns else across
            vy[row] = across * sine + down * cosine if turns else down
        for row in range(first, end if unlike else first):
            if turn[row] != 0.0:
                if turn[row] != last:
                    last = turn[row]
                    cosine, sine = cos_sin(last)
                across, down = vx[row], vy[row]
                vx[row], vy[row] = across * cosine - down * sine, across * sine + down * cosine
        for row in range(first, end if homing and pulled else first):
            across, down, old_x, old_y = target_x - x[row], target_y - y[row], vx[row], vy[row]
            distance = sqrt(across * across + down * down)
            pull, pulls = gravity[row] / distance, (gravity[row] != 0.0) & (distance > 0.0)
            vx[row] = old_x + across * pull if pulls else old_x
            vy[row] = old_y + down * pull if pulls else old_y


@kernel()
def move(
    x: Array, y: Array, vx: Array, vy: Array, life: Array,
    count: int, left: float, top: float, right: float, bottom: float,
) -> int:  # fmt: skip
    """Move and age every bullet, end those outside the box, and count the ended."""
    ended = 0
    for row in range(np.uint64(count)):
        across, down = x[row] + vx[row], y[row] + vy[row]
        x[row], y[row] = across, down
        inside = (across >= left) & (across <= right) & (down >= top) & (down <= bottom)
        remaining = (life[row] - (life[row] > 0)) * inside
        life[row] = remaining
        ended += remaining == 0
    return ended


@kernel()
def ended_rows(life: Array, count: int, ended: int) -> Array:
    """List the rows whose life is over, and then `count`."""
    rows, found = np.empty(ended + 1, np.int64), 0
    for row in range(np.uint64(count)):
        if life[row] == 0 and found < ended:
            rows[found] = row
            found += 1
    rows[found:] = count
    return rows


@intrinsic
def _move_bytes(context: Any, data: Any, target: Any, source: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        ends = (builder.gep(start, [offset]) for offset in arguments[1:3])
        cgutils.raw_memmove(builder, *ends, arguments[3], 1)

    return types.void(data, types.int64, types.int64, types.int64), generate


@kernel()
def compact(data: Array, item_size: int, ended: Array) -> None:
    """Close the gaps in one column's bytes, keeping the order."""
    for gap in range(len(ended) - 1):
        start = ended[gap] + 1
        size = (ended[gap + 1] - start) * item_size
        _move_bytes(data, (start - gap - 1) * item_size, start * item_size, size)


@kernel()
def touching(
    x: Array, y: Array, radius: Array, life: Array,
    count: int, point_x: float, point_y: float, reach: float,
) -> Array:  # fmt: skip
    """List the living bullets that touch a circle."""

    def touches(row: Any) -> Any:
        across, down, limit = x[row] - point_x, y[row] - point_y, radius[row] + reach
        return (across * across + down * down <= limit * limit) & (life[row] != 0)

    rows, found = np.empty(count + 1, np.int64), 0
    for start in range(0, count, _BLOCK // 4):
        first, end, some = np.uint64(start), np.uint64(min(start + _BLOCK // 4, count)), 0
        for row in range(first, end):
            some += touches(row)
        for row in range(first, end if some else first):
            rows[found] = row
            found += touches(row)
    listed = np.empty(found, np.int64)
    for index in range(found):
        listed[index] = rows[index]
    return listed
