"""The loops that search a grid of costs, look across it, and slide along its walls.

A cell is open if its cost is above 0 and finite. Places are in pixels from the grid's corner.
"""

from math import inf, sqrt
from typing import Any

import numpy as np

from saisei.kernels.bounds import checks_indices, require
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float64s, Float64Table, Int32s
from saisei.sim.spatial.cells import cell_of, unsigned

# In place of the next cell's number:
NO_ROUTE, STRAIGHT = -1, -2
_UNSEEN, _SETTLED = -1, -2  # in place of a place in the heap
_MOST_STRIDES = 256


def is_wall(costs: Float64Table, column: Any, row: Any) -> Any:
    """Off the grid there are no walls."""
    inside = 0 <= row < costs.shape[0] and 0 <= column < costs.shape[1]
    return inside and not 0.0 < costs[unsigned(row), unsigned(column)] < inf


def _rise(heap: Int32s, keys: Float64s, places: Int32s, place: int, cell: int, key: Any) -> None:
    while place > 0 and keys[unsigned((place - 1) >> 1)] > key:
        here, above = unsigned(place), unsigned((place - 1) >> 1)
        heap[here], keys[here] = heap[above], keys[above]
        places[unsigned(heap[here])] = place
        place = (place - 1) >> 1
    heap[unsigned(place)], keys[unsigned(place)], places[unsigned(cell)] = cell, key, place


def _drop_first(heap: Int32s, keys: Float64s, places: Int32s, last: int) -> None:
    place = 0
    while 2 * place + 1 < last:
        child = 2 * place + 1
        child += int(keys[unsigned(child + 1)] < keys[unsigned(child)] and child + 1 < last)
        here, below = unsigned(place), unsigned(child)
        heap[here], keys[here] = heap[below], keys[below]
        places[unsigned(heap[here])] = place
        place = child
    if last:
        _rise(heap, keys, places, place, int(heap[last]), keys[last])


@kernel("terrain.search")
def search(
    costs: Float64Table,
    width: float,
    height: float,
    diagonal: bool,
    goals: Int32s,
    start: int,
    cheapest: float,
    reach: float,
    distances: Float64s,
    nexts: Int32s,
    heap: Int32s,
    keys: Float64s,
    places: Int32s,
) -> None:
    """Work outwards from the goals, and give each cell its distance and its next cell.

    With a `start` that is not negative, this is A*, and it stops there. A goal is its own next.
    """
    rows, columns = costs.shape
    require(0 < rows * columns == len(distances) == len(nexts))
    require(len(nexts) == len(heap) == len(keys) == len(places))
    for cell in range(len(nexts)):
        distances[cell], nexts[cell], places[cell] = inf, NO_ROUTE, _UNSEEN
    slant, count = sqrt(width * width + height * height), 0
    saving = width + height - slant if diagonal else 0.0
    start_row, start_column = start // columns, start % columns
    for goal in goals:
        require(0 <= goal < len(nexts))
        if places[goal] == _UNSEEN:
            distances[goal], nexts[goal] = 0.0, goal
            _rise(heap, keys, places, count, int(goal), 0.0)
            count += 1
    while count:
        cell, count = int(heap[0]), count - 1
        _drop_first(heap, keys, places, count)
        places[cell] = _SETTLED
        if cell == start:
            return
        row = cell // columns
        column = cell - row * columns
        own = cheapest if is_wall(costs, column, row) else costs[row, column]
        for to_row in range(max(row - 1, 0), min(row + 2, rows)):
            for to_column in range(max(column - 1, 0), min(column + 2, columns)):
                to = to_row * columns + to_column
                place, cost = (
                    int(places[unsigned(to)]),
                    costs[unsigned(to_row), unsigned(to_column)],
                )
                if place == _SETTLED or not 0.0 < cost < inf:
                    continue
                length = width if to_row == row else height if to_column == column else slant
                distance = distances[unsigned(cell)] + length * (own + cost) * 0.5
                if not distance < distances[unsigned(to)] or distance > reach:
                    continue
                if (to_row != row and to_column != column) and (
                    not diagonal or is_wall(costs, to_column, row) or is_wall(costs, column, to_row)
                ):
                    continue
                distances[unsigned(to)], nexts[unsigned(to)] = distance, cell
                if start >= 0:
                    across, down = abs(to_column - start_column), abs(to_row - start_row)
                    distance += cheapest * (
                        across * width + down * height - min(across, down) * saving
                    )
                if place == _UNSEEN:
                    place, count = count, count + 1
                _rise(heap, keys, places, place, to, distance)


@kernel("terrain.straighten")
@checks_indices
def straighten(
    costs: Float64Table, distances: Float64s, goal: int, cheapest: float, nexts: Int32s
) -> None:
    """Mark the cells from which a line to the goal can lead only to cheap cells that are nearer.

    Followers head straight there. By next cells alone, they would all crowd into eight lanes.
    """
    rows, columns = costs.shape
    require(0 <= goal < rows * columns == len(nexts) == len(distances))
    goal_row, goal_column = goal // columns, goal % columns
    for row in range(rows):
        to_row = row + int(row < goal_row) - int(row > goal_row)
        for column in range(columns):
            cell = row * columns + column
            if nexts[cell] < 0 or costs[row, column] != cheapest:
                continue
            to_column = column + int(column < goal_column) - int(column > goal_column)
            is_clear = True
            for y, x in ((row, to_column), (to_row, column), (to_row, to_column)):
                if y != row or x != column:
                    is_nearer = distances[y * columns + x] < distances[cell]
                    is_clear = is_clear and is_nearer and costs[y, x] == cheapest
            if is_clear:
                nexts[cell] = STRAIGHT


@kernel("terrain.sees")
def sees(costs: Float64Table, ends: Float64s) -> int:
    """Return 1 unless a line, given in cells, passes through a wall or between two that meet."""
    require(len(ends) == 4)
    x, y, end_x, end_y = ends[0], ends[1], ends[2], ends[3]
    if end_x < x:
        x, y, end_x, end_y = end_x, end_y, x, y
    for column in range(max(cell_of(x), 0), min(cell_of(end_x) + 1, costs.shape[1])):
        enters = y if column <= x else y + (end_y - y) * (column - x) / (end_x - x)
        leaves = end_y if column + 1 >= end_x else y + (end_y - y) * (column + 1 - x) / (end_x - x)
        top, bottom = cell_of(min(enters, leaves)), cell_of(max(enters, leaves))
        for row in range(max(top, 0), min(bottom + 1, costs.shape[0])):
            if is_wall(costs, column, row):
                return 0
    return 1


def is_open(costs: Float64Table, left: Any, top: Any, right: Any, bottom: Any) -> Any:
    """Say whether a small box, given in cells, is sure to be on the grid and to meet no wall."""
    if not (0.0 <= left <= right < costs.shape[1] and 0.0 <= top <= bottom < costs.shape[0]):
        return False
    first, last, upper, lower = int(left), int(right), int(top), int(bottom)
    a, b = costs[unsigned(upper), unsigned(first)], costs[unsigned(upper), unsigned(last)]
    c, d = costs[unsigned(lower), unsigned(first)], costs[unsigned(lower), unsigned(last)]
    is_small = (last - first <= 1) & (lower - upper <= 1)
    return is_small & (a + b + c + d < inf) & (a > 0.0) & (b > 0.0) & (c > 0.0) & (d > 0.0)


def slide(
    costs: Float64Table, width: Any, height: Any, x: Any, y: Any, run: Any, fall: Any, radius: Any
) -> tuple[Any, Any]:
    """Move a circle, whose centre never enters a wall. One that starts in a wall can walk out."""
    per_x, per_y = 1.0 / width, 1.0 / height
    stride = 0.49 * min(width, height)
    radius = min(radius, 0.5 * min(width, height)) if radius > 0.0 else 0.0
    strides, longest = 1, max(abs(run), abs(fall))
    if longest > stride:
        strides = int(min(longest / stride + 1.0, _MOST_STRIDES))
        share = min(1.0 / strides, stride / longest)
        run, fall = run * share, fall * share
    column, row = cell_of(x * per_x), cell_of(y * per_y)
    for _ in range(strides):
        to_column, to_row = cell_of((x + run) * per_x), cell_of((y + fall) * per_y)
        if is_wall(costs, column, row):
            x, y, column, row = x + run, y + fall, to_column, to_row
            continue
        if is_wall(costs, to_column, row):
            x = (column + 0.5 + 0.499 * (to_column - column)) * width
        else:
            x, column = x + run, to_column
        if is_wall(costs, column, to_row):
            y = (row + 0.5 + 0.499 * (to_row - row)) * height
        else:
            y, row = y + fall, to_row
        # It is at most a cell wide, so it can touch only the walls around the nearest corner.
        far_x, far_y = int(x > (column + 0.5) * width), int(y > (row + 0.5) * height)
        side_x, side_y = 2 * far_x - 1, 2 * far_y - 1
        corner_x, corner_y = (column + far_x) * width, (row + far_y) * height
        beside, below = is_wall(costs, column + side_x, row), is_wall(costs, column, row + side_y)
        if beside and abs(x - corner_x) < radius:
            x = corner_x - side_x * radius
        if below and abs(y - corner_y) < radius:
            y = corner_y - side_y * radius
        if not (beside or below) and is_wall(costs, column + side_x, row + side_y):
            across, down = x - corner_x, y - corner_y
            apart = np.sqrt(across * across + down * down)
            if 0.0 < apart < radius:
                x, y = corner_x + across * radius / apart, corner_y + down * radius / apart
    return x, y
