"""The scenes that cover the editor: a question, a line to type, and the keys."""

from collections.abc import Callable
from functools import partial

from saisei import Canvas, Rect, Repeat, Scene, Vec, World
from saisei.tools.editor import looks
from saisei.tools.editor.looks import Spot
from saisei.tools.editor.shortcuts import SHORTCUTS

_LONGEST_LINE = 500


def _plate(canvas: Canvas, box: Rect, title: str) -> None:
    canvas.rect(canvas.bounds, "black", opacity=0.55)
    canvas.rect(box, looks.PANEL, corner=10)
    canvas.rect(box, looks.LINE, width=1, corner=10)
    canvas.text(looks.shortened(title, box.width - 48, 18), (box.x + 24, box.y + 20), size=18)


class Question(Scene):
    """`answers` gives each choice what it does. Its initial picks one, and Enter the marked one."""

    transparent = True
    title: str
    text: str
    answers: dict[str, Callable[[World], object]]
    escape: str  # the answer that Esc gives
    _marked: int = 0
    _pointer: Vec = Vec(-1, -1)

    def update(self, world: World) -> None:
        keys, names = world.input, list(self.answers)
        self._pointer = keys.pointer
        step = keys.pressed("pan.right") + keys.pressed("tab") - keys.pressed("pan.left")
        self._marked = (self._marked + step) % len(names)
        picked = [name for name in names if keys.pressed(name[0].lower())]
        picked += [names[self._marked]] * keys.pressed("return")
        picked += [self.escape] * (keys.pressed("escape") or ("closing", "") in world.notices)
        if picked:
            self._answer(picked[0], world)
        else:
            looks.click(self._spots(world.bounds), world)

    def draw(self, canvas: Canvas) -> None:
        box = Rect.around(canvas.bounds.center, 500, 180)
        _plate(canvas, box, self.title)
        canvas.text(self.text, (box.x + 24, box.y + 56), looks.DIM, size=14, width=452)
        for spot in self._spots(canvas.bounds):
            canvas.rect(spot.box, looks.WELL, corner=5)
            spot.draw(canvas, self._pointer)

    def _answer(self, name: str, world: World) -> None:
        world.pop()
        self.answers[name](world)

    def _spots(self, bounds: Rect) -> list[Spot]:
        x, y = bounds.center + (238 - 132 * len(self.answers), 36)
        return [
            Spot(Rect(x + 132 * index, y, 120, 34), partial(self._answer, name), name)._replace(
                on=index == self._marked
            )
            for index, name in enumerate(self.answers)
        ]


class Prompt(Scene):
    """Asks for a line. The old text starts out selected, so typing replaces it."""

    transparent = True
    title: str
    text: str
    accept: Callable[[str], object]
    _selected: bool = True

    def update(self, world: World) -> None:
        keys = world.input
        erasing = keys.repeated("backspace", Repeat.after(24, 2)) and not keys.pressed("backspace")
        for character in keys.text + "\b" * erasing:
            kept = "" if self._selected else self.text
            self.text = kept[:-1] if character == "\b" else (kept + character)[:_LONGEST_LINE]
            self._selected = False
        self._selected &= not (keys.pressed("pan.right") or keys.pressed("click"))
        if keys.pressed("return"):
            self.accept(self.text.strip())
        if keys.pressed("return") or keys.pressed("escape") or ("closing", "") in world.notices:
            world.pop()

    def draw(self, canvas: Canvas) -> None:
        box = Rect.around(canvas.bounds.center, 500, 146)
        field = Rect(box.x + 24, box.y + 58, 452, 36)
        _plate(canvas, box, self.title)
        canvas.rect(field, looks.CHOSEN if self._selected and self.text else looks.WELL, corner=5)
        canvas.rect(field, looks.ACCENT, width=1, corner=5)
        with canvas.clip(field.grown(-2)):
            shown = self.text[-46:] + ("" if self._selected and self.text else "|")
            canvas.text(shown, (field.x + 10, field.center.y), size=15, anchor="left")
        hint = "Enter accepts, Esc cancels, and → keeps the text to add to it."
        canvas.text(hint, (field.x, box.bottom - 38), looks.DIM, size=13)


class Help(Scene):
    """Lists the keys."""

    transparent = True

    def update(self, world: World) -> None:
        if any(map(world.input.pressed, ("escape", "return", "f1", "h", "click"))) or world.notices:
            world.pop()

    def draw(self, canvas: Canvas) -> None:
        rows = [(what, key.title()) for what, key, *_ in SHORTCUTS.values()]
        rows += [("Zoom", "Wheel"), ("Pan", "Arrows, Space+drag"), ("Tile object", "Shift+click")]
        box, half = Rect.around(canvas.bounds.center, 740, 490), (len(rows) + 1) // 2
        _plate(canvas, box, "Keys")
        for index, (what, key) in enumerate(rows):
            x, y = box.x + 24 + index // half * 360, box.y + 62 + index % half * 22
            canvas.text(what, (x, y), looks.TEXT, size=13)
            canvas.text(key, (x + 330, y), looks.ACCENT, size=13, anchor="topright")
