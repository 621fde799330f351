"""What a landing does to the well. Row 0 is the top, and tiles enter at row -1."""

from collections.abc import Sequence
from typing import NamedTuple

from saisei.kits.mahjong import TILES, Melds, largest_clear, parse_tiles, read_melds

COLUMNS, ROWS = 8, 10
Cell = tuple[int, int]
Board = dict[Cell, str]


class Clear(NamedTuple):
    cells: tuple[Cell, ...]
    melds: Melds


class Link(NamedTuple):
    """One link of a chain: what clears together, and where the tiles above then fall."""

    clears: tuple[Clear, ...]
    falls: dict[Cell, Cell]


class Landing(NamedTuple):
    cell: Cell
    chain: tuple[Link, ...]
    board: Board  # once all has settled


def stacked(columns: Sequence[str]) -> Board:
    """Build a board from its columns, each written from the bottom up."""
    return {
        (x, ROWS - 1 - height): tile
        for x, column in enumerate(columns)
        for height, tile in enumerate(parse_tiles(column))
    }


def resting_cell(board: Board, column: int) -> Cell:
    """Return where a tile dropped in this column stops."""
    row = ROWS - 1
    while (column, row) in board:
        row -= 1
    return column, row


def overflows(board: Board) -> bool:
    """Say whether a tile is left above the well, which ends the game."""
    return any((column, -1) in board for column in range(COLUMNS))


def land(board: Board, column: int, tile: str) -> Landing:
    """Drop a tile and follow its chain to the end. The board given is left alone."""
    cell = resting_cell(board, column)
    board, chain, fallen = board | {cell: tile}, [], [cell]
    while clears := _take_clears(board, fallen):
        falls = _falls(board)
        board = {falls.get(place, place): each for place, each in board.items()}
        chain.append(Link(clears, falls))
        fallen = sorted(falls.values(), key=lambda place: (-place[1], place[0]))
    return Landing(cell, tuple(chain), board)


def _take_clears(board: Board, fallen: list[Cell]) -> tuple[Clear, ...]:
    clears = []
    for cell in fallen:
        if cell in board and (cells := tuple(sorted(largest_clear(board, cell)))):
            clears.append(Clear(cells, read_melds([board.pop(each) for each in cells])))
    return tuple(clears)


def _falls(board: Board) -> dict[Cell, Cell]:
    falls, floors = {}, [ROWS] * COLUMNS
    for x, y in sorted(board, reverse=True):
        floors[x] -= 1
        if y != floors[x]:
            falls[x, y] = x, floors[x]
    return falls


def touching_suits(board: Board, cell: Cell) -> list[str]:
    """Return the suit of each tile beside or below a cell."""
    x, y = cell
    return [board[each][1] for each in ((x - 1, y), (x + 1, y), (x, y + 1)) if each in board]


def clearing_tiles(board: Board, column: int) -> tuple[str, ...]:
    """Return the tiles that would clear in this column, but none that has no copy left."""
    cell, placed = resting_cell(board, column), list(board.values())
    suits = touching_suits(board, cell)
    return tuple(
        tile
        for tile in TILES
        if tile[1] in suits and placed.count(tile) < 4 and largest_clear(board | {cell: tile}, cell)
    )
