"""Checks that a loaded world's own fields hold what they declare, before anything runs on them."""

from functools import cache
from types import GeneratorType
from typing import Any, get_type_hints

from saisei.errors import LoadError
from saisei.sim.scripting.tasks import Scheduler
from saisei.sim.world import World
from saisei.state.base import State
from saisei.type_hints import fits


@cache
def _hints(kind: type[State]) -> list[tuple[str, Any]]:
    hints = get_type_hints(kind)
    return [(name, hints[name]) for name in kind.__layout__.names]


def _sound_schedule(scheduler: Scheduler) -> bool:
    waiting = [item for tasks in scheduler.agenda.values() for item in tasks.items()]
    return scheduler.running is None and all(
        scheduler.tasks.get(serial) is task
        and (task._serial, task._scheduler) == (serial, scheduler)
        and isinstance(task._script, GeneratorType)
        for serial, task in (*scheduler.tasks.items(), *waiting)
    )


def validate(world: Any) -> None:
    """Raise `LoadError` unless this is a well-formed world. The game's own fields are its own."""
    if not isinstance(world, World):
        raise LoadError("its state is damaged: it holds no world")
    found: list[Any] = [world]
    seen = set()
    for each in found:
        if isinstance(each, State) and id(each) not in seen:
            seen.add(id(each))
            for name, hint in _hints(type(each)):
                if not (
                    hasattr(each, name) and fits(getattr(each, name), hint, visit=found.append)
                ):
                    raise LoadError(f"its state is damaged at {type(each).__name__}.{name}")
    if not world._layers or not all(_sound_schedule(each.scheduler) for each in world._layers):
        raise LoadError("its state is damaged in the stack of scenes")
