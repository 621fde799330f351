"""Numbers a game's objects as they are made, in an order that every run repeats."""

import os
import pdb
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from types import FrameType
from typing import Any
from unittest.mock import patch

from saisei.state.base import State
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.instances import is_plain_class


@dataclass
class Birth:
    kind: type
    serial: int
    place: str
    stay: int  # the stay on the stack of the scene that made it, or that it was handed to


class Serials:
    """Knows the objects by address, so that it keeps none of them alive."""

    def __init__(self, catalog: Catalog, break_at: int | None = None) -> None:
        self.count = 0
        self.stay = 0
        self.paused = False
        self._catalog = catalog
        self._break_at = break_at
        self._births: dict[int, Birth] = {}

    def of(self, value: Any) -> Birth | None:
        """Return what is known of an object's making."""
        birth = self._births.get(id(value))
        return birth if birth and birth.kind is type(value) else None

    def add(self, value: Any, frame: FrameType | None) -> None:
        """Give a new object the next number."""
        if self.paused:
            return
        while frame and self._catalog.place(frame.f_globals)[0] != "game":
            frame = frame.f_back
        file = os.path.basename(frame.f_code.co_filename) if frame else ""
        place = f"{file}, line {frame.f_lineno}" if frame else "the engine"
        self.count += 1
        self._births[id(value)] = Birth(type(value), self.count, place, self.stay)
        if self.count == self._break_at:
            print(f"#{self.count}, a {type(value).__name__}, is being made in {place}.")
            _debug(frame or sys._getframe(2))

    @contextmanager
    def counting(self) -> Iterator[None]:
        """Number each `State`, and each instance of the game's other classes."""
        make = State.__new__

        def numbered(kind: Any, /, *arguments: Any, **fields: Any) -> Any:
            made = make(kind, *arguments, **fields)
            self.add(made, sys._getframe(1))
            return made

        with ExitStack() as stack:
            stack.enter_context(patch.object(State, "__new__", staticmethod(numbered)))
            for kind in self._other_classes():
                stack.enter_context(patch.object(kind, "__init__", self._numbering(kind)))
            yield

    def _other_classes(self) -> set[type]:
        return {
            each
            for namespace in self._catalog.modules("game").values()
            for each in namespace.values()
            if type(each) is type and each.__module__ == namespace.get("__name__")
            if is_plain_class(each)
        }

    def _numbering(self, kind: Any) -> Callable[..., None]:
        initialise = kind.__init__

        def numbered(made: Any, /, *arguments: Any, **fields: Any) -> None:
            if type(made) is kind:
                self.add(made, sys._getframe(1))
            initialise(made, *arguments, **fields)

        return numbered


def _debug(frame: FrameType) -> None:
    debugger = pdb.Pdb(skip=["saisei.tools.*", "saisei.state.*", "saisei.sim.*"])
    debugger.reset()
    # set_trace alone would stop one line after the one that makes the object.
    debugger.interaction(frame, None)
    if debugger.quitting:
        raise SystemExit(0)
    if debugger.stoplineno != -1:
        debugger.set_trace(frame)
