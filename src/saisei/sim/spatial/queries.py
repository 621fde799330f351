"""The questions that a crowd, a swarm and a pool all answer."""

from math import inf, sqrt
from typing import Any, Generic, Protocol, TypeVar, overload

import numpy as np

from saisei.sim.numbers.geometry import Rect
from saisei.sim.spatial import query_kernels
from saisei.sim.spatial.pairs import Circles, Pairs, touching
from saisei.sim.spatial.places import Place, distance_of, point_of

One = TypeVar("One")
Many = TypeVar("Many")
Others = TypeVar("Others")
Found = TypeVar("Found", covariant=True)


class Searchable(Generic[One, Many]):
    """Each thing is a circle of its own radius, and touching an edge counts."""

    __slots__ = ()

    def _circles(self) -> Circles:
        raise NotImplementedError

    def _moving_circles(self) -> Circles:
        return self._circles()

    def _one(self, row: int) -> One:
        raise NotImplementedError

    def _many(self, rows: Any) -> Many:
        raise NotImplementedError

    @overload
    def nearest(self, place: Place, *, within: float = inf) -> One | None: ...
    @overload
    def nearest(self, place: Place, *, within: float = inf, count: int) -> Many: ...
    def nearest(self, place: Place, *, within: float = inf, count: int | None = None) -> Any:
        """Return the one whose centre is nearest, or None. With `count`, up to that many."""
        circles, (x, y), reach = self._circles(), point_of(place), distance_of(within, "within")
        if count is None:
            row = query_kernels.nearest(circles.x, circles.y, x, y, reach)
            return None if row < 0 else self._one(row)
        squares = _squares(circles.x - x, circles.y - y)
        limit = reach * reach
        if 0 < count < len(squares):
            limit = np.fmin(limit, np.partition(squares, count - 1)[count - 1])
        rows = np.flatnonzero(squares <= limit)
        return self._found(rows[np.argsort(squares[rows], kind="stable")[: max(count, 0)]])

    def in_circle(self, center: Place, radius: float) -> Many:
        """Return those that touch a circle."""
        circles, (x, y) = self._circles(), point_of(center)
        return self._near(circles.x - x, circles.y - y, circles, distance_of(radius, "A radius"))

    def in_box(self, box: Rect | tuple[float, float, float, float]) -> Many:
        """Return those that touch a box."""
        circles, (left, top) = self._circles(), point_of(box[:2])
        right = left + distance_of(box[2], "A box's width")
        bottom = top + distance_of(box[3], "A box's height")
        x, y = circles.x, circles.y
        return self._near(x - x.clip(left, right), y - y.clip(top, bottom), circles, 0.0)

    def along(self, start: Place, end: Place, *, radius: float = 0) -> Many:
        """Return those that a ray touches, in the order that it meets them. `radius` widens it."""
        circles, (x, y), (end_x, end_y) = self._circles(), point_of(start), point_of(end)
        run, fall = end_x - x, end_y - y
        length = sqrt(run * run + fall * fall)
        run, fall = (run / length, fall / length) if length else (1.0, 0.0)
        with np.errstate(all="ignore"):
            across, down = circles.x - x, circles.y - y
            ahead, aside = across * run + down * fall, across * fall - down * run
            limits = _squares(circles.radius + distance_of(radius, "A radius"), 0.0)
            rows = np.flatnonzero(_squares(ahead - ahead.clip(0.0, length), aside) <= limits)
            entries = ahead[rows] - np.sqrt(limits[rows] - aside[rows] * aside[rows])
        return self._found(rows[np.argsort(np.fmax(entries, 0.0), kind="stable")])

    def pairs(
        self, others: "Searchable[Any, Others]", *, swept: bool = False, once: bool = False
    ) -> Pairs[Many, Others]:
        """Return the pairs that touch, with a crowd, a swarm or a pool, or within itself.

        `swept` traces each back along its velocity, to catch what passed through in the last step.
        With `once`, each of these pairs only with the first that it meets.
        """
        if not isinstance(others, Searchable):
            raise TypeError(f"pairs takes a Crowd, a Swarm or a Pool, not {type(others).__name__}.")
        first = self._moving_circles() if swept else self._circles()
        second = None
        if others is not self:
            second = others._moving_circles() if swept else others._circles()
        rows = touching(first, second, bool(swept), bool(once))
        return Pairs(first=self._many(rows[:, 0].copy()), second=others._many(rows[:, 1].copy()))

    def _near(self, across: Any, down: Any, circles: Circles, reach: float) -> Many:
        limits = _squares(circles.radius + reach, 0.0)
        return self._found(np.flatnonzero(_squares(across, down) <= limits))

    def _found(self, rows: Any) -> Many:
        return self._many(rows.astype(np.int64))  # as it is not in a browser


class InColumns(Protocol[Found]):
    """A crowd or a swarm, unlike a pool."""

    def __columns__(self) -> Any: ...
    def _many(self, rows: Any) -> Found: ...


def circles_of(items: list[Any], radius: float | None, swept: bool) -> Circles:
    """Read objects that have a `position`, and perhaps a `radius` and a `velocity`."""
    rows = [
        (*each.position, getattr(each, "radius", 0) if radius is None else radius) for each in items
    ]
    if swept:
        rows = [
            (*row, *getattr(each, "velocity", (0, 0)))
            for row, each in zip(rows, items, strict=True)
        ]
    return Circles(*np.array(rows, np.float64).reshape(-1, 5 if swept else 3).T.copy())


@np.errstate(all="ignore")
def _squares(across: Any, down: Any) -> Any:
    return across * across + down * down
