"""Named actions, what they are bound to, and one tick's input as plain data."""

import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from saisei.errors import SaiseiError, suggestion
from saisei.sim.numbers.geometry import Point, Vec
from saisei.state.added import added_fields

AXIS_STEPS = 127
SIDES = ("left", "right", "up", "down")

Bindings: TypeAlias = str | Sequence[str]


class Direction(NamedTuple):
    """An action with two axes. Each side is also a button, such as "move.left"."""

    left: Bindings = ()
    right: Bindings = ()
    up: Bindings = ()
    down: Bindings = ()


DEFAULT_ACTIONS: dict[str, Bindings | Direction] = {
    "move": Direction(
        left=("left", "at:a", "pad:dpad_left", "pad:left_stick_left"),
        right=("right", "at:d", "pad:dpad_right", "pad:left_stick_right"),
        up=("up", "at:w", "pad:dpad_up", "pad:left_stick_up"),
        down=("down", "at:s", "pad:dpad_down", "pad:left_stick_down"),
    ),
    "fire": ("z", "space", "pad:a"),
    "confirm": ("return", "z", "space", "pad:a"),
    "cancel": ("escape", "x", "pad:b"),
    "pause": ("escape", "p", "pad:start"),
    "click": ("mouse:left",),
}


def split_binding(binding: str) -> tuple[int, str]:
    """Return the player's slot and the source in a binding such as "p2:W"."""
    match = re.fullmatch(r"(?:p([1-9]):)?(.*)", binding.strip().lower(), re.DOTALL)
    assert match
    return int(match[1] or 1) - 1, match[2]


class Actions(NamedTuple):
    """A game's actions: every button's bindings, and which buttons form directions."""

    buttons: dict[str, tuple[str, ...]]
    directions: tuple[str, ...]

    @staticmethod
    def including(own: Mapping[str, Bindings | Direction]) -> "Actions":
        """Add a game's own actions to the defaults, or put them in the defaults' place."""
        buttons, directions = {}, []
        for name, bound in (DEFAULT_ACTIONS | dict(own)).items():
            sides: dict[str, Bindings] = {name: bound}  # type: ignore[dict-item]
            if isinstance(bound, Direction):
                directions.append(name)
                sides = {f"{name}.{side}": each for side, each in zip(SIDES, bound, strict=True)}
            for button, each in sides.items():
                keys = (
                    tuple(each)
                    if isinstance(each, Iterable) and not isinstance(each, str)
                    else (each,)
                )
                if not all(isinstance(key, str) for key in keys):
                    raise TypeError(f'Bind {button!r} by name, as in "space", and not {each!r}.')
                buttons[button] = keys
        return Actions(buttons, tuple(directions))

    def unknown(self, action: str) -> SaiseiError:
        """Return the error for an action that the game does not have."""
        bound = [name for name, keys in self.buttons.items() if {action, f"at:{action}"} & {*keys}]
        nearest = (
            f" That key is bound to {bound[0]!r}." if bound else suggestion(action, self.buttons)
        )
        return SaiseiError(
            f"There is no action {action!r}.{nearest} "
            'Declare it, as in Game(actions={"jump": ["space", "pad:a"]}).'
        )

    def check(self, frame: "InputFrame") -> None:
        """Raise if a bot or a test pressed an action that the game does not have."""
        for controls in frame.players:
            for name in controls.held:
                if name not in self.buttons:
                    raise self.unknown(name)


@added_fields("pointer", "wheel", "text")
class Controls(NamedTuple):
    """One player's part of a tick's input. Names are sorted."""

    held: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()  # held last tick, then let go and pressed again
    axes: tuple[tuple[str, int, int], ...] = ()  # in steps of 1 / AXIS_STEPS
    # The first player's are the frame's own.
    pointer: tuple[int, int] | None = None
    wheel: int = 0
    text: str = ""


IDLE = Controls()


class InputFrame(NamedTuple):
    """All that enters the world in one tick."""

    players: tuple[Controls, ...] = ()
    pointer: tuple[int, int] | None = None  # None: it has not moved
    wheel: int = 0
    text: str = ""
    microseconds: int = 0  # since the last frame, in a game that runs by a timer
    notices: tuple[tuple[str, str], ...] = ()  # answers to requests
    store: tuple[tuple[str, bytes], ...] = ()  # the store's entries that the world has yet to see

    def __or__(self, other: "InputFrame") -> "InputFrame":
        """Join the input of different players, as in `press("fire") | press("fire", player=1)`."""
        pairs = zip_longest(self.players, other.players, fillvalue=IDLE)
        players = tuple(ours if any(ours) else theirs for ours, theirs in pairs)
        rest = (ours or theirs for ours, theirs in zip(self[1:], other[1:], strict=True))
        return InputFrame._make((players, *rest))


NO_INPUT = InputFrame()


def controls_from(buttons: Sequence[str], directions: Mapping[str, Point]) -> Controls:
    """Quantise directions, and hold the sides that they lean towards."""
    held, axes = set(buttons), []
    for name, (x, y) in sorted(directions.items()):
        across, down = (round(each * AXIS_STEPS) for each in Vec(x, y).limited(1))
        if across or down:
            axes.append((name, across, down))
        leans = zip(SIDES, (-across, across, -down, down), strict=True)
        held.update(f"{name}.{side}" for side, lean in leans if lean > AXIS_STEPS // 2)
    return Controls(tuple(sorted(held)), (), tuple(axes))


def press(
    *buttons: str,
    pointer: Point | None = None,
    wheel: int = 0,
    text: str = "",
    player: int = 0,
    **directions: Point,
) -> InputFrame:
    """Return a tick's input for a bot or a test, as in `press("fire", move=Vec(1, 0))`.

    It is the first player's, unless `player` says otherwise. Join several with `|`.
    """
    if not isinstance(player, int):  # a game may have a direction of that name
        directions["player"], player = player, 0
    if player < 0:
        raise ValueError(f"Players count from 0, so there is no player {player}.")
    for name, _, side in (button.rpartition(".") for button in buttons):
        if name and side in SIDES:
            lean = ((-1, 0), (1, 0), (0, -1), (0, 1))[SIDES.index(side)]
            directions[name] = Vec(*directions.get(name, (0, 0))) + lean
    spot = None if pointer is None else (round(pointer[0]), round(pointer[1]))
    controls = controls_from(buttons, directions)
    if player:
        own = controls._replace(pointer=spot, wheel=wheel, text=text)
        return InputFrame((*[IDLE] * player, own))
    return InputFrame((controls,), spot, wheel, text)
