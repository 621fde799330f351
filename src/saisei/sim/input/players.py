"""What a game reads of its players: held, pressed, released and repeated actions."""

from typing import Any, NamedTuple

from saisei.errors import SaiseiError
from saisei.sim.input.actions import AXIS_STEPS, Actions, Controls, InputFrame
from saisei.sim.numbers.geometry import Rect, Vec
from saisei.state.base import UNSAVED, State

_STILL = Vec(0.0, 0.0)
_IDLE = Controls()


class Repeat(NamedTuple):
    """How a held action fires again. Every mode fires on the press."""

    delay: int = 0  # ticks from the press to the first repeat; 0 for never
    interval: int = 0
    floor: int = 0  # each repeat comes a tick sooner, down to this interval

    @staticmethod
    def none() -> "Repeat":
        """Fire on the press alone."""
        return Repeat()

    @staticmethod
    def every(interval: int) -> "Repeat":
        """Fire at a fixed interval."""
        return Repeat.after(interval, interval)

    @staticmethod
    def after(delay: int, interval: int) -> "Repeat":
        """Wait, and then fire at a fixed interval."""
        if min(delay, interval) < 1:
            raise ValueError("A repeat's delay and interval must be at least 1 tick.")
        return Repeat(delay, interval, interval)

    @staticmethod
    def accelerating(interval: int, floor: int = 1) -> "Repeat":
        """Fire after `interval` ticks, and each time a tick sooner, down to `floor`."""
        if not 1 <= floor <= interval:
            raise ValueError("A repeat's floor must be from 1 tick up to its interval.")
        return Repeat(interval, max(interval - 1, floor), floor)

    def fires(self, ticks: int) -> bool:
        """Say whether it fires this many ticks after the press."""
        if not ticks or not self.delay:
            return not ticks
        left, gap = ticks - self.delay, self.interval
        while left > 0 and gap > self.floor:
            left, gap = left - gap, gap - 1
        return left >= 0 and left % max(gap, 1) == 0


_MENU_REPEAT = Repeat.after(18, 4)


class Player(State):
    """One player's actions in this tick."""

    _actions: Actions = UNSAVED
    _durations: dict[str, int] = {}  # ticks since each held action was pressed
    _released: tuple[str, ...] = ()
    _axes: tuple[tuple[str, int, int], ...] = ()
    _fresh: bool = False

    def held(self, action: str) -> bool:
        """Say whether the action is down."""
        return self._known(action) in self._durations

    def pressed(self, action: str) -> bool:
        """Say whether the action went down in this tick."""
        return self._durations.get(self._known(action)) == 0 and self._fresh

    def released(self, action: str) -> bool:
        """Say whether the action came up in this tick."""
        return self._known(action) in self._released and self._fresh

    def repeated(self, action: str, repeat: Repeat = _MENU_REPEAT) -> bool:
        """Say whether the action was pressed, or has been held long enough to fire again."""
        return self.held(action) and self._fresh and repeat.fires(self._durations[action])

    def direction(self, action: str) -> Vec:
        """Return a `Direction` action's vector, at most 1 long."""
        for name, across, down in self._axes:
            if name == action:
                vector = Vec(across / AXIS_STEPS, down / AXIS_STEPS)
                # Rounding can leave a unit vector a hair too long.
                return vector if vector.length <= 1 else vector.limited(1 - 1e-15)
        self._known(f"{action}.left")
        return _STILL

    @property
    def move(self) -> Vec:
        """The direction of the "move" action."""
        return self.direction("move")

    def _known(self, action: str) -> str:
        if action not in self._actions.buttons:
            raise self._actions.unknown(action)
        return action

    def _take(self, controls: Controls) -> None:
        before, struck = self._durations, controls.struck
        self._released = tuple(n for n in before if n not in controls.held or n in struck)
        self._durations = {n: 0 if n in struck else before.get(n, -1) + 1 for n in controls.held}
        self._axes = controls.axes
        self._fresh = True


class Input(Player):
    """The first player's actions, the other players, the pointer, the wheel and typed text."""

    pointer: Vec = Vec(0, 0)
    pointer_moved: bool = False
    wheel: int = 0  # notches in this tick; up is positive
    text: str = ""  # typed in this tick, with "\b" for a backspace
    _others: list[Player] = []
    _is_text_read: bool = UNSAVED
    _wants_text: bool = UNSAVED
    _text_box: Rect | None = UNSAVED

    def player(self, number: int) -> Player:
        """Return a player by slot, counting from 0."""
        if not 0 <= number <= len(self._others):
            raise SaiseiError(f"There is no player {number}. Use Game(players={number + 1}).")
        return self._others[number - 1] if number else self

    def _attach(self, actions: Actions, players: int) -> None:
        self._is_text_read, self._wants_text, self._text_box = False, False, None
        self._others += [Player() for _ in range(players - 1 - len(self._others))]
        for player in (self, *self._others):
            player._actions = actions

    def _feed(self, frame: InputFrame) -> None:
        for slot, player in enumerate((self, *self._others)):
            player._take(frame.players[slot] if slot < len(frame.players) else _IDLE)
        self.pointer_moved = frame.pointer is not None and frame.pointer != self.pointer
        if frame.pointer is not None:
            self.pointer = Vec(*frame.pointer)
        self.wheel, self.text = frame.wheel, frame.text
        self._is_text_read, self._text_box = False, None

    def _settle(self) -> None:
        """Forget this tick's events, so that the next scene does not see the same press."""
        for player in (self, *self._others):
            player._fresh = False
        self.wheel, self.text, self.pointer_moved = 0, "", False


def _noting_reads(field: Any) -> property:
    def read(controls: Input) -> Any:
        controls._is_text_read = True
        return field.__get__(controls)

    return property(read, field.__set__, field.__delete__)


# An input method is switched on only for a game that looks at `text`, with no call to ask for it.
Input.text = _noting_reads(Input.text)  # type: ignore[assignment]


def end_tick(controls: Input) -> None:
    """Note whether the game read `text`, before a snapshot reads it too."""
    controls._wants_text = controls._is_text_read


def place_text(controls: Input, box: Rect) -> None:
    """Say where the text that is read in this tick is shown."""
    controls._text_box = box


def text_place(controls: Input, bounds: Rect) -> Rect | None:
    """Return where an input method should show its work, or None if nothing reads text."""
    if not controls._wants_text:
        return None
    return controls._text_box or Rect.around(bounds.center + (0, bounds.height / 4), 240, 28)
