"""The editor's colours, icons and buttons."""

from collections.abc import Callable
from typing import NamedTuple

from saisei import Canvas, Rect, Vec, World, picture

BACK, PANEL, WELL, LINE = "#11141d", "#1c2130", "#151925", "#2d3550"
TEXT, DIM, ACCENT, WARM, CHOSEN = "#e6eaf7", "#8690b2", "#6fd3ff", "#ffc869", "#2b4565"

# Each icon is strokes on a square of 20: x and y in turn, with "|" between strokes.
_ICONS = {
    "brush": "17 3 9 11 | 9 10 6 11 5 15 3 17 8 17 11 14 9 10",
    "eraser": "11 3 18 10 11 17 6 17 2 13 11 3 | 6 9 13 15 | 11 17 18 17",
    "rectangle": "3 5 17 5 17 15 3 15 3 5 | 6 8 14 8 | 6 12 14 12",
    "fill": "8 2 15 9 9 16 2 10 8 4 | 3 10 14 10 | 17 13 18 16 17 17 16 16 17 13",
    "terrain": "2 17 8 5 12 12 14 9 18 17 2 17 | 6 10 8 11 10 9",
    "picker": "3 17 4 13 12 5 15 8 7 16 3 17 | 10 4 16 10 | 14 6 17 3",
    "select": "3 7 3 3 7 3 | 13 3 17 3 17 7 | 17 13 17 17 13 17 | 7 17 3 17 3 13",
    "objects": "3 3 12 3 12 6 | 3 3 3 12 6 12 | 9 9 18 12 14 14 12 18 9 9",
    "undo": "7 3 3 7 7 11 | 3 7 12 7 16 9 17 12 16 15 12 17 8 17",
    "redo": "13 3 17 7 13 11 | 17 7 8 7 4 9 3 12 4 15 8 17 12 17",
    "save": "3 3 14 3 17 6 17 17 3 17 3 3 | 7 3 7 7 12 7 | 7 17 7 12 13 12 13 17",
    "grid": "7 3 7 17 | 13 3 13 17 | 3 7 17 7 | 3 13 17 13",
    "fit": "3 5 17 5 17 15 3 15 3 5 | 7 10 13 10 | 10 8 10 12",
    "play": "6 3 17 10 6 17 6 3",
    "help": "6 7 7 4 10 3 13 4 14 7 10 10 10 13 | 10 17 10 17.2",
    "shown": "2 10 6 6 10 5 14 6 18 10 14 14 10 15 6 14 2 10 | 9 9 11 9 11 11 9 11 9 9",
    "hidden": "2 9 6 12 10 13 14 12 18 9 | 10 13 10 16 | 5 12 4 15 | 15 12 16 15",
    "raise": "5 12 10 7 15 12",
    "lower": "5 8 10 13 15 8",
    "previous": "12 5 7 10 12 15",
    "next": "8 5 13 10 8 15",
    "remove": "4 6 16 6 | 8 6 8 3 12 3 12 6 | 6 6 7 17 13 17 14 6",
}


@picture(20, 20)
def icon(canvas: Canvas, name: str, color: str) -> None:
    for stroke in _ICONS[name].split("|"):
        numbers = [float(each) for each in stroke.split()]
        points = list(zip(numbers[::2], numbers[1::2], strict=True))
        canvas.polygon(points, color, width=1.6, closed=False)


def shortened(text: object, width: float, size: float = 13) -> str:
    """Cut a text to about a width, on one line."""
    words, room = " ".join(str(text).split()), max(2, int(width / (size * 0.56)))
    return words if len(words) <= room else words[: room - 1] + "…"


class Spot(NamedTuple):
    """Something to click. One list of these serves both drawing and the pointer."""

    box: Rect
    act: Callable[[World], object]
    label: str = ""
    icon: str = ""
    detail: str = ""  # at the right end
    hint: str = ""
    on: bool = False
    dim: bool = False
    indent: float | None = None  # None centres the label
    swatch: str = ""  # a colour, at the left end

    def draw(self, canvas: Canvas, pointer: Vec) -> None:
        box, color = self.box, DIM if self.dim else ACCENT if self.on and self.icon else TEXT
        if self.on or box.contains(pointer):
            canvas.rect(box, CHOSEN if self.on else LINE, corner=5)
        if self.swatch:
            canvas.rect(Rect.around((box.x + 14, box.center.y), 14, 14), self.swatch, corner=3)
        if self.icon:
            canvas.image(icon(self.icon, color), box.center)
        detail = shortened(self.detail, box.width * 0.55)
        if self.indent is None:
            canvas.text(self.label, box.center, color, size=13, anchor="center")
        else:
            label = shortened(self.label, box.width - self.indent - len(detail) * 7.3 - 14)
            canvas.text(label, (box.x + self.indent, box.center.y), color, size=13, anchor="left")
        if detail:
            place = box.right - 8, box.center.y
            canvas.text(detail, place, TEXT if self.dim else DIM, size=13, anchor="right")


def click(spots: list[Spot], world: World) -> bool:
    """Act on the frontmost spot under a click, and say whether there was one."""
    if world.input.pressed("click"):
        for spot in reversed(spots):
            if spot.box.contains(world.input.pointer):
                spot.act(world)
                return True
    return False
