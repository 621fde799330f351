"""`@kernel`, and the finding of a game's kernels."""

import functools
import os
import sys
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

Function = TypeVar("Function", bound=Callable[..., Any])
_KERNELS: WeakKeyDictionary[Any, None] = WeakKeyDictionary()  # as a set that keeps its order


def kernel(function: Function) -> Function:
    """Compile a loop over columns. It gives the same bits on every system, compiled or not.

    Annotate each parameter as int, float, bool or an array such as `NDArray[np.float64]`. It may
    call plain functions and `saisei.maths`. Indices are checked. docs/crowds.md has the rules.
    """

    @functools.cache
    def runner() -> Any:
        from saisei.sim.user_kernels.running import Runner

        return Runner(function)

    @functools.wraps(function)
    def call(*arguments: Any, **named: Any) -> Any:
        return runner().run(arguments, named)

    vars(call).update(__kernel__=function, __runner__=runner)
    _KERNELS[call] = None
    return call  # type: ignore[return-value]


def ready_kernels(main: dict[str, Any]) -> list[Any]:
    """Compile the kernels in the folder of a game's main module, and return their runners."""
    if not _KERNELS:
        return []
    folder = os.path.dirname(os.path.abspath(main.get("__file__") or "game")) + os.sep
    return [each.__runner__() for each in list(_KERNELS) if _is_in(each.__kernel__, folder, main)]


def _is_in(function: Any, folder: str, main: dict[str, Any]) -> bool:
    """A module that has been reloaded leaves its old kernels behind."""
    names = function.__globals__
    is_loaded = names is getattr(sys.modules.get(names.get("__name__")), "__dict__", None)
    return names is main or (is_loaded and function.__code__.co_filename.startswith(folder))
