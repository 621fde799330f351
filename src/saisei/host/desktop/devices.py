"""Turns keyboard, mouse and gamepad events into a tick's input."""

from collections.abc import Callable
from contextlib import suppress
from math import hypot
from typing import Any

import pygame
from pygame._sdl2 import controller

from saisei.host.bindings import (
    MOUSE_BUTTONS,
    PAD_BUTTONS,
    PAD_STICKS,
    PAD_TRIGGERS,
    Tracker,
    is_bindable,
    parse_binding,
)
from saisei.sim.definition import Definition
from saisei.sim.input.actions import SIDES, Actions, Controls, InputFrame

DEAD_ZONE = 0.2
_AXIS_END = 32767
_STRUCK = 0.7
_OPENING_TICKS = 10


class Devices:
    """Feeds two sets of actions: the game's, and the host's own keys."""

    def __init__(
        self,
        definition: Definition,
        to_canvas: Callable[[tuple[int, int]], tuple[int, int]],
        pads: dict[int, tuple[int, Any]] | None = None,
    ) -> None:
        self._to_canvas = to_canvas
        self._definition = definition
        self.bind(definition.actions)
        self.pads = pads or {}  # SDL's number → slot, and the open pad
        self._axes: dict[tuple[int, int], float] = {}
        self._pointer: tuple[int, int] | None = None
        self._wheel = self._ticks = 0
        self._text = self._striking = ""
        self.struck = ""  # the source that went down in this tick, for the key bindings screen
        with suppress(pygame.error):  # the game plays on without pads
            controller.init()
            for index in filter(controller.is_controller, range(controller.get_count())):
                self._open(index)

    def bind(self, actions: Actions) -> None:
        """Use these bindings. A key that the game uses is never the host's."""
        self.actions = actions
        self._game = Tracker(actions, self._definition.players)
        free = {
            name: tuple(key for key in keys if not any(map(self._game.uses, parse_binding(key)[1])))
            for name, keys in self._definition.host_keys.items()
        }
        self._host = Tracker(Actions(free, ()), 1)

    def handle(self, event: pygame.Event) -> None:
        """Take one event from SDL's queue."""
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                self._key(event)
            case pygame.TEXTINPUT:
                self._text += event.text
            case pygame.MOUSEMOTION if self._ticks < _OPENING_TICKS and event.dict.get("rel") == (
                0,
                0,
            ):
                pass  # the window opened under a resting mouse, which must not pick from a menu
            case pygame.MOUSEMOTION:
                self._pointer = self._to_canvas(event.pos)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button in MOUSE_BUTTONS:
                self._pointer = self._to_canvas(event.pos)
                down = event.type == pygame.MOUSEBUTTONDOWN
                self._change(f"mouse:{MOUSE_BUTTONS[event.button]}", down)
            case pygame.MOUSEWHEEL:
                self._wheel += event.y
            case pygame.WINDOWFOCUSLOST:
                self._release(None)
            case pygame.CONTROLLERDEVICEADDED:
                self._open(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED if event.instance_id in self.pads:
                self._release(self._slot(event.instance_id))
                del self.pads[event.instance_id]
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                if event.button < len(PAD_BUTTONS):
                    down = event.type == pygame.CONTROLLERBUTTONDOWN
                    slot = self._slot(event.instance_id)
                    self._change(f"pad:{PAD_BUTTONS[event.button]}", down, slot)
            case pygame.CONTROLLERAXISMOTION:
                self._axis(event.instance_id, event.axis, event.value / _AXIS_END)

    def take(self) -> tuple[InputFrame, Controls]:
        """Return one tick's input for the game, and the host's keys."""
        frame = InputFrame(self._game.take(), self._pointer, self._wheel, self._text)
        self._pointer, self._wheel, self._text = None, 0, ""
        self._ticks += 1
        self.struck, self._striking = self._striking, ""
        return frame, self._host.take()[0]

    def _key(self, event: pygame.Event) -> None:
        down, name = event.type == pygame.KEYDOWN, pygame.key.name(event.key)
        if down and name == "tab" and event.mod & pygame.KMOD_ALT:
            return  # the player is switching windows
        if down and name == "backspace":
            self._text += "\b"
        self._change(name, down)

    def _change(self, name: str, level: float, slot: int = 0) -> None:
        if level > _STRUCK >= self._game.level(name, slot) and is_bindable(name):
            self._striking = name
        self._game.change(name, level, slot)
        self._host.change(name, level)

    def _release(self, slot: int | None) -> None:
        self._game.release(slot)
        self._host.release(None if slot is None else 0)
        self._axes.clear()

    def _open(self, index: int) -> None:
        with suppress(pygame.error):  # it was unplugged again at once
            pad = controller.Controller(index)
            self._plug(pad.as_joystick().get_instance_id(), pad)

    def _plug(self, number: int, pad: Any) -> None:
        if number not in self.pads:
            taken = [slot for slot, _ in self.pads.values()]
            self.pads[number] = (min(range(self._definition.players), key=taken.count), pad)

    def _slot(self, number: int) -> int:
        self._plug(number, None)
        return self.pads[number][0]

    def _axis(self, number: int, axis: int, value: float) -> None:
        slot, stick = self._slot(number), axis // 2
        if stick >= len(PAD_STICKS):
            return self._change(f"pad:{PAD_TRIGGERS[axis % 2]}", value, slot)
        self._axes[number, axis] = value
        x, y = (self._axes.get((number, 2 * stick + each), 0) for each in (0, 1))
        # Round, and rescaled so that movement starts from nothing at its edge.
        length = hypot(x, y)
        gain = min((length - DEAD_ZONE) / (1 - DEAD_ZONE), 1) / length if length > DEAD_ZONE else 0
        for side, lean in zip(SIDES, (-x, x, -y, y), strict=True):
            self._change(f"pad:{PAD_STICKS[stick]}_{side}", max(lean * gain, 0), slot)
