"""Codecs for NumPy arrays: raw little-endian bytes, or a window on another array."""

import ast
from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.lib.format import descr_to_dtype, dtype_to_descr

from saisei.state.snapshots.columns import (
    FIELDS,
    Codec,
    Reading,
    UnsavableError,
    Writing,
    details_of,
    flatten,
    unflatten,
)

_LONGEST_DTYPE = 4000
_FORTRAN = "F:"
_LARGEST_BROADCAST = 256 << 20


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


def contents_of(array: Any) -> Any:
    """Return the array that holds this one's items. A checkpoint gives its copy instead."""
    return array


def owner_of(view: Any) -> Any:
    """Return the array or buffer whose bytes these are."""
    while (base := getattr(view, "obj" if type(view) is memoryview else "base", None)) is not None:
        view = base
    return view


def note_memory(writer: Writing, values: Sequence[Any]) -> None:
    """Remember whose bytes these use, since a load gives each its own."""
    for each in values:
        writer.memory.users.setdefault(id(owner_of(each)), []).append(each)


def refuse_hidden_sharing(writer: Writing) -> None:
    """Refuse the views that would come back as copies, and so stop following their arrays."""
    memory = writer.memory
    for key, users in memory.users.items():
        owner = owner_of(users[0])
        views = [each for each in users if each is not owner and id(each) not in memory.unused]
        if not views or type(owner) is bytes:
            continue
        if key in memory.swarms:
            advice = "A swarm's column cannot be kept. Read it again each tick, or keep a .copy()."
            raise UnsavableError(views[0], advice)
        apart = [each for each in views if not (type(each) is np.ndarray and is_view(each))]
        if apart and (key in writer.numbers or len({*map(id, apart)}) > 1):
            advice = (
                "It shares its memory with other state, in a way that a load would end. Keep the "
                "whole array, in C's order, and make this from it when it is needed."
            )
            raise UnsavableError(apart[0], advice)


def _arrangement(array: Any) -> tuple[Any, ...] | None:
    """Return what an array's items do not tell: if it is writable, its byte order and its axes'."""
    shuffled = array.base is None and not array.flags.forc
    if array.flags.writeable and array.dtype.isnative and not shuffled:
        return None
    axes = sorted(range(array.ndim), key=lambda axis: -array.strides[axis]) if shuffled else ()
    return array.flags.writeable, array.dtype.isnative, tuple(axes)


def _write_arrays(writer: Writing, arrays: list[Any]) -> tuple[list[int], list[int]]:
    rows = []
    for each in arrays:
        text, items = dtype_text(each), writer.moment.read(each, contents_of)
        data = np.ascontiguousarray(items, _little_endian(each.dtype)[0]).reshape(-1)
        # Its views go by strides, so an array in Fortran's order must come back in that order.
        text = _FORTRAN * each.flags.fnc + text
        rows.append((text, writer.blob(data.view(np.uint8).data), *items.shape))
    note_memory(writer, [each for each in arrays if each.base is not None and each.size])
    written = flatten(writer, rows)
    writer.details(lambda: [*map(_arrangement, arrays)])
    return written


def _read_arrays(reader: Reading, lengths: Any, parts: Sequence[int]) -> list[Any]:
    arrays, details = [], details_of(reader, len(lengths))
    for (text, blob, *shape), detail in zip(
        unflatten(reader, lengths, *parts), details, strict=True
    ):
        flat = np.frombuffer(reader.blobs[blob], dtype_from(text.removeprefix(_FORTRAN)))
        array = flat.reshape(shape).copy("F" if text.startswith(_FORTRAN) else "C")
        # Each blob serves once, so a small file cannot ask for many copies of it.
        reader.blobs[blob] = memoryview(b"")
        if detail:
            writable, native, axes = detail
            if axes:
                array = array.transpose(axes).copy().transpose(np.argsort(axes)).copy("K")
            if not native:
                array = array.astype(array.dtype.newbyteorder(">"))
            # Only once its views are made, which may be writable although it is not.
            reader.later(FIELDS, partial(array.setflags, write=bool(writable)))
        arrays.append(array)
    return arrays


def _is_too_large(view: Any) -> bool:
    """A broadcast view takes no memory, but whatever reads it takes time."""
    return bool(view.nbytes > max(view.base.nbytes << 8, _LARGEST_BROADCAST))


def _write_views(writer: Writing, views: list[Any]) -> tuple[list[int], list[int]]:
    rows = []
    for each in views:
        offset = each.ctypes.data - each.base.ctypes.data
        rows.append((each.base, dtype_text(each), offset, each.shape, each.strides))
    note_memory(writer, views)
    written = flatten(writer, rows)
    writer.details(lambda: [*map(_view_details, views)])
    return written


def _view_details(view: Any) -> bool | None:
    if _is_too_large(view) or not (view.dtype.isnative and view.base.dtype.isnative):
        raise UnsavableError(view, "Keep the array that it is a view of, or a .copy() of it.")
    return None if view.flags.writeable else False


def _read_views(reader: Reading, lengths: Any, parts: Sequence[int]) -> list[Any]:
    views, details = [], details_of(reader, len(lengths))
    for row, writable in zip(unflatten(reader, lengths, *parts), details, strict=True):
        base, text, offset, shape, strides = row
        view: Any = np.ndarray(shape, dtype_from(text), base, offset, strides)
        if _is_too_large(view):
            raise ValueError("a view far larger than its array")
        if writable is False:
            view.flags.writeable = False
        views.append(view)
    return views


ARRAY = Codec("array", _write_arrays, _read_arrays, rank=0)
VIEW = Codec("view", _write_views, _read_views, rank=1)
