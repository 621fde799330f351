"""Where things stand on a canvas of any size. Nothing here depends on a font."""

from typing import NamedTuple
from unicodedata import east_asian_width

from saisei import Canvas, Rect
from saisei.inner import GameCanvas

BAR = ("Back", "Log", "Auto", "Skip", "Save", "Load", "Settings")


class Layout(NamedTuple):
    """Lengths are in units, of which a 1280×720 canvas has one to a pixel."""

    bounds: Rect

    @property
    def unit(self) -> float:
        return min(self.bounds.height / 720, self.bounds.width / 960)

    def size(self, units: float) -> int:
        """Return a size for text that stays legible on a small canvas."""
        return max(9, round(units * self.unit))

    def column(self, width: float, top: float, height: float) -> Rect:
        """Return a box in the middle of the canvas, `top` pixels down."""
        across = round(min(width * self.unit, self.bounds.width - 48 * self.unit))
        return Rect(
            (self.bounds.width - across) // 2, round(top), across, round(height * self.unit)
        )

    @property
    def message(self) -> Rect:
        return self.column(1080, self.bounds.height - 208 * self.unit, 190)

    def options(self, count: int) -> Rect:
        height = min(62 * count + 8, 470)  # just above the words, and so below most faces
        return self.column(820, self.message.y - (height + 26) * self.unit, height)

    def bar_button(self, index: int) -> Rect:
        box, width, height = self.message, 96 * self.unit, 32 * self.unit
        left = box.right - (len(BAR) - index) * width - 16 * self.unit
        return Rect(left, box.bottom - height - 2, width, height)


def ems(text: str) -> float:
    """Estimate a text's width in multiples of its size, erring on the wide side."""
    return sum(4 + 3 * (east_asian_width(each) in "WF") for each in text) / 7


def fitted(size: int, text: str, box: Rect, line_height: float) -> int:
    """Return the largest size up to this one at which a text should fit a box."""
    width = ems(text)
    while size > 8 and (width * size // box.width + 1) * size * line_height > box.height:
        size -= 1
    return size


def game_canvas(canvas: Canvas) -> GameCanvas:
    """Return a scene's canvas as the kind that knows its game."""
    assert isinstance(canvas, GameCanvas)
    return canvas
