"""`NameEntry`: a short text, typed or picked from a grid of letters."""

from math import ceil

from saisei.sim.definition import definition_of
from saisei.sim.input.players import place_text
from saisei.sim.numbers.geometry import Rect, Vec
from saisei.sim.widgets.base import Pen, Widget, glide, play_theme_sound
from saisei.sim.widgets.focus import Intent
from saisei.sim.world import World

_ERASE, _DONE = "DEL", "OK"


class NameEntry(Widget):
    """`if self.name.submitted(world):`, and then read `value`. `text` is the prompt.

    Type and press Enter, or pick from `letters` with the pad, the arrows or the mouse.
    """

    text: str = "Name"
    box: Rect = Rect(0, 0, 360, 200)
    value: str = ""
    longest: int = 10
    letters: str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789- "
    columns: int = 10
    index: int = 0  # the cell under the cursor
    _cursor: Vec = Vec(0.0, 0.0)
    _typing: bool = False

    def submitted(self, world: World) -> bool:
        """Say whether the player finished a name that is not blank. Call this once a tick."""
        return self._poll(world)

    def cell_box(self, index: int) -> Rect:
        """Return where a letter is. The last two cells erase and finish."""
        return self._box_at(Vec(index % self.columns, index // self.columns))

    @property
    def _cells(self) -> list[str]:
        return [*self.letters, _ERASE, _DONE]

    def _box_at(self, place: Vec) -> Rect:
        inner = self.box.grown(-6)
        width = inner.width / self.columns
        height = inner.height / (ceil((len(self.letters) + 2) / self.columns) + 1.4)
        return Rect(inner.x + place.x * width, inner.y + (place.y + 1.4) * height, width, height)

    def _uses(self, side: str) -> bool:
        return True

    def _react(self, world: World, box: Rect, intent: Intent) -> bool:
        controls, cells, before = world.input, self._cells, (self.index, self.value)
        picked = ""
        if self.focused:
            place_text(controls, box._replace(height=self.cell_box(0).y - box.y))
        if self.focused and controls.text:
            for letter in controls.text:
                self._write(letter)
            self.index, self._typing = len(cells) - 1, True
        elif self._typing and intent.side and not controls.pressed(f"move.{intent.side}"):
            pass  # a typed letter that is still held, and is also bound to a direction
        elif intent.side:
            self._typing = False
            self._move(intent)
        elif intent.confirm:
            picked = cells[self.index]
        elif self.focused and controls.pressed("cancel"):
            picked = _ERASE
        if controls.pointer_moved or intent.click:
            for index, cell in enumerate(cells):
                if self.cell_box(index).contains(controls.pointer):
                    self.index, picked = index, cell if intent.click else picked
        goal = (self.index % self.columns, self.index // self.columns)
        self._cursor = Vec(*map(glide, self._cursor, goal))
        if picked == _DONE and self.value.strip():
            self.value = self.value.strip()
            play_theme_sound(world, definition_of(world).theme.confirm_sound)
            return True
        if picked and picked != _DONE:
            self._write("\b" if picked == _ERASE else picked)
            if len(self.value) == self.longest:
                self.index = len(cells) - 1
        if (self.index, self.value) != before:
            play_theme_sound(world, definition_of(world).theme.move_sound)
        return False

    def _move(self, intent: Intent) -> None:
        count = len(self._cells)
        rows = ceil(count / self.columns)
        moved = (self.index + intent.down * self.columns) % (rows * self.columns)
        self.index = (min(moved, count - 1) + intent.across) % count

    def _write(self, letter: str) -> None:
        if letter == "\b":
            self.value = self.value[:-1]
        elif letter >= " " and not "\x7f" <= letter < "\xa0" and len(self.value) < self.longest:
            self.value += letter

    def _paint_cursor(self, pen: Pen) -> None:
        if self.focused:
            pen.theme.draw_cursor(pen.canvas, self._box_at(self._cursor), z=pen.z)

    def _paint(self, pen: Pen, box: Rect, lit: bool) -> None:
        first, theme = self.cell_box(0), pen.theme
        y, room = (box.y + first.y) / 2 - 1, first.height
        pen.text(self.text, (box.x + 14, y), theme.dim, room * 0.85, "left")
        caret = "_" if lit and len(self.value) < self.longest else ""
        pen.text(self.value + caret, (box.right - 14, y), theme.text, room * 1.2, "right")
        pen.canvas.rect((box.x + 10, first.y - 5, box.width - 20, 1), theme.border, z=pen.z)
        for index, cell in enumerate(self._cells):
            label, ink = "SP" if cell == " " else cell, self._ink(pen, lit and index == self.index)
            small = min(room * 0.65, first.width * 0.6)
            pen.text(label, self.cell_box(index).center, ink, small if label[1:] else room)
