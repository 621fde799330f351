"""Gathers what keys, pointers and pads did into a tick's input. Each platform feeds one."""

from math import hypot
from typing import Any

from saisei.host.bindings import PAD_STICKS, PAD_TRIGGERS, Tracker, is_bindable, parse_binding
from saisei.host.keyboard import Keyboard
from saisei.screens.services import HOST_PREFIX
from saisei.sim.definition import Definition
from saisei.sim.input.actions import SIDES, Actions, Controls, InputFrame, split_binding
from saisei.sim.input.prompts import spelled
from saisei.sim.numbers.geometry import Rect
from saisei.sim.requests import Rumble

DEAD_ZONE = 0.2
_STRUCK = 0.7


class Devices:
    """Feeds two sets of actions: the game's, and the host's own keys."""

    def __init__(self, definition: Definition) -> None:
        self.keyboard = Keyboard()
        self.pointer: tuple[int, int] | None = None  # on the canvas, if it moved in this tick
        self.pads: dict[int, tuple[int, Any]] = {}  # by number: a player's slot, and the pad
        self.wheel = 0
        self.text = ""
        self.composing = ""  # what an input method has not yet committed
        self.struck = ""  # the source that went down in this tick, for the key bindings screen
        self.prefers_pad = False  # a pad was touched more lately than a key
        self.captions: dict[str, str] = {}  # by source, while on-screen controls are in use
        self._definition = definition
        self._striking = ""
        self._keys_down: dict[str, list[str]] = {}
        self._axes: dict[tuple[int, int], float] = {}
        self._labels: dict[str, str] = {}
        self._game = Tracker(definition.actions, definition.players)
        self.bind(definition.actions)

    def bind(self, actions: Actions) -> None:
        """Use these bindings. What is down now counts only once it has been released.

        An action such as "@rewind" moves one of the host's keys. A key that the game uses is
        never the host's.
        """
        self.actions, buttons = actions, actions.buttons
        own = {name: keys for name, keys in buttons.items() if not name.startswith(HOST_PREFIX)}
        self._game = Tracker(actions._replace(buttons=own), self._definition.players, self._game)
        self.host_keys = {
            name: tuple(filter(self._is_free, buttons.get(HOST_PREFIX + name, usual)))
            for name, usual in self._definition.host_keys.items()
        }
        self._host = Tracker(Actions(self.host_keys, ()), 1)
        self._labels.clear()

    def take(self) -> tuple[InputFrame, Controls]:
        """Return one tick's input for the game, and the host's keys."""
        frame = InputFrame(self._game.take(), self.pointer, self.wheel, self.text)
        self.pointer, self.wheel, self.text = None, 0, ""
        self.struck, self._striking = self._striking, ""
        return frame, self._host.take()[0]

    def label(self, binding: str) -> str:
        """Return a binding as the player knows it, such as "Z" for "at:w" on AZERTY."""
        if binding not in self._labels:
            position = self.keyboard.position_of(split_binding(binding)[1], self._takes_letter)
            self._labels[binding] = spelled(self.keyboard.legend(position) if position else binding)
        return self._labels[binding]

    def key(self, position: str, letter: str, down: bool) -> None:
        """Take a key by its name on a US keyboard and on this one. For most, they are the same."""
        if down:
            if self.keyboard.layout.get(position, letter) != letter:
                self._labels.clear()
            names = self.keyboard.sources(position, letter, self._takes_letter)
            self._keys_down[position] = names
            self.text += "\b" if letter == "backspace" else ""
        else:
            names = self._keys_down.pop(position, [])  # the layout may have changed meanwhile
        for name in reversed(names):
            self.change(name, down)

    def change(self, name: str, level: float, slot: int = 0) -> None:
        """Take how far a source such as "mouse:left" or "pad:a" is pressed, from 0 to 1."""
        if level > _STRUCK >= self._game.level(name, slot) and is_bindable(name):
            self._striking, self.prefers_pad = name, name.startswith("pad:")
        self._game.change(name, level, slot)
        self._host.change(name, level)

    def axis(self, slot: int, axis: int, value: float) -> None:
        """Take a pad's axis: 0 and 1 are the left stick, 2 and 3 the right, 4 and 5 triggers."""
        stick = axis // 2
        if stick >= len(PAD_STICKS):
            return self.change(f"pad:{PAD_TRIGGERS[axis % 2]}", value, slot)
        self._axes[slot, axis] = value
        x, y = (self._axes.get((slot, 2 * stick + each), 0) for each in (0, 1))
        # Round, and rescaled so that movement starts from nothing at its edge.
        length = hypot(x, y)
        gain = min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length if length > DEAD_ZONE else 0
        for side, lean in zip(SIDES, (-x, x, -y, y), strict=True):
            self.change(f"pad:{PAD_STICKS[stick]}_{side}", max(lean * gain, 0), slot)

    def release(self, slot: int | None = None) -> None:
        """Let go of everything, or of everything on one player's pad."""
        self._game.release(slot)
        self._host.release(None if slot is None else 0)
        self._axes.clear()

    def read_text(self, place: Rect | None) -> None:
        """For a platform to fill in: take typing, with candidates by this box. None stops it."""

    def rumble(self, request: Rumble) -> None:
        """For a platform to fill in: shake a player's pad."""

    def _is_free(self, binding: str) -> bool:
        return not any(map(self._game.uses, parse_binding(binding)[1]))

    def _takes_letter(self, source: str) -> bool:
        return self._game.uses(source) and not self._definition.tool  # shortcuts go by letter
