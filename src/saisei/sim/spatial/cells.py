"""A grid with no edges, for kernels: its rows are wound round one table of slots.

Cells that are side by side have slots that are side by side. Distant cells can share a slot, so
memory goes by the number of things, however far apart they are.
"""

from math import sqrt
from typing import Any

import numpy as np

from saisei.kernels.bounds import require
from saisei.kernels.signatures import Int32s

HUGE = 1e150  # nothing is anywhere beyond this, so that no square overflows
_LAST_CELL = 1e12
unsigned = np.uint64  # an index of this type needs no test for counting from the end


def scratch_for(count: int) -> tuple[Int32s, Int32s, Int32s]:
    """Return the `slots`, `starts` and `order` that `sort_into_slots` needs."""
    size = max(64, 1 << (2 * count).bit_length())
    return np.empty(count, np.int32), np.empty(2 * size + 1, np.int32), np.empty(count, np.int32)


def table_of(starts: Int32s) -> tuple[int, int]:
    """Return how many slots there are, and how far apart those of two rows of cells are."""
    size = (len(starts) - 1) // 2
    require(size >= 64 and size & (size - 1) == 0)
    return size, int(sqrt(size) * 1.31) | 1


def cell_of(steps: Any) -> int:
    """Any number falls in some cell, and a larger one never in an earlier cell."""
    return int(np.floor(min(steps, _LAST_CELL) if steps > -_LAST_CELL else -_LAST_CELL))


def is_placed(x: Any, y: Any) -> Any:
    """Say whether this is anywhere, which NaN is not."""
    return abs(x) < HUGE and abs(y) < HUGE


def sort_into_slots(slots: Int32s, starts: Int32s, order: Int32s, size: int) -> int:
    """List in `order` the rows whose slot is not negative, and return how many they are.

    `starts` gets each slot's first place. It goes round twice, so a run of slots can pass the end.
    """
    for slot in range(size + 1):
        starts[unsigned(slot)] = 0
    for row in range(len(slots)):
        if slots[unsigned(row)] >= 0:
            starts[unsigned(slots[unsigned(row)])] += 1
    count = 0
    for slot in range(size):
        count += int(starts[unsigned(slot)])
        starts[unsigned(slot)] = count
    for row in range(len(slots) - 1, -1, -1):
        if slots[unsigned(row)] >= 0:
            own = unsigned(slots[unsigned(row)])
            starts[own] -= 1
            order[unsigned(starts[own])] = row
    for slot in range(size + 1):
        starts[unsigned(size + slot)] = starts[unsigned(slot)] + count
    return count
