"""Builds a new object graph from a snapshot's columns."""

from collections.abc import Callable, Iterator
from typing import Any

import msgspec

from saisei.errors import LoadError
from saisei.state.patches.patching import Patching
from saisei.state.scripts.frames import NOTHING
from saisei.state.snapshots.arrays import ARRAY, VIEW
from saisei.state.snapshots.callables import FUNCTION
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.columns import (
    LAST,
    MOST_OBJECTS,
    Annex,
    Body,
    Column,
    Missing,
    Packed,
)
from saisei.state.snapshots.containers import CONTAINER_CODECS
from saisei.state.snapshots.foreign import FOREIGN
from saisei.state.snapshots.identities import joined
from saisei.state.snapshots.instances import INSTANCE
from saisei.state.snapshots.paused import SCRIPT
from saisei.state.snapshots.records import RECORD
from saisei.state.snapshots.sizes import built_values, least_size
from saisei.state.snapshots.values import VALUE_CODECS

_VALUES = {codec.name: codec for codec in (*VALUE_CODECS, RECORD)}
_OBJECTS = {
    codec.name: codec
    for codec in (*CONTAINER_CODECS.values(), ARRAY, VIEW, INSTANCE, FUNCTION, SCRIPT, FOREIGN)
}
_decode_body = msgspec.msgpack.Decoder(Body).decode
_decode_annex = msgspec.msgpack.Decoder(Annex).decode


class Reader:
    """One load. `size` is that of the file, which bounds what it may build, or None to trust it."""

    def __init__(
        self, catalog: Catalog, packed: Packed, patching: Patching, size: int | None
    ) -> None:
        self.catalog = catalog
        self.packed = packed
        self.patching = patching
        self.names = packed.names
        self.blobs = packed.blobs
        self.details: int | None = None
        self.incomplete = False
        self.root: Any = None
        self.objects: dict[int, Any] = {}
        self._size, self._built = size, 0
        self._columns: dict[int, Column] = {}
        self._details: dict[int, int] = {}
        self._stages: list[list[Callable[[], Any]]] = [[] for _ in range(LAST + 1)]
        self._identities = packed.identities
        self._records: dict[int, Any] = {}

    def read(self, shared: dict[int, Any]) -> Iterator[None]:
        """Build the graph, a step at a time. `shared` has the objects that exist, by number."""
        self.count_built(0)
        body = _decode_body(self.packed.body)
        annex = _decode_annex(self.packed.annex) if self.packed.annex else Annex({}, [], [])
        self._columns, self._details = dict(enumerate(body.columns + annex.columns)), annex.details
        self._records.update(shared)
        self.count_built(sum(map(built_values, self._columns.values())))
        listed = body.batches + annex.batches
        if sum(len(numbers) for _, numbers in listed) > MOST_OBJECTS:
            raise ValueError(f"more than {MOST_OBJECTS:,} objects")
        batches = [(place, self._columns.pop(place), numbers) for place, numbers in listed]
        for rank in (0, 1):
            for place, column, numbers in batches:
                if _OBJECTS[column.codec].rank == rank:
                    self._make(place, column, numbers)
                    yield
            self.objects.update(shared)
        for stage in self._stages:
            # Inner objects were found later, and a migration may read the ones that it holds.
            while stage:
                yield stage.pop()()
        (self.root,) = self.column(body.root)
        for number in range(len(self._stages)):
            self.finish(number)  # whatever reading a later stage's values has asked for

    def count_built(self, count: int) -> None:
        self._built += count
        structure = len(self.packed.body) + len(self.packed.annex)
        if self._size is not None and least_size(structure, self._built) > self._size:
            raise LoadError("it is damaged: it holds more values than a file of its size can")

    def _make(self, place: int, column: Column, numbers: list[int]) -> None:
        codec = _OBJECTS[column.codec]
        if codec is INSTANCE and column.values[2] != len(numbers):
            raise ValueError("a batch of the wrong length")
        self.details = self._details.get(place)
        made = codec.read(self, column.values, column.parts)
        self.objects.update(zip(numbers, made, strict=True))

    def column(self, number: int) -> list[Any]:
        # Each column serves once, so a small file cannot unfold into a huge graph.
        column: Any = self._columns.pop(number)
        match column.codec:
            case "plain":
                return list(column.values)
            case "nothing":
                return [NOTHING] * len(column.values)
            case "references":
                return [*map(self.objects.__getitem__, column.values)]
            case "mixed":
                parts = [self.column(part)[::-1] for part in column.parts]
                return [parts[index].pop() for index in column.values]
        self.details = self._details.get(number)
        found = _VALUES[column.codec].read(self, column.values, column.parts)
        return (
            joined(found, self._identities[number], self._records)
            if number in self._identities
            else found
        )

    def missing(self, cause: str) -> Missing:
        self.incomplete = True
        return Missing(cause)

    def finish(self, stage: int) -> None:
        while self._stages[stage]:
            self._stages[stage].pop()()

    def later(self, stage: int, action: Callable[[], Any]) -> None:
        self._stages[stage].append(action)
