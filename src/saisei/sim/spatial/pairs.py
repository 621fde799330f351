"""`Pairs`, and the search that finds them."""

from collections.abc import Iterator
from typing import Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from saisei.errors import SaiseiError
from saisei.sim.spatial import query_kernels
from saisei.sim.spatial.cells import HUGE, scratch_for
from saisei.sim.spatial.query_kernels import MOST_PAIRS, MOTION_X, MOTION_Y, RADIUS, REACH, X, Y
from saisei.state.base import State

First = TypeVar("First")
Second = TypeVar("Second")
_FEW_PAIRS = 8000  # so few are all tested sooner than a grid is made


class Circles(NamedTuple):
    """Columns of float64. One that is gone has NaN as its x."""

    x: Any
    y: Any
    radius: Any
    vx: Any = 0.0
    vy: Any = 0.0


class Pairs(State, Generic[First, Second]):
    """The pairs that touch. A loop gives each as two things, and it is falsy when empty.

    `first` and `second` are its two sides, equally long, whose columns are arrays:
    `pairs.second["health"] -= pairs.first["damage"]` takes off each hit. A pool's side is a list.
    """

    first: First
    second: Second

    def __len__(self) -> int:
        return len(self.first)  # type: ignore[arg-type]

    def __iter__(self) -> Iterator[tuple[Any, Any]]:
        return iter([*zip(_each(self.first), _each(self.second), strict=True)])

    def __getitem__(self, place: int) -> tuple[Any, Any]:
        return self.first[place], self.second[place]  # type: ignore[index]


def _each(side: Any) -> Any:
    return side._handles() if hasattr(side, "_handles") else side


def touching(first: Circles, second: Circles | None, swept: bool, once: bool) -> NDArray[np.int64]:
    """Return two rows for each pair, in the order of the first, and then of when they meet.

    With no `second`, it is the pairs within `first`.
    """
    if not swept and second is not None and len(first.x) * len(second.x) <= _FEW_PAIRS:
        found = _every_pair_tested(first, second)
        return _firsts(found) if once else found
    ones = _bodies(first, swept)
    others = ones if second is None else _bodies(second, swept)
    if not (ones.size and others.size):
        return np.empty((0, 2), np.int64)
    sample = np.sort(ones[REACH, :: ones.shape[1] // 15 + 1])
    typical = float(sample[len(sample) // 2])
    parts, total = [], 0
    for numbers, bodies in _by_size(others):
        parts.append(_search(ones, bodies, numbers, typical, once, second is None))
        total += len(parts[-1][0])
        _refuse_too_many(total)
    found, times = (np.concatenate(each) for each in zip(*parts, strict=True))
    found = found[np.lexsort((found[:, 1], times, found[:, 0]))]
    return _firsts(found) if once else found


@np.errstate(all="ignore")
def _every_pair_tested(first: Circles, second: Circles) -> NDArray[np.int64]:
    across, down = second.x - first.x[:, None], second.y - first.y[:, None]
    limits = second.radius + first.radius[:, None]
    return np.argwhere(across * across + down * down <= limits * limits).astype(np.int64)


def _firsts(found: NDArray[np.int64]) -> NDArray[np.int64]:
    is_first = np.ones(len(found), np.bool_)
    is_first[1:] = found[1:, 0] != found[:-1, 0]
    return found[is_first]


def _bodies(circles: Circles, swept: bool) -> Any:
    bodies = np.zeros((6, len(circles.x)))
    bodies[X], bodies[Y] = circles.x, circles.y
    bodies[RADIUS] = np.minimum(np.maximum(circles.radius, -HUGE), HUGE)  # NaN touches nothing
    bodies[REACH] = np.fmax(np.abs(bodies[RADIUS]), 0.0)
    if swept:
        for row, speeds in ((MOTION_X, circles.vx), (MOTION_Y, circles.vy)):
            bodies[row] = np.where(np.abs(speeds) < HUGE, speeds, 0.0)
        bodies[REACH] += np.sqrt(bodies[MOTION_X] ** 2 + bodies[MOTION_Y] ** 2) / 2
    return bodies


def _by_size(bodies: Any) -> Iterator[tuple[Any, Any]]:
    """Set the giants apart, so that they do not widen everyone's cells."""
    numbers = np.arange(bodies.shape[1], dtype=np.int64)
    while (large := bodies[REACH] > 4 * bodies[REACH].mean() + 1e-9).any():
        yield numbers[~large], np.ascontiguousarray(bodies[:, ~large])
        numbers, bodies = numbers[large], np.ascontiguousarray(bodies[:, large])
    yield numbers, bodies


def _search(
    ones: Any, others: Any, numbers: Any, typical: float, once: bool, same: bool
) -> tuple[Any, Any]:
    widest = float(others[REACH].max())
    cell = max(2 * (widest + typical), 1e-3)
    scratch = *scratch_for(len(numbers)), np.empty(len(numbers), np.int64)
    count = ones.shape[1] + len(numbers)
    while True:
        found, times = np.empty((count, 2), np.int64), np.empty(count)
        given = ones, others, numbers, widest, cell, once, same
        count = query_kernels.pairs(*given, *scratch, found, times)
        _refuse_too_many(count)
        if count <= len(found):
            return found[:count], times[:count]


def _refuse_too_many(count: int) -> None:
    if count > MOST_PAIRS:
        raise SaiseiError(
            f"Over {MOST_PAIRS:,} pairs touch, which is the limit. Spread them out, or add "
            "once=True to get one pair for each."
        )
