"""What a space works with and never saves. No result depends on what it holds."""

from math import inf
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei.kits.physics import layout as at
from saisei.kits.physics.kernels.tree import curve_places

_MOVES_BETWEEN_SORTS = 24  # for each shape, on average


class Tree:
    """The arrays of the tree of boxes, for shapes as they lie now. kernels/tree.py describes it."""

    def __init__(self, bodies: NDArray[Any], shapes: NDArray[Any], corner_count: int) -> None:
        count, leaf_count = len(shapes), 4
        while leaf_count < count:
            leaf_count *= 4
        first_leaf = (leaf_count - 1) // 3
        sizes = shapes[:, at.BOUND] + bodies[shapes[:, at.OWNER].astype(np.intp), at.RADIUS]
        places = np.zeros(count, np.int64)
        curve_places(bodies, shapes, 6 * float(sizes.sum()) / max(count, 1), places)
        self.order = np.argsort(places, kind="stable").astype(np.int64)
        self.leaves = np.zeros(count, np.int64)
        self.leaves[self.order] = np.arange(first_leaf, first_leaf + count)
        self.boxes = np.empty((first_leaf + leaf_count, at.BOX_WIDTH))
        self.boxes[:] = inf, inf, -inf, -inf
        self.queue = np.zeros(len(self.boxes) + 1, np.int64)
        self.stale = np.ones(count, np.int64)
        self.placed = np.zeros((corner_count, at.CORNER_WIDTH))
        self.moves_left = _MOVES_BETWEEN_SORTS * count


class Scratch:
    def __init__(self) -> None:
        self.tree: Tree | None = None  # None once shapes have come or gone
        self.pair_count = 0
        self._arrays: dict[str, NDArray[Any]] = {}

    def table(self, name: str, rows: int, width: int) -> NDArray[np.float64]:
        return self._reused(name, rows, (width,), np.float64)

    def numbers(self, name: str, count: int) -> NDArray[np.int64]:
        return self._reused(name, count, (), np.int64)

    def _reused(self, name: str, rows: int, rest: tuple[int, ...], kind: Any) -> NDArray[Any]:
        array = self._arrays.get(name)
        if array is None or len(array) < rows:
            array = self._arrays[name] = np.zeros((rows + rows // 4 + 16, *rest), kind)
        return array[:rows]
