"""Reads SDL's keyboard, mouse and gamepad events."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

import pygame
from pygame._sdl2 import controller

from saisei.host.bindings import MOUSE_BUTTONS, PAD_BUTTONS
from saisei.host.desktop import sdl
from saisei.host.desktop.window import Window
from saisei.host.devices import Devices
from saisei.sim.definition import TICKS_A_SECOND, Definition
from saisei.sim.input.actions import Controls, InputFrame
from saisei.sim.numbers.geometry import Rect
from saisei.sim.requests import Rumble

_AXIS_END = 32767
_OPENING_TICKS = 10
_POSITIONS = {  # by scancode
    **dict(enumerate("abcdefghijklmnopqrstuvwxyz1234567890", pygame.KSCAN_A)),
    **dict(enumerate("-=[]\\", pygame.KSCAN_MINUS)),
    **dict(enumerate(";'`,./", pygame.KSCAN_SEMICOLON)),
}
_NO_CHARACTER = 1 << 30  # marks SDL's code for a key that types nothing


class DesktopDevices(Devices):
    """The devices that SDL has found."""

    def __init__(
        self, definition: Definition, window: Window, pads: dict[int, tuple[int, Any]] | None = None
    ) -> None:
        super().__init__(definition)
        self._window = window
        self.pads = pads or {}
        self._ticks = 0
        self._text_place: Rect | None = None
        pygame.key.stop_text_input()  # or an input method would take the game's keys
        self._read_layout()
        with suppress(pygame.error):  # the game plays on without pads
            controller.init()
            for index in filter(controller.is_controller, range(controller.get_count())):
                self._open(index)

    def handle(self, event: pygame.Event) -> None:
        """Take one event from SDL's queue."""
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP:
                self._key(event)
            case pygame.KEYMAPCHANGED:
                self._read_layout()
            case pygame.TEXTINPUT:
                self.text, self.composing = self.text + event.text, ""
            case pygame.TEXTEDITING:
                self.composing = event.text
            case pygame.MOUSEMOTION:
                # A window that opens under a resting mouse must not pick from a menu.
                if self._ticks >= _OPENING_TICKS or event.dict.get("rel") != (0, 0):
                    self.pointer = self._window.to_canvas(event.pos)
            case pygame.MOUSEBUTTONDOWN | pygame.MOUSEBUTTONUP if event.button in MOUSE_BUTTONS:
                self.pointer = self._window.to_canvas(event.pos)
                down = event.type == pygame.MOUSEBUTTONDOWN
                self.change(f"mouse:{MOUSE_BUTTONS[event.button]}", down)
            case pygame.MOUSEWHEEL:
                self.wheel += event.y
            case pygame.WINDOWFOCUSLOST:
                self.release()
            case pygame.CONTROLLERDEVICEADDED:
                self._open(event.device_index)
            case pygame.CONTROLLERDEVICEREMOVED if event.instance_id in self.pads:
                self.release(self.pads.pop(event.instance_id)[0])
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                if event.button < len(PAD_BUTTONS):
                    down = event.type == pygame.CONTROLLERBUTTONDOWN
                    slot = self._slot(event.instance_id)
                    self.change(f"pad:{PAD_BUTTONS[event.button]}", down, slot)
            case pygame.CONTROLLERAXISMOTION:
                self.axis(self._slot(event.instance_id), event.axis, event.value / _AXIS_END)

    def take(self) -> tuple[InputFrame, Controls]:
        self._ticks += 1
        return super().take()

    def read_text(self, place: Rect | None) -> None:
        if place == self._text_place:
            return
        if place is None:
            pygame.key.stop_text_input()
            self.composing = ""
        else:
            pygame.key.set_text_input_rect(self._window.from_canvas(place))
            if self._text_place is None:
                pygame.key.start_text_input()
        self._text_place = place

    def rumble(self, request: Rumble) -> None:
        milliseconds = request.ticks * 1000 // TICKS_A_SECOND
        for slot, pad in self.pads.values():
            if pad is not None and request.player in (None, slot):
                with suppress(pygame.error):  # it has just been unplugged
                    pad.rumble(request.strength, request.strength, max(1, milliseconds))

    def _key(self, event: pygame.Event) -> None:
        down, letter = event.type == pygame.KEYDOWN, _name_of(event.key)
        if down and letter == "tab" and event.mod & (pygame.KMOD_ALT | pygame.KMOD_GUI):
            return  # the player is switching windows
        if not (down and self.composing):  # such keys are the input method's
            self.key(_POSITIONS.get(event.dict.get("scancode", 0), letter), letter, down)

    def _read_layout(self) -> None:
        key_at: Callable[[int], int] | None = sdl.function("SDL_GetKeyFromScancode")
        if key_at:
            self.keyboard.layout = {at: _name_of(key_at(code)) for code, at in _POSITIONS.items()}
            self._labels.clear()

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


def _name_of(key: int) -> str:
    """pygame has no name for a letter outside ASCII."""
    return chr(key).lower() if 127 < key < _NO_CHARACTER else pygame.key.name(key)
