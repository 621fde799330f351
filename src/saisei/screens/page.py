"""The layout that the ready-made screens share: a title, a menu and a line of help."""

from typing import Any, ClassVar

from saisei.sim.definition import definition_of
from saisei.sim.numbers.geometry import Rect
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.game_canvas import theme_of, translated
from saisei.sim.widgets.base import Pen, play_theme_sound
from saisei.sim.widgets.menu import PADDING, Menu
from saisei.sim.widgets.simple import Button
from saisei.sim.world import Scene, World

BACK = Button(text="Back")


def worded(world: World, text: str, value: str) -> str:
    """Translate a text before its {} is filled. Other texts are translated as they are drawn."""
    return definition_of(world).translated(text).replace("{}", value)


class Page(Scene):
    """Sizes are in rows, and a row follows the canvas, so a page fits a game of any size."""

    transparent = True
    width: ClassVar[float] = 8
    item_height: ClassVar[float] = 1
    title: str = ""
    help: str = ""
    menu: Menu = Menu()
    row: int = 36

    def lay_out(self, world: World, items: list[Any]) -> None:
        """Show these items, with the cursor where it was."""
        bounds = world.bounds
        self.row = round(max(min(bounds.height / 13, bounds.width / 11), 13))
        height = round(self.row * self.item_height)
        room = int((bounds.height - 3 * self.row) // height)
        rows = max(1, min(len(items), room))
        width = min(round(self.width * self.row), bounds.width - 8)
        box = Rect.around(bounds.center + (0, self.row * 0.3), width, rows * height + 2 * PADDING)
        self.menu.box = box._replace(x=round(box.x), y=round(box.y))
        self.menu.items, self.menu.rows = items, rows

    def update(self, world: World) -> None:
        chosen = self.menu.chosen(world)
        if chosen is None:
            if world.input.pressed("cancel") or world.input.pressed("pause"):
                play_theme_sound(world, definition_of(world).theme.cancel_sound)
                world.pop()
        elif self.menu.items[self.menu.index] is BACK:
            world.pop()
        else:
            self.choose(world, chosen)

    def choose(self, world: World, text: str) -> None:
        """Act on an item."""
        raise NotImplementedError

    def draw(self, canvas: Canvas) -> None:
        theme, box = theme_of(canvas), self.menu.box
        if not self.transparent:  # it hides the page beneath, and so the shade too
            canvas.rect(canvas.bounds, theme.shade)
        above, below = round(self.row * 1.4), round(self.row * 0.7) if self.help else 0
        plate = box.grown(round(self.row * 0.2))
        theme.draw_panel(
            canvas, Rect(plate.x, box.y - above, plate.width, plate.bottom - box.y + above + below)
        )
        size = min(theme.size * 1.5, self.row * 0.8)
        top = (box.center.x, box.y - self.row * 0.7)
        title = translated(canvas, self.title)
        theme.draw_text(canvas, title, top, theme.text, size=round(size), anchor="center")
        self.menu.draw(canvas)
        bottom = (box.center.x, box.bottom + self.row * 0.45)
        Pen(canvas, theme, 0).text(self.help, bottom, theme.dim, max(self.row * 0.6, 12))


class Question(Page):
    """Asks before something is lost. It pops True for `verb`, and starts on the safe answer."""

    transparent = False
    width = 11
    verb: str

    def enter(self, world: World) -> None:
        self.lay_out(world, [BACK, self.verb])

    def choose(self, world: World, text: str) -> None:
        world.pop(True)
