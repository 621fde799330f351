"""Which one of a scene's widgets has the keys."""

from typing import NamedTuple

from saisei.sim.input.actions import SIDES
from saisei.sim.input.players import Input
from saisei.sim.numbers.geometry import Rect, Vec
from saisei.state.base import State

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


class Focusable(State):
    """A widget, as far as the focus knows it."""

    text: str = ""
    box: Rect = Rect(0, 0, 200, 36)  # in a menu, the menu decides
    enabled: bool = True
    focusable: bool = True  # if not, it answers to the mouse alone
    focused: bool = False  # kept up to date as it is polled

    def _uses(self, side: str) -> bool:
        """Say whether this direction means something here, and so cannot move the focus."""
        return False


class Focus(State):
    """A scene's widgets are those that it polls, so nothing is ever registered or removed."""

    current: Focusable | None = None
    polled: list[Focusable] = []
    tick: int = -1
    side: str = ""

    def give(self, widget: Focusable | None) -> None:
        if self.current:
            self.current.focused = False
        self.current = widget
        if widget:
            widget.focused = True
            self._note(widget)

    def intent_for(self, widget: Focusable, controls: Input) -> Intent:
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

    def _note(self, widget: Focusable) -> None:
        if widget not in self.polled:
            self.polled.append(widget)

    def begin_tick(self, controls: Input, tick: int) -> bool:
        """Move the focus as the player asks, and say whether it moved."""
        peers, self.polled, self.tick = self.polled, [], tick
        if self.current not in peers:
            self.give(None)
        known = controls._actions.buttons
        sides = (s for s in SIDES if f"move.{s}" in known and controls.repeated(f"move.{s}"))
        self.side = next(sides, "")
        if not (self.current and self.side) or self.current._uses(self.side):
            return False
        if neighbour := _nearest(self.current, peers, _WAYS[self.side]):
            self.give(neighbour)
            self.side = ""
        return neighbour is not None


def _nearest(origin: Focusable, peers: list[Focusable], way: Vec) -> Focusable | None:
    def cost(peer: Focusable) -> float:
        offset = peer.box.center - origin.box.center
        return offset.dot(way) + 2 * abs(offset.dot((way.y, way.x)))

    # Past the edge, so that a wider widget underneath does not count as one to the side.
    edge = (abs(way.x) * origin.box.width + abs(way.y) * origin.box.height) / 2
    ahead = (each for each in peers if (each.box.center - origin.box.center).dot(way) >= edge)
    return min(ahead, key=cost, default=None)
