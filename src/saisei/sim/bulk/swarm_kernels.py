"""The loops that move, cull, compact and hit-test a swarm."""

from math import sqrt
from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from saisei.sim.compiling import kernel
from saisei.sim.numbers.maths import cos_sin

Array = Any
_PIECE, _BLOCK, _SPAN = 64, 256, 2048


@kernel()
def aim(speed: Array, angle: Array, vx: Array, vy: Array) -> None:
    """Turn speeds and angles into velocities."""
    for row in range(len(vx)):
        cosine, sine = cos_sin(angle[row])
        vx[row], vy[row] = cosine * speed[row], sine * speed[row]


@kernel()
def steer(
    x: Array, y: Array, vx: Array, vy: Array, turn: Array, gravity: Array,
    since: int, stop: int, homing: bool, target_x: float, target_y: float,
) -> None:  # fmt: skip
    """Turn and pull those among some rows that have a turn or a gravity."""
    # Each block's loops have no branch, so that they vectorise, and are skipped if none needs them.
    last, cosine, sine = 0.0, 1.0, 0.0
    for start in range(since, stop, _BLOCK):
        first, end = np.uint64(start), np.uint64(min(start + _BLOCK, stop))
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


@intrinsic
def _move_bytes(context: Any, target: Any, source: Any, size: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        ends = (builder.inttoptr(address, cgutils.voidptr_t) for address in arguments[:2])
        cgutils.raw_memmove(builder, *ends, arguments[2], 1)

    return types.void(types.int64, types.int64, types.int64), generate


@kernel()
def move(
    x: Array, y: Array, vx: Array, vy: Array, turn: Array, gravity: Array, life: Array,
    columns: Array, count: int, steering: bool, homing: bool, target_x: float, target_y: float,
    left: float, top: float, right: float, bottom: float,
) -> tuple[int, int]:  # fmt: skip
    """Move and age every bullet, drop the ended and those outside the box, and keep the order.

    `columns` has the address and item size of every column. Return where the rows now start and
    stop: the oldest, which often end together, are passed over and cost no copying.
    """
    ended, head, stop = np.empty(_SPAN + 1, np.int64), 0, 0
    # Memory is what limits a large swarm, so a span has all done to it while it is in the cache.
    for start in range(0, count, _SPAN):
        end, found = min(start + _SPAN, count), 0
        if steering:
            steer(x, y, vx, vy, turn, gravity, start, end, homing, target_x, target_y)
        for row in range(np.uint64(start), np.uint64(end)):
            across, down = x[row] + vx[row], y[row] + vy[row]
            x[row], y[row] = across, down
            inside = (across >= left) & (across <= right) & (down >= top) & (down <= bottom)
            life[row] = (life[row] - (life[row] > 0)) * inside
        for piece in range(start, end, _PIECE):
            first, last, some = np.uint64(piece), np.uint64(min(piece + _PIECE, end)), False
            for row in range(first, last):
                some |= life[row] == 0
            for row in range(first, last if some else first):
                ended[found] = row
                found += life[row] == 0
        ended[found], passed = end, 0
        while passed < found and ended[passed] == head:
            head, stop, passed = head + 1, stop + 1, passed + 1
        for column in range(len(columns)):
            address, size = columns[column, 0], columns[column, 1]
            target, source = stop, start + passed
            for gap in range(passed, found + 1):
                rows = ended[gap] - source
                if rows and target != source:
                    _move_bytes(address + target * size, address + source * size, rows * size)
                target, source = target + rows, ended[gap] + 1
        stop += end - start - found
    return head, stop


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
    for start in range(0, count, _PIECE):
        first, end, some = np.uint64(start), np.uint64(min(start + _PIECE, count)), 0
        for row in range(first, end):
            some += touches(row)
        for row in range(first, end if some else first):
            rows[found] = row
            found += touches(row)
    listed = np.empty(found, np.int64)
    for index in range(found):
        listed[index] = rows[index]
    return listed
