"""Where the bot puts a tile: it clears when it can, and otherwise keeps each suit together."""

from saisei.games.tamenshi.rules import COLUMNS, ROWS, Board, resting_cell, touching_suits
from saisei.kits.mahjong import largest_clear

_HOMES = {"m": 0.5, "p": 2.5, "s": 4.5, "z": 6.5}


def best_column(board: Board, tile: str) -> int:
    """Choose a column for a tile."""

    def merit(column: int) -> float:
        cell = resting_cell(board, column)
        height, friends = ROWS - cell[1], touching_suits(board, cell).count(tile[1])
        if friends and (cleared := largest_clear(board | {cell: tile}, cell)):
            return 100 + len(cleared)
        crowding = 100 if height > ROWS else height * height / 12
        return 2 * min(friends, 1) - 3 * abs(column - _HOMES[tile[1]]) - crowding

    return max(range(COLUMNS), key=merit)
