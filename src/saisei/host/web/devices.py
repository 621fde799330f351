"""Turns the page's events into a tick's input."""

from collections.abc import Sequence
from typing import Any

from saisei.browser import page
from saisei.host.bindings import parse_binding
from saisei.host.devices import Devices
from saisei.sim.definition import TICKS_A_SECOND, Definition
from saisei.sim.numbers.geometry import Rect
from saisei.sim.requests import Rumble


class WebDevices(Devices):
    """The page names keys and buttons as bindings do. It numbers pads from 0."""

    def __init__(self, definition: Definition) -> None:
        super().__init__(definition)
        self._players = definition.players
        self._text_place: Rect | None = None

    def handle(self, event: Sequence[Any]) -> None:
        """Take one event, as the page's keyboard.js, pointer.js, pads.js or touch.js made it."""
        match event:
            case ["key", position, letter, down]:
                self.key(position, letter, down)
            case ["source", name, level, pad]:
                self.change(name, level, pad % self._players)
            case ["axis", axis, value, pad]:
                self.axis(pad % self._players, axis, value)
            case ["pointer", x, y]:
                self.pointer = x, y
            case ["wheel", steps]:
                self.wheel += steps
            case ["text", text]:
                self.text, self.composing = self.text + text, ""
            case ["composing", text]:
                self.composing = text
            case ["plugged", pad]:
                self.pads[pad] = pad % self._players, None
            case ["unplugged", pad]:
                self.release(self.pads.pop(pad)[0])
            case ["captions", captions]:
                self.captions = captions
            case ["blur"]:
                self.release()

    def read_text(self, place: Rect | None) -> None:
        if place != self._text_place:
            self._text_place = place
            page().readText(*map(float, place or ()))

    def rumble(self, request: Rumble) -> None:
        milliseconds = request.ticks * 1000 / TICKS_A_SECOND
        for pad, (slot, _) in self.pads.items():
            if request.player in (None, slot):
                page().rumble(pad, float(request.strength), milliseconds)

    def bound_sources(self) -> list[str]:
        """List all that the game or the host listens to, which the browser must leave alone."""
        bindings = (*self.actions.buttons.values(), *self.host_keys.values())
        return sorted({name for keys in bindings for key in keys for name in parse_binding(key)[1]})
