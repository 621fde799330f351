"""The message box and the options above it, which the reader and `say` share."""

from typing import NamedTuple

from saisei import Canvas, Color, Menu, Rect, RichText, State, Vec, World, effect, markup
from saisei.inner import theme_of
from saisei.kits.story.player.layout import Layout, ems, fitted
from saisei.kits.story.player.preferences import letters_a_tick

LINE_HEIGHT = 1.5  # with room for ruby
_SETTLING = 12  # ticks in which options ignore a press that was meant for the line before


class Speech(NamedTuple):
    speaker: str = ""
    text: str | RichText = ""
    color: Color | None = None  # of the speaker's name


def rich(text: str, values: dict[str, int]) -> str | RichText:
    """Read a writer's markup, and keep plain text plain."""
    marked = markup(text, **values)
    return marked if any(each.color or each.ruby for each in marked.spans) else str(marked)


def wants_next(world: World) -> bool:
    """Say whether the player asks to read on."""
    return world.input.pressed("confirm") or world.input.pressed("click")


class Message(State):
    speech: Speech = Speech()
    effect: str = ""
    shown: float = 0  # characters
    resting: int = 0  # ticks since the last one appeared
    options: list[str | RichText] = []
    menu: Menu | None = None
    is_moment: bool = False  # whether the history holds it

    @property
    def is_whole(self) -> bool:
        return self.shown >= len(self.speech.text)

    def finish(self) -> None:
        """Show the rest of the line at once."""
        self.shown = len(self.speech.text)

    def offer(self, world: World, options: list[str | RichText]) -> None:
        """Put options above the line."""
        self.options = options
        self.menu = Menu(items=[*map(str, options)], box=Layout(world.bounds).options(len(options)))

    def type_on(self, world: World) -> None:
        """Reveal more of the line. Wide characters say more, so they come more slowly."""
        if self.is_whole:
            self.resting += 1
        else:
            pace = letters_a_tick(world) * ems("a") / ems(str(self.speech.text)[int(self.shown)])
            self.shown = min(self.shown + pace, len(self.speech.text))

    def picked(self, world: World) -> int | None:
        """Return the place of the option that the player picks now, from 0."""
        if self.menu and self.resting > _SETTLING and self.menu.chosen(world) is not None:
            return self.menu.index
        return None

    def draw(self, canvas: Canvas) -> None:
        layout = Layout(canvas.bounds)
        if self.speech.text:
            self._draw_line(canvas, layout)
        if self.menu and self.is_whole:
            self._draw_options(canvas, layout, self.menu)

    def _draw_line(self, canvas: Canvas, layout: Layout) -> None:
        theme, box, unit = theme_of(canvas), layout.message, layout.unit
        speaker, text, color = self.speech
        theme.draw_panel(canvas, box)
        if speaker:
            size = layout.size(24)
            plate = Rect(
                box.x + 28 * unit, box.y - 26 * unit, (ems(speaker) + 2.2) * size, 44 * unit
            )
            theme.draw_panel(canvas, plate)
            canvas.text(speaker, plate.center, color or theme.accent, size=size, anchor="center")
        room = Rect(box.x + 44 * unit, box.y + 28 * unit, box.width - 104 * unit, 128 * unit)
        share = self.shown / len(text)
        canvas.text(
            text,
            room[:2],
            theme.text,
            size=fitted(layout.size(27), str(text), room, LINE_HEIGHT),
            width=room.width,
            line_height=LINE_HEIGHT,
            reveal=self.shown,
            effect=effect(self.effect).for_text(canvas, text, share=share) if self.effect else None,
        )
        if self.is_whole and not self.menu:
            tip = Vec(box.right - 34 * unit, box.bottom - 42 * unit)
            corners = (Vec(0, 0), Vec(-8, -11), Vec(8, -11))
            canvas.polygon([tip + each * unit for each in corners], theme.accent)

    def _draw_options(self, canvas: Canvas, layout: Layout, menu: Menu) -> None:
        theme = theme_of(canvas)
        for index, text in enumerate(self.options):
            row = menu.row_box(index)
            box, lit = row.grown(-round(row.height * 0.09)), index == menu.index
            theme.draw_panel(canvas, box)
            if lit:
                theme.draw_cursor(canvas, box)
            size = fitted(layout.size(25), str(text), box.grown(-2), 1.15)
            color = theme.accent if lit else theme.text
            width = box.width - 8
            canvas.text(
                text, box.center, color, size=size, anchor="center", width=width, line_height=1.15
            )
