"""`Grid`: a layer's tile ids, in blocks that never change once they are made.

A block is `bytes`, so a copy of a grid shares them all, and a block can name its own picture.
"""

from collections.abc import Iterator
from struct import Struct
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

SIDE = 16  # of a block, in cells; Tiled rounds an infinite map's size to the same
ID_BITS = 0x0FFFFFFF
FLIP_X, FLIP_Y, FLIP_DIAGONAL, TURN_120 = (1 << bit for bit in (31, 30, 29, 28))
CELL = np.dtype("<u4")
Cell: TypeAlias = tuple[int, int]
Span: TypeAlias = tuple[int, int, int, int]  # column, row, columns, rows
Ids: TypeAlias = NDArray[Any]

_EMPTY = bytes(SIDE * SIDE * CELL.itemsize)
_read_one = Struct("<I").unpack_from


def ids_of(block: bytes) -> Ids:
    """Return a block as rows of ids."""
    return np.frombuffer(block, CELL).reshape(SIDE, SIDE)


def blocks_under(span: Span) -> tuple[range, range]:
    """Return the columns and the rows of the blocks that some cells lie in."""
    x, y, width, height = span
    return range(x // SIDE, -(-(x + width) // SIDE)), range(y // SIDE, -(-(y + height) // SIDE))


class Grid:
    """Has no edges: a cell that was never set holds 0."""

    def __init__(self, blocks: dict[Cell, bytes] | None = None) -> None:
        self.blocks = dict(blocks or {})
        self._used: list[int] | None = None

    def __getitem__(self, cell: Cell) -> int:
        x, y = cell
        block = self.blocks.get((x // SIDE, y // SIDE))
        return _read_one(block, (y % SIDE * SIDE + x % SIDE) * 4)[0] if block else 0

    def __setitem__(self, cell: Cell, tile: int) -> None:
        (column, x), (row, y) = divmod(cell[0], SIDE), divmod(cell[1], SIDE)
        ids = ids_of(self.blocks.get((column, row), _EMPTY)).copy()
        ids[y, x] = tile
        self._keep((column, row), ids.tobytes())

    def filled(self, span: Span) -> list[tuple[Cell, int]]:
        """Return the cells of a small rectangle that are not empty, each with its id."""
        find, columns = self.blocks.get, range(span[0], span[0] + span[2])
        return [
            ((x, y), tile)
            for y in range(span[1], span[1] + span[3])
            for x in columns
            if (block := find((x // SIDE, y // SIDE)))
            and (tile := _read_one(block, (y % SIDE * SIDE + x % SIDE) * 4)[0])
        ]

    def read(self, span: Span) -> Ids:
        """Return the rows of a rectangle of cells."""
        columns, rows = blocks_under(span)
        find = self.blocks.get
        data = b"".join([find((column, row), _EMPTY) for row in rows for column in columns])
        blocks = np.frombuffer(data, CELL).reshape(len(rows), len(columns), SIDE, SIDE)
        whole = blocks.swapaxes(1, 2).reshape(len(rows) * SIDE, len(columns) * SIDE)
        x, y = span[0] % SIDE, span[1] % SIDE
        return whole[y : y + span[3], x : x + span[2]]

    def write(self, corner: Cell, ids: Ids) -> None:
        """Set a rectangle of cells."""
        height, width = ids.shape
        columns, rows = blocks_under((*corner, width, height))
        around = columns.start * SIDE, rows.start * SIDE, len(columns) * SIDE, len(rows) * SIDE
        whole = self.read(around).copy()
        x, y = corner[0] % SIDE, corner[1] % SIDE
        whole[y : y + height, x : x + width] = ids
        blocks = whole.reshape(len(rows), SIDE, len(columns), SIDE).swapaxes(1, 2)
        for row, band in zip(rows, blocks, strict=True):
            for column, block in zip(columns, band, strict=True):
                self._keep((column, row), block.tobytes())

    def exchange(self, xs: Ids, ys: Ids, tiles: Ids) -> Ids:
        """Set scattered cells, and return what each held before any was set."""
        before = np.empty(len(tiles), CELL)
        columns, rows = xs // SIDE, ys // SIDE
        order = np.lexsort((columns, rows))
        borders = np.flatnonzero(np.diff(columns[order]) | np.diff(rows[order])) + 1
        if len(order):
            for part in np.split(order, borders):
                key = int(columns[part[0]]), int(rows[part[0]])
                ids, inside = ids_of(self.blocks.get(key, _EMPTY)).copy(), (ys[part], xs[part])
                places = inside[0] % SIDE, inside[1] % SIDE
                before[part] = ids[places]
                ids[places] = tiles[part]
                self._keep(key, ids.tobytes())
        return before

    def chunks(self) -> Iterator[tuple[Cell, Ids]]:
        """Yield each block's first cell and its ids, row by row."""
        for column, row in sorted(self.blocks, key=lambda key: key[::-1]):
            yield (column * SIDE, row * SIDE), ids_of(self.blocks[column, row])

    def used(self) -> list[int]:
        """Return the ids that appear, with no flips and no 0."""
        if self._used is None:
            ids = np.frombuffer(b"".join(set(self.blocks.values())), CELL) & ID_BITS
            ids.sort()
            self._used = ids[np.diff(ids, prepend=CELL.type(0)) != 0].tolist()
        return self._used

    def find(self, tile: int) -> Iterator[Cell]:
        """Yield the cells that hold a tile, flipped or not."""
        for (x, y), ids in self.chunks():
            for row, column in np.argwhere(ids & ID_BITS == tile).tolist():
                yield x + column, y + row

    def _keep(self, key: Cell, block: bytes) -> None:
        self._used = None
        if block == _EMPTY:
            self.blocks.pop(key, None)
        else:
            self.blocks[key] = block


def span_of(grids: list[Grid]) -> Span | None:
    """Return the whole blocks that hold every tile, or None if there is no tile."""
    keys = [key for grid in grids for key in grid.blocks]
    if not keys:
        return None
    columns, rows = zip(*keys, strict=True)
    x, y = min(columns), min(rows)
    return x * SIDE, y * SIDE, (max(columns) + 1 - x) * SIDE, (max(rows) + 1 - y) * SIDE
