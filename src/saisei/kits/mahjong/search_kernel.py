"""The compiled search for the largest clear. docs/mahjong.md has the reasoning.

A set of cells is an integer with a bit for each. A split is how many of each number some melds
take: an integer with five bits for each number, of which the one for its count is set.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from saisei.inner import Int64s, Int64Table, checks_indices, kernel, require

NUMBERS, COPIES, COUNT_BITS = 9, 4, 5
_MOST = NUMBERS * COPIES


@cache
def _splits(runs: bool) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return every split, fewest melds first, and where those of each number of melds start."""
    single = np.eye(NUMBERS, dtype=np.int64)
    melds = single * 3
    if runs:
        melds = np.concatenate([melds, single[:-2] + single[1:-1] + single[2:]])
    found, counts = [], np.zeros((1, NUMBERS), np.int64)
    for _ in range(_MOST // 3 + 1):
        packed = (1 << counts + COUNT_BITS * np.arange(NUMBERS, dtype=np.int64)).sum(axis=1)
        packed, firsts = np.unique(packed, return_index=True)
        found.append(packed)
        counts = (counts[firsts, None] + melds).reshape(-1, NUMBERS)
        counts = counts[counts.max(axis=1) <= COPIES]
    return np.concatenate(found), np.cumsum([0, *map(len, found)], dtype=np.int64)


def search(tiles: list[int], landed: int, runs: bool) -> int:
    """Return the cells of the largest clear, or -1 if there is a fifth copy.

    Each tile is `y << 16 | x << 8 | number`, and `landed` is an index among them.
    """
    if len(tiles) > _MOST:
        return -1
    every_split, starts = _splits(runs)
    by_number, beside = np.empty(NUMBERS, np.int64), np.empty(_MOST, np.int64)
    candidates, stack = np.empty_like(every_split), np.empty((_MOST + 1, 3), np.int64)
    room = by_number, beside, candidates, stack
    return int(_search(np.array(tiles, np.int64), 1 << landed, every_split, starts, *room))


@kernel("mahjong.search")
@checks_indices
def _search(
    tiles: Int64s,
    root: int,
    every_split: Int64s,
    starts: Int64s,
    by_number: Int64s,
    beside: Int64s,
    candidates: Int64s,
    stack: Int64Table,
) -> int:
    require(len(tiles) <= _MOST <= len(beside) and len(by_number) == NUMBERS)
    require(0 < root < 1 << len(tiles))
    by_number[:] = 0
    beside[:] = 0
    for one in range(len(tiles)):
        by_number[tiles[one] & 255] |= 1 << one
        if _count(by_number[tiles[one] & 255]) > COPIES:
            return -1
        for other in range(len(tiles)):
            apart = abs((tiles[one] >> 8) - (tiles[other] >> 8))
            beside[one] |= np.int64((apart == 1) | (apart == 256)) << other
    cluster = _reach(root, (1 << len(tiles)) - 1, beside)
    for melds in range(_count(cluster) // 3, 1, -1):
        size, live = 3 * melds, starts[melds + 1] - starts[melds]
        for index in range(live):
            candidates[index] = every_split[starts[melds] + index]
        # The cells that must and may be in the clear, and how many candidates still fit them.
        stack[0, 0], stack[0, 1], stack[0, 2], depth = root, cluster, live, 1
        while depth:
            depth -= 1
            must, may, live = stack[depth, 0], stack[depth, 1], stack[depth, 2]
            while True:
                may = _reach(root, may, beside)
                if must & ~may or _count(may) < size:
                    break
                live, support = _narrow(candidates, live, must, may, by_number)
                if not live:
                    break
                if _count(may) == size:
                    return int(may)
                before = must, may
                must, may = _decide(support, must, may, by_number)
                if (must, may) != before:
                    continue
                needed, cell = _probe(root, must, may, size, beside)
                if needed:
                    must |= needed
                    continue
                stack[depth, 0], stack[depth, 1], stack[depth, 2] = must | cell, may, live
                depth, may = depth + 1, may ^ cell
    return 0


def _decide(support: int, must: int, may: int, by_number: Int64s) -> tuple[int, int]:
    """Settle the cells of each number whose count every remaining split agrees on."""
    for number in range(NUMBERS):
        cells, counts = by_number[number], support >> COUNT_BITS * number & 31
        if counts == 1 << _count(may & cells):
            must |= may & cells
        elif counts == 1 << _count(must & cells):
            may &= must | ~cells
    return must, may


def _probe(root: int, must: int, may: int, size: int, beside: Int64s) -> tuple[int, int]:
    """Take out each open cell. Return those that cannot be spared, and the one to branch on."""
    needed, chosen, fewest, open_cells = 0, 0, _MOST, may ^ must
    while open_cells:
        cell = _lowest(open_cells)
        open_cells ^= cell
        left = _reach(root, may ^ cell, beside)
        if must & ~left or _count(left) < size:
            needed |= cell
        elif _count(left) < fewest:
            chosen, fewest = cell, _count(left)
    return needed, chosen


def _narrow(
    candidates: Int64s, live: int, must: int, may: int, by_number: Int64s
) -> tuple[int, int]:
    """Move the splits that fit the cells to the front. Return how many do, and their union."""
    within = 0
    for number in range(NUMBERS):
        low, high = _count(must & by_number[number]), _count(may & by_number[number])
        within |= (2 << high) - (1 << low) << COUNT_BITS * number
    kept = support = 0
    for index in range(live):
        split = candidates[index]
        if not split & ~within:
            candidates[index], candidates[kept] = candidates[kept], split
            kept, support = kept + 1, support | split
    return kept, support


def _reach(found: int, within: int, beside: Int64s) -> int:
    """Return the cells of `within` that connect to `found`."""
    edge = found
    while edge:
        edge = _around(edge, beside) & within & ~found
        found |= edge
    return found


def _around(cells: int, beside: Int64s) -> int:
    found = 0
    while cells:
        found |= beside[_count(_lowest(cells) - 1)]
        cells &= cells - 1
    return found


def _lowest(cells: int) -> int:
    return cells & -cells


def _count(cells: int) -> int:
    """The compiler has no `bit_count`, and LLVM turns this loop into one instruction."""
    count = 0
    while cells:
        cells, count = cells & cells - 1, count + 1
    return count
