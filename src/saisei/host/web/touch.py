"""Chooses the on-screen sticks and buttons that stand for a game's actions on a phone."""

from collections.abc import Mapping, Sequence

import msgspec

from saisei.host.bindings import parse_binding
from saisei.screens.services import HOST_PREFIX
from saisei.sim.input.actions import DEFAULT_ACTIONS, SIDES, Actions

Place = tuple[float, float]
_AT_THE_TOP = ("pause", "rewind")
_MOST_STICKS, _MOST_BUTTONS = 2, 6


class Control(msgspec.Struct):
    """It presses a source that its action is bound to, so it does all else that this does."""

    action: str
    sources: list[str]  # one for a button, and one for each side of a stick
    place: Place | str  # shares of the window, or the corner where the page lines it up


def controls_for(
    actions: Actions,
    host_keys: Mapping[str, Sequence[str]],
    places: Mapping[str, Place] | None,
    only: Sequence[str] | None = None,
) -> list[Control]:
    """Return the controls at these places, or else the usual ones for all or `only` some."""
    bindings = {**host_keys, **actions.buttons}

    def sources_of(name: str) -> list[str]:
        buttons = [f"{name}.{side}" for side in SIDES] if name in actions.directions else [name]
        return [_source(bindings.get(each, ())) for each in buttons]

    if places is not None:
        chosen = (Control(name, sources_of(name), place) for name, place in places.items())
        return [each for each in chosen if any(each.sources)]
    plain = [name for name in actions.buttons if name.rpartition(".")[0] not in actions.directions]
    plain = [name for name in plain if not name.startswith(HOST_PREFIX)]
    # Of actions that share a source, the first gives its name, so a game's own come first.
    plain.sort(key=lambda name: name in DEFAULT_ACTIONS)
    found: dict[tuple[str, ...], str] = {}
    for name in only or (*actions.directions, *plain, "rewind"):
        if any(sources := sources_of(name)) and sources != ["mouse:left"]:
            found.setdefault(tuple(sources), name)
    controls = [Control(name, [*sources], "right") for sources, name in found.items()]
    sticks = [each for each in controls if len(each.sources) > 1][:_MOST_STICKS]
    top = [each for each in controls if each.action in _AT_THE_TOP]
    buttons = [each for each in controls if len(each.sources) == 1 and each not in top]
    buttons.sort(key=lambda each: each.sources != ["pad:a"])  # it lies nearest to the thumb
    for each in top:
        each.place = "top"
    for each in sticks[:1]:
        each.place = "left"
    return sticks + buttons[:_MOST_BUTTONS] + top


def _source(bindings: Sequence[str]) -> str:
    """A pad's control is preferred, since a game lays those out to be few."""
    own = [names[0] for slot, names in map(parse_binding, bindings) if slot == 0]
    return min(own, key=lambda name: not name.startswith("pad:"), default="")
