"""The backlog: what has been read, newest at the bottom."""

from collections.abc import Iterator
from typing import Any

from saisei import Canvas, Rect, Scene, Vec, World
from saisei.inner import added_fields, definition_of, theme_of
from saisei.kits.story.player.layout import LINE_HEIGHT, Layout, ems, side_of
from saisei.kits.story.player.message import wants_next
from saisei.kits.story.player.speech import Speech


@added_fields("text_scale")
class Backlog(Scene):
    """A click on a voiced line says it again, and confirm says the lowest."""

    transparent = True
    title: str
    entries: list[Speech]
    back: int = 0  # how many of the newest have been scrolled out of sight
    text_scale: float = 1.0

    def update(self, world: World) -> None:
        controls = world.input
        self.back += controls.wheel + controls.repeated("move.up") - controls.repeated("move.down")
        closing = wants_next(world) or controls.pressed("cancel") or asked(world, "backlog")
        is_past_the_end = self.back < 0 and controls.wheel
        self.back = max(0, min(self.back, len(self.entries) - 1))
        if (picked := self._picked(world)) and picked.voice:
            world.audio.voice(picked.voice.file)
        elif closing or is_past_the_end:
            world.pop()

    def _picked(self, world: World) -> Speech | None:
        rows, controls = self._rows(Layout(world.bounds)), world.input
        if controls.pressed("click"):
            return next((each for each, box in rows if box.contains(controls.pointer)), None)
        return next((each for each, _ in rows), None) if controls.pressed("confirm") else None

    def _rows(self, layout: Layout) -> Iterator[tuple[Speech, Rect]]:
        """Yield the lines that are in sight, from the lowest."""
        page, unit, size = _page(layout), layout.unit, layout.size(22 * self.text_scale)
        y = page.bottom
        for speech in reversed(self.entries[: len(self.entries) - self.back]):
            rows = ems(str(speech.text)) * size // (page.width - 230 * unit) + 1
            height = rows * size * LINE_HEIGHT + 14 * unit
            y -= height
            if y < page.y - 14 * unit:
                break
            yield speech, Rect(page.x, y, page.width, height)

    def draw(self, canvas: Canvas) -> None:
        layout, theme = Layout(canvas.bounds), theme_of(canvas)
        page, unit, size = _page(layout), layout.unit, layout.size(22 * self.text_scale)
        for _ in range(3):
            canvas.rect(canvas.bounds, theme.shade)
        at = page.center.x, 44 * unit
        canvas.text(self.title, at, theme.text, size=layout.size(30), anchor="center")
        left, width = page.x + 190 * unit, page.width - 230 * unit
        style: dict[str, Any] = {"size": size, "line_height": LINE_HEIGHT}
        for number, (speech, box) in enumerate(self._rows(layout)):
            name_at, color = (left - 36 * unit, box.y), speech.color or theme.accent
            canvas.text(speech.speaker, name_at, color, anchor="topright", **style)
            side = side_of(str(speech.text))
            canvas.text(speech.text, (left, box.y), theme.text, width=width, align=side, **style)
            if speech.voice:
                middle = Vec(left - 17 * unit, box.y + size * LINE_HEIGHT / 2)
                corners = [middle + each * unit for each in (Vec(-5, -7), Vec(6, 0), Vec(-5, 7))]
                canvas.polygon(corners, theme.dim if number else theme.accent)
        length = 48 * unit
        top = (
            page.bottom
            - length
            - (page.height - length) * self.back / max(1, len(self.entries) - 1)
        )
        canvas.rect((page.right - 4, page.y, 4, page.height), theme.border, corner=2)
        canvas.rect((page.right - 4, top, 4, length), theme.accent, corner=2)


def _page(layout: Layout) -> Rect:
    return layout.column(1080, 84 * layout.unit, layout.bounds.height / layout.unit - 112)


def asked(world: World, action: str, *, held: bool = False) -> bool:
    """Read an action that a game which only borrows the reader may not have declared."""
    if action not in definition_of(world).actions.buttons:
        return False
    return world.input.held(action) if held else world.input.pressed(action)
