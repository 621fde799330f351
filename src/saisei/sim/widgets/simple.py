"""Widgets of one row. Each works on its own, or as an item of a `Menu`."""

from saisei.sim.definition import definition_of
from saisei.sim.numbers import maths
from saisei.sim.numbers.geometry import Rect, Vec
from saisei.sim.widgets.base import Pen, Widget, play_theme_sound
from saisei.sim.widgets.focus import Intent
from saisei.sim.world import World


def _label(pen: Pen, widget: Widget, box: Rect, lit: bool) -> None:
    at = (box.x + box.height * 0.4, box.center.y)
    pen.text(widget.text, at, widget._ink(pen, lit), box.height, "left")


def _control(widget: Widget, box: Rect) -> Rect:
    """Return the part of a row that its label leaves free."""
    margin = box.height * 0.4
    left = box.center.x if widget.text else box.x + margin
    return Rect(left, box.y, max(box.right - margin - left, 1), box.height)


class Button(Widget):
    """`if self.start.clicked(world):`, with `start: Button = Button(text="Start", box=...)`."""

    detail: str = ""  # shown at the right

    def clicked(self, world: World) -> bool:
        """Say whether it was clicked, or confirmed while focused. Call this once a tick."""
        return self._poll(world)

    def _react(self, world: World, box: Rect, intent: Intent) -> bool:
        if intent.confirm or intent.click:
            play_theme_sound(world, definition_of(world).theme.confirm_sound)
        return intent.confirm or intent.click

    def _paint(self, pen: Pen, box: Rect, lit: bool) -> None:
        if not self.detail:
            return pen.text(self.text, box.center, self._ink(pen, lit), box.height)
        _label(pen, self, box, lit)
        at = (_control(self, box).right, box.center.y)
        room = min(box.height, pen.theme.size * 1.5) * 0.82
        pen.text(self.detail, at, pen.theme.text if lit else pen.theme.dim, room, "right")


class Toggle(Widget):
    """A switch, whose `value` is true or false."""

    value: bool = False

    def changed(self, world: World) -> bool:
        """Say whether the player flipped it. Call this once a tick."""
        return self._poll(world)

    def _react(self, world: World, box: Rect, intent: Intent) -> bool:
        before = self.value
        if intent.confirm or intent.click:
            self.value = not self.value
        elif intent.across:
            self.value = intent.across > 0
        if self.value != before:
            play_theme_sound(world, definition_of(world).theme.confirm_sound)
        return self.value != before

    def _paint(self, pen: Pen, box: Rect, lit: bool) -> None:
        _label(pen, self, box, lit)
        half = round(min(box.height * 0.27, 11))
        track = Rect(_control(self, box).right - 4 * half, box.center.y - half, 4 * half, 2 * half)
        pen.pill(track, pen.theme.accent if self.value else pen.theme.border)
        knob = Vec(track.right - half if self.value else track.x + half, box.center.y)
        pen.canvas.circle(
            knob, half * 0.75, pen.theme.panel if self.value else pen.theme.dim, z=pen.z
        )


class Slider(Widget):
    """A `value` from `low` to `high`, in steps of `step`. Drag it, or press left and right."""

    value: float = 0.5
    low: float = 0
    high: float = 1
    step: float = 0.05
    _dragging: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.low < self.high and self.step > 0):
            raise ValueError("A slider needs low below high, and a step above 0.")
        self.value = min(max(self.value, self.low), self.high)

    def changed(self, world: World) -> bool:
        """Say whether the player moved it. Call this once a tick."""
        return self._poll(world)

    def _uses(self, side: str) -> bool:
        return side in ("left", "right")

    def _react(self, world: World, box: Rect, intent: Intent) -> bool:
        track, pointer, before = _control(self, box), world.input.pointer, self.value
        grabbed = intent.click and pointer.x >= track.x - box.height / 2
        self._dragging = grabbed or (self._dragging and world.input.held("click"))
        if self._dragging:
            wanted = maths.lerp(self.low, self.high, (pointer.x - track.x) / track.width)
        elif intent.across:
            wanted = self.value + intent.across * self.step
        else:
            return False
        snapped = round(self.low + round((wanted - self.low) / self.step) * self.step, 9)
        self.value = self.high if wanted >= self.high else min(max(snapped, self.low), self.high)
        if self.value != before:
            play_theme_sound(world, definition_of(world).theme.move_sound)
        return self.value != before

    def _paint(self, pen: Pen, box: Rect, lit: bool) -> None:
        _label(pen, self, box, lit)
        area, half = _control(self, box), max(1, round(min(box.height * 0.08, 3)))
        track = Rect(area.x, box.center.y - half, area.width, 2 * half)
        filled = track.width * maths.clamp((self.value - self.low) / (self.high - self.low), 0, 1)
        pen.pill(track, pen.theme.border)
        pen.pill(track._replace(width=filled), pen.theme.accent)
        pen.canvas.circle((track.x + filled, box.center.y), half * 2.5, pen.theme.text, z=pen.z)


class Selector(Widget):
    """One of several `options`, such as a difficulty. Left and right go through them."""

    options: list[str]
    index: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 0 <= self.index < len(self.options):
            raise ValueError("A selector needs options, and an index among them.")

    @property
    def value(self) -> str:
        """The option that is showing."""
        return self.options[self.index]

    def changed(self, world: World) -> bool:
        """Say whether the player picked another. Call this once a tick."""
        return self._poll(world)

    def _uses(self, side: str) -> bool:
        return side in ("left", "right")

    def _react(self, world: World, box: Rect, intent: Intent) -> bool:
        area, before = _control(self, box), self.index
        back = intent.click and abs(world.input.pointer.x - area.x) < box.height
        step = -1 if back else intent.across or int(intent.confirm or intent.click)
        self.index = (self.index + step) % len(self.options)
        if self.index != before:
            play_theme_sound(world, definition_of(world).theme.move_sound)
        return self.index != before

    def _paint(self, pen: Pen, box: Rect, lit: bool) -> None:
        _label(pen, self, box, lit)
        area, y, size = _control(self, box), box.center.y, min(box.height * 0.15, 6)
        pen.text(self.value, area.center, pen.theme.text, box.height * 0.9)
        for tip, back in ((area.x, area.x + size * 1.3), (area.right, area.right - size * 1.3)):
            arrow = [(tip, y), (back, y - size), (back, y + size)]
            pen.canvas.polygon(arrow, pen.theme.accent if lit else pen.theme.dim, z=pen.z)
