"""Where the well's cells lie on the screen."""

from saisei import Rect, Vec
from saisei.games.tamenshi.rules import COLUMNS, ROWS

CELL = Vec(46, 58)
WELL = Rect(266, 68, COLUMNS * CELL.x, ROWS * CELL.y)


def cell_box(column: float, row: float) -> Rect:
    return Rect(WELL.x + column * CELL.x, round(WELL.y + row * CELL.y), CELL.x - 1, CELL.y - 1)


def column_at(pointer: Vec) -> int | None:
    return int((pointer.x - WELL.x) // CELL.x) if WELL.x <= pointer.x < WELL.right else None
