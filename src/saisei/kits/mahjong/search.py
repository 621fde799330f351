"""Finds the largest connected set of tiles that splits into melds.

For each size from the largest down, a branch-and-bound search narrows two things against each
other: the cells that `must` and `may` be in the set, as bitboards, and the splittable counts that
lie between the counts of those two. docs/mahjong.md has the reasoning.
"""

from collections import Counter
from collections.abc import Mapping

from saisei.errors import BadInputError
from saisei.kits.mahjong.splits import NUMBERS, splits_by_size
from saisei.kits.mahjong.tiles import COPIES, FIRST_HONOUR, KINDS, TILES, kind_of

Cell = tuple[int, int]
SMALLEST = 6
_LARGEST = NUMBERS * COPIES
_FEW = 3
# The landed cell, the bits in a row, the size wanted, and each number's cells and table.
_Goal = tuple[int, int, int, list[tuple[int, list[list[int]]]]]


def largest_clear(tiles: Mapping[Cell, str], landed: Cell) -> set[Cell]:
    """Return the largest connected set of one suit, with `landed`, that is two or more melds.

    It is empty if there is none. Among sets of equal size, the choice depends only on the tiles
    and where they lie relative to each other.
    """
    try:
        first = KINDS[tiles[landed]] // NUMBERS * NUMBERS
        last, (x0, y0) = first + NUMBERS, landed
        suited = [
            (x, y, kind - first)
            for (x, y), name in tiles.items()
            if first <= (kind := KINDS[name]) < last and abs(x - x0) + abs(y - y0) < _LARGEST
        ]
    except KeyError:
        return largest_clear(_respelled(tiles, landed), landed)
    # Fetched before any early return, so that the first landing builds them, not the first clear.
    tables = splits_by_size(first < FIRST_HONOUR)
    columns, rows, _ = zip(*suited, strict=True)
    left, bottom = min(columns), max(rows)
    stride = max(columns) - left + 2  # a spare column, so that a shift never wraps into a row
    corner, by_number = bottom * stride - left, [0] * NUMBERS
    for x, y, number in suited:
        by_number[number] |= 1 << int(corner - y * stride + x)
    root = 1 << int(corner - y0 * stride + x0)
    cluster = _reach(root, sum(by_number), stride)
    if max(map(int.bit_count, by_number)) > COPIES:
        _refuse_fifth_copy(tiles)
    most = cluster.bit_count()
    for size, between in tables:
        if size <= most:
            numbers = list(zip(by_number, between, strict=True))
            if found := _solve(root, cluster, -1, (root, stride, size, numbers)):
                return {(x, y) for x, y, _ in suited if found >> int(corner - y * stride + x) & 1}
    return set()


def _reach(found: int, within: int, stride: int) -> int:
    """Return the cells of `within` that connect to `found`."""
    while True:
        grown = (found | found << 1 | found >> 1 | found << stride | found >> stride) & within
        if grown == found:
            return found
        found = grown


def _solve(must: int, may: int, counts: int, goal: _Goal) -> int:
    """Return a clear between `must` and `may`, which is connected, or 0 if there is none."""
    root, stride, size, numbers = goal
    while True:
        for cells, between in numbers:
            counts &= between[(must & cells).bit_count()][(may & cells).bit_count()]
        if not counts:
            return 0
        surplus = may.bit_count() - size
        if not surplus:
            return may
        allowed = may
        for cells, between in numbers:
            if undecided := cells & (may ^ must):
                low, high = (must & cells).bit_count(), (may & cells).bit_count()
                if not counts & between[low][high - 1]:
                    must |= undecided
                elif not counts & between[low + 1][high]:
                    allowed ^= undecided
        if must == may:
            return 0
        if allowed == may and surplus <= _FEW:
            # Nearly everything stays, so guess what goes.
            cell = 1 << (may ^ must).bit_length() - 1
            without = _reach(root, may ^ cell, stride)
            if not must & ~without and (found := _solve(must, without, counts, goal)):
                return found
            must |= cell
            continue
        if allowed == may:
            # Grow from the landed tile, so that each refusal may cut off a whole branch.
            core = _reach(root, must, stride)
            edge = (core << 1 | core >> 1 | core << stride | core >> stride) & (may ^ must)
            cell = edge & -edge
            if found := _solve(must | cell, may, counts, goal):
                return found
            allowed ^= cell
        may = _reach(root, allowed, stride)
        if must & ~may:
            return 0


def _respelled(tiles: Mapping[Cell, str], landed: Cell) -> dict[Cell, str]:
    """Return the tiles by their plain names, or say what is wrong with them."""
    if landed not in tiles:
        raise BadInputError(f"There is no tile at {landed}, where one is said to have landed.")
    plain = {}
    for cell, name in tiles.items():
        try:
            plain[cell] = TILES[kind_of(name)]
        except BadInputError as error:
            raise BadInputError(f"The tile at {cell}: {error}") from None
    return plain


def _refuse_fifth_copy(tiles: Mapping[Cell, str]) -> None:
    copies: Counter[int] = Counter()
    for cell, name in sorted(tiles.items()):
        copies[kind := KINDS[name]] += 1
        if copies[kind] > COPIES:
            raise BadInputError(
                f"The tile at {cell} is a fifth {TILES[kind]}. A set has four of each."
            )
