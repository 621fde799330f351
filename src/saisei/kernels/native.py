"""Calls kernels in a prebuilt library, through ctypes.

Each has an entry `int32 f(int64 *slots)`, with a slot for each argument, and writes its results
over the first slots. An array goes as the address of its Python object. The entry reads that as
NumPy's C API does, and checks its type, which is many times quicker than doing so in Python.
"""

import ctypes
import struct
from collections.abc import Callable
from ctypes import c_char, c_int, c_ssize_t, c_uint64, c_void_p
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import xxhash

from saisei.kernels.signatures import ArrayType, Signature, check_types, misfit

_HEADER = object.__basicsize__
_CODES: dict[Any, str] = {int: "q", float: "d", bool: "?7x"}
_WRAPPER = """
def call({parameters}):
    _slots = _new_slots()
    try:
        _pack(_slots, 0, {array_class}, {header}, {values})
    except _refusals:
        _fail({parameters})
    if _entry(_slots):
        _fail({parameters})
    return {result}
"""


class _ArrayFields(ctypes.Structure):
    _fields_ = (
        ("data", c_void_p),
        ("dimensions", c_int),
        ("shape", c_void_p),
        ("strides", c_void_p),
        ("base", c_void_p),
        ("dtype", c_void_p),
        ("flags", c_int),
    )


class _DtypeFields(ctypes.Structure):
    _fields_ = (
        ("scalar_class", c_void_p),
        ("kind", c_char),
        ("letter", c_char),
        ("order", c_char),
        ("unused", c_char),
        ("number", c_int),
        ("flags", c_uint64),
        ("size", c_ssize_t),
    )


def _arrays_are_as_expected() -> bool:
    array = np.zeros((2, 3), np.uint16)
    kind = c_void_p.from_address(id(array) + _HEADER - ctypes.sizeof(c_void_p)).value
    fields = _ArrayFields.from_address(id(array) + _HEADER)
    dtype = _DtypeFields.from_address(id(array.dtype) + _HEADER)
    found = kind, fields.data, fields.dimensions, fields.dtype, fields.flags
    expected = id(np.ndarray), array.ctypes.data, 2, id(array.dtype), array.flags.num
    return found == expected and (dtype.kind, dtype.order, dtype.size) == (b"u", b"=", 2)


def open_library(path: Path) -> ctypes.CDLL:
    """Load a library, or raise `OSError` with the reason."""
    if not _arrays_are_as_expected():
        raise OSError(f"NumPy {np.__version__} lays out its arrays in a way that is new")
    if not path.is_file():
        raise OSError(f"{path} is missing")
    return ctypes.CDLL(str(path))


def symbol_of(name: str, signature: Signature) -> str:
    """Return an entry's name. It changes with the signature, so that no stale one is called."""
    spelt = repr(([*map(str, signature.parameters.values())], signature.results))
    return f"saisei_{name.replace('.', '_')}_{xxhash.xxh32_hexdigest(spelt.encode())}"


def bind(library: ctypes.CDLL, name: str, signature: Signature) -> Callable[..., Any] | None:
    """Return a function that calls one kernel, or None if the library lacks it."""
    entry = getattr(library, symbol_of(name, signature), None)
    if entry is None:
        return None

    def fail(*arguments: Any) -> NoReturn:
        check_types(name, signature, arguments)
        raise misfit(name, signature, arguments)

    kinds = signature.parameters
    codes = "".join(_CODES.get(kind, "Q") for kind in kinds.values())
    values = [f"id({each})" if isinstance(kinds[each], ArrayType) else each for each in kinds]
    results = {0: "None", 1: "_unpack(_slots)[0]"}
    # Written out for each kernel, since a loop over the arguments would cost more than the call.
    source = _WRAPPER.format(
        parameters=", ".join(kinds),
        array_class=id(np.ndarray),
        header=_HEADER,
        values=", ".join(values),
        result=results.get(len(signature.results), "_unpack(_slots)"),
    )
    namespace: dict[str, Any] = {
        "_new_slots": ctypes.c_int64 * (2 + max(len(kinds), len(signature.results))),
        "_pack": struct.Struct(f"<QQ{codes}").pack_into,
        "_unpack": struct.Struct("<" + "".join(_CODES[n] for n in signature.results)).unpack_from,
        "_refusals": (struct.error, TypeError, OverflowError),
        "_entry": entry,
        "_fail": fail,
    }
    exec(compile(source, __file__, "exec"), namespace)
    return namespace["call"]  # type: ignore[no-any-return]
