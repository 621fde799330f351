"""`@kernel`: registers a loop under a name, and chooses what runs it."""

import ctypes
import os
import warnings
from collections.abc import Callable
from functools import cache
from importlib.util import find_spec
from typing import Any, Generic, TypeVar

import numpy as np

from saisei.errors import BadInputError
from saisei.kernels import native
from saisei.kernels.signatures import check_types, misfit, signature_of
from saisei.kernels.targets import runnable_targets

Result = TypeVar("Result")
PLAIN, NUMBA = "python", "numba"
KERNELS: dict[str, "Kernel[Any]"] = {}


class Kernel(Generic[Result]):
    """Call it as the function that it was made from. It releases the GIL while it runs."""

    def __init__(self, name: str, function: Callable[..., Result]) -> None:
        self.name = name
        self.function = function
        self.signature = signature_of(function)
        # Bound now, so that the first bullet of a game costs what the others do.
        library, _ = _library()
        bound = library and native.bind(library, name, self.signature)
        self.run: Callable[..., Any] = bound or self._run_first

    def __call__(self, *arguments: Any) -> Result:
        return self.run(*arguments)  # type: ignore[no-any-return]

    def as_python(self) -> Callable[..., Any]:
        """Return the plain form, which is the reference for the compiled ones."""

        def run(*arguments: Any) -> Any:
            with np.errstate(all="ignore"):
                found: Any = self.function(*arguments)
            results = self.signature.results
            if len(results) > 1:
                return tuple(kind(each) for kind, each in zip(results, found, strict=True))
            return results[0](found) if results else None

        return self._checking(run)

    def with_numba(self) -> Callable[..., Any]:
        """Return a form that Numba compiles now, or takes from its cache."""
        from saisei.kernels.compiler.functions import compile_for_this_machine

        return self._checking(compile_for_this_machine(self.function, self.signature))

    def _checking(self, function: Callable[..., Any]) -> Callable[..., Any]:
        # A NumPy float divides by zero as compiled code does, where Python's would raise.
        exact: dict[Any, Any] = {int: int, bool: bool, float: np.float64}
        conversions = [exact.get(kind, np.asarray) for kind in self.signature.parameters.values()]

        def run(*arguments: Any) -> Any:
            check_types(self.name, self.signature, arguments)
            pairs = zip(conversions, arguments, strict=True)
            try:
                return function(*[convert(each) for convert, each in pairs])
            except IndexError as error:
                raise misfit(self.name, self.signature, arguments) from error

        return run

    def _run_first(self, *arguments: Any) -> Any:
        self.run = self.with_numba() if _substitute() == NUMBA else self.as_python()
        return self.run(*arguments)


def kernel(name: str) -> Callable[[Callable[..., Result]], Kernel[Result]]:
    """Make a function a kernel. Its annotations are its signature.

    It may call plain functions, which are compiled with it. It allocates nothing, so give it its
    scratch arrays, and it checks no index unless it says so: see bounds.py.
    """

    def register(function: Callable[..., Result]) -> Kernel[Result]:
        KERNELS[name] = made = Kernel(name, function)
        return made

    return register


def _chosen() -> str:
    return os.environ.get("SAISEI_KERNELS", "")


@cache
def _library() -> tuple[ctypes.CDLL | None, str]:
    """Return the best library for this machine, and what to say if it cannot serve."""
    targets, chosen = runnable_targets(), _chosen()
    if chosen in (PLAIN, NUMBA):
        return None, ""
    if chosen:
        known = ", ".join([*(each.name for each in targets), NUMBA, PLAIN])
        targets = [each for each in targets if each.name == chosen]
        if not targets:
            raise BadInputError(f"On this machine, SAISEI_KERNELS is one of {known}, not {chosen}.")
    if not targets:
        return None, "there is none for this system and processor"
    try:
        return native.open_library(targets[0].path), f"{targets[0].path} is of another version"
    except OSError as error:
        return None, str(error)


@cache
def _substitute() -> str:
    """Choose what runs kernels in a library's place, and say so once."""
    if _chosen() in (PLAIN, NUMBA):
        return _chosen()
    has_numba = find_spec("numba") is not None
    if has_numba:
        outcome = "Numba compiles them instead, which takes seconds the first time."
    else:
        outcome = "They run as plain Python, far more slowly. Reinstall Saisei, or install Numba."
    message = f"Saisei's library of kernels cannot be used: {_library()[1]}. {outcome}"
    warnings.warn(message, RuntimeWarning, stacklevel=1)
    return NUMBA if has_numba else PLAIN
