"""The loops that lay out patterns and run motions."""

from math import inf, sqrt

from saisei.inner import (
    Float64s,
    Float64Table,
    Float64Tables,
    Int32s,
    Int64Table,
    Uint16s,
    Uint32s,
    atan2,
    cos_sin,
    kernel,
    require,
)
from saisei.kits.danmaku import steering
from saisei.kits.danmaku.steering import at_speed, home, turned, within


def _to_nearest(targets: Float64Table, x: float, y: float) -> tuple[float, float]:
    best, way = inf, (0.0, 0.0)
    for index in range(len(targets)):
        across, down = targets[index, 0] - x, targets[index, 1] - y
        if across * across + down * down < best:
            best, way = across * across + down * down, (across, down)
    return way


@kernel("danmaku.spread")
def spread(shots: Float64Table, offsets: Float64Tables, placed: Float64Table) -> None:
    """Put a set of offsets in the frame of each shot. The shots take the sets in turn."""
    require(shots.shape[1] == placed.shape[1] == 6 and offsets.shape[2] == 5)
    require(len(placed) == len(shots) * offsets.shape[1] and (len(offsets) > 0 or len(shots) == 0))
    row = 0
    for index in range(len(shots)):
        cosine, sine = cos_sin(shots[index, 2])
        chosen = index % len(offsets)
        for number in range(offsets.shape[1]):
            ahead, aside = offsets[chosen, number, 0], offsets[chosen, number, 1]
            placed[row, 0] = shots[index, 0] + ahead * cosine - aside * sine
            placed[row, 1] = shots[index, 1] + ahead * sine + aside * cosine
            for column in range(2, 5):  # angle, speed and delay
                placed[row, column] = shots[index, column] + offsets[chosen, number, column]
            placed[row, 5] = shots[index, 5]
            row += 1


@kernel("danmaku.point_at")
def point_at(shots: Float64Table, targets: Float64Table) -> None:
    """Turn each shot to its nearest target, if there is one."""
    require(shots.shape[1] == 6 and targets.shape[1] == 2)
    for index in range(len(shots)):
        across, down = _to_nearest(targets, shots[index, 0], shots[index, 1])
        if across != 0.0 or down != 0.0:
            shots[index, 2] = atan2(down, across)


def _rebound(place: float, pace: float, low: float, high: float) -> tuple[float, float, bool]:
    """Mirror a move that would cross a wall. The move itself comes later."""
    if pace < 0.0 and place + pace < low <= place:
        return 2.0 * low - place, -pace, True
    if pace > 0.0 and place <= high < place + pace:
        return 2.0 * high - place, -pace, True
    return place, pace, False


@kernel("danmaku.act")
def act(
    x: Float64s,
    y: Float64s,
    vx: Float64s,
    vy: Float64s,
    life: Int32s,
    look: Uint16s,
    color: Uint32s,
    radius: Float64s,
    action: Int32s,
    timer: Int32s,
    memory: Float64s,
    count: int,
    table: Float64Table,
    targets: Float64Table,
    left: float,
    top: float,
    right: float,
    bottom: float,
    calls: Int64Table,
    splits: Float64Table,
) -> tuple[int, int]:
    """Run a tick of each bullet's motion. A row of `table` is a kind, its ticks and five values.

    `calls` gets the (action, row, age) of each bullet in a custom step, and `splits` the (action,
    x, y, heading, colour, look, radius) of each that splits. Return how many each got.
    """
    require(count <= min(len(x), len(y), len(vx), len(vy), len(life), len(look), len(color)))
    require(count <= min(len(radius), len(action), len(timer), len(memory), len(calls)))
    require(
        table.shape[1] == splits.shape[1] == 7 and targets.shape[1] == 2 and calls.shape[1] == 3
    )
    called = parted = 0
    for row in range(count):
        at = int(action[row])
        if not 0 < at < len(table) or life[row] == 0:
            continue
        age, across, down = int(timer[row]), vx[row], vy[row]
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
                at = int(at - 1 - first)
            elif kind == steering.VANISH:
                life[row], at = 0, 0
            elif kind == steering.SPLIT and parted < len(splits):
                splits[parted, 0], splits[parted, 1], splits[parted, 2] = at - 1, x[row], y[row]
                splits[parted, 3], splits[parted, 4] = atan2(down, across), color[row]
                splits[parted, 5], splits[parted, 6] = look[row], radius[row]
                parted += 1
                if not first:
                    life[row], at = 0, 0
            require(0 <= at < len(table))
        if at:
            kind, ticks = int(table[at, 0]), int(table[at, 1])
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
                calls[called, 0], calls[called, 1], calls[called, 2] = at, row, age
                called += 1
            elif kind >= steering.TURNING and len(targets):
                way = _to_nearest(targets, x[row], y[row])
                across, down = home(kind, values, age, ticks, across, down, way[0], way[1])
        action[row], timer[row], vx[row], vy[row] = at, age + 1, across, down
    return called, parted
