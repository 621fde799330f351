"""What a game reads of its players: held, pressed, released and repeated actions."""

from typing import Any, ClassVar, NamedTuple

from saisei.errors import SaiseiError
from saisei.sim.input.actions import AXIS_STEPS, IDLE, Actions, Controls, InputFrame
from saisei.sim.numbers.geometry import Rect, Vec
from saisei.state.added import added_fields
from saisei.state.base import UNSAVED, State

_STILL = Vec(0.0, 0.0)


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


@added_fields("pointer", "pointer_moved", "wheel", "text")
class Player(State):
    """One player's actions, pointer, wheel and typed text in this tick.

    On one computer, the mouse and the typing are the first player's.
    """

    pointer: Vec = Vec(0, 0)
    pointer_moved: bool = False
    wheel: int = 0  # notches in this tick; up is positive
    text: str = ""  # typed in this tick, with "\b" for a backspace
    _is_text_read: bool = UNSAVED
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

    def _point(self, pointer: tuple[int, int] | None, wheel: int, text: str) -> None:
        self.pointer_moved = pointer is not None and pointer != self.pointer
        if pointer is not None:
            self.pointer = Vec(*pointer)
        self.wheel, self.text, self._is_text_read = wheel, text, False


class Input(Player):
    """The first player, who also leads to the others."""

    __added__: ClassVar[dict[str, Any]] = {}  # released checksums hold all of its fields
    _others: list[Player] = []
    _most: int = UNSAVED
    _wants_text: bool = UNSAVED
    _text_box: Rect | None = UNSAVED

    def player(self, number: int) -> Player:
        """Return a player by slot, counting from 0."""
        if len(self._others) < number < self._most:
            return self._newcomer()  # who is no part of the state until they press something
        if not 0 <= number <= len(self._others):
            raise SaiseiError(f"There is no player {number}. Use Game(players={number + 1}).")
        return self._others[number - 1] if number else self

    def _newcomer(self) -> Player:
        player = Player()
        player._actions, player._is_text_read = self._actions, False
        return player

    def _attach(self, actions: Actions, fewest: int, most: int = 1) -> None:
        self._wants_text, self._text_box, self._most = False, None, most
        self._others += [Player() for _ in range(fewest - 1 - len(self._others))]
        for player in (self, *self._others):
            player._actions, player._is_text_read = actions, False

    def _feed(self, frame: InputFrame) -> None:
        given, others = frame.players, self._others
        self._take(given[0] if given else IDLE)
        self._point(frame.pointer, frame.wheel, frame.text)
        self._text_box = None
        while len(given) > len(others) + 1 and any(map(any, given[len(others) + 1 : self._most])):
            others.append(self._newcomer())
        for slot, player in enumerate(others, 1):
            controls = given[slot] if slot < len(given) else IDLE
            player._take(controls)
            player._point(controls.pointer, controls.wheel, controls.text)

    def _settle(self) -> None:
        """Forget this tick's events, so that the next scene does not see the same press."""
        for player in (self, *self._others):
            player._fresh = False
            player.wheel, player.text, player.pointer_moved = 0, "", False


def _noting_reads(field: Any) -> property:
    def read(controls: Player) -> Any:
        controls._is_text_read = True
        return field.__get__(controls)

    return property(read, field.__set__, field.__delete__)


# An input method is switched on only for a game that looks at `text`, with no call to ask for it.
Player.text = _noting_reads(Player.text)  # type: ignore[assignment]


def end_tick(controls: Input) -> None:
    """Note whether the game read `text`, before a snapshot reads it too."""
    is_read = controls._is_text_read
    for player in controls._others:
        is_read = is_read or player._is_text_read
    controls._wants_text = is_read


def place_text(controls: Input, box: Rect) -> None:
    """Say where the text that is read in this tick is shown."""
    controls._text_box = box


def text_place(controls: Input, bounds: Rect) -> Rect | None:
    """Return where an input method should show its work, or None if nothing reads text."""
    if not controls._wants_text:
        return None
    return controls._text_box or Rect.around(bounds.center + (0, bounds.height / 4), 240, 28)
