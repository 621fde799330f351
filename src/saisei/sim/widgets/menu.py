"""`Menu`: a column of items, which scrolls when they do not all fit."""

from typing import Any

from saisei.errors import suggestion
from saisei.sim.definition import definition_of
from saisei.sim.numbers.geometry import Rect
from saisei.sim.widgets.base import Pen, Widget, glide, play_theme_sound
from saisei.sim.widgets.focus import Intent
from saisei.sim.widgets.simple import Button, Slider
from saisei.sim.world import World

PADDING = 4
_BAR = 10  # the width of the scroll bar's column


class Menu(Widget):
    """`match self.menu.chosen(world):`, with `Menu(items=["Start", "Quit"], box=Rect(...))`.

    An item is text, or a `Button`, `Toggle`, `Slider` or `Selector`. The items share the box's
    height. With `rows`, that many show at once and the rest scroll.
    """

    items: list[Any] = []
    rows: int | None = None
    index: int = 0  # the item under the cursor
    _top: int = 0
    _cursor: float = 0.0
    _scrolling: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if isinstance(self.items, str) or (self.rows is not None and self.rows < 1):
            raise ValueError("A menu takes a list of items, and shows at least 1 row.")
        self.items = list(self.items)
        self._settle()
        self._cursor = float(self.index)

    def __getitem__(self, text: str) -> Any:
        """Return the item with this text, as in `menu["Music"].value`."""
        texts = [self._item(index).text for index in range(len(self.items))]
        if text not in texts:
            raise KeyError(f"The menu has no item {text!r}.{suggestion(text, texts)}")
        return self.items[texts.index(text)]

    def chosen(self, world: World) -> str | None:
        """Return the text of the item that was picked or changed, if any. Call this once a tick."""
        return self._item(self.index).text if self._poll(world) else None

    def row_box(self, index: float) -> Rect:
        """Return where an item is, to draw beside it or for a bot to click."""
        inner = self.box.grown(-PADDING)
        height, width = inner.height / self._shown, inner.width - (_BAR if self._hidden else 0)
        return Rect(inner.x, inner.y + (index - self._top) * height, width, height)

    @property
    def _shown(self) -> int:
        return self.rows or max(len(self.items), 1)

    @property
    def _hidden(self) -> int:
        return max(len(self.items) - self._shown, 0)

    def _item(self, index: int) -> Widget:
        item = self.items[index]
        return item if isinstance(item, Widget) else Button(text=str(item))

    def _enabled(self, index: int) -> bool:
        return not isinstance(self.items[index], Widget) or self.items[index].enabled

    def _next(self, step: int, *, wrap: bool) -> int | None:
        count = len(self.items)
        places = (self.index + step * distance for distance in range(1, count))
        allowed = (each % count for each in places if wrap or 0 <= each < count)
        return next(filter(self._enabled, allowed), None)

    def _uses(self, side: str) -> bool:
        if side in ("up", "down"):
            return self._next(Intent(side).down, wrap=False) is not None
        return self.index < len(self.items) and self._item(self.index)._uses(side)

    def _settle(self) -> None:
        """Bring the cursor to an enabled item, and that into view. The items may have changed."""
        self.index = max(min(self.index, len(self.items) - 1), 0)
        if self.items and not self._enabled(self.index):
            self.index = self._next(1, wrap=True) or 0
        self._top = min(max(self._top, self.index - self._shown + 1), self.index, self._hidden)

    def _react(self, world: World, box: Rect, intent: Intent) -> bool:
        self._settle()
        if not self.items:
            return False
        before, item = self.index, self.items[self.index]
        if not (isinstance(item, Slider) and item._dragging):
            # A held key stops at the end, and a fresh press goes round.
            fresh = bool(intent.down) and world.input.pressed(f"move.{intent.side}")
            if intent.down and (following := self._next(intent.down, wrap=fresh)) is not None:
                self.index = following
                self._settle()
            self._follow_pointer(world, intent)
            self._settle()
        if self.index != before:
            play_theme_sound(world, definition_of(world).theme.move_sound)
        self._cursor = glide(self._cursor, self.index)
        row = self.row_box(self.index)
        intent = intent._replace(click=intent.click and row.contains(world.input.pointer))
        if self.items[self.index] is item and isinstance(item, str) and not any(intent):
            return False
        return self._enabled(self.index) and self._item(self.index)._react(world, row, intent)

    def _follow_pointer(self, world: World, intent: Intent) -> None:
        controls, first = world.input, self.row_box(self._top)
        pointer, top = controls.pointer, self._top
        grabbed = intent.click and pointer.x >= first.right and self._hidden > 0
        self._scrolling = grabbed or (self._scrolling and controls.held("click"))
        if self._scrolling:
            top = round(
                (pointer.y - self.box.y) / self.box.height * len(self.items) - self._shown / 2
            )
        elif self.focused or self.box.contains(pointer):
            top -= controls.wheel
        self._top = min(max(top, 0), self._hidden)
        self.index = min(max(self.index, self._top), self._top + self._shown - 1)
        if controls.pointer_moved or intent.click or controls.wheel:
            for index in self._visible():
                if self.row_box(index).contains(pointer) and self._enabled(index):
                    self.index = index

    def _visible(self) -> range:
        top = min(self._top, self._hidden)
        return range(top, min(top + self._shown, len(self.items)))

    def _paint_cursor(self, pen: Pen) -> None:
        if self.focused and self.index < len(self.items) and self._enabled(self.index):
            place = min(max(self._cursor, self._top), self._top + self._shown - 1)
            pen.theme.draw_cursor(pen.canvas, self.row_box(place), z=pen.z)

    def _paint(self, pen: Pen, box: Rect, lit: bool) -> None:
        for index in self._visible():
            self._item(index)._paint(pen, self.row_box(index), lit and index == self.index)
        if self._hidden:
            track = Rect(box.right - _BAR, box.y + 2 * PADDING, 4, box.height - 4 * PADDING)
            length = max(track.height * self._shown / len(self.items), 8)
            y = track.y + (track.height - length) * self._top / self._hidden
            pen.pill(track, pen.theme.border)
            pen.pill(track._replace(y=y, height=length), pen.theme.accent)
