"""The loops that steer a crowd's members, and move them."""

from math import sqrt

from saisei.kernels.bounds import require
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float64s, Float64Table, Int32s
from saisei.sim.numbers.maths import atan2
from saisei.sim.spatial.cells import HUGE, is_placed, unsigned
from saisei.sim.spatial.terrain_kernels import is_open, slide

_AT_REST = 0.01  # a knock that is slower than this has ended


@kernel("crowd.steer")
def steer(
    x: Float64s,
    y: Float64s,
    vx: Float64s,
    vy: Float64s,
    speeds: Float64s,
    agility: float,
    goal_x: float,
    goal_y: float,
    away: bool,
    within: float,
    nexts: Int32s,
    columns: int,
    left: float,
    top: float,
    width: float,
    height: float,
) -> None:
    """Turn velocities towards a goal, or `away`. A speed of NaN leaves that member alone.

    Where a flow's `nexts` name a cell, a member makes for the middle of that instead.
    """
    require(len(x) == len(y) == len(vx) == len(vy) == len(speeds) and columns > 0)
    rows, per_x, per_y, per_column = len(nexts) // columns, 1.0 / width, 1.0 / height, 1.0 / columns
    for index in range(len(x)):
        row = unsigned(index)
        across, down, is_last = goal_x - x[row], goal_y - y[row], True
        column, line = (x[row] - left) * per_x, (y[row] - top) * per_y
        if 0.0 <= column < columns and 0.0 <= line < rows:
            cell = int(line) * columns + int(column)
            following = int(nexts[unsigned(cell)])
            if following >= 0:
                to_line = int((following + 0.5) * per_column)
                across = left + (following - to_line * columns + 0.5) * width - x[row]
                down = top + (to_line + 0.5) * height - y[row]
                is_last = following == cell
        distance, speed = sqrt(across * across + down * down), speeds[row]
        if not (distance <= within and abs(speed) < HUGE):
            continue
        if distance == 0.0:
            across, distance = -1.0 if away else 0.0, 1.0
        share = (-speed if away else min(speed, distance) if is_last else speed) / distance
        if agility == 1.0:
            vx[row], vy[row] = across * share, down * share
        else:
            vx[row] += (across * share - vx[row]) * agility
            vy[row] += (down * share - vy[row]) * agility


@kernel("crowd.face")
def face(vx: Float64s, vy: Float64s, angle: Float64s) -> None:
    """Turn each along its velocity. One that stands still keeps its angle."""
    require(len(vx) == len(vy) == len(angle))
    for row in range(len(angle)):
        if is_placed(vx[row], vy[row]) and (vx[row] != 0.0 or vy[row] != 0.0):
            angle[row] = atan2(vy[row], vx[row])


@kernel("crowd.move")
def move(
    x: Float64s,
    y: Float64s,
    vx: Float64s,
    vy: Float64s,
    shift_x: Float64s,
    shift_y: Float64s,
    knock_x: Float64s,
    knock_y: Float64s,
    radius: Float64s,
    phase: Float64s,
    flash: Int32s,
    kept: float,
    costs: Float64Table,
    left: float,
    top: float,
    width: float,
    height: float,
) -> None:
    """Move and age each member. With empty `costs`, there are no walls."""
    count, per_x, per_y = len(x), 1.0 / width, 1.0 / height
    require(count == len(y) == len(vx) == len(vy) == len(shift_x) == len(shift_y))
    require(count == len(knock_x) == len(knock_y) == len(radius) == len(phase) == len(flash))
    for index in range(count):
        row = unsigned(index)
        run, fall = vx[row] + shift_x[row] + knock_x[row], vy[row] + shift_y[row] + knock_y[row]
        if is_placed(run, fall) and is_placed(x[row], y[row]):
            from_x, from_y = x[row] - left, y[row] - top
            wide, high = abs(run) + abs(radius[row]), abs(fall) + abs(radius[row])
            first, last = (from_x - wide) * per_x, (from_x + wide) * per_x
            upper, lower = (from_y - high) * per_y, (from_y + high) * per_y
            if costs.size and not is_open(costs, first, upper, last, lower):
                to_x, to_y = slide(costs, width, height, from_x, from_y, run, fall, radius[row])
                x[row], y[row] = to_x + left, to_y + top
            else:
                x[row], y[row] = x[row] + run, y[row] + fall
    for index in range(count):
        row = unsigned(index)
        goes_on = _AT_REST < abs(knock_x[row]) + abs(knock_y[row]) < HUGE
        knock_x[row] = knock_x[row] * kept if goes_on else 0.0
        knock_y[row] = knock_y[row] * kept if goes_on else 0.0
        shift_x[row] = shift_y[row] = 0.0
        phase[row] += 1.0
        flash[row] = max(int(flash[row]) - 1, 0)
