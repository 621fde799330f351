"""`largest_clear`: checks a board, and hands one suit of it to the compiled search."""

from collections import Counter
from collections.abc import Mapping

from saisei import BadInputError
from saisei.kits.mahjong.search_kernel import search
from saisei.kits.mahjong.tiles import COPIES, FIRST_HONOUR, KINDS, TILES, kind_of

Cell = tuple[int, int]
_FARTHEST = 9 * COPIES  # a whole suit in a row


def largest_clear(tiles: Mapping[Cell, str], landed: Cell) -> set[Cell]:
    """Return the largest connected set of one suit, with `landed`, that is two or more melds.

    It is empty if there is none. Among sets of equal size, the choice depends only on the tiles
    and where they lie relative to each other.
    """
    try:
        first = KINDS[tiles[landed]] // 9 * 9
        last, left, top = first + 9, int(landed[0]) - _FARTHEST, int(landed[1]) - _FARTHEST
        cells = {
            y << 16 | x << 8 | kind - first: cell
            for cell, name in tiles.items()
            if first <= (kind := KINDS[name]) < last
            and 0 <= (x := int(cell[0]) - left) <= 2 * _FARTHEST
            and 0 <= (y := int(cell[1]) - top) <= 2 * _FARTHEST
        }
    except KeyError:
        return largest_clear(_respelled(tiles, landed), landed)
    packed = sorted(cells)
    root = packed.index(_FARTHEST << 16 | _FARTHEST << 8 | KINDS[tiles[landed]] - first)
    found = search(packed, root, runs=first < FIRST_HONOUR)
    if found < 0:
        _refuse_fifth_copy(tiles)
    return {cells[each] for index, each in enumerate(packed) if found >> index & 1}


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
