"""What a script can yield."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from types import GeneratorType
from typing import Any

from saisei.state.scripts.program import Script, script


class Waitable:
    """Lets `yield from wait(5)` mean the same as `yield wait(5)`."""

    __slots__ = ()

    @script
    def __iter__(self) -> Script:
        return (yield self)


@dataclass(frozen=True, slots=True)
class Ticks(Waitable):
    count: int


@dataclass(frozen=True, slots=True)
class Until(Waitable):
    condition: Callable[[], Any]


@dataclass(frozen=True, slots=True)
class Several(Waitable):
    parts: tuple[Any, ...]
    first: bool


@lru_cache(maxsize=1024)
def wait(ticks: float = 1) -> Ticks:
    """Wait this many ticks, rounded up. `wait(1)` equals a bare `yield`; `wait(0)` goes on now."""
    if not ticks >= 0:
        raise ValueError(f"A script cannot wait {ticks} ticks. Give 0 or more.")
    return Ticks(ceil(ticks))


def until(condition: Callable[[], Any]) -> Until:
    """Wait until `condition()` is true, testing it on each tick from the next. Gives its value."""
    if not callable(condition):
        raise TypeError("until needs a function to call each tick: until(lambda: ...).")
    return Until(condition)


def all_of(*parts: Any) -> Several:
    """Run scripts side by side until all have ended. Gives a list of their results.

    A part may also be a `Task`, a `wait` or an `until`.
    """
    return Several(_checked(parts), first=False)


def first_of(*parts: Any) -> Several:
    """Run scripts side by side until one ends, and cancel the others. Gives that one's result.

    A `Task` that was started elsewhere is left running.
    """
    if not parts:
        raise ValueError("first_of needs at least one script.")
    return Several(_checked(parts), first=True)


def _checked(parts: tuple[Any, ...]) -> tuple[Any, ...]:
    for part in parts:
        if isinstance(part, list | tuple):
            raise TypeError("Give each script as an argument of its own, as in all_of(*scripts).")
        if not isinstance(part, GeneratorType | Waitable):
            name = getattr(part, "__name__", "my_script")
            raise TypeError(f"A part is a called script such as {name}(...), a wait or a Task.")
    return parts
