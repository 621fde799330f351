"""Draws the well, and the panels that describe it."""

from saisei import Canvas, Rect, Vec, maths
from saisei.games.tamenshi import art, panels
from saisei.games.tamenshi.layout import CELL, WELL, cell_box
from saisei.games.tamenshi.panels import CREAM, DIM, GOLD, RIGHT
from saisei.games.tamenshi.rules import COLUMNS, Cell, Link, resting_cell
from saisei.games.tamenshi.well import BURST_TICKS, FALL_TICKS, GLOW_TICKS, Well

LETTERS = "ABCDEFGH"
_STREAK_TICKS = 9


def draw_table(canvas: Canvas, well: Well, coming: list[str]) -> None:
    """Draw the felt, the well, the preview and the hints."""
    panels.backdrop(canvas)
    draw_well(canvas, well)
    at = panels.plate(canvas, RIGHT, 66, 132, "Next")
    for number, tile in enumerate(coming[:3]):
        picture = art.tile(tile) if number else art.large_tile(tile)
        canvas.image(picture, at + ((0, 84, 141)[number], 84), anchor="bottomleft")
    _draw_hints(canvas, well)


def draw_well(canvas: Canvas, well: Well) -> None:
    """Draw the well and its tiles."""
    _draw_frame(canvas, well)
    _draw_tiles(canvas, well)
    if well.tile:
        _draw_in_hand(canvas, well, well.tile)


def banner(canvas: Canvas, text: str, detail: str = "", y: float = 190) -> None:
    """Announce something across the well."""
    box = Rect.around((WELL.center.x, y), WELL.width - 24, 88 if detail else 60)
    canvas.rect(box, "#04140fe6", corner=10, z=5)
    canvas.rect(box, GOLD, width=1, corner=10, z=5)
    canvas.text(text, (box.center.x, box.y + 30), GOLD, size=30, anchor="center", z=5)
    canvas.text(detail, (box.center.x, box.y + 65), CREAM, size=15, anchor="center", z=5)


def _draw_frame(canvas: Canvas, well: Well) -> None:
    canvas.rect(WELL.grown(7), "#4a2c17", corner=9)
    canvas.rect(WELL.grown(3), "#b98d4a", corner=6)
    canvas.rect(WELL.grown(2), "#061d17", corner=5)
    crowded = any(row < 2 for _, row in well.board)
    for column, letter in enumerate(LETTERS):
        lane = Rect(WELL.x + column * CELL.x, WELL.y, CELL.x, WELL.height)
        lit = column == well.column
        canvas.rect(lane, "#12402f" if lit else "#09261e" if column % 2 else "#061d17")
        ink = "#ff7a66" if crowded else GOLD if lit else "#47806a"
        canvas.text(letter, (lane.center.x, WELL.y + 14), ink, size=14, anchor="center")


def _put(canvas: Canvas, tile: str, column: float, row: float, opacity: float = 1) -> None:
    canvas.image(art.tile(tile), cell_box(column, row)[:2], anchor="topleft", opacity=opacity)


def _draw_tiles(canvas: Canvas, well: Well) -> None:
    link, age = well.link, canvas.tick - well.link_began
    going = [cell for clear in link.clears for cell in clear.cells] if link else []
    fallen = maths.clamp((age - GLOW_TICKS - BURST_TICKS) / FALL_TICKS, 0, 1)
    for cell, tile in well.board.items():
        if cell not in going:
            goal = link.falls.get(cell, cell) if link else cell
            _put(canvas, tile, cell[0], maths.lerp(cell[1], goal[1], fallen * fallen))
    for cell in going:
        _draw_going(canvas, well.board[cell], cell, age)
    if well.streak and 0 <= (since := canvas.tick - well.streak[2]) < _STREAK_TICKS:
        (column, row), start, _ = well.streak
        top = cell_box(column, maths.lerp(start, row, since / _STREAK_TICKS))
        trail = top._replace(height=cell_box(column, row).y - top.y)
        canvas.rect(trail, CREAM, opacity=0.2 * (1 - since / _STREAK_TICKS))
    if link and (text := _shout(link, well.position)):
        banner(canvas, text)


def _shout(link: Link, position: int) -> str:
    han = sum(clear.melds.han for clear in link.clears)
    win = "Yakuman!" if han >= 13 else f"Win! {han} han" if han else ""
    return f"{win}  Chain ×{position}".strip() if position > 1 else win


def _draw_going(canvas: Canvas, tile: str, cell: Cell, age: int) -> None:
    box, burst = cell_box(*cell), (age - GLOW_TICKS) / BURST_TICKS
    if burst < 0:
        _put(canvas, tile, *cell)
        canvas.rect(box, "#ffe58f", corner=6, opacity=0.6 * age / GLOW_TICKS)
        canvas.rect(box, GOLD, width=3, corner=6)
    elif burst < 1:
        _put(canvas, tile, cell[0], cell[1] - burst * 0.3, 1 - burst)
        for spark in range(6):
            away = Vec.polar(
                spark * 60 + cell[0] * 37 + cell[1] * 23, 14 + 60 * burst * (2 - burst)
            )
            ink = art.BACKS[tile[1]] if spark % 2 else GOLD
            canvas.circle(box.center + away, 5 * (1 - burst) + 0.5, ink, z=2)


def _draw_in_hand(canvas: Canvas, well: Well, tile: str) -> None:
    _put(canvas, tile, well.column, well.floor, 0.3)
    if well.hints_shown:
        for column in range(well.stale, COLUMNS):
            if tile in well.hints[column]:
                box = cell_box(*resting_cell(well.board, column))
                canvas.rect(box, GOLD, corner=6, opacity=0.15)
                canvas.rect(box, GOLD, width=2, corner=6)
                canvas.circle(box.center, 4, GOLD)
        for cell in well.would_clear:
            canvas.rect(cell_box(*cell), "#ffb300", corner=6, opacity=0.25)
            canvas.rect(cell_box(*cell), "#ffb300", width=2, corner=6)
    _put(canvas, tile, well.column, well.row)


def _draw_hints(canvas: Canvas, well: Well) -> None:
    at = panels.plate(canvas, RIGHT, 210, 440, "What clears where")
    if not well.hints_shown:
        canvas.text("Press H to show hints.", at, DIM, size=15)
        return
    for column, tiles in enumerate(well.hints):
        row = at + (0, 6 + column * 50)
        match = well.tile in tiles and column >= well.stale
        if match or column == well.column:
            box = Rect(row.x - 8, row.y - 6, panels.WIDTH - 12, 45)
            canvas.rect(box, GOLD if match else DIM, corner=6, opacity=0.35 if match else 0.12)
        canvas.text(LETTERS[column], row + (6, 16), GOLD if tiles else DIM, anchor="center")
        panels.small_tiles(canvas, list(tiles), row + (24, 0), 178)
