"""Builds a new object graph from a snapshot's columns."""

from collections.abc import Callable
from typing import Any

import msgspec

from saisei.state.scripts.frames import NOTHING
from saisei.state.snapshots.arrays import ARRAY, VIEW
from saisei.state.snapshots.callables import FUNCTION, SCRIPT
from saisei.state.snapshots.catalog import Catalog
from saisei.state.snapshots.columns import MOST_OBJECTS, SCRIPTS, Body, Column, Missing, Packed
from saisei.state.snapshots.containers import CONTAINER_CODECS
from saisei.state.snapshots.identities import joined
from saisei.state.snapshots.instances import INSTANCE
from saisei.state.snapshots.records import RECORD
from saisei.state.snapshots.values import VALUE_CODECS

_VALUES = {codec.name: codec for codec in (*VALUE_CODECS, RECORD)}
_OBJECTS = {
    codec.name: codec
    for codec in (*CONTAINER_CODECS.values(), ARRAY, VIEW, INSTANCE, FUNCTION, SCRIPT)
}
_decode_body = msgspec.msgpack.Decoder(Body).decode


class Reader:
    """One load. `shared` gives objects that already exist, by their number in the snapshot."""

    def __init__(self, catalog: Catalog, packed: Packed, shared: dict[int, Any]) -> None:
        body = _decode_body(packed.body)
        self.catalog = catalog
        self.names = packed.names
        self.blobs = packed.blobs
        self.incomplete = False
        self._columns = dict(enumerate(body.columns))
        self._stages: list[list[Callable[[], None]]] = [[] for _ in range(SCRIPTS + 1)]
        self._objects: dict[int, Any] = {}
        self._identities, self._records = packed.identities, dict(shared)
        if sum(len(numbers) for _, numbers in body.batches) > MOST_OBJECTS:
            raise ValueError(f"more than {MOST_OBJECTS:,} objects")
        batches = [(self._columns.pop(column), numbers) for column, numbers in body.batches]
        for rank in (0, 1):
            for column, numbers in batches:
                if _OBJECTS[column.codec].rank == rank:
                    self._make(column, numbers)
            self._objects.update(shared)
        for stage in range(len(self._stages)):
            self.finish(stage)
        (self.root,) = self.column(body.root)

    def _make(self, column: Column, numbers: list[int]) -> None:
        codec = _OBJECTS[column.codec]
        if codec is INSTANCE and column.values[2] != len(numbers):
            raise ValueError("a batch of the wrong length")
        made = codec.read(self, column.values, column.parts)
        self._objects.update(zip(numbers, made, strict=True))

    def column(self, number: int) -> list[Any]:
        # Each column serves once, so a small file cannot unfold into a huge graph.
        column: Any = self._columns.pop(number)
        match column.codec:
            case "plain":
                return list(column.values)
            case "nothing":
                return [NOTHING] * len(column.values)
            case "references":
                return [*map(self._objects.__getitem__, column.values)]
            case "mixed":
                parts = [self.column(part)[::-1] for part in column.parts]
                return [parts[index].pop() for index in column.values]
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
        # Inner objects were found later, and a migration may read the ones that it holds.
        while self._stages[stage]:
            self._stages[stage].pop()()

    def later(self, stage: int, action: Callable[[], None]) -> None:
        self._stages[stage].append(action)
