"""Calls whose results are not part of the state: the clock, other random numbers, addresses."""

import os
import sys
import sysconfig
import time
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import Any

import numpy as np

from saisei.diagnostics.tracebacks import is_users

_CLOCKS = ("time", "monotonic", "perf_counter", "process_time")
_CAUSES = {
    **dict.fromkeys(("Random.random", "Random.getrandbits", "urandom"), "random"),
    **dict.fromkeys(("localtime", "gmtime", "strftime", "ctime", "get_ticks"), "clock"),
    **dict.fromkeys(("datetime.now", "datetime.utcnow", "datetime.today", "date.today"), "clock"),
    **dict.fromkeys((*_CLOCKS, *(f"{name}_ns" for name in _CLOCKS)), "clock"),
    **dict.fromkeys(("id", "hash"), "identity"),
}
_MOST_LINES = 200_000
_LIBRARIES = tuple(sysconfig.get_path(name) + os.sep for name in ("stdlib", "purelib"))


def warp_clocks(speed: int) -> None:
    """Make the game's clocks run fast and far ahead, so that even coarse uses of them show."""

    def warped(clock: Callable[[], Any]) -> Callable[[], Any]:
        origin = clock()

        def read() -> Any:
            now = clock()
            users = is_users(sys._getframe(1).f_code.co_filename)
            return now + (now - origin) * speed + origin // 7 if users else now

        return read

    for name in (*_CLOCKS, *(f"{name}_ns" for name in _CLOCKS)):
        setattr(time, name, warped(getattr(time, name)))


def _games_line(frame: FrameType | None, folder: str) -> str:
    """Find the game's line that led here through libraries alone, and not through the engine."""
    while frame and is_users(name := frame.f_code.co_filename):
        if name.startswith(folder) and (folder.startswith(_LIBRARIES) or "-packages" not in name):
            return f"{os.path.basename(name)}, line {frame.f_lineno}"
        frame = frame.f_back
    return ""


def suspect_calls(action: Callable[[], Any], folder: str) -> dict[str, str]:
    """Run `action`, and return the causes that its calls point to, each with its first line."""
    found: dict[str, str] = {}

    def watch(frame: FrameType, event: str, function: Any) -> None:
        cause = _CAUSES.get(getattr(function, "__qualname__", "")) if event == "c_call" else None
        if cause and (line := _games_line(frame, folder)):
            found.setdefault(cause, f"{function.__qualname__} in {line}")

    # NumPy's generators are compiled in a way that the profiler does not see.
    before = np.random.get_state()
    sys.setprofile(watch)
    with suppress(Exception):
        action()
    sys.setprofile(None)
    if not all(map(np.array_equal, before, np.random.get_state())):
        found.setdefault("random", "numpy.random")
    return found


def lines_run(action: Callable[[], Any], folder: str) -> list[tuple[str, int]]:
    """Run `action`, and list the game's own lines as they run."""
    lines: list[tuple[str, int]] = []

    def watch(frame: FrameType, event: str, argument: Any) -> Any:
        if not frame.f_code.co_filename.startswith(folder) or len(lines) > _MOST_LINES:
            return None
        if event == "line":
            lines.append((frame.f_code.co_filename, frame.f_lineno))
        return watch

    before = sys.gettrace()
    sys.settrace(watch)
    with suppress(Exception):
        action()
    sys.settrace(before)
    return lines
