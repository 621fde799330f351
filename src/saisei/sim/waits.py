"""What a script can yield."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import Any

from saisei.state.scripts import Script, script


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
    return Several(parts, first=False)


def first_of(*parts: Any) -> Several:
    """Run scripts side by side until one ends, and cancel the others. Gives that one's result.

    A `Task` that was started elsewhere is left running.
    """
    if not parts:
        raise ValueError("first_of needs at least one script.")
    return Several(parts, first=True)
