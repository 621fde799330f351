"""Checks that a loaded world's own fields hold what they declare, before anything runs on them."""

from functools import cache
from types import GeneratorType, UnionType
from typing import Any, Union, get_args, get_origin, get_type_hints

from saisei.errors import LoadError
from saisei.sim.scripting.tasks import Scheduler
from saisei.sim.world import World
from saisei.state.base import State


@cache
def _hints(kind: type[State]) -> list[tuple[str, Any]]:
    hints = get_type_hints(kind)
    return [(name, hints[name]) for name in kind.__layout__.names]


def _fits(value: Any, hint: Any, found: list[State]) -> bool:
    origin, inner = get_origin(hint), get_args(hint)
    if hint is Any:
        return True
    if origin in (Union, UnionType):
        return any(_fits(value, each, found) for each in inner)
    expected: Any = (int, float) if hint is float else origin or hint
    if not isinstance(value, expected):
        return False
    if origin is dict:
        return all(
            _fits(k, inner[0], found) and _fits(v, inner[1], found) for k, v in value.items()
        )
    if origin is list or (origin is tuple and inner[-1] is ...):
        return all(_fits(each, inner[0], found) for each in value)
    if origin is tuple:
        pairs = zip(value, inner, strict=False)
        return len(value) == len(inner) and all(_fits(*pair, found) for pair in pairs)
    if type(value) is hint and isinstance(value, State):
        found.append(value)
    return True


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
    found: list[State] = [world]
    seen = set()
    for each in found:
        if id(each) not in seen:
            seen.add(id(each))
            for name, hint in _hints(type(each)):
                if not (hasattr(each, name) and _fits(getattr(each, name), hint, found)):
                    raise LoadError(f"its state is damaged at {type(each).__name__}.{name}")
    if not world._layers or not all(_sound_schedule(each.scheduler) for each in world._layers):
        raise LoadError("its state is damaged in the stack of scenes")
