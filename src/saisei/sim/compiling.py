"""Compiles kernels with Numba. Numba is slow to load, so import this only for a kernel."""

import inspect
import sys
from collections.abc import Callable
from types import FunctionType, ModuleType
from typing import Any

import numba
import xxhash
from numba.extending import register_jitable

from saisei.sim import maths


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
    frozen = getattr(sys, "frozen", False)
    sources = "" if frozen else "".join(map(inspect.getsource, (maths, *helpers)))

    def compile_lazily(function: Callable[..., Any]) -> Any:
        # Numba's cache notices no change outside the kernel's own file, but it goes by this name.
        function.__qualname__ += "_" + xxhash.xxh32_hexdigest(sources.encode())
        return numba.njit(cache=True, nogil=True, error_model="numpy")(function)

    return compile_lazily
