"""The shape of a snapshot: values of one type are stored together, as a column."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, NamedTuple, Protocol

import msgspec

from saisei.state.patches.outlines import Outline
from saisei.state.patches.patching import Patching
from saisei.state.snapshots.catalog import Catalog, Name
from saisei.state.snapshots.moments import Present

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
    # Version 2 added the rest. No checksum covers them, so that version 1's still hold.
    annex: Annotated[bytes, msgspec.Meta(max_length=LARGEST_STRUCTURE)] = b""
    outlines: dict[int, Outline] = {}  # by the place in `names` of a script or a closure
    declared: dict[str, list[str]] | None = None  # see added_columns.py


class Annex(msgspec.Struct, array_like=True):
    """What the body leaves out. Its columns and objects are numbered on from the body's."""

    details: dict[int, int]  # for a column, another with the details of each of its values
    batches: Annotated[list[tuple[int, list[int]]], msgspec.Meta(max_length=MOST_COLUMNS)]
    columns: Annotated[list[Column], msgspec.Meta(max_length=MOST_COLUMNS)]


class UnsavableError(Exception):
    """Carries the value at fault up to where its path can be found."""

    def __init__(self, value: Any, advice: str) -> None:
        self.value = value
        self.advice = advice


class Missing:
    """Stands for what today's code cannot load. It matters only if the game still holds it."""

    def __init__(self, cause: str) -> None:
        self.cause = cause


class Memory:
    """Which of the saved values share their bytes, in a way that a load would not bring back."""

    def __init__(self) -> None:
        self.users: dict[int, list[Any]] = {}  # by the id of whatever owns the bytes
        self.swarms: set[int] = set()  # the owners that are a swarm's own
        self.unused: set[int] = set()  # views that a script holds, and will never read again


class Writing(Protocol):
    """What a codec may ask while it writes."""

    catalog: Catalog
    moment: Present
    numbers: dict[int, int]
    memory: Memory
    namespaces: dict[int, int]  # how many instances have each `__dict__`

    def details(self, make: Callable[[], Sequence[Any]]) -> None:
        """Give the column being written a value for each item, or None, outside the checksum."""

    def column(self, values: Sequence[Any]) -> int: ...
    def name(self, name: Name) -> int: ...
    def blob(self, data: Any) -> int: ...


class Reading(Protocol):
    """What a codec may ask while it reads."""

    catalog: Catalog
    names: list[Name]
    blobs: list[memoryview]
    patching: Patching
    details: int | None  # the column of details of the column that is about to be read

    def column(self, number: int) -> list[Any]: ...
    def missing(self, cause: str) -> Missing: ...
    def count_built(self, count: int) -> None: ...
    def finish(self, stage: int) -> None: ...
    def later(self, stage: int, action: Callable[[], Any]) -> None: ...


# Objects are made empty, then filled in stages. Hashing needs the fields that FIELDS sets.
FIELDS, HASHED, HOOKS, PLACES, SCRIPTS, LAST = range(6)


class Codec(NamedTuple):
    """Writes and reads a column of one type."""

    name: str
    # It returns plain values and inner columns. For objects it may be a generator that returns
    # them, and meanwhile yields how many values it has dealt with.
    write: Callable[[Writing, list[Any]], Any]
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


def details_of(reader: Reading, count: int) -> list[Any]:
    """Read the details of the column being read. Call it first, before reading any inner column."""
    return [None] * count if reader.details is None else reader.column(reader.details)
