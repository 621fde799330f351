"""The loops that move, cull, compact and hit-test a swarm.

Their inner loops count in unsigned numbers and have no branch, so that they vectorise.
"""

from math import sqrt
from typing import Any

import numpy as np

from saisei.kernels.bounds import require
from saisei.kernels.primitives import advance_four, move_rows
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float64s, Int32s, Int64s, Uint8s, Uint16s, Uint32s
from saisei.sim.numbers.maths import cos_sin

_PIECE = 64  # rows that are passed over together if none touches
_BLOCK = 256  # rows that are passed over together if none turns, or none is pulled


@kernel("swarm.aim")
def aim(speed: Float64s, angle: Float64s, vx: Float64s, vy: Float64s) -> None:
    """Turn speeds and angles into velocities."""
    require(len(speed) == len(angle) == len(vx) == len(vy))
    for row in range(len(vx)):
        cosine, sine = cos_sin(angle[row])
        vx[row], vy[row] = cosine * speed[row], sine * speed[row]


def _turn(vx: Float64s, vy: Float64s, turn: Float64s, count: int) -> None:
    # Most bullets that turn do so by the same angle, whose cosine and sine are kept.
    known, cosine, sine = 0.0, 1.0, 0.0
    for start in range(0, count, _BLOCK):
        first, end = np.uint64(start), np.uint64(min(start + _BLOCK, count))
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
    count: int,
    target_x: float,
    target_y: float,
) -> None:
    for start in range(0, count, _BLOCK):
        first, end, pulled = np.uint64(start), np.uint64(min(start + _BLOCK, count)), 0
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
    _turn(vx, vy, turn, count)
    if homing:
        _pull(x, y, vx, vy, gravity, count, target_x, target_y)


def _close_gaps(column: Any, width: int, gaps: Int64s, first: int, end: int, target: int) -> None:
    """Move the rows from `first` until `end`, up or down, to `target`, leaving out the gaps."""
    step = 1 if end >= first else -1
    for index in range(len(gaps) + 1):
        stop = gaps[index] if index < len(gaps) else end
        count = (stop - first) * step
        if count and target != first:
            back = 0 if step > 0 else count - 1
            move_rows(column, (target - back) * width, (first - back) * width, count * width)
        target, first = target + count * step, stop + step


def _require_walk(rows: int, first: int, end: int, target: int) -> None:
    """Rows move against the way that they are walked, so that none is written before it is read."""
    require(0 <= target <= first <= end <= rows or -1 <= end < first <= target < rows)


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
    first: int,
    end: int,
    target: int,
    steering: bool,
    homing: bool,
    target_x: float,
    target_y: float,
    left: float,
    top: float,
    right: float,
    bottom: float,
) -> int:
    """Steer, move and age the bullets from `first` until `end`, which may be the lower.

    Those that live on inside the box are written in order from `target`, in the same pass.
    `ended` gets the rows of the others. Return how many those are.
    """
    rows = min(len(x), len(y), len(vx), len(vy), len(turn), len(gravity))
    _require_walk(min(rows, len(radius), len(life), len(color), len(look)), first, end, target)
    require(abs(end - first) <= len(ended))
    step, back = (1, 0) if end >= first else (-1, 3)
    columns, box = (x, y, vx, vy, turn, gravity, life), (left, top, right, bottom)
    known, cosine, sine, pulling = 0.0, 1.0, 0.0, steering and homing
    source, to, remaining, found = first, target, abs(end - first), 0
    while remaining:
        turning, pull = (steering, known, cosine, sine), (pulling, target_x, target_y)
        while remaining >= 4 and advance_four(
            columns, source - back, to - back, turning, pull, box
        ):
            source, to, remaining = source + 4 * step, to + 4 * step, remaining - 4
        for _ in range(min(4, remaining)):
            row = np.uint64(source)
            across, down = vx[row], vy[row]
            if steering and turn[row] != 0.0:
                if turn[row] != known:
                    known = turn[row]
                    cosine, sine = cos_sin(known)
                across, down = across * cosine - down * sine, across * sine + down * cosine
            if pulling and gravity[row] != 0.0:
                apart_x, apart_y = target_x - x[row], target_y - y[row]
                distance = sqrt(apart_x * apart_x + apart_y * apart_y)
                if distance > 0.0:
                    share = gravity[row] / distance
                    across, down = across + apart_x * share, down + apart_y * share
            new_x, new_y, ticks = x[row] + across, y[row] + down, life[row] - (life[row] > 0)
            if (
                (ticks != 0)
                & (new_x >= left)
                & (new_x <= right)
                & (new_y >= top)
                & (new_y <= bottom)
            ):
                place = np.uint64(to)
                x[place], y[place], vx[place], vy[place] = new_x, new_y, across, down
                turn[place], gravity[place], life[place] = turn[row], gravity[row], ticks
                to += step
            else:
                ended[found] = source
                found += 1
            source, remaining = source + step, remaining - 1
    _close_gaps(radius, 1, ended[:found], first, end, target)
    _close_gaps(color, 1, ended[:found], first, end, target)
    _close_gaps(look, 1, ended[:found], first, end, target)
    return found


@kernel("swarm.close_gaps")
def close_gaps(column: Uint8s, width: int, gaps: Int64s, first: int, end: int, target: int) -> None:
    """Do to the bytes of a column of any type what `move` did to the rows of its own."""
    require(0 < width <= 16)
    _require_walk(len(column) // width, first, end, target)
    step = 1 if end >= first else -1
    previous = first - step
    for gap in gaps:
        require(previous < gap < end if step > 0 else end < gap < previous)
        previous = gap
    _close_gaps(column, width, gaps, first, end, target)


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
        return across * across + down * down <= limit * limit

    found = 0
    for start in range(0, count, _PIECE):
        first, end, some = np.uint64(start), np.uint64(min(start + _PIECE, count)), 0
        for row in range(first, end):
            some += touches(row)
        if some:
            for row in range(first, end):
                rows[found] = row
                found += touches(row) & (life[row] != 0)
    return found
