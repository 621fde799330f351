"""Runs a game's own scenes and functions for a story, and holds them to their declared results."""

from collections.abc import Callable, Mapping
from functools import partial
from inspect import isgenerator
from typing import Any, TypeAlias

from saisei import AssetError, SaiseiError, Scene, Script, World, landmark, script
from saisei.inner import suggestion
from saisei.kits.story.book import Book
from saisei.kits.story.expressions import Flags
from saisei.kits.story.files.folder import folded
from saisei.kits.story.steps import Call

Function: TypeAlias = Callable[[World, Mapping[str, Any]], Any]


def calls_from(
    scenes: Mapping[str, Callable[[], Scene]] | None, calls: Mapping[str, Function] | None
) -> dict[str, Function]:
    """Put scenes and functions under the names that a writer's files use."""
    opening: dict[str, Function] = {
        name: partial(_open, scene) for name, scene in (scenes or {}).items()
    }
    return {folded(name): each for name, each in {**opening, **(calls or {})}.items()}


def require_calls(book: Book, known: Mapping[str, Function]) -> None:
    """Refuse a story that names a scene or a function which the game does not give."""
    missing = [
        f"Row {row.id} needs {step.name!r}.{suggestion(step.name, known)}"
        for row in book.rows
        for step in row.scenario.steps
        if isinstance(step, Call) and step.name not in known
    ]
    if missing:
        raise AssetError("\n".join([*missing, "Give each in scenes={...} or calls={...}."]))


def _open(scene: Callable[[], Scene], world: World, flags: Mapping[str, Any]) -> Scene:
    return scene()


@script
def result_of(world: World, call: Call, function: Function, flags: Flags) -> Script:
    """A function gives its result at once, or gives a script or a scene that does."""
    result = function(world, flags.copy())  # a copy, since the checker would not see a change
    if isinstance(result, Scene):
        landmark("scene")
        result = yield from world.call(result, effect="fade", ticks=20)
    elif isgenerator(result):
        landmark("script")
        result = yield from result
    if call.flag and result not in call.results:
        raise SaiseiError(
            f"{call.name} gave {result!r}, but the story declares only "
            f"{', '.join(map(str, call.results))} for {call.flag}."
        )
    return int(result) if call.flag else 0
