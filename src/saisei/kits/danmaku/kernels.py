"""The loops that lay out patterns and run motions."""

from math import inf, sqrt
from typing import Any

import numpy as np
from numba.extending import register_jitable

from saisei.kits.danmaku import steering
from saisei.kits.danmaku.steering import at_speed, home, turned, within
from saisei.sim.compiling import kernel, share_with_kernels
from saisei.sim.maths import atan2, cos_sin

Array = Any
share_with_kernels(steering)


@register_jitable(error_model="numpy")
def _to_nearest(targets: Array, x: float, y: float) -> tuple[float, float]:
    best, way = inf, (0.0, 0.0)
    for index in range(len(targets)):
        across, down = targets[index, 0] - x, targets[index, 1] - y
        if across * across + down * down < best:
            best, way = across * across + down * down, (across, down)
    return way


@kernel()
def spread(shots: Array, offsets: Array) -> Array:
    """Put a set of offsets in the frame of each shot. The shots take the sets in turn."""
    each = offsets.shape[1]
    placed = np.empty((len(shots) * each, 6))
    for index in range(len(shots)):
        x, y, angle, speed, delay, source = shots[index]
        cosine, sine = cos_sin(angle)
        for number in range(each):
            ahead, aside, turn, faster, later = offsets[index % len(offsets), number]
            shot = placed[index * each + number]
            shot[0], shot[1] = x + ahead * cosine - aside * sine, y + ahead * sine + aside * cosine
            shot[2], shot[3], shot[4], shot[5] = angle + turn, speed + faster, delay + later, source
    return placed


@kernel()
def point_at(shots: Array, targets: Array) -> Array:
    """Turn each shot to its nearest target, if there is one."""
    pointed = shots.copy()
    for index in range(len(shots)):
        across, down = _to_nearest(targets, shots[index, 0], shots[index, 1])
        if across != 0.0 or down != 0.0:
            pointed[index, 2] = atan2(down, across)
    return pointed


@register_jitable(error_model="numpy")
def _rebound(place: float, pace: float, low: float, high: float) -> tuple[float, float, bool]:
    """Mirror a move that would cross a wall. The move itself comes later."""
    if pace < 0.0 and place + pace < low <= place:
        return 2.0 * low - place, -pace, True
    if pace > 0.0 and place <= high < place + pace:
        return 2.0 * high - place, -pace, True
    return place, pace, False


@kernel(steering)
def act(
    x: Array, y: Array, vx: Array, vy: Array, life: Array, look: Array, color: Array,
    radius: Array, action: Array, timer: Array, memory: Array, count: int,
    table: Array, targets: Array, left: float, top: float, right: float, bottom: float,
) -> Array:  # fmt: skip
    """Run a tick of each bullet's motion. A row of `table` is a kind, its ticks and five values.

    Return the (action, row, age) of each bullet in a custom step, and the (action, x, y, heading,
    colour, look, radius) of each that splits.
    """
    calls, splits = [], []
    for row in range(count):
        at = np.int64(action[row])
        if not 0 < at < len(table) or life[row] == 0:
            continue
        age, across, down = np.int64(timer[row]), vx[row], vy[row]
        while at and age >= table[at, 1]:
            kind, first, second, third = table[at, 0], table[at, 2], table[at, 3], table[at, 4]
            at, age = at + 1, 0
            if kind == steering.END:
                at = 0
            elif kind == steering.HOLD:
                across, down = at_speed(across, down, memory[row])
            elif kind == steering.VEER or kind == steering.AIM:
                speed = second if second >= 0.0 else sqrt(across * across + down * down)
                way = _to_nearest(targets, x[row], y[row]) if kind == steering.AIM else (0.0, 0.0)
                if way[0] != 0.0 or way[1] != 0.0:
                    across, down = way
                elif third:
                    across, down = 1.0, 0.0
                across, down = turned(*at_speed(across, down, speed), first)
            elif kind == steering.RESTYLE:
                if first >= 0.0:
                    look[row], radius[row] = first, second
                if third >= 0.0:
                    color[row] = third
            elif kind == steering.AGAIN:
                at = np.int64(at - 1 - first)
            elif kind == steering.VANISH:
                life[row], at = 0, 0
            elif kind == steering.SPLIT:
                splits.extend((at - 1.0, x[row], y[row], atan2(down, across)))
                splits.extend((float(color[row]), float(look[row]), radius[row]))
                if not first:
                    life[row], at = 0, 0
        if at:
            kind, ticks = np.int64(table[at, 0]), np.int64(table[at, 1])
            values = table[at, 2], table[at, 3], table[at, 4], table[at, 5], table[at, 6]
            if kind == steering.HOLD:
                if age == 0:
                    memory[row] = sqrt(across * across + down * down)
                across, down = at_speed(across, down, 0.0)
            elif kind == steering.ACCELERATE:
                speed = sqrt(across * across + down * down)
                across, down = at_speed(across, down, speed + (values[0] - speed) / (ticks - age))
                across, down = turned(across, down, values[1])
            elif kind == steering.CURVE:
                across, down = turned(across, down, values[0])
            elif kind == steering.FALL:
                across, down = within(across + values[0], down + values[1], 0.0, values[2])
            elif kind == steering.BOUNCE:
                low, high = left if values[1] else -inf, right if values[2] else inf
                x[row], across, sideways = _rebound(x[row], across, low, high)
                low, high = top if values[3] else -inf, bottom if values[4] else inf
                y[row], down, upright = _rebound(y[row], down, low, high)
                memory[row] = (memory[row] if age else 0.0) + (sideways or upright)
                if memory[row] >= values[0]:
                    age = ticks - 1
            elif kind == steering.CUSTOM:
                calls.extend((at, row, age))
            elif kind >= steering.TURNING and len(targets):
                way = _to_nearest(targets, x[row], y[row])
                across, down = home(kind, values, age, ticks, across, down, way[0], way[1])
        action[row], timer[row], vx[row], vy[row] = at, age + 1, across, down
    return np.array(calls, np.int64).reshape(-1, 3), np.array(splits).reshape(-1, 7)
