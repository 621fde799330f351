"""What all widgets share, and which one of a scene's has the keys."""

from typing import TYPE_CHECKING, NamedTuple

from saisei.sim.input.actions import SIDES
from saisei.sim.numbers.geometry import Point, Rect, Vec
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.colors import Color
from saisei.sim.sound.sounds import Sound
from saisei.sim.widgets.theme import Theme, theme_of
from saisei.state.base import State

if TYPE_CHECKING:
    from saisei.sim.world import World

_WAYS = dict(zip(SIDES, (Vec(-1, 0), Vec(1, 0), Vec(0, -1), Vec(0, 1)), strict=True))


class Intent(NamedTuple):
    """What the player asks of one widget in this tick."""

    side: str = ""
    confirm: bool = False
    click: bool = False  # inside its box

    @property
    def across(self) -> int:
        return (self.side == "right") - (self.side == "left")

    @property
    def down(self) -> int:
        return (self.side == "down") - (self.side == "up")


class Pen(NamedTuple):
    """A canvas, with the theme and the depth to draw in."""

    canvas: Canvas
    theme: Theme
    z: float

    def text(self, text: str, at: Point, color: Color, room: float, anchor: str = "center") -> None:
        """Draw a label that fits a row `room` high."""
        size, text = min(self.theme.size, round(room * 0.62)), self.theme._translated(text)
        self.theme.draw_text(self.canvas, text, at, color, size=size, anchor=anchor, z=self.z)

    def pill(self, box: Rect, color: Color) -> None:
        """Draw a box with round ends."""
        self.canvas.rect(box, color, corner=min(box.width, box.height) / 2, z=self.z)


class Widget(State):
    """The base of the widgets. Its hit box is `box`, whatever the font."""

    text: str = ""
    box: Rect = Rect(0, 0, 200, 36)  # in a menu, the menu decides
    enabled: bool = True
    focusable: bool = True  # if not, it answers to the mouse alone
    focused: bool = False  # kept up to date as it is polled

    def __post_init__(self) -> None:
        self.box = Rect(*self.box)

    def focus(self, world: "World") -> None:
        """Give it the keys and the pad."""
        _focus_of(world).give(self)

    def draw(self, canvas: Canvas, *, theme: Theme | None = None, z: float = 0) -> None:
        """Draw it, in the game's theme unless another is given."""
        pen = Pen(canvas, theme or theme_of(canvas), z)
        pen.theme.draw_panel(canvas, self.box, z=z)
        self._paint_cursor(pen)
        self._paint(pen, self.box, self.focused)

    def _poll(self, world: "World") -> bool:
        intent = _focus_of(world).intent_for(self, world)
        return self.enabled and self._react(world, self.box, intent)

    def _react(self, world: "World", box: Rect, intent: Intent) -> bool:
        """Act on the player's wish, and say whether there is news for the scene."""
        raise NotImplementedError

    def _uses(self, side: str) -> bool:
        """Say whether this direction means something here, and so cannot move the focus."""
        return False

    def _paint_cursor(self, pen: Pen) -> None:
        if self.focused and self.enabled:
            pen.theme.draw_cursor(pen.canvas, self.box, z=pen.z)

    def _paint(self, pen: Pen, box: Rect, lit: bool) -> None:
        raise NotImplementedError

    def _ink(self, pen: Pen, lit: bool) -> Color:
        return pen.theme.dim if not self.enabled else pen.theme.accent if lit else pen.theme.text


class Focus(State):
    """A scene's widgets are those that it polls, so nothing is ever registered or removed."""

    current: Widget | None = None
    polled: list[Widget] = []
    tick: int = -1
    side: str = ""

    def give(self, widget: Widget | None) -> None:
        if self.current:
            self.current.focused = False
        self.current = widget
        if widget:
            widget.focused = True
            self._note(widget)

    def intent_for(self, widget: Widget, world: "World") -> Intent:
        controls = world.input
        if self.tick != world.tick:
            self._begin_tick(world)
        inside = widget.box.contains(controls.pointer)
        click = inside and controls.pressed("click")
        if widget.enabled and widget.focusable:
            self._note(widget)
            if self.current is None or click or (inside and controls.pointer_moved):
                self.give(widget)
        elif not widget.focusable:
            widget.focused = inside and (widget.focused or controls.pointer_moved)
        if self.current is not widget:
            return Intent(click=click)
        return Intent(self.side, controls.pressed("confirm"), click)

    def _note(self, widget: Widget) -> None:
        if widget not in self.polled:
            self.polled.append(widget)

    def _begin_tick(self, world: "World") -> None:
        peers, self.polled, self.tick = self.polled, [], world.tick
        if self.current not in peers:
            self.give(None)
        known = world.input._actions.buttons
        sides = (s for s in SIDES if f"move.{s}" in known and world.input.repeated(f"move.{s}"))
        self.side = next(sides, "")
        if not (self.current and self.side) or self.current._uses(self.side):
            return
        if neighbour := _nearest(self.current, peers, _WAYS[self.side]):
            self.give(neighbour)
            self.side = ""
            chirp(world, world._definition.theme.move_sound)


def _nearest(origin: Widget, peers: list[Widget], way: Vec) -> Widget | None:
    def cost(peer: Widget) -> float:
        offset = peer.box.center - origin.box.center
        return offset.dot(way) + 2 * abs(offset.dot((way.y, way.x)))

    # Past the edge, so that a wider widget underneath does not count as one to the side.
    edge = (abs(way.x) * origin.box.width + abs(way.y) * origin.box.height) / 2
    ahead = (each for each in peers if (each.box.center - origin.box.center).dot(way) >= edge)
    return min(ahead, key=cost, default=None)


def _focus_of(world: "World") -> Focus:
    layer = world._layers[-1]
    layer.focus = layer.focus or Focus()
    return layer.focus


def chirp(world: "World", sound: Sound | None) -> None:
    """Play one of the theme's sounds, if it has that one."""
    if sound is not None:
        world.audio.play(sound)


def glide(position: float, goal: float) -> float:
    """Move a cursor part of the way. It arrives exactly, so that the picture comes to rest."""
    return goal if abs(goal - position) < 0.02 else position + (goal - position) * 0.4
