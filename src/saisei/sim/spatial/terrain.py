"""`Terrain` and `Flow`: walls and costs on a grid, and the ways across them."""

from collections.abc import Sequence
from math import floor, inf
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from saisei.sim.numbers.geometry import Point, Vec
from saisei.sim.spatial import terrain_kernels
from saisei.sim.spatial.places import Place, distance_of, point_of
from saisei.state.base import State
from saisei.state.caches import rebuilt

MOST_CELLS = 4096 * 4096
_KEPT_FLOWS = 4


class _Lattice(State):
    cell: Vec  # its width and height
    origin: Vec  # the top left corner of the first

    def _number(self, point: Point, shape: tuple[int, ...]) -> int:
        """Count the cells row by row. Off the grid, it is -1."""
        column = floor((point[0] - self.origin.x) / self.cell.x)
        row = floor((point[1] - self.origin.y) / self.cell.y)
        return row * shape[1] + column if 0 <= row < shape[0] and 0 <= column < shape[1] else -1

    def _middle(self, number: int, shape: tuple[int, ...]) -> Vec:
        row, column = divmod(number, shape[1])
        return self.origin + ((column + 0.5) * self.cell.x, (row + 0.5) * self.cell.y)


class Flow(_Lattice):
    """The way to a goal from every cell, which `Terrain.flow` makes and `Crowd.follow` takes.

    `distances[row, column]` is the cost of that way, and is infinite where there is none.
    """

    goal: Vec  # the first, if there are several
    distances: NDArray[np.float64]
    _nexts: NDArray[np.int32]

    def distance(self, place: Place) -> float:
        """Return the cost of the way from a place's cell, or infinity if there is none."""
        number = self._number(point_of(place), self.distances.shape)
        return inf if number < 0 else float(self.distances.flat[number])

    def direction(self, place: Place) -> Vec:
        """Return which way to go, 1 long. With no route, that is straight at the goal."""
        point, shape = point_of(place), self.distances.shape
        number = self._number(point, shape)
        following = -1 if number < 0 else int(self._nexts[number])
        return (
            (self.goal if following < 0 else self._middle(following, shape)) - point
        ).normalized()


class Terrain(_Lattice):
    """A grid of walls and costs: `Terrain(walls, cell=16)`, or a tile map's `level.terrain()`.

    `walls` has rows of true and false, or of text in which "#" is a wall. `costs` says how dear a
    pixel of each cell is to cross. Change either in play through `terrain.costs[row, column]`,
    where a wall is infinity. Places are in pixels, and no path leaves the grid.
    """

    costs: NDArray[np.float64]

    def __init__(
        self,
        walls: ArrayLike | None = None,
        *,
        costs: ArrayLike | None = None,
        cell: float | Point = 16,
        origin: Point = (0, 0),
    ) -> None:
        self.cell = Vec(*point_of(cell if isinstance(cell, tuple) else (cell, cell)))
        self.origin = Vec(*point_of(origin))
        if min(self.cell) < 1e-6:
            raise ValueError(f"A cell is wider and higher than 0, unlike {cell}.")
        if isinstance(walls, str):
            walls = walls.split()
        if isinstance(walls, list | tuple) and walls and isinstance(walls[0], str):
            walls = [[letter == "#" for letter in str(row)] for row in walls]
        solid = None if walls is None else _rows_of(walls, "walls") != 0
        if costs is None and solid is None:
            raise TypeError("A terrain needs walls or costs, as in Terrain([[0, 1], [0, 0]]).")
        self.costs = np.ones(np.shape(solid)) if costs is None else _rows_of(costs, "costs")  # type: ignore[arg-type]
        if solid is not None:
            if solid.shape != self.costs.shape:
                raise ValueError(f"The walls are {solid.shape}, but the costs {self.costs.shape}.")
            self.costs[solid] = inf
        if not (self.costs > 0).all():
            raise ValueError("Each cost is above 0. For a wall, use math.inf, or give `walls`.")

    def __terrain__(self) -> "Terrain":
        return self

    def cell_at(self, place: Place) -> tuple[int, int] | None:
        """Return the row and the column under a place, to index `costs`. Off the grid, None."""
        number = self._number(point_of(place), self.costs.shape)
        return None if number < 0 else divmod(number, self.costs.shape[1])

    def path(self, start: Place, goal: Place, *, diagonal: bool = True) -> list[Vec] | None:
        """Return the middles of the cells on a cheapest way, both ends included, found by A*.

        It cuts no corner. If an end is in a wall or off the grid, or there is no way, it is None.
        """
        shape = self.costs.shape
        first, last = (self._number(point_of(each), shape) for each in (start, goal))
        if not all(each >= 0 and 0 < self.costs.flat[each] < inf for each in (first, last)):
            return None
        _, nexts = self._search((last,), first, bool(diagonal), inf)
        if nexts[first] < 0:
            return None
        numbers = [first]
        while numbers[-1] != last:
            numbers.append(int(nexts[numbers[-1]]))
        return [self._middle(each, shape) for each in numbers]

    def flow(
        self, goal: Place | Sequence[Place], *, diagonal: bool = True, reach: float = inf
    ) -> Flow:
        """Return the cheapest way from every cell to a goal, or to the nearest in a list of them.

        Call it on each tick: it searches again only if a goal's cell or a cost has changed.
        `reach` ends the search at that cost, which keeps it short on a large map.
        """
        is_several = isinstance(goal, list | tuple) and not (goal and np.isscalar(goal[0]))
        points = [*map(point_of, goal if is_several else [goal])]  # type: ignore[arg-type]
        if not points:
            raise ValueError("A flow needs at least one goal.")
        numbers = tuple(self._number(each, self.costs.shape) for each in points)
        key = numbers, bool(diagonal), distance_of(reach, "reach")
        if not np.array_equal(self._searched_costs, self.costs):
            del self._searched_costs, self._searches
        if key not in self._searches:
            if len(self._searches) >= _KEPT_FLOWS:
                del self._searches[next(iter(self._searches))]
            self._searches[key] = self._flood(*key)
        distances, nexts = (each.copy() for each in self._searches[key])
        where = {"cell": self.cell, "origin": self.origin}
        return Flow(**where, goal=Vec(*points[0]), distances=distances, _nexts=nexts)

    def sees(self, start: Place, end: Place) -> bool:
        """Say whether the straight line between two places meets no wall."""
        ends = (np.array([point_of(start), point_of(end)]) - self.origin) / self.cell
        return bool(terrain_kernels.sees(self.costs, ends.reshape(4)))

    @rebuilt
    def _searched_costs(self) -> NDArray[np.float64]:
        return self.costs.copy()

    @rebuilt
    def _searches(self) -> dict[Any, tuple[Any, Any]]:
        self._searched_costs = self.costs.copy()
        return {}

    def _flood(self, numbers: tuple[int, ...], diagonal: bool, reach: float) -> tuple[Any, Any]:
        goals = tuple(each for each in numbers if each >= 0)
        distances, nexts = self._search(goals, -1, diagonal, reach)
        if len(numbers) == len(goals) == 1:
            nexts[goals[0]] = terrain_kernels.STRAIGHT
            if diagonal:
                terrain_kernels.straighten(self.costs, distances, goals[0], self._cheapest(), nexts)
        return distances.reshape(self.costs.shape), nexts

    def _cheapest(self) -> float:
        least = float(self.costs.min())
        if not least > 0:
            raise ValueError(f"A terrain's costs are above 0, unlike {least}. A wall is math.inf.")
        return least if least < inf else 1.0

    def _search(
        self, goals: tuple[int, ...], start: int, diagonal: bool, reach: float
    ) -> tuple[Any, Any]:
        distances, keys = np.empty((2, self.costs.size))
        nexts, heap, places = np.empty((3, self.costs.size), np.int32)
        rules = *self.cell, diagonal, np.array(goals, np.int32), start, self._cheapest(), reach
        terrain_kernels.search(self.costs, *rules, distances, nexts, heap, keys, places)
        return distances, nexts


class Walls(Protocol):
    """A `Terrain`, or a tile map's `Level`."""

    def __terrain__(self) -> Terrain: ...


def _rows_of(given: ArrayLike, name: str) -> NDArray[np.float64]:
    try:
        rows = np.asarray(given)
    except ValueError:
        raise ValueError(f"The rows of a terrain's {name} must be equally long.") from None
    if rows.ndim != 2 or not 0 < rows.size <= MOST_CELLS or rows.dtype.kind not in "biuf":
        raise ValueError(
            f"A terrain's {name} are rows of numbers, with from 1 to {MOST_CELLS:,} cells. "
            f"These have the shape {rows.shape}. For a Level, use level.terrain()."
        )
    return np.array(rows, np.float64, order="C")
