"""Compiles kernels with Numba. Numba is slow to load, so import this only for a kernel."""

import inspect
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

import numba
import xxhash
from numba.core import event
from numba.extending import register_jitable

from saisei.sim.compile_watch import Work, watchers
from saisei.sim.numbers import maths


class _Relay(event.Listener):  # type: ignore[misc]
    """Passes on the outermost of Numba's nested events."""

    def __init__(self, work: Work) -> None:
        self.work, self.depth = work, 0

    def on_start(self, _: object) -> None:
        self.depth += 1
        for watcher in watchers[self.work] if self.depth == 1 else ():
            watcher(True)

    def on_end(self, _: object) -> None:
        self.depth -= 1
        for watcher in watchers[self.work] if self.depth == 0 else ():
            watcher(False)


for _work in watchers:
    event.register(f"numba:{_work}", _Relay(_work))


def share_with_kernels(module: ModuleType) -> None:
    """Let kernels call a module's plain Python functions."""
    for function in vars(module).values():
        if isinstance(function, FunctionType) and function.__module__ == module.__name__:
            register_jitable(error_model="numpy")(function)


share_with_kernels(maths)


def kernel(*helpers: ModuleType) -> Callable[[Callable[..., Any]], Any]:
    """Compile a function, and cache it on disk. Name each other module whose code it calls.

    There is no fastmath, which would fuse operations and change bits. Kernels release the GIL
    and check no index, so their callers must.
    """
    sources = "".join(map(inspect.getsource, (maths, *helpers)))

    def compile_lazily(function: Callable[..., Any]) -> Any:
        # Numba's cache notices no change outside the kernel's own file, but it goes by this name.
        function.__qualname__ += "_" + xxhash.xxh32_hexdigest(sources.encode())
        return numba.njit(cache=True, nogil=True, error_model="numpy")(function)

    return compile_lazily
