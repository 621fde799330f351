"""Names an action's key or button, for a prompt such as "Press Z"."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple

from saisei.sim.input.actions import Actions, split_binding

_USUAL = {"return": "enter", "escape": "esc", "mouse:left": "click"}


def spelled(binding: str) -> str:
    """Return a binding in words, as on a US keyboard."""
    name = split_binding(binding)[1].removeprefix("at:").replace("pad:dpad_", "pad:")
    if len(name) == 1:
        return name.upper() if len(name.upper()) == 1 else name
    return _USUAL.get(name, name).replace(":", " ").replace("_", " ").title()


class Prompts(NamedTuple):
    """The bindings that a player has now, and how they are called."""

    actions: Actions
    host_keys: Mapping[str, tuple[str, ...]]
    label: Callable[[str], str] = spelled
    prefers_pad: bool = False
    captions: Mapping[str, str] = {}  # on a touch screen, what presses each of these sources

    def name(self, action: str, player: int) -> str:
        """Return the first binding on the device in use, or "" if the action has none."""
        if action in self.actions.directions:
            sides = [self.name(f"{action}.{each}", player) for each in _READING_ORDER]
            if sides[0] in self.captions.values() and len({*sides}) == 1:
                return sides[0]
            if sides == [each.title() for each in _READING_ORDER]:
                return "Arrows"
            if sides == [f"Pad {each.title()}" for each in _READING_ORDER]:
                return "D-pad"
            return ("" if max(map(len, sides)) == 1 else " ").join(filter(None, sides))
        if action not in self.actions.buttons and action not in self.host_keys:
            raise self.actions.unknown(action)
        bound = [*map(split_binding, {**self.host_keys, **self.actions.buttons}[action])]
        for _, name in bound:
            if name in self.captions:
                return self.captions[name]
        pads = [name for _, name in bound if name.startswith("pad:")]
        keys = [name for owner, name in bound if owner == player and name not in pads]
        return next(map(self.label, pads + keys if self.prefers_pad else keys + pads), "")


_READING_ORDER = ("up", "left", "down", "right")
# Bindings are no part of a world, and only drawing may see them.
current_prompts: ContextVar[Prompts | None] = ContextVar("current_prompts", default=None)


@contextmanager
def prompting(prompts: Prompts) -> Iterator[None]:
    """Have whatever is drawn in a `with` block name these bindings."""
    token = current_prompts.set(prompts)
    try:
        yield
    finally:
        current_prompts.reset(token)
