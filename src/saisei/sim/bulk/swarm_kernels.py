"""The loops that move, cull, compact and hit-test a swarm.

Their inner loops count in unsigned numbers and have no branch, so that they vectorise.
"""

from math import sqrt
from typing import Any

import numpy as np

from saisei.kernels.bounds import require
from saisei.kernels.primitives import move_rows
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float64s, Int32s, Int64s, Uint8s, Uint16s, Uint32s
from saisei.sim.numbers.maths import cos_sin

_PIECE = 64  # rows that are passed over together if none has ended, or none touches
_BLOCK = 256  # rows that are passed over together if none turns, or none is pulled
_SPAN = 2048  # rows that have all their work done at once, while they are in the cache


@kernel("swarm.aim")
def aim(speed: Float64s, angle: Float64s, vx: Float64s, vy: Float64s) -> None:
    """Turn speeds and angles into velocities."""
    require(len(speed) == len(angle) == len(vx) == len(vy))
    for row in range(len(vx)):
        cosine, sine = cos_sin(angle[row])
        vx[row], vy[row] = cosine * speed[row], sine * speed[row]


def _turn(vx: Float64s, vy: Float64s, turn: Float64s, since: int, stop: int) -> None:
    # Most bullets that turn do so by the same angle, whose cosine and sine are kept.
    known, cosine, sine = 0.0, 1.0, 0.0
    for start in range(since, stop, _BLOCK):
        first, end = np.uint64(start), np.uint64(min(start + _BLOCK, stop))
        turning, unknown = 0, 0
        for row in range(first, end):
            turning += turn[row] != 0.0
            unknown += (turn[row] != 0.0) & (turn[row] != known)
        if unknown:
            for row in range(first, end):
                if turn[row] != 0.0:
                    if turn[row] != known:
                        known = turn[row]
                        cosine, sine = cos_sin(known)
                    across, down = vx[row], vy[row]
                    vx[row], vy[row] = across * cosine - down * sine, across * sine + down * cosine
        elif turning:
            for row in range(first, end):
                across, down, turns = vx[row], vy[row], turn[row] != 0.0
                vx[row] = across * cosine - down * sine if turns else across
                vy[row] = across * sine + down * cosine if turns else down


def _pull(
    x: Float64s,
    y: Float64s,
    vx: Float64s,
    vy: Float64s,
    gravity: Float64s,
    since: int,
    stop: int,
    target_x: float,
    target_y: float,
) -> None:
    for start in range(since, stop, _BLOCK):
        first, end, pulled = np.uint64(start), np.uint64(min(start + _BLOCK, stop)), 0
        for row in range(first, end):
            pulled += gravity[row] != 0.0
        if not pulled:
            continue
        for row in range(first, end):
            across, down, old_x, old_y = target_x - x[row], target_y - y[row], vx[row], vy[row]
            distance = sqrt(across * across + down * down)
            pull, pulls = gravity[row] / distance, (gravity[row] != 0.0) & (distance > 0.0)
            vx[row] = old_x + across * pull if pulls else old_x
            vy[row] = old_y + down * pull if pulls else old_y


@kernel("swarm.steer")
def steer(
    x: Float64s,
    y: Float64s,
    vx: Float64s,
    vy: Float64s,
    turn: Float64s,
    gravity: Float64s,
    count: int,
    homing: bool,
    target_x: float,
    target_y: float,
) -> None:
    """Turn the bullets that have a turn, and if `homing`, pull those that have a gravity."""
    require(count <= min(len(x), len(y), len(vx), len(vy), len(turn), len(gravity)))
    _turn(vx, vy, turn, 0, count)
    if homing:
        _pull(x, y, vx, vy, gravity, 0, count, target_x, target_y)


def _list_ended(life: Int32s, start: int, end: int, ended: Int64s, found: int) -> int:
    for piece in range(start, end, _PIECE):
        first, last, some = np.uint64(piece), np.uint64(min(piece + _PIECE, end)), False
        for row in range(first, last):
            some |= life[row] == 0
        if some:
            for row in range(first, last):
                ended[found] = row
                found += life[row] == 0
    return found


def _close_gaps(column: Any, width: int, gaps: Int64s, target: int, source: int, end: int) -> None:
    """Move the rows from `source` to `end` down to `target`, leaving out the gaps."""
    for index in range(len(gaps) + 1):
        stop = gaps[index] if index < len(gaps) else end
        if stop != source and target != source:
            move_rows(column, target * width, source * width, (stop - source) * width)
        target, source = target + stop - source, stop + 1


@kernel("swarm.move")
def move(
    x: Float64s,
    y: Float64s,
    vx: Float64s,
    vy: Float64s,
    turn: Float64s,
    gravity: Float64s,
    radius: Float64s,
    life: Int32s,
    color: Uint32s,
    look: Uint16s,
    ended: Int64s,
    count: int,
    steering: bool,
    homing: bool,
    target_x: float,
    target_y: float,
    left: float,
    top: float,
    right: float,
    bottom: float,
) -> tuple[int, int]:
    """Move and age every bullet, drop the ended and those outside the box, and keep the order.

    `ended` gets the rows that were dropped. Return where the rows now start and stop: the oldest,
    which often end together, are passed over and cost no copying.
    """
    require(count <= min(len(x), len(y), len(vx), len(vy), len(turn), len(gravity)))
    require(count <= min(len(radius), len(life), len(color), len(look), len(ended) - 1))
    head, stop, found = 0, 0, 0
    for start in range(0, count, _SPAN):
        end, earlier = min(start + _SPAN, count), found
        if steering:
            _turn(vx, vy, turn, start, end)
            if homing:
                _pull(x, y, vx, vy, gravity, start, end, target_x, target_y)
        for row in range(np.uint64(start), np.uint64(end)):
            across, down = x[row] + vx[row], y[row] + vy[row]
            x[row], y[row] = across, down
            inside = (across >= left) & (across <= right) & (down >= top) & (down <= bottom)
            life[row] = (life[row] - (life[row] > 0)) * inside
        found = _list_ended(life, start, end, ended, found)
        source = start
        while earlier < found and ended[earlier] == head:
            head, stop, source, earlier = head + 1, stop + 1, source + 1, earlier + 1
        gaps = ended[earlier:found]
        for column in (x, y, vx, vy, turn, gravity, radius):
            _close_gaps(column, 1, gaps, stop, source, end)
        _close_gaps(life, 1, gaps, stop, source, end)
        _close_gaps(color, 1, gaps, stop, source, end)
        _close_gaps(look, 1, gaps, stop, source, end)
        stop += end - source - len(gaps)
    return head, stop


@kernel("swarm.close_gaps")
def close_gaps(column: Uint8s, width: int, gaps: Int64s, count: int) -> None:
    """Drop some rows, in rising order, from the bytes of a column of any type."""
    require(0 < width <= 16 and count <= len(column) // width and len(gaps) > 0)
    previous = -1
    for gap in gaps:
        require(previous < gap < count)
        previous = gap
    _close_gaps(column, width, gaps, gaps[0], gaps[0], count)


@kernel("swarm.touching")
def touching(
    x: Float64s,
    y: Float64s,
    radius: Float64s,
    life: Int32s,
    count: int,
    point_x: float,
    point_y: float,
    reach: float,
    rows: Int64s,
) -> int:
    """List in `rows` the living bullets that touch a circle, and return how many there are."""
    require(count <= min(len(x), len(y), len(radius), len(life), len(rows) - 1))

    def touches(row: Any) -> Any:
        across, down, limit = x[row] - point_x, y[row] - point_y, radius[row] + reach
        return (across * across + down * down <= limit * limit) & (life[row] != 0)

    found = 0
    for start in range(0, count, _PIECE):
        first, end, some = np.uint64(start), np.uint64(min(start + _PIECE, count)), 0
        for row in range(first, end):
            some += touches(row)
        if some:
            for row in range(first, end):
                rows[found] = row
                found += touches(row)
    return found
