"""What all widgets share."""

from typing import NamedTuple

from saisei.sim.definition import definition_of
from saisei.sim.numbers.geometry import Point, Rect
from saisei.sim.picture.anchors import Anchor
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.colors import Color
from saisei.sim.picture.game_canvas import theme_of, translated
from saisei.sim.sound.sounds import Sound
from saisei.sim.widgets.focus import Focus, Focusable, Intent
from saisei.sim.widgets.theme import Theme
from saisei.sim.world import World, layers_of


class Pen(NamedTuple):
    """A canvas, with the theme and the depth to draw in."""

    canvas: Canvas
    theme: Theme
    z: float

    def text(
        self, text: str, at: Point, color: Color, room: float, anchor: Anchor = "center"
    ) -> None:
        """Draw a label that fits a row `room` high."""
        size, text = min(self.theme.size, round(room * 0.62)), translated(self.canvas, text)
        self.theme.draw_text(self.canvas, text, at, color, size=size, anchor=anchor, z=self.z)

    def pill(self, box: Rect, color: Color) -> None:
        """Draw a box with round ends."""
        self.canvas.rect(box, color, corner=min(box.width, box.height) / 2, z=self.z)


class Widget(Focusable):
    """The base of the widgets. Its hit box is `box`, whatever the font."""

    def __post_init__(self) -> None:
        self.box = Rect(*self.box)

    def focus(self, world: World) -> None:
        """Give it the keys and the pad."""
        _focus_of(world).give(self)

    def draw(self, canvas: Canvas, *, theme: Theme | None = None, z: float = 0) -> None:
        """Draw it, in the game's theme unless another is given."""
        pen = Pen(canvas, theme or theme_of(canvas), z)
        pen.theme.draw_panel(canvas, self.box, z=z)
        self._paint_cursor(pen)
        self._paint(pen, self.box, self.focused)

    def _poll(self, world: World) -> bool:
        focus = _focus_of(world)
        if focus.tick != world.tick and focus.begin_tick(world.input, world.tick):
            play_theme_sound(world, definition_of(world).theme.move_sound)
        intent = focus.intent_for(self, world.input)
        return self.enabled and self._react(world, self.box, intent)

    def _react(self, world: World, box: Rect, intent: Intent) -> bool:
        """Act on the player's wish, and say whether there is news for the scene."""
        raise NotImplementedError

    def _paint_cursor(self, pen: Pen) -> None:
        if self.focused and self.enabled:
            pen.theme.draw_cursor(pen.canvas, self.box, z=pen.z)

    def _paint(self, pen: Pen, box: Rect, lit: bool) -> None:
        raise NotImplementedError

    def _ink(self, pen: Pen, lit: bool) -> Color:
        return pen.theme.dim if not self.enabled else pen.theme.accent if lit else pen.theme.text


def _focus_of(world: World) -> Focus:
    layer = layers_of(world)[-1]
    layer.focus = layer.focus or Focus()
    return layer.focus


def play_theme_sound(world: World, sound: Sound | None) -> None:
    """Play one of the theme's sounds, if it has that one."""
    if sound is not None:
        world.audio.play(sound)


def glide(position: float, goal: float) -> float:
    """Move a cursor part of the way. It arrives exactly, so that the picture comes to rest."""
    return goal if abs(goal - position) < 0.02 else position + (goal - position) * 0.4
