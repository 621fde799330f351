"""Compiles a kernel, and the plain functions that it calls, with Numba."""

import inspect
from collections.abc import Callable, Iterator
from functools import cache
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numba
import numpy as np
import xxhash
from numba.extending import register_jitable

from saisei.errors import ENGINE_FOLDER
from saisei.kernels.compiler import intrinsics
from saisei.kernels.signatures import ArrayType, Kind, Signature

# There is no fastmath, which would fuse operations and change bits. With no runtime, nothing
# allocates or counts references.
_OPTIONS = {"error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compile_for_this_machine(function: Any, signature: Signature) -> Callable[..., Any]:
    """Compile a kernel to be called from Python, and cache it on disk."""
    linked = _linked(function)
    # Numba's cache notices no change outside the kernel's own file, but it goes by this name.
    files = sorted({inspect.getfile(each) for each in (*_reached(function), intrinsics)})
    digest = xxhash.xxh32()
    for name in files:
        with open(name, "rb") as file:
            digest.update(file.read())
    linked.__qualname__ += f"_{digest.hexdigest()}"
    decorate = numba.njit(_numba_signature(signature), cache=True, nogil=True, **_options(function))
    return decorate(linked)  # type: ignore[no-any-return]


def compile_for_export(function: Any, signature: Signature) -> Any:
    """Compile a kernel with no Python wrapper, and return Numba's record of that."""
    decorate = numba.njit(
        _numba_signature(signature), no_cpython_wrapper=True, **_options(function)
    )
    (result,) = decorate(_without_folder(_linked(function))).overloads.values()
    return result


def share_with_numba(module: ModuleType) -> None:
    """Let a game's own Numba code call a module's plain functions."""
    for function in vars(module).values():
        if isinstance(function, FunctionType) and function.__module__ == module.__name__:
            register_jitable(error_model="numpy")(function)


def _options(function: FunctionType) -> dict[str, Any]:
    return _OPTIONS | {"boundscheck": hasattr(function, "checks_indices")}


def _numba_type(kind: Kind) -> Any:
    if isinstance(kind, ArrayType):
        return numba.types.Array(numba.from_dtype(np.dtype(kind.dtype)), kind.dimensions, "C")
    return {int: numba.int64, float: numba.float64, bool: numba.boolean}[kind]


def _numba_signature(signature: Signature) -> Any:
    results = [*map(_numba_type, signature.results)] or [numba.void]
    returned = numba.types.Tuple(results) if len(results) > 1 else results[0]
    return returned(*map(_numba_type, signature.parameters.values()))


def _global_names(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _global_names(constant)


def _globals_used(function: FunctionType) -> dict[str, Any]:
    known = function.__globals__
    return {name: known[name] for name in _global_names(function.__code__) if name in known}


def _reached(function: FunctionType) -> Iterator[FunctionType | ModuleType]:
    """Yield a function, those that it calls, and the modules of constants that they use."""
    yield function
    for each in _globals_used(function).values():
        if isinstance(each, FunctionType):
            yield from _reached(each)
        elif isinstance(each, ModuleType) and each.__name__.startswith("saisei."):
            yield each


def _linked(function: FunctionType) -> FunctionType:
    """Return a copy that calls compiled functions. The original stays plain Python."""
    used = _globals_used(function)
    helpers = {name: _helper(each) for name, each in used.items() if type(each) is FunctionType}
    return FunctionType(function.__code__, function.__globals__ | helpers, function.__name__)


@cache
def _helper(function: FunctionType) -> Any:
    if function in intrinsics.REPLACEMENTS:
        return intrinsics.REPLACEMENTS[function]
    decorate = numba.njit(no_cpython_wrapper=True, **_options(function))
    return decorate(_without_folder(_linked(function)))


def _without_folder(copy: FunctionType) -> FunctionType:
    """A `raise` compiles its file's path into a library, which must be alike from any checkout."""
    name = copy.__code__.co_filename.removeprefix(ENGINE_FOLDER)
    copy.__code__ = copy.__code__.replace(co_filename=name)
    return copy
