"""Codecs for NumPy arrays: raw little-endian bytes, or a window on another array."""

import ast
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.lib.format import descr_to_dtype, dtype_to_descr

from saisei.state.snapshots.columns import (
    Codec,
    Reading,
    UnsavableError,
    Writing,
    flatten,
    unflatten,
)

_LONGEST_DTYPE = 4000
_FORTRAN = "F:"


def dtype_text(array: Any) -> str:
    """Spell the type of an array's items, as `.npy` files do."""
    if array.dtype.hasobject or array.dtype.kind == "T":
        raise UnsavableError(array, "An array of objects cannot be saved. Use a list.")
    return _little_endian(array.dtype)[1]


@lru_cache(maxsize=256)
def _little_endian(dtype: Any) -> tuple[Any, str]:
    little = dtype.newbyteorder("<")
    described = dtype_to_descr(little)
    return little, described if isinstance(described, str) else repr(described)


@lru_cache(maxsize=256)
def dtype_from(text: str) -> Any:
    """Undo `dtype_text`."""
    if len(text) > _LONGEST_DTYPE:
        raise ValueError("an array type that is too long")
    dtype = descr_to_dtype(ast.literal_eval(text)) if text.startswith("[") else np.dtype(text)
    if dtype.hasobject or dtype.kind == "T":
        raise ValueError("an array of objects")
    return dtype


def is_view(array: Any) -> bool:
    """Say whether writing to this array writes to another one that can be saved whole."""
    base = array.base
    return type(base) is np.ndarray and base.flags.forc and array.size > 0


def _write_arrays(writer: Writing, arrays: list[Any]) -> tuple[list[int], list[int]]:
    rows = []
    for each in arrays:
        text = dtype_text(each)
        data = np.ascontiguousarray(each, _little_endian(each.dtype)[0]).reshape(-1)
        # Its views go by strides, so an array in Fortran's order must come back in that order.
        text = _FORTRAN * each.flags.fnc + text
        rows.append((text, writer.blob(data.view(np.uint8).data), *each.shape))
    return flatten(writer, rows)


def _read_arrays(reader: Reading, lengths: Any, parts: Sequence[int]) -> list[Any]:
    arrays = []
    for text, blob, *shape in unflatten(reader, lengths, *parts):
        flat = np.frombuffer(reader.blobs[blob], dtype_from(text.removeprefix(_FORTRAN)))
        arrays.append(flat.reshape(shape).copy("F" if text.startswith(_FORTRAN) else "C"))
        # Each blob serves once, so a small file cannot ask for many copies of it.
        reader.blobs[blob] = memoryview(b"")
    return arrays


def _write_views(writer: Writing, views: list[Any]) -> tuple[list[int], list[int]]:
    rows = [
        (each.base, dtype_text(each), each.ctypes.data - each.base.ctypes.data, *pair)
        for each in views
        for pair in [(each.shape, each.strides)]
    ]
    return flatten(writer, rows)


def _read_views(reader: Reading, lengths: Any, parts: Sequence[int]) -> list[Any]:
    views = []
    for base, text, offset, shape, strides in unflatten(reader, lengths, *parts):
        view: Any = np.ndarray(shape, dtype_from(text), base, offset, strides)
        if view.nbytes > base.nbytes << 8:
            raise ValueError("a view far larger than its array")
        views.append(view)
    return views


ARRAY = Codec("array", _write_arrays, _read_arrays, rank=0)
VIEW = Codec("view", _write_views, _read_views, rank=1)
