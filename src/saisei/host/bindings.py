"""Reads bindings such as "z", "at:w", "pad:a" and "p2:w", and tracks the actions on them."""

from collections.abc import Mapping
from functools import cache

from saisei.errors import BadInputError, suggestion
from saisei.host.key_names import KEY_NAMES
from saisei.host.keyboard import AT, POSITIONS
from saisei.sim.input.actions import SIDES, Actions, Controls, controls_from, split_binding

MOUSE_BUTTONS = {1: "left", 2: "middle", 3: "right"}
PAD_BUTTONS = (
    *("a", "b", "x", "y", "back", "guide", "start", "left_stick", "right_stick"),
    *("left_shoulder", "right_shoulder", "dpad_up", "dpad_down", "dpad_left", "dpad_right"),
)  # in SDL's order
PAD_STICKS = ("left_stick", "right_stick")
PAD_TRIGGERS = ("left_trigger", "right_trigger")
_ALIASES = {
    "enter": ("return", "enter"),
    "return": ("return", "enter"),
    "esc": ("escape",),
    **{name: (f"left {name}", f"right {name}") for name in ("shift", "ctrl", "alt")},
}
_PRESSED = 0.5


@cache
def _known_sources() -> frozenset[str]:
    leans = (f"{stick}_{side}" for stick in PAD_STICKS for side in SIDES)
    pad = (f"pad:{name}" for name in (*PAD_BUTTONS, *PAD_TRIGGERS, *leans))
    mouse = (f"mouse:{name}" for name in MOUSE_BUTTONS.values())
    return frozenset({*KEY_NAMES, *pad, *mouse, *(AT + each for each in POSITIONS)})


def is_bindable(name: str) -> bool:
    """Say whether a binding may name this. One character is a key of any keyboard's layout."""
    return len(name) == 1 or name in _ALIASES or name in _known_sources()


def parse_binding(binding: str) -> tuple[int, tuple[str, ...]]:
    """Return a binding's player slot, and the sources that it stands for."""
    slot, name = split_binding(binding)
    if not is_bindable(name):
        nearest = suggestion(name, (*_known_sources(), *_ALIASES))
        raise BadInputError(
            f"{binding!r} is not a key, a mouse button or a pad's control.{nearest}"
        )
    return slot, _ALIASES.get(name, (name,))


class Tracker:
    """Follows how far each source is pressed, from 0 to 1, and says what that means for actions.

    What is down in the `earlier` one presses no button until it is released, but it still steers.
    """

    def __init__(self, actions: Actions, players: int, earlier: "Tracker | None" = None) -> None:
        self.directions = actions.directions
        self.players = players
        self._sources: dict[tuple[int, str], list[tuple[str, int]]] = {}
        self._users: dict[tuple[str, int], list[tuple[int, str]]] = {}
        self._levels: dict[tuple[str, int], float] = {}
        self._strengths: dict[tuple[int, str], float] = {}
        self._leans: dict[tuple[int, str], float] = {}  # as strengths, counting stale sources too
        self._risen: set[tuple[int, str]] = set()
        self._reported: set[tuple[int, str]] = set()
        for action, bindings in actions.buttons.items():
            for slot, names in map(parse_binding, bindings):
                for name in names:
                    # Each pad drives the player of its own slot. Keys say whose they are.
                    if name.startswith("pad:"):
                        for pad in range(players):
                            self._bind(pad, action, (name, pad))
                    else:
                        self._bind(slot, action, (name, 0))
        levels = earlier._levels if earlier else {}
        self._stale = {source for source, level in levels.items() if level > _PRESSED}
        for (name, pad), level in levels.items():
            self.change(name, level, pad)

    def _bind(self, slot: int, action: str, source: tuple[str, int]) -> None:
        self._sources.setdefault((slot, action), []).append(source)
        self._users.setdefault(source, []).append((slot, action))

    def uses(self, name: str) -> bool:
        """Say whether any action is bound to this source."""
        return (name, 0) in self._users

    def level(self, name: str, pad: int) -> float:
        """Return how far a source is pressed."""
        return self._levels.get((name, pad), 0)

    def change(self, name: str, level: float, pad: int = 0) -> None:
        """Note that a source moved."""
        self._levels[name, pad] = level
        if level <= _PRESSED:
            self._stale.discard((name, pad))
        for user in self._users.get((name, pad), ()):
            levels = {each: self._levels.get(each, 0) for each in self._sources[user]}
            self._leans[user] = max(levels.values())
            strength = max((levels[each] for each in levels.keys() - self._stale), default=0)
            if strength > _PRESSED >= self._strengths.get(user, 0):
                self._risen.add(user)
            self._strengths[user] = strength

    def release(self, pad: int | None = None) -> None:
        """Let go of everything, or of everything on one pad."""
        for name, slot in list(self._levels):
            if pad is None or (slot == pad and name.startswith("pad:")):
                self.change(name, 0, slot)

    def take(self) -> tuple[Controls, ...]:
        """Return each player's controls for one tick. A tap since the last counts as held."""
        taps = {user: 1.0 for user in self._risen if self._strengths[user] <= _PRESSED}
        strengths = self._strengths | taps
        players = tuple(self._controls(slot, strengths) for slot in range(self.players))
        self._reported = {(slot, name) for slot, each in enumerate(players) for name in each.held}
        self._risen.clear()
        return players

    def _controls(self, slot: int, strengths: Mapping[tuple[int, str], float]) -> Controls:
        held = [
            name for (owner, name), value in strengths.items() if owner == slot and value > _PRESSED
        ]
        leans, stale = {}, set()
        for name in self.directions:
            users = [(slot, f"{name}.{side}") for side in SIDES]
            left, right, up, down = (max(strengths.get(u, 0), self._leans.get(u, 0)) for u in users)
            leans[name] = (right - left, down - up)
            stale |= {each[1] for each in users if self._leans.get(each, 0) > _PRESSED} - {*held}
        struck = sorted(name for owner, name in self._risen & self._reported if owner == slot)
        controls = controls_from(held, leans)
        fresh = tuple(name for name in controls.held if name not in stale)
        return controls._replace(held=fresh, struck=tuple(struck))
