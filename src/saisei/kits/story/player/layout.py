"""Where things stand on a canvas of any size. Nothing here depends on a font."""

from typing import Literal, NamedTuple
from unicodedata import bidirectional, east_asian_width

from saisei import Canvas, Rect
from saisei.inner import GameCanvas
from saisei.kits.story.look import Look

BAR = ("Back", "Log", "Auto", "Skip", "Save", "Load", "Settings")
LINE_HEIGHT = 1.5  # with room for ruby


class Comfort(NamedTuple):
    """A reader's own settings, which drawing cannot take from the store."""

    text_scale: float = 1.0
    opacity: float = 1.0


class Layout(NamedTuple):
    """Lengths are in units, of which a 1280×720 canvas has one to a pixel."""

    bounds: Rect
    look: Look = Look()
    comfort: Comfort = Comfort()
    is_page: bool = False
    font: str | None = None  # if a translation has its own

    @property
    def unit(self) -> float:
        return min(self.bounds.height / 720, self.bounds.width / 960)

    def size(self, units: float) -> int:
        """Return a size for text that stays legible on a small canvas."""
        return max(9, round(units * self.unit))

    def reading_size(self, units: float = 27) -> int:
        """Return a size for the story's words, of which the usual is 27 units."""
        size = self.look.text_size * units / 27 if self.look.text_size else self.size(units)
        return round(size * self.comfort.text_scale)

    def column(self, width: float, top: float, height: float) -> Rect:
        """Return a box in the middle of the canvas, `top` pixels down."""
        across = round(min(width * self.unit, self.bounds.width - 48 * self.unit))
        return Rect(
            (self.bounds.width - across) // 2, round(top), across, round(height * self.unit)
        )

    @property
    def message(self) -> Rect:
        """The text box, which grows towards the middle for larger text, or the page."""
        if self.is_page:
            height = self.bounds.height / self.unit - 42
            return self.look.page or self.column(1080, 24 * self.unit, height)
        box = self._usual_box
        more: float = round(box.height * 0.8 * max(0, self.comfort.text_scale - 1))
        more = min(more, self.bounds.height - box.bottom if self._is_high else box.y)
        return Rect(box.x, box.y - more * (not self._is_high), box.width, box.height + more)

    @property
    def _is_high(self) -> bool:
        return self._usual_box.center.y < self.bounds.center.y

    @property
    def _usual_box(self) -> Rect:
        return self.look.box or self.column(1080, self.bounds.height - 208 * self.unit, 190)

    @property
    def room(self) -> Rect:
        """The part of the box that holds words."""
        box = self.message
        side = 44 * self.unit if self.look.padding is None else self.look.padding
        top = box.y + side * 0.64
        width, height = box.width - 2 * side - 16 * self.unit, self.bar_button(0).y - top
        return Rect(box.x + side, top, max(width, 8), max(height, 8))

    def plate(self, speaker: str) -> Rect:
        """Return the name plate, which is at least as wide as its name."""
        box, width = self.message, (ems(speaker) + 2.2) * self.reading_size(24)
        height = 44 * self.unit * self.comfort.text_scale
        if own := self.look.plate:
            risen = self._usual_box.y - box.y
            return Rect(own.x, own.y - risen, max(own.width, width), own.height)
        return Rect(box.x + 28 * self.unit, box.y + 18 * self.unit - height, width, height)

    def options(self, count: int) -> Rect:
        row = 62 * max(self.unit, self.reading_size() / 27)
        if self.is_page:
            room = self.room
            height = round(min(row * count + 8, room.height * 0.7))
            return Rect(room.x, room.bottom - height, room.width, height)
        if area := self.look.choices:
            height = round(min(row * count + 8, area.height))
            risen = self._usual_box.y - self.message.y
            return Rect(area.x, max(area.bottom - height - risen, 0), area.width, height)
        if self._is_high:
            below = self.message.bottom + 26 * self.unit
            return self.column(
                820, below, min(row * count + 8, self.bounds.height - below) / self.unit
            )
        height = min(62 * count + 8, 470)  # just above the words, and so below most faces
        box = self.column(820, self.message.y - (height + 26) * self.unit, height)
        return box._replace(y=max(box.y, 0))

    @property
    def entry(self) -> Rect:
        """The letters for a typed answer."""
        box, gap = self.message, 40 * self.unit
        if self.is_page:
            top, bottom = box.center.y - gap, self.bar_button(0).y
        elif self._is_high:
            top, bottom = box.bottom + 4, self.bounds.height - 2
        else:
            top, bottom = 2, box.y - gap
        height = min(max(380 * self.unit, 110), max(bottom - top, 80))
        top = top if self._is_high and not self.is_page else max(bottom - height, 0)
        return self.column(max(820, 260 / self.unit), top, height / self.unit)

    def bar_button(self, index: int) -> Rect:
        box, width, height = self.message, 96 * self.unit, 32 * self.unit
        if self.look.box or self.look.size:
            width = min(max(width, 46), (box.width - 32 * self.unit) / len(BAR))
            height = max(height, 12)
        left = box.right - (len(BAR) - index) * width - 16 * self.unit
        frame = 8 * self.unit if self.look.box_picture else 0
        return Rect(left, box.bottom - height - 2 - frame, width, height)


def ems(text: str) -> float:
    """Estimate a text's width in multiples of its size, erring on the wide side."""
    return sum(4 + 3 * (east_asian_width(each) in "WF") for each in text) / 7


def fitted(size: int, text: str, box: Rect, line_height: float) -> int:
    """Return the largest size up to this one at which a text should fit a box."""
    width = ems(text)
    while size > 8 and (width * size // box.width + 1) * size * line_height > box.height:
        size -= 1
    return size


def side_of(text: str) -> Literal["left", "right"]:
    """Return the side at which a text starts, by its first letter."""
    strong = (each for each in map(bidirectional, text) if each in ("L", "R", "AL"))
    return "left" if next(strong, "L") == "L" else "right"


def game_canvas(canvas: Canvas) -> GameCanvas:
    """Return a scene's canvas as the kind that knows its game."""
    assert isinstance(canvas, GameCanvas)
    return canvas
