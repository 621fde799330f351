"""The colours, and the plates and lettering around the well."""

from saisei import Canvas, Color, Rect, Theme, Vec
from saisei.games.tamenshi import art
from saisei.kits.mahjong import parse_tiles

GOLD, CREAM, DIM = "#f3d27a", "#f6f1e0", "#9cc2b0"
THEME = Theme(text=CREAM, dim=DIM, accent=GOLD, panel="#07231be0", border="#2f6b55", size=20)
LEFT, RIGHT, WIDTH = 18, 654, 228
MIDDLE = art.SCREEN[0] / 2

YAKU_MEANINGS = {
    "chinitsu": "one suit",
    "tsuuiisou": "all honours",
    "tanyao": "no 1 or 9",
    "iipeikou": "twin runs",
    "ryanpeikou": "two twins",
    "ittsu": "1 to 9",
    "toitoi": "all triplets",
    "junchan": "all with 1 or 9",
    "ryuuiisou": "all green",
    "daisangen": "three dragons",
    "daisuushii": "four winds",
}


def backdrop(canvas: Canvas) -> None:
    canvas.image(art.felt(), (0, 0), anchor="topleft")


def plate(canvas: Canvas, left: float, top: float, height: float, heading: str) -> Vec:
    """Draw a side panel, and return where its contents start."""
    THEME.draw_panel(canvas, Rect(left, top, WIDTH, height))
    canvas.text(heading.upper(), (left + 14, top + 10), DIM, size=13)
    return Vec(left + 14, top + 34)


def paragraph(canvas: Canvas, text: str, at: Vec) -> None:
    canvas.text(text, at, CREAM, size=16, width=WIDTH - 28, line_height=1.4)


def pair(canvas: Canvas, at: Vec, label: str, value: object, color: Color = CREAM) -> None:
    """Draw a panel's row, with a label on the left and a value on the right."""
    canvas.text(label, at, color, size=15)
    canvas.text(value, at + (WIDTH - 28, 0), DIM, size=15, anchor="topright")


def keys(canvas: Canvas, *rows: tuple[str, str]) -> None:
    """List the controls at the bottom left."""
    height = 42 + 21 * len(rows)
    at = plate(canvas, LEFT, 650 - height, height, "Keys")
    for number, row in enumerate(rows):
        pair(canvas, at + (0, 21 * number), *row)


def small_tiles(canvas: Canvas, tiles: list[str], at: Vec, room: float) -> None:
    """Draw a row of small tiles, overlapping if they would not fit."""
    step = min(27, (room - 26) / max(len(tiles) - 1, 1))
    for number, tile in enumerate(tiles):
        canvas.image(art.small_tile(tile), at + (int(number * step), 0), anchor="topleft")


def spread(canvas: Canvas, groups: str, center: Vec) -> None:
    """Draw groups of tiles side by side, as in "123p 555p"."""
    rows = [parse_tiles(group) for group in groups.split()]
    x = center.x - (sum(46 * len(row) + 16 for row in rows) - 16) // 2
    for row in rows:
        for tile in row:
            canvas.image(art.tile(tile), (x, center.y - 28), anchor="topleft")
            x += 46
        x += 16


def heading(canvas: Canvas, text: str, footer: str) -> None:
    """Start a full page."""
    backdrop(canvas)
    THEME.draw_panel(canvas, Rect(90, 96, 720, 500))
    canvas.text(text, (MIDDLE, 52), GOLD, size=34, anchor="center")
    canvas.text(footer, (MIDDLE, 626), DIM, size=15, anchor="center")
