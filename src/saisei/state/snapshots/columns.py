"""The shape of a snapshot: values of one type are stored together, as a column."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple, Protocol

import msgspec

from saisei.state.snapshots.catalog import Catalog, Name

MOST_COLUMNS = 1_000_000
MOST_OBJECTS = 2_000_000
MOST_NAMES = 20_000
LARGEST_STRUCTURE = 32 << 20
DEEPEST_VALUE = 100

Plain = None | bool | int | float | str


class Column(msgspec.Struct, array_like=True, gc=False):
    """A codec's name, the plain values that it wrote, and the numbers of its inner columns."""

    codec: str
    values: Sequence[Plain]
    parts: Sequence[int] = ()


class Body(msgspec.Struct, array_like=True):
    """The canonical part of a snapshot. A batch is a column of objects and their numbers."""

    root: int
    batches: Annotated[list[tuple[int, list[int]]], msgspec.Meta(max_length=MOST_COLUMNS)]
    columns: Annotated[list[Column], msgspec.Meta(max_length=MOST_COLUMNS)]


class Constant(msgspec.Struct, array_like=True):
    """A module-level value that the state shares parts of."""

    module: str
    name: str
    checksum: str
    links: list[tuple[int, int]]  # an object's number here, and its number within the constant


class Packed(msgspec.Struct, array_like=True):
    """A whole snapshot."""

    names: Annotated[list[Name], msgspec.Meta(max_length=MOST_NAMES)]
    constants: Annotated[list[Constant], msgspec.Meta(max_length=MOST_NAMES)]
    body: Annotated[bytes, msgspec.Meta(max_length=LARGEST_STRUCTURE)]
    blobs: Annotated[list[memoryview], msgspec.Meta(max_length=MOST_COLUMNS)]
    identities: dict[
        int, list[int]
    ] = {}  # for a column of records, a number for each; see identities.py


class UnsavableError(Exception):
    """Carries the value at fault up to where its path can be found."""

    def __init__(self, value: Any, advice: str) -> None:
        self.value = value
        self.advice = advice


class Missing:
    """Stands for what today's code cannot load. It matters only if the game still holds it."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


class Writing(Protocol):
    """What a codec may ask while it writes."""

    catalog: Catalog
    numbers: dict[int, int]

    def column(self, values: Sequence[Any]) -> int: ...
    def name(self, name: Name) -> int: ...
    def blob(self, data: Any) -> int: ...


class Reading(Protocol):
    """What a codec may ask while it reads."""

    catalog: Catalog
    names: list[Name]
    blobs: list[memoryview]

    def column(self, number: int) -> list[Any]: ...
    def missing(self, cause: str) -> Missing: ...
    def finish(self, stage: int) -> None: ...
    def later(self, stage: int, action: Callable[[], None]) -> None: ...


# Objects are made empty, then filled in stages. Hashing needs the fields that FIELDS sets.
FIELDS, HASHED, HOOKS, SCRIPTS = range(4)


class Codec(NamedTuple):
    """Writes and reads a column of one type."""

    name: str
    write: Callable[[Writing, list[Any]], tuple[Sequence[Any], Sequence[int]]]
    read: Callable[[Reading, Any, Sequence[int]], list[Any]]
    # None for values. For objects, whose identity is kept: 1 if making one needs other objects.
    rank: int | None = None


def flatten(writer: Writing, groups: Sequence[Any]) -> tuple[list[int], list[int]]:
    """Write many sequences as their lengths and one column of all their items."""
    return list(map(len, groups)), [writer.column([item for group in groups for item in group])]


def unflatten(reader: Reading, lengths: Sequence[int], part: int) -> list[list[Any]]:
    """Undo `flatten`."""
    items, groups, start = reader.column(part), [], 0
    if sum(lengths) != len(items) or min(lengths, default=0) < 0:
        raise ValueError("lengths that do not add up")
    for length in lengths:
        groups.append(items[start : start + length])
        start += length
    return groups
