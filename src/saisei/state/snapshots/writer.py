"""Walks an object graph breadth first, and writes it as columns."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from itertools import compress, repeat
from operator import is_
from types import BuiltinFunctionType, FunctionType, GeneratorType, MethodType
from typing import Any

import msgspec
import numpy as np
import xxhash

from saisei.errors import SaveError
from saisei.state.base import External, is_frozen
from saisei.state.scripts.frames import NOTHING
from saisei.state.snapshots import arrays, callables, foreign, paused, records, values
from saisei.state.snapshots import columns as limits
from saisei.state.snapshots.catalog import CachedFunction, Catalog, Name, UnknownNameError
from saisei.state.snapshots.columns import Annex, Body, Codec, Column, Memory, UnsavableError
from saisei.state.snapshots.containers import CONTAINER_CODECS, SET
from saisei.state.snapshots.foreign import FOREIGN
from saisei.state.snapshots.identities import RecordIdentities
from saisei.state.snapshots.instances import INSTANCE, is_plain_class
from saisei.state.snapshots.moments import PRESENT, Present
from saisei.state.snapshots.sizes import built_values

Steps = Iterator[int]  # each gives roughly how many values it dealt with
_COLUMN_WORK = 50  # what any column costs, in values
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
    CachedFunction: values.NAMED,
    GeneratorType: paused.SCRIPT,
    **CONTAINER_CODECS,
}
# For these, the type alone does not choose the codec.
_BY_VALUE = {object, np.ndarray, FunctionType, BuiltinFunctionType}

_BUILT_ON = (list, dict, set, deque, tuple, str, int, float)
_INSTEAD = {
    "Random": "Use world.rng, or a saisei.Random.",
    "Generator": "Use world.rng, which has `uniforms` for arrays.",
    "Vector2": "Use a saisei.Vec.",
    **dict.fromkeys(("Rect", "FRect"), "Use a saisei.Rect, and not pygame's."),
    **dict.fromkeys(("count", "cycle"), "Keep a number of your own, or loop over it in a script."),
    **dict.fromkeys(("itemgetter", "attrgetter", "method_descriptor"), "Use a lambda."),
    **dict.fromkeys(("date", "datetime", "timedelta", "Decimal"), "Keep it as numbers or text."),
    "array": "Use a list, or a NumPy array.",
    "Surface": "Keep the image's name, or a @picture, and give that to canvas.image.",
    "module": "Import it at the top of the file.",
    **dict.fromkeys(("PosixPath", "WindowsPath"), "Keep its name as text."),
    **dict.fromkeys(("dict_keys", "dict_values", "dict_items"), "Make it a list(...)."),
}


@lru_cache(maxsize=4096)
def codec_for(kind: Any) -> Codec | None:
    """Return the codec for every value of a type, or None if the type cannot be saved."""
    if kind in foreign.HOOKS:
        return FOREIGN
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
        return records.RECORD if hasattr(kind, "_fields") else None
    if is_frozen(kind):
        return records.RECORD
    return INSTANCE if is_plain_class(kind) else None


foreign.FORGETTERS.append(codec_for.cache_clear)


def refusal(value: Any) -> UnsavableError:
    """Return the error for a value of a type that has no codec."""
    base = next((each for each in _BUILT_ON if isinstance(value, each)), None)
    if base:
        advice = f"Use a plain {base.__name__}, or a class that holds one in a field."
    elif type(value).__name__ in _INSTEAD:
        advice = _INSTEAD[type(value).__name__]
    elif isinstance(value, Iterator) and not hasattr(value, "fileno"):
        advice = (
            "An iterator cannot wait across a yield. Loop over list(...), or sorted(...) for a set."
        )
    else:
        advice = foreign.ADVICE
    return UnsavableError(value, advice)


def _encoded(part: Body | Annex) -> bytes:
    try:
        return msgspec.msgpack.encode(part)
    except UnicodeEncodeError as error:
        raise UnsavableError(error.object, "It holds half of a surrogate pair.") from None


def _fit(items: Sequence[Any], kinds: set[type]) -> bool:
    """Say whether MessagePack can hold every whole number among these."""
    try:
        msgspec.msgpack.encode(items if kinds <= _PLAIN else [n for n in items if type(n) is int])
    except (OverflowError, UnicodeEncodeError):
        return False
    return True


def _numbered(keys: list[Any]) -> tuple[list[Any], list[int]]:
    """Return the distinct keys in order of appearance, and each key's place among those."""
    places = {key: place for place, key in enumerate(dict.fromkeys(keys))}
    return [*places], [*map(places.__getitem__, keys)]


class Writer:
    """One snapshot in the making. The same graph always gives the same bytes."""

    def __init__(self, catalog: Catalog, root: Any, moment: Present = PRESENT) -> None:
        self.catalog = catalog
        self.root = root
        self.moment = moment
        self.numbers: dict[int, int] = {}
        self.objects: list[Any] = []
        self.identities = RecordIdentities()
        self.memory = Memory()
        self.namespaces: dict[int, int] = {}
        self.names: dict[Name, int] = {}
        self.blobs: list[memoryview] = []
        self.body = self.annex = b""
        self.checksum = ""  # of the state, and not of the modules or outlines of its code
        self.built = 0  # how many values a load will make that are not mere numbers or text
        self._columns: list[Column] = []
        self._waiting: dict[tuple[Codec, type], tuple[list[Any], list[int]]] = {}
        self._details: deque[tuple[int, Callable[[], Sequence[Any]]]] = deque()
        self._depth = 0

    def write_body(self) -> Steps:
        """Write and hash the canonical part, a step at a time."""
        first = self.column([self.root])
        batches: list[tuple[int, list[int]]] = []
        yield from self._write_batches(batches)
        self.body = _encoded(Body(first, batches, self._columns))
        self._check_size()
        digest = xxhash.xxh3_64(self.body)
        digest.update(" ".join(name.qualified for name in self.names).encode())
        for blob in self.blobs:
            digest.update(blob)
            yield blob.nbytes >> 11
        self.checksum = digest.hexdigest()

    def write_annex(self) -> Steps:
        """Write the details that the body leaves out, and all that only they lead to."""
        start, details = len(self._columns), {}
        batches: list[tuple[int, list[int]]] = []
        while self._details:
            column, make = self._details.popleft()
            found = make()
            if not all(map(is_, found, repeat(None))):
                details[column] = self.column(found)
                yield from self._write_batches(batches)
            yield len(found)
        arrays.refuse_hidden_sharing(self)
        if details:
            self.annex = _encoded(Annex(details, batches, self._columns[start:]))
            self._check_size()

    def _write_batches(self, batches: list[tuple[int, list[int]]]) -> Steps:
        while self._waiting:
            # Sets go last, when as many of their members as possible have a number to sort by.
            key = next((each for each in self._waiting if each[0] is not SET), (SET, set))
            (batch, numbers), before = self._waiting.pop(key), len(self._columns)
            written = key[0].write(self, batch)
            if isinstance(written, GeneratorType):
                written = yield from written
            batches.append((self._add(key[0].name, *written), numbers))
            yield len(batch) + _COLUMN_WORK * (len(self._columns) - before)

    def details(self, make: Callable[[], Sequence[Any]]) -> None:
        # A codec asks last of all, so the next column to be added is its own.
        self._details.append((len(self._columns), make))

    def name(self, name: Name) -> int:
        return self.names.setdefault(name, len(self.names))

    def blob(self, data: Any) -> int:
        self.blobs.append(memoryview(data))
        return len(self.blobs) - 1

    def column(self, items: Sequence[Any]) -> int:
        types = [*map(type, items)]
        kinds = {types[0]} if items and types.count(types[0]) == len(types) else set(types)
        by_value = bool(kinds & _BY_VALUE) or (int in kinds and not _fit(items, kinds))
        if kinds <= _PLAIN and not by_value:
            return self._add("plain", items)
        if len(kinds) == 1 and not by_value:
            return self._of_one_type(codec_for(types[0]), types[0], items)
        if by_value:
            keys, order = _numbered([*map(self._key, items)])
        else:
            # Where the type alone chooses the codec, no Python code runs for each item.
            distinct, order = _numbered(types)
            keys, merged = _numbered(
                [self._key(items[order.index(n)]) for n in range(len(distinct))]
            )
            order = [*map(merged.__getitem__, order)]
        groups: list[list[Any]] = [[] for _ in keys]
        deque(map(list.append, map(groups.__getitem__, order), items), maxlen=0)
        parts = [
            self._of_one_type(k[0], k[1], group) for k, group in zip(keys, groups, strict=True)
        ]
        return parts[0] if len(parts) == 1 else self._add("mixed", order, parts)

    def _key(self, value: Any) -> tuple[Any, type]:
        kind: Any = type(value)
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

    def _of_one_type(self, codec: Any, kind: type, items: Any) -> int:
        if codec is None:
            raise refusal(items[0])
        if isinstance(codec, str):
            return self._add(codec, items if codec == "plain" else [None] * len(items))
        if codec.rank is not None:
            return self._add("references", self._number(codec, kind, items))
        self._depth += 1
        if self._depth > limits.DEEPEST_VALUE:
            raise UnsavableError(items[0], f"Tuples may nest {limits.DEEPEST_VALUE} deep at most.")
        written = codec.write(self, items)
        self._depth -= 1
        column = self._add(codec.name, *written)
        self.built += len(items) if codec is records.RECORD else 0
        if codec is records.RECORD and not hasattr(kind, "__numbers__"):
            self.identities.note(column, items)
        return column

    def _number(self, codec: Codec, kind: type, items: list[Any]) -> list[int]:
        numbers, identities = self.numbers, [*map(id, items)]
        found: list[Any] = [*map(numbers.get, identities)]
        if None not in found:
            return found
        unseen = compress(zip(identities, items, strict=True), map(is_, found, repeat(None)))
        fresh, first = dict(unseen), len(numbers)
        given = [*range(first, first + len(fresh))]
        numbers.update(zip(fresh, given, strict=True))
        self.objects += fresh.values()
        batch, batch_numbers = self._waiting.setdefault((codec, kind), ([], []))
        batch += fresh.values()
        batch_numbers += given
        return given if len(given) == len(items) else [*map(numbers.__getitem__, identities)]

    def _add(self, codec: str, plain: Sequence[Any], parts: Sequence[int] = ()) -> int:
        self._columns.append(Column(codec, plain, parts))
        self.built += built_values(self._columns[-1])
        return len(self._columns) - 1

    def _check_size(self) -> None:
        for size, limit, what in (
            (len(self.objects), limits.MOST_OBJECTS, "objects"),
            (max(len(self._columns), len(self.blobs)), limits.MOST_COLUMNS, "columns"),
            (len(self.names), limits.MOST_NAMES, "classes and functions"),
            (len(self.body) + len(self.annex), limits.LARGEST_STRUCTURE, "bytes outside arrays"),
        ):
            if size > limit:
                raise SaveError(
                    f"The state has {size:,} {what}, and a save holds {limit:,} at most. "
                    "Keep bulk data in NumPy arrays or a Swarm."
                )


def with_body(catalog: Catalog, root: Any) -> Writer:
    """Write the canonical part of a state, all at once."""
    writer = Writer(catalog, root)
    deque(writer.write_body(), maxlen=0)
    return writer
