"""Codecs for immutable values, which are stored by what they equal and have no identity."""

from collections import deque
from collections.abc import Callable, Sequence
from enum import Enum, Flag
from fractions import Fraction
from functools import reduce
from operator import attrgetter, or_
from types import BuiltinMethodType, FunctionType, MethodType
from typing import Any

import numpy as np

from saisei.state.base import External, State
from saisei.state.scripts.frames import NOTHING
from saisei.state.snapshots.arrays import dtype_from, dtype_text, note_memory
from saisei.state.snapshots.catalog import UnknownNameError
from saisei.state.snapshots.columns import (
    FIELDS,
    Codec,
    Missing,
    Reading,
    UnsavableError,
    Writing,
    flatten,
    unflatten,
)
from saisei.state.snapshots.moments import PRESENT, Present

Written = tuple[Sequence[Any], Sequence[int]]
_CONTAINERS = (list, dict, set, deque)


def name_number(writer: Writing, thing: Any, culprit: Any) -> int:
    """Put a class or function in the snapshot's table of names."""
    try:
        return writer.name(writer.catalog.name(thing))
    except UnknownNameError:
        advice = (
            "Keep plain data in the state, or a class or function from the top level of the "
            "game's own files. Wrap any other function in a lambda."
        )
        raise UnsavableError(culprit, advice) from None


def find_named(reader: Reading, number: int, base: Any = None) -> Any:
    """Return what a name stands for, which must be a subclass of `base` if that is given."""
    try:
        found = reader.catalog.find(reader.names[number])
    except UnknownNameError as error:
        if "<locals>" in str(error):
            return reader.missing(f"{error} was made inside a function. Move it to the top level")
        return reader.missing(
            f"the game no longer has {error}. Keep the old name, as in `{error} = NewName`, or "
            f"give the State that replaces it formerly={str(error)!r}"
        )
    if base and not (isinstance(found, type) and issubclass(found, base)):
        return reader.missing(f"{found.__qualname__} is no longer the kind of class that was saved")
    return found


def set_order(
    value: Any, numbers: dict[int, int], moment: Present = PRESENT, depth: int = 0
) -> tuple[Any, ...]:
    """A sort key that is the same in every process, for anything that a set can hold."""
    kind = type(value).__qualname__
    if isinstance(value, Enum):
        return kind, str(value.name)
    if isinstance(value, int | float | str | bytes):
        return kind, value
    if isinstance(value, tuple | frozenset):
        keys = [set_order(each, numbers, moment, depth) for each in value]
        return kind, keys if isinstance(value, tuple) else sorted(keys)
    if isinstance(value, type | FunctionType):
        return kind, value.__qualname__
    if id(value) in numbers:
        return kind, 0, numbers[id(value)]
    if isinstance(value, State):
        names = value.__layout__.names
    else:
        names = tuple(getattr(value, "__dataclass_fields__", getattr(value, "__dict__", ())))
    if depth >= 2:
        return kind, 1, []
    found = (moment.column([value], name)[0] for name in sorted(names))
    fields = (None if each is NOTHING else each for each in found)
    return kind, 1, [set_order(each, numbers, moment, depth + 1) for each in fields]


def in_order(writer: Writing, items: Any) -> list[Any]:
    """Sort a set's members."""
    if set(map(type, items)) in ({int}, {str}):
        return sorted(items)
    return sorted(items, key=lambda item: set_order(item, writer.numbers, writer.moment))


def _by_parts(name: str, split: Callable[[Any], Any], join: Callable[..., Any]) -> Codec:
    def read(reader: Reading, lengths: Any, parts: Sequence[int]) -> list[Any]:
        return [join(*each) for each in unflatten(reader, lengths, *parts)]

    return Codec(name, lambda writer, values: flatten(writer, [*map(split, values)]), read)


def _write_bytes(writer: Writing, values: list[bytes]) -> Written:
    return [writer.blob(b"".join(values)), *map(len, values)], ()


def _read_bytes(reader: Reading, values: Any, parts: Sequence[int]) -> list[bytes]:
    blob, found, start = reader.blobs[values[0]], [], 0
    if min(values) < 0 or sum(values[1:]) != len(blob):
        raise ValueError("lengths that do not add up")
    for length in values[1:]:
        found.append(bytes(blob[start : start + length]))
        start += length
    return found


def _read_frozensets(reader: Reading, sizes: Any, parts: Sequence[int]) -> list[Any]:
    groups = unflatten(reader, sizes, *parts)
    if not all(isinstance(each, int | str | Enum) for group in groups for each in group):
        reader.finish(FIELDS)  # a member's hash may read its fields
    return [*map(frozenset, groups)]


def _flag_key(flag: Any) -> str | int:
    """Go by names where they spell it, since a new member renumbers those made by `auto()`."""
    named = flag.value and reduce(or_, (each.value for each in flag), 0) == flag.value
    return "|".join(sorted(each.name for each in flag)) if named else int(flag.value)


def _write_enums(writer: Writing, values: list[Any]) -> Written:
    key = _flag_key if isinstance(values[0], Flag) else attrgetter("name")
    return [name_number(writer, type(values[0]), values[0]), *map(key, values)], ()


def _read_enums(reader: Reading, values: Any, parts: Sequence[int]) -> list[Any]:
    kind, keys = find_named(reader, values[0], Enum), values[1:]
    if isinstance(kind, Missing):
        return [kind] * len(keys)
    members = {key: _member(reader, kind, key) for key in dict.fromkeys(keys)}
    return [*map(members.__getitem__, keys)]


def _member(reader: Reading, kind: Any, key: Any) -> Any:
    if issubclass(kind, Flag) and isinstance(key, int):
        return kind(key)
    names = key.split("|") if issubclass(kind, Flag) else [key]
    for name in names:
        if name not in kind.__members__:
            advice = "Keep the old name as an alias of a member"
            return reader.missing(f"{kind.__qualname__}.{name} no longer exists. {advice}")
    return reduce(or_, map(kind.__members__.get, names))


def _split_method(method: Any) -> tuple[Any, Any]:
    """Use the method's name where that finds it again, so that a load follows today's class."""
    owner = method.__self__
    if isinstance(method, BuiltinMethodType):
        return owner, method.__name__
    for kind in (owner if isinstance(owner, type) else type(owner)).__mro__:
        for name, member in vars(kind).items():
            same = getattr(member, "__func__", member) is method.__func__
            if same and getattr(owner, name) == method and not name.startswith("__"):
                return owner, name
    return owner, method.__func__


def _read_methods(reader: Reading, lengths: Any, parts: Sequence[int]) -> list[Any]:
    return [_join_method(reader, *each) for each in unflatten(reader, lengths, *parts)]


def _join_method(reader: Reading, owner: Any, member: Any) -> Any:
    if isinstance(owner, Missing) or isinstance(member, Missing):
        return owner if isinstance(owner, Missing) else member
    if isinstance(member, FunctionType):
        return MethodType(member, owner)
    kind = owner if isinstance(owner, type) else type(owner)
    if (found := getattr(kind, member, None)) is None:
        advice = f"Keep the old name in the class, as in `{member} = new_name`"
        return reader.missing(f"{kind.__qualname__} no longer has the method {member}. {advice}")
    own = isinstance(found, FunctionType | MethodType) and not isinstance(owner, np.ndarray)
    if member.startswith("__") or not (own or isinstance(owner, _CONTAINERS)):
        raise TypeError(f"{member!r} is not a method that a file may name")
    return getattr(owner, member)


def is_container_method(value: Any) -> bool:
    """Say whether this is, for example, some list's `append`."""
    return isinstance(value.__self__, _CONTAINERS) and not value.__name__.startswith("__")


def _write_externals(writer: Writing, values: list[Any]) -> Written:
    for each in values:
        if not hasattr(each, "__origin__"):
            raise UnsavableError(each, "Only one that world.asset read from a file can be saved.")
    kind = name_number(writer, type(values[0]), values[0])
    return [kind, *(part for each in values for part in each.__origin__)], ()


def _read_externals(reader: Reading, values: Any, parts: Sequence[int]) -> list[Any]:
    # The hash is for checksums alone: a save outlives a patch to the file.
    kind = find_named(reader, values[0], External)
    gone = isinstance(kind, Missing)
    return [kind if gone else reader.catalog.open_external(kind, name) for name in values[1::2]]


def _write_scalars(writer: Writing, values: list[Any]) -> Written:
    if isinstance(values[0], np.void):  # a row of an array of records, which is a view of it
        note_memory(writer, values)
    rows = [(dtype_text(each), each.tobytes()) for each in values]
    return flatten(writer, rows)


def _join_scalar(text: str, data: bytes) -> Any:
    return np.frombuffer(bytearray(data), dtype_from(text))[0] if data else dtype_from(text).type()


NAMED = Codec(
    "named",
    lambda writer, values: ([name_number(writer, each, each) for each in values], ()),
    lambda reader, values, parts: [find_named(reader, number) for number in values],
)
TUPLE = Codec(
    "tuple", flatten, lambda reader, sizes, parts: [*map(tuple, unflatten(reader, sizes, *parts))]
)
FROZENSET = Codec(
    "frozenset",
    lambda writer, values: flatten(writer, [in_order(writer, each) for each in values]),
    _read_frozensets,
)
BYTES = Codec("bytes", _write_bytes, _read_bytes)
ENUM = Codec("enum", _write_enums, _read_enums)
EXTERNAL = Codec("asset", _write_externals, _read_externals)
METHOD = Codec(
    "method", lambda writer, values: flatten(writer, [*map(_split_method, values)]), _read_methods
)
LONG = _by_parts("long", lambda value: (hex(value),), lambda text: int(text, 16))
RANGE = _by_parts("range", attrgetter("start", "stop", "step"), range)
SLICE = _by_parts("slice", attrgetter("start", "stop", "step"), slice)
COMPLEX = _by_parts("complex", attrgetter("real", "imag"), complex)
FRACTION = _by_parts("fraction", Fraction.as_integer_ratio, Fraction)
SCALAR = _by_parts(
    "scalar", lambda each: (dtype_text(each), each.tobytes()), _join_scalar
)._replace(write=_write_scalars)

VALUE_CODECS = (
    *(NAMED, TUPLE, FROZENSET, BYTES, ENUM, EXTERNAL, METHOD),
    *(LONG, RANGE, SLICE, COMPLEX, FRACTION, SCALAR),
)
