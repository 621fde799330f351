"""Gathers what keys, pointers and pads did into a tick's input, on any platform."""

from math import hypot

from saisei.host.bindings import Tracker, is_bindable, parse_binding
from saisei.sim.definition import Definition
from saisei.sim.input.actions import SIDES, Actions, Controls, InputFrame

DEAD_ZONE = 0.2
_STRUCK = 0.7


class Sources:
    """Feeds two sets of actions: the game's, and the host's own keys. A platform adds events."""

    def __init__(self, definition: Definition) -> None:
        self._definition = definition
        self.bind(definition.actions)
        self._pointer: tuple[int, int] | None = None
        self._wheel = 0
        self._text = self._striking = ""
        self.struck = ""  # the source that went down in this tick, for the key bindings screen

    def bind(self, actions: Actions) -> None:
        """Use these bindings. A key that the game uses is never the host's."""
        self.actions = actions
        self._game = Tracker(actions, self._definition.players)
        self.host_keys = {
            name: tuple(key for key in keys if not any(map(self._game.uses, parse_binding(key)[1])))
            for name, keys in self._definition.host_keys.items()
        }
        self._host = Tracker(Actions(self.host_keys, ()), 1)

    def take(self) -> tuple[InputFrame, Controls]:
        """Return one tick's input for the game, and the host's keys."""
        frame = InputFrame(self._game.take(), self._pointer, self._wheel, self._text)
        self._pointer, self._wheel, self._text = None, 0, ""
        self.struck, self._striking = self._striking, ""
        return frame, self._host.take()[0]

    def _change(self, name: str, level: float, slot: int = 0) -> None:
        if level > _STRUCK >= self._game.level(name, slot) and is_bindable(name):
            self._striking = name
        self._game.change(name, level, slot)
        self._host.change(name, level)

    def _release(self, slot: int | None) -> None:
        self._game.release(slot)
        self._host.release(None if slot is None else 0)


def stick_levels(x: float, y: float) -> dict[str, float]:
    """Return how far a stick leans to each side."""
    # The dead zone is round, and rescaled so that movement starts from nothing at its edge.
    length = hypot(x, y)
    gain = min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length if length > DEAD_ZONE else 0
    return {side: max(lean * gain, 0) for side, lean in zip(SIDES, (-x, x, -y, y), strict=True)}
