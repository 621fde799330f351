"""`Checkpoint`: takes a state, puts it back, and lets a snapshot be written from it later."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import chain, compress, repeat
from operator import is_
from types import BuiltinFunctionType, FunctionType, GeneratorType, MethodType
from typing import Any

import numpy as np

from saisei.state.base import State, is_frozen
from saisei.state.checkpoints import batches
from saisei.state.checkpoints.batches import Batch
from saisei.state.checkpoints.scripts import Remaking, Scripts, by_program
from saisei.state.scripts.frames import NOTHING
from saisei.state.snapshots import foreign
from saisei.state.snapshots.catalog import Catalog, UnknownNameError
from saisei.state.snapshots.containers import CONTAINERS
from saisei.state.snapshots.instances import INSTANCE
from saisei.state.snapshots.moments import Present
from saisei.state.snapshots.portraits import (
    descriptors_of,
    fields_of,
    is_regular,
    portrait_of,
    slots_of,
)
from saisei.state.snapshots.records import has_cached_properties
from saisei.state.snapshots.values import is_container_method
from saisei.state.snapshots.writer import codec_for, refusal

_VALUE_BYTES = 24  # a pointer, and on average its share of the number or tuple that it keeps alive
_BATCH_BYTES = 300
_MANY = 64  # values, from which several passes in C beat one loop in Python
_MOST_SETTLED = 20_000

# The types that hold nothing that can change. It learns of enums and the like as it meets them.
_ATOMS: set[type] = {type(None), bool, int, float, str, bytes, range, complex, object}
# Frozen dataclasses that have been seen to hold only such values, by id.
_SETTLED: dict[int, Any] = {}


@lru_cache(maxsize=4096)
def _treatment(kind: Any) -> Any:
    """Return the class of batch for a type, or the name of a way to look through it."""
    if kind in foreign.HOOKS:
        return batches.Foreign
    if hasattr(kind, "__numbers__"):
        return "atom"
    if kind in CONTAINERS:
        return batches.Containers
    if kind is np.ndarray:
        return batches.Arrays
    if kind in _WAYS:
        return _WAYS[kind]
    codec = codec_for(kind)
    if codec is None:
        return "unsavable"
    if issubclass(kind, tuple) and codec.name == "record":
        return "items"
    if codec is not INSTANCE and codec.name != "record":
        return "atom"
    if is_frozen(kind) and not has_cached_properties(kind):
        return "frozen"
    return _instances_batch(kind)


def _instances_batch(kind: Any) -> type[Batch]:
    if is_regular(kind):
        return batches.States
    stored_elsewhere = slots_of(kind) or issubclass(kind, State | BaseException)
    shown_otherwise = any(
        type(each) is not property or each.fset for each in descriptors_of(kind).values()
    )
    if kind.__dictoffset__ and not stored_elsewhere and not shown_otherwise:
        return batches.Attributes
    return batches.Instances


_WAYS = {
    tuple: "items",
    frozenset: "items",
    MethodType: "methods",
    BuiltinFunctionType: "methods",
    FunctionType: "functions",
    GeneratorType: "scripts",
}
foreign.FORGETTERS.append(_treatment.cache_clear)


def is_settled(value: Any) -> bool:
    """Say whether nothing in a value can ever change."""
    kind: Any = type(value)
    if kind in _ATOMS or id(value) in _SETTLED:
        return True
    way = _treatment(kind)
    if way == "items":
        return all(map(is_settled, value))
    if way == "frozen" and all(map(is_settled, fields_of(value).values())):
        if len(_SETTLED) > _MOST_SETTLED:
            _SETTLED.clear()
        _SETTLED[id(value)] = value
        return True
    return bool(way == "atom")


class Checkpoint(Present):
    """All that `root` reaches. It holds the objects themselves, and a shallow copy of each.

    It raises `UnsavableError` for what it cannot copy. Large arrays that equal those of an
    `earlier` checkpoint are shared with it.
    """

    def __init__(self, root: Any, catalog: Catalog, earlier: "Checkpoint | None" = None) -> None:
        self.root = root
        self.batches: list[Batch] = []
        self.values = self.array_bytes = 0
        self.large_arrays: dict[int, Any] = {}
        self.earlier_arrays = earlier.large_arrays if earlier else {}
        self._catalog = catalog
        self._places: dict[int, int] = {}
        self._seen: set[int] = set()
        self._waiting: defaultdict[type, list[Any]] = defaultdict(list)
        self._in_tuples = False  # whether a tuple holds something that a restore replaces
        self.see([root])
        while self._waiting:
            kind = next(iter(self._waiting))
            self._take(kind, self._waiting.pop(kind))
        self.earlier_arrays, self._seen = {}, set()

    @property
    def size(self) -> int:
        """Roughly how many bytes it holds, apart from `large_arrays`."""
        return self.array_bytes + _VALUE_BYTES * self.values + _BATCH_BYTES * len(self.batches)

    @property
    def bulk_bytes(self) -> int:
        """How many bytes all its arrays hold."""
        return self.array_bytes + sum(each.nbytes for each in self.large_arrays.values())

    def see(self, values: list[Any]) -> bool:
        self.values += len(values)
        waiting, swaps = self._waiting, False
        if len(values) < _MANY:
            for each in values:
                kind = type(each)
                if kind not in _ATOMS:
                    waiting[kind].append(each)
                    swaps = swaps or kind is GeneratorType or kind in foreign.HOOKS
                elif kind is bytes:
                    self.array_bytes += len(each)
            return swaps
        types = [*map(type, values)]
        kinds = dict.fromkeys(types) if types.count(types[0]) < len(types) else types[:1]
        for kind in kinds:
            if kind in _ATOMS and kind is not bytes:
                continue
            found = values if len(kinds) == 1 else compress(values, map(is_, types, repeat(kind)))
            if kind is bytes:
                self.array_bytes += sum(map(len, found))
            else:
                waiting[kind] += found
                swaps = swaps or kind is GeneratorType or kind in foreign.HOOKS
        return swaps

    def _take(self, kind: Any, values: list[Any]) -> None:
        way = _treatment(kind)
        if way == "items":
            self._in_tuples |= self.see([*chain.from_iterable(values)])
        elif way == "atom":
            _ATOMS.add(kind)
        elif way == "methods":
            bound = [each for each in values if kind is MethodType or is_container_method(each)]
            self.see([each.__self__ for each in bound])
            self.see([each.__func__ for each in bound if kind is MethodType])
        elif way == "unsavable":
            raise refusal(values[0])
        elif way == "scripts":
            self.batches += [Scripts(each, self) for each in by_program(self._unseen(values))]
        else:
            if way == "frozen":
                way, values = _instances_batch(kind), [n for n in values if not is_settled(n)]
            elif way == "functions":
                way, values = batches.Functions, [*filter(self._is_closure, values)]
            if values := self._unseen(values):
                self.batches.append(way(values, self))

    def _unseen(self, values: list[Any]) -> list[Any]:
        seen = self._seen
        if len(values) < _MANY:
            fresh = []
            for each in values:
                if id(each) not in seen:
                    seen.add(id(each))
                    fresh.append(each)
            return fresh
        ids = [*map(id, values)]
        if ids.count(ids[0]) == len(ids):
            return self._unseen(values[:1])
        if seen.issuperset(ids):
            return []
        before, known = len(seen), seen.intersection(ids)
        seen.update(ids)
        if len(seen) - before == len(ids):
            return values
        return [
            each for key, each in dict(zip(ids, values, strict=True)).items() if key not in known
        ]

    def _is_closure(self, function: FunctionType) -> bool:
        """A function that a save holds by name alone is code, and not state."""
        if "<" in function.__qualname__ or "<" not in function.__code__.co_qualname:
            return "<" in function.__qualname__
        try:
            self._catalog.name(function)
        except UnknownNameError:
            return True
        return False

    def restore(self) -> None:
        """Make every object hold what it did."""
        scripts = [each for each in self.batches if type(each) is Scripts]
        remaking = Remaking(scripts, every=self._in_tuples)
        replacements = remaking.replacements
        for batch in self.batches:
            if type(batch) is batches.Foreign:
                batch.replace(replacements)
        swap = partial(_swap_deeply if self._in_tuples else _swap, replacements)
        for stage in (0, 1):
            for batch in self.batches:
                if batch.stage == stage:
                    batch.restore(
                        swap if self._in_tuples or (batch.swaps and replacements) else None
                    )
        for batch in reversed(self.batches):
            batch.finish()
        remaking.resume(swap if self._in_tuples or any(each.swaps for each in scripts) else None)
        for batch in self.batches:
            if type(batch) is batches.Instances and isinstance(batch.objects[0], BaseException):
                batch.link_exceptions()

    # What a writer reads, in the place of the objects as they are now.

    def find_places(self) -> Iterator[int]:
        """Prepare for a writer, a step at a time."""
        for number, batch in enumerate(self.batches):
            # A batch and a row are one number, since many tuples would wake the collector.
            places = range(number << 32, (number + 1) << 32)
            self._places.update(zip(map(id, batch.objects), places, strict=False))
            yield len(batch.objects)

    def read(self, value: Any, reader: Callable[[Any], Any]) -> Any:
        place = self._places.get(id(value))
        if place is None:
            return reader(value)  # it cannot change, or it is a copy
        return self.batches[place >> 32].record(place & 0xFFFFFFFF)

    def column(self, instances: Sequence[Any], name: str) -> list[Any]:
        if not is_regular(type(instances[0])):
            return [self.read(each, portrait_of).fields.get(name, NOTHING) for each in instances]
        names = instances[0].__layout__.names
        width, offset, every = len(names), names.index(name), self.batches
        return [
            every[place >> 32].records[(place & 0xFFFFFFFF) * width + offset]
            for place in map(self._places.__getitem__, map(id, instances))
        ]

    def forget_places(self) -> None:
        """Free what only a writer needs."""
        self._places = {}


def _swap(replacements: dict[int, Any], values: list[Any]) -> list[Any]:
    return [*map(replacements.get, map(id, values), values)]


def _swap_deeply(replacements: dict[int, Any], values: list[Any]) -> list[Any]:
    def swapped(value: Any) -> Any:
        if isinstance(value, tuple | frozenset) and id(value) not in replacements:
            items = [*map(swapped, value)]
            if any(new is not old for new, old in zip(items, value, strict=True)):
                base: Any = tuple if isinstance(value, tuple) else frozenset
                replacements[id(value)] = base.__new__(type(value), items)
        return replacements.get(id(value), value)

    return [*map(swapped, values)]
