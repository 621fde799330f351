"""What rewritten scripts call while they run. They know this module as `_saisei`."""

import sys
from collections.abc import Generator, Iterator
from itertools import chain
from sys import exception
from types import FrameType, GeneratorType
from typing import Any

from saisei.state.scripts.cursors import call, cursor

__all__ = ["Abandoned", "Guard", "again", "call", "close_script", "cursor", "dropped", "exception"]

_closing: list[FrameType | None] = []


class Abandoned(GeneratorExit):
    """Unwinds a script that is being collected, past its `finally`, `except` and `__exit__`.

    The collector runs when it likes, and after a load it finds every script of the old world.
    Cleaning up then would make the game depend on it.
    """


def close_script(generator: Generator[Any, Any, Any]) -> None:
    """Stop a script now, running its `finally` blocks and those of the scripts that it called."""
    depth = len(_closing)
    link: object = generator
    while isinstance(link, GeneratorType):
        _closing.append(link.gi_frame)
        link = link.gi_yieldfrom
    try:
        generator.close()
    finally:
        del _closing[depth:]


def dropped() -> bool:
    """Say whether the calling script is being closed by anything but `close_script`."""
    return sys._getframe(1) not in _closing


def again(items: Iterator[Any]) -> Iterator[Any]:
    """Give one extra turn first, on which a restored script re-enters the loop's body."""
    return chain((None,), items)


class Guard:
    """Stands in for a context manager around a yield, so that a restore can skip `__enter__`."""

    def __init__(self, manager: Any, entered: object = False) -> None:
        self.manager = manager
        self.entered = entered

    def __enter__(self) -> Any:
        return None if self.entered else self.manager.__enter__()

    def __exit__(self, kind: type[BaseException] | None, *details: Any) -> Any:
        return kind is not Abandoned and self.manager.__exit__(kind, *details)
