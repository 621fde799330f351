"""Finds installed plugins. Nothing is imported until something asks for what they offer."""

import sys
from collections.abc import Callable, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any

from saisei.errors import BadInputError, suggestion
from saisei.plugins import Entry, Plugin
from saisei.plugins.ordering import Sections, ordered

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "saisei.plugins"


def warn(message: str) -> None:
    """Report a plugin's fault, and go on."""
    print(f"saisei: warning: {message}", file=sys.stderr)


def _points() -> dict[str, "EntryPoint"]:
    from importlib.metadata import entry_points

    found: dict[str, EntryPoint] = {}
    for point in sorted(entry_points(group=GROUP), key=lambda each: (each.name, each.value)):
        if point.name in found:
            raise BadInputError(
                f"Two plugins are named {point.name!r}: {found[point.name].value} and "
                f"{point.value}. Uninstall one."
            )
        found[point.name] = point
    return found


def _load(point: "EntryPoint") -> list[Entry]:
    try:
        plugin = point.load()
        if not isinstance(plugin, Plugin):
            raise TypeError(f"{point.value} is not a saisei.Plugin")
    except (Exception, SystemExit) as error:
        cause = f"{type(error).__name__}: {error}"
        raise BadInputError(f"The plugin {point.name!r} is broken. {cause}") from error
    return [each._replace(plugin=point.name) for each in plugin._entries]


@cache
def _everything() -> list[Entry]:
    entries = []
    for point in _points().values():
        try:
            entries += _load(point)
        except BadInputError as error:
            warn(str(error))
    return entries


def installed(kind: str, sections: Sections) -> list[Entry]:
    """Return the host's entries of one kind and those of every working plugin, in order."""
    return ordered(kind, sections, (each for each in _everything() if each.kind == kind), warn)


def factories_of(names: Sequence[str]) -> dict[str, dict[str, Callable[..., Any]]]:
    """Return what the plugins that a game names offer, by kind and name. It needs them all."""
    points = _points() if names else {}
    entries: list[Entry] = []
    for name in names:
        if name not in points:
            raise BadInputError(
                f"The game needs the plugin {name!r}, which is not installed."
                f"{suggestion(name, points)}"
            )
        entries += _load(points[name])
    factories = {}
    for kind in sorted({each.kind for each in entries} - {"games", "commands", "menu"}):
        listed = ordered(kind, {"main": ()}, (each for each in entries if each.kind == kind), warn)
        factories[kind] = {each.name: each.factory for each in listed if each.factory}
    return factories
