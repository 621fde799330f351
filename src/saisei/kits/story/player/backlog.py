"""The backlog: what has been read, newest at the bottom."""

from saisei import Canvas, Scene, World
from saisei.inner import definition_of, theme_of
from saisei.kits.story.player.layout import Layout, ems
from saisei.kits.story.player.message import LINE_HEIGHT, Speech, wants_next


class Backlog(Scene):
    transparent = True
    title: str
    entries: list[Speech]
    back: int = 0  # how many of the newest have been scrolled out of sight

    def update(self, world: World) -> None:
        controls = world.input
        self.back += controls.wheel + controls.repeated("move.up") - controls.repeated("move.down")
        closing = wants_next(world) or controls.pressed("cancel") or asked(world, "backlog")
        if closing or (self.back < 0 and controls.wheel):
            world.pop()
        self.back = max(0, min(self.back, len(self.entries) - 1))

    def draw(self, canvas: Canvas) -> None:
        layout, theme = Layout(canvas.bounds), theme_of(canvas)
        unit, size = layout.unit, layout.size(22)
        for _ in range(3):
            canvas.rect(canvas.bounds, theme.shade)
        page = layout.column(1080, 84 * unit, canvas.bounds.height / unit - 112)
        at = page.center.x, 44 * unit
        canvas.text(self.title, at, theme.text, size=layout.size(30), anchor="center")
        left, width, y = page.x + 190 * unit, page.width - 230 * unit, page.bottom
        for speaker, text, color in reversed(self.entries[: len(self.entries) - self.back]):
            y -= (ems(str(text)) * size // width + 1) * size * LINE_HEIGHT + 14 * unit
            if y < page.y - 14 * unit:
                break
            style = {"size": size, "line_height": LINE_HEIGHT}
            name_at = left - 24 * unit, y
            canvas.text(speaker, name_at, color or theme.accent, anchor="topright", **style)  # type: ignore[arg-type]
            canvas.text(text, (left, y), theme.text, width=width, **style)  # type: ignore[arg-type]
        length = 48 * unit
        top = (
            page.bottom
            - length
            - (page.height - length) * self.back / max(1, len(self.entries) - 1)
        )
        canvas.rect((page.right - 4, page.y, 4, page.height), theme.border, corner=2)
        canvas.rect((page.right - 4, top, 4, length), theme.accent, corner=2)


def asked(world: World, action: str, *, held: bool = False) -> bool:
    """Read an action that a game which only borrows the reader may not have declared."""
    if action not in definition_of(world).actions.buttons:
        return False
    return world.input.held(action) if held else world.input.pressed(action)
