"""Turns keyboard, mouse and gamepad events into a tick's input."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pygame
from pygame._sdl2 import controller

from saisei.host.bindings import MOUSE_BUTTONS, PAD_BUTTONS, PAD_STICKS, PAD_TRIGGERS
from saisei.host.sources import Sources, stick_levels
from saisei.sim.definition import Definition
from saisei.sim.input.actions import Controls, InputFrame

_AXIS_END = 32767
_OPENING_TICKS = 10


class Devices(Sources):
    """The sources that SDL knows of."""

    def __init__(
        self,
        definition: Definition,
        to_canvas: Callable[[tuple[int, int]], tuple[int, int]],
        pads: dict[int, tuple[int, Any]] | None = None,
    ) -> None:
        super().__init__(definition)
        self._to_canvas = to_canvas
        self.pads = pads or {}  # SDL's number → slot, and the open pad
        self._axes: dict[tuple[int, int], float] = {}
        self._ticks = 0
        with suppress(pygame.error):  # the game plays on without pads
            controller.init()
            for index in filter(controller.is_controller, range(controller.get_count())):
                self._open(index)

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
        self._ticks += 1
        return super().take()

    def _key(self, event: pygame.Event) -> None:
        down, name = event.type == pygame.KEYDOWN, pygame.key.name(event.key)
        if down and name == "tab" and event.mod & pygame.KMOD_ALT:
            return  # the player is switching windows
        if down and name == "backspace":
            self._text += "\b"
        self._change(name, down)

    def _release(self, slot: int | None) -> None:
        super()._release(slot)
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
        for side, level in stick_levels(x, y).items():
            self._change(f"pad:{PAD_STICKS[stick]}_{side}", level, slot)
