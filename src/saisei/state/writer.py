"""Walks an object graph breadth first, and writes it as columns."""

import dataclasses
from collections.abc import Iterator, Sequence
from enum import Enum
from fractions import Fraction
from types import BuiltinFunctionType, FunctionType, GeneratorType, MethodType
from typing import Any

import msgspec
import numpy as np
import xxhash

from saisei.errors import SaveError
from saisei.state import arrays, callables, values
from saisei.state import columns as limits
from saisei.state.base import External
from saisei.state.catalog import Catalog, Name, UnknownNameError
from saisei.state.columns import Body, Codec, Column, UnsavableError
from saisei.state.containers import CONTAINER_CODECS, SET
from saisei.state.frames import NOTHING
from saisei.state.instances import INSTANCE, is_plain_class

_PLAIN = {type(None), bool, int, float, str}
_SHORTEST, _LONGEST = -(2**63), 2**64 - 1
_EXACT: dict[type, Codec] = {
    tuple: values.TUPLE,
    frozenset: values.FROZENSET,
    bytes: values.BYTES,
    range: values.RANGE,
    slice: values.SLICE,
    complex: values.COMPLEX,
    Fraction: values.FRACTION,
    MethodType: values.METHOD,
    GeneratorType: callables.SCRIPT,
    **CONTAINER_CODECS,
}
# For these, the type alone does not choose the codec.
_BY_VALUE = {int, object, np.ndarray, FunctionType, BuiltinFunctionType}


def codec_for(kind: type) -> Codec | None:
    """Return the codec for every value of a type, or None if the type cannot be saved."""
    if kind in _EXACT:
        return _EXACT[kind]
    for base, codec in (
        (type, values.NAMED),
        (Enum, values.ENUM),
        (np.generic, values.SCALAR),
        (External, values.EXTERNAL),
    ):
        if issubclass(kind, base):
            return codec
    if issubclass(kind, tuple):
        return values.RECORD if hasattr(kind, "_fields") else None
    if dataclasses.is_dataclass(kind):
        options = kind.__dataclass_params__  # type: ignore[attr-defined]
        if options.frozen and options.eq:
            return values.RECORD
    return INSTANCE if is_plain_class(kind) else None


def _refuse(value: Any) -> UnsavableError:
    if isinstance(value, Iterator) and not hasattr(value, "fileno"):
        advice = (
            "An iterator cannot wait across a yield. Loop over list(...), or sorted(...) for a set."
        )
    else:
        advice = "Keep plain data in the state: a file's name, say, and not the open file."
    return UnsavableError(value, advice)


class Writer:
    """One snapshot in the making. The same graph always gives the same bytes."""

    def __init__(self, catalog: Catalog, root: Any) -> None:
        self.catalog = catalog
        self.numbers: dict[int, int] = {}
        self.objects: list[Any] = []
        self.names: dict[Name, int] = {}
        self.blobs: list[memoryview] = []
        self._columns: list[Column] = []
        self._waiting: dict[tuple[Codec, type], list[Any]] = {}
        self._depth = 0
        first, batches = self.column([root]), []
        while self._waiting:
            # Sets go last, when as many of their members as possible have a number to sort by.
            key = next((each for each in self._waiting if each[0] is not SET), (SET, set))
            batch = self._waiting.pop(key)
            numbers = [*map(self.numbers.__getitem__, map(id, batch))]
            batches.append((self._add(key[0].name, *key[0].write(self, batch)), numbers))
        try:
            self.body = msgspec.msgpack.encode(Body(first, batches, self._columns))
        except UnicodeEncodeError as error:
            raise UnsavableError(error.object, "It holds half of a surrogate pair.") from None
        self._check_size()

    def checksum(self) -> str:
        """Hash the state, and not the modules or outlines of the code that it names."""
        digest = xxhash.xxh3_64(self.body)
        digest.update(" ".join(name.qualified for name in self.names).encode())
        for blob in self.blobs:
            digest.update(blob)
        return digest.hexdigest()

    def name(self, name: Name) -> int:
        return self.names.setdefault(name, len(self.names))

    def blob(self, data: Any) -> int:
        self.blobs.append(memoryview(data))
        return len(self.blobs) - 1

    def column(self, items: Sequence[Any]) -> int:
        kinds = set(map(type, items))
        if kinds <= _PLAIN:
            whole = items if len(kinds) == 1 else [each for each in items if type(each) is int]
            if int not in kinds or (min(whole) >= _SHORTEST and max(whole) <= _LONGEST):
                return self._add("plain", items)
        if len(kinds) == 1 and not kinds & _BY_VALUE:
            kind = kinds.pop()
            return self._of_one_type(codec_for(kind), kind, list(items))
        groups: dict[Any, list[Any]] = {}
        keys = [*map(self._key, items)]
        for key, each in zip(keys, items, strict=True):
            groups.setdefault(key, []).append(each)
        parts = [self._of_one_type(key[0], key[1], group) for key, group in groups.items()]
        if len(parts) == 1:
            return parts[0]
        order = {key: index for index, key in enumerate(groups)}
        return self._add("mixed", [*map(order.__getitem__, keys)], parts)

    def _key(self, value: Any) -> tuple[Any, type]:
        kind = type(value)
        if kind in _PLAIN:
            fits = kind is not int or _SHORTEST <= value <= _LONGEST
            return "plain" if fits else values.LONG, int
        if kind not in _BY_VALUE:
            return codec_for(kind), kind
        if kind is object:
            return "nothing" if value is NOTHING else INSTANCE, kind
        if kind is np.ndarray:
            return arrays.VIEW if arrays.is_view(value) else arrays.ARRAY, kind
        if kind is BuiltinFunctionType:
            return values.METHOD if values.is_container_method(value) else values.NAMED, kind
        try:
            self.catalog.name(value)
        except UnknownNameError:
            return callables.FUNCTION, kind
        return values.NAMED, kind

    def _of_one_type(self, codec: Any, kind: type, items: list[Any]) -> int:
        if codec is None:
            raise _refuse(items[0])
        if isinstance(codec, str):
            return self._add(codec, items if codec == "plain" else [None] * len(items))
        if codec.rank is not None:
            return self._add("references", self._number(codec, kind, items))
        self._depth += 1
        if self._depth > limits.DEEPEST_VALUE:
            raise UnsavableError(items[0], f"Tuples may nest {limits.DEEPEST_VALUE} deep at most.")
        written = codec.write(self, items)
        self._depth -= 1
        return self._add(codec.name, *written)

    def _number(self, codec: Codec, kind: type, items: list[Any]) -> list[int]:
        numbers, identities = self.numbers, [*map(id, items)]
        fresh = dict(zip(identities, items, strict=True))
        for known in [*filter(numbers.__contains__, fresh)]:
            del fresh[known]
        if fresh:
            numbers.update(zip(fresh, range(len(numbers), len(numbers) + len(fresh)), strict=True))
            self.objects += fresh.values()
            self._waiting.setdefault((codec, kind), []).extend(fresh.values())
        return [*map(numbers.__getitem__, identities)]

    def _add(self, codec: str, plain: Sequence[Any], parts: Sequence[int] = ()) -> int:
        self._columns.append(Column(codec, plain, parts))
        return len(self._columns) - 1

    def _check_size(self) -> None:
        for size, limit, what in (
            (len(self.objects), limits.MOST_OBJECTS, "objects"),
            (max(len(self._columns), len(self.blobs)), limits.MOST_COLUMNS, "columns"),
            (len(self.names), limits.MOST_NAMES, "classes and functions"),
            (len(self.body), limits.LARGEST_STRUCTURE, "bytes outside arrays"),
        ):
            if size > limit:
                raise SaveError(
                    f"The state has {size:,} {what}, and a save holds {limit:,} at most. "
                    "Keep bulk data in NumPy arrays or a Swarm."
                )
