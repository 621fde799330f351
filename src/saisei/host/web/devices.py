"""Turns the page's events into a tick's input."""

from collections.abc import Sequence
from typing import Any

from saisei.host.bindings import parse_binding
from saisei.host.sources import Sources, stick_levels


class Devices(Sources):
    """The page names keys and buttons as bindings do. It numbers pads from 0."""

    def handle(self, event: Sequence[Any]) -> None:
        """Take one event, as page/input.js or page/touch.js made it."""
        players = self._definition.players
        match event:
            case ["source", name, level, pad]:
                self._change(name, level, pad % players)
            case ["stick", names, x, y, pad]:
                for name, level in zip(names, stick_levels(x, y).values(), strict=True):
                    self._change(name, level, pad % players)
            case ["pointer", x, y]:
                self._pointer = x, y
            case ["wheel", steps]:
                self._wheel += steps
            case ["text", text]:
                self._text += text
            case ["unplugged", pad]:
                self._release(pad % players)
            case ["blur"]:
                self._release(None)

    def bound_sources(self) -> list[str]:
        """List all that the game or the host listens to, which the browser must leave alone."""
        bindings = (*self.actions.buttons.values(), *self.host_keys.values())
        return sorted({name for keys in bindings for key in keys for name in parse_binding(key)[1]})
