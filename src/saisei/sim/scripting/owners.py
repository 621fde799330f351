"""Warns of a task's `owner` that will not do what its author hopes."""

import sys
import warnings
from collections.abc import Sequence
from typing import Any

from saisei.sim.scripting.pool import POOLED_KINDS, Pool
from saisei.sim.scripting.tasks import Task
from saisei.state.base import State

Doubt = tuple[type, str, int]  # a class of owner, and the file and line that gave one
_ADVICE = "To start it in a covered scene, give world.start(..., scene=that_scene)."


def check_owner(
    owner: State, scenes: Sequence[State], doubts: list[Doubt], *, chose_scene: bool
) -> None:
    """Call it from `world.start`. An item may join its pool later in the tick, so that waits."""
    covered = () if chose_scene else scenes[:-1]
    if any(owner is each for each in scenes):
        warnings.warn(f"A scene as an owner has no effect. {_ADVICE}", stacklevel=3)
    elif _lives_in(owner, covered):
        what = "An owner cannot make a task outlive the scene that is on top."
        warnings.warn(f"{what} {_ADVICE}", stacklevel=3)
    elif not isinstance(owner, Task) and type(owner) not in POOLED_KINDS:
        caller = sys._getframe(2)
        doubts.append((type(owner), caller.f_code.co_filename, caller.f_lineno))


def _lives_in(owner: State, covered: Sequence[State]) -> bool:
    if isinstance(owner, Task):
        return owner._scheduler.depth < len(covered)
    fields: Any = (getattr(each, name, None) for each in covered for name in each.__layout__.names)
    return any(isinstance(each, Pool) and owner in each for each in fields)


def warn_of_owners_in_no_pool(doubts: list[Doubt]) -> None:
    """Call it at the end of a tick."""
    for kind, file, line in dict.fromkeys(doubts):
        if kind not in POOLED_KINDS:
            message = (
                f"This {kind.__name__} is in no Pool, so as an owner it has no effect. Add it to "
                "one, or keep the task and cancel it yourself."
            )
            warnings.warn_explicit(message, UserWarning, file, line, registry=_WARNED)
    doubts.clear()


_WARNED: dict[Any, Any] = {}
