"""What a checkpoint keeps of each kind of object: its own values, and not what they hold."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any, Protocol

import numpy as np

from saisei.state.base import State
from saisei.state.caches import CACHE_PREFIX
from saisei.state.scripts.frames import NOTHING
from saisei.state.snapshots import foreign
from saisei.state.snapshots.arrays import dtype_text, is_view
from saisei.state.snapshots.callables import Mutable, mutable_parts, set_parts
from saisei.state.snapshots.containers import CONTAINERS
from saisei.state.snapshots.instances import link_exception
from saisei.state.snapshots.portraits import Portrait, portrait_of, slots_of, stored_attributes
from saisei.state.snapshots.values import set_order

# Gives the same values, with new scripts and foreign objects in the place of the old.
Swap = Callable[[list[Any]], list[Any]]
LARGE_ARRAY = 1 << 16  # bytes, from which one that has not changed is shared between checkpoints
_MANY = 32  # instances, from which it pays to look at each field apart


class Walk(Protocol):
    """The search for all that a state reaches."""

    array_bytes: int
    large_arrays: dict[int, Any]  # each one's copy, by the id of the array
    earlier_arrays: dict[int, Any]

    def see(self, values: list[Any]) -> bool:
        """Look at these later. Say whether any is a script or a foreign object."""


class Batch:
    """Some objects of one class."""

    stage = 0  # the order of restoring: an object's hash may need its fields
    swaps = False  # whether it holds something that a restore replaces

    def __init__(self, objects: list[Any], walk: Walk) -> None:
        self.objects = objects
        self.records: list[Any] = []

    def record(self, row: int) -> Any:
        """Return one object as the snapshot's reader of its kind gave it at the time."""
        return self.records[row]

    def restore(self, swap: Swap | None) -> None:
        """Put the values back."""

    def finish(self) -> None:
        """Do what needs every other object to be restored."""

    def contents(self) -> Any:
        """Return all that is kept, for a fingerprint."""
        return self.records


@lru_cache(maxsize=4096)
def _plan(kind: Any) -> tuple[Callable[[Any], tuple[Any, ...]], Callable[..., None] | None]:
    """Compile a reader of a class's fields, and a writer of many instances' if one can be."""
    names = kind.__layout__.names
    read = attrgetter(*names) if len(names) > 1 else lambda each: [getattr(each, n) for n in names]
    if kind.__setattr__ is not object.__setattr__ or not all(map(str.isidentifier, names)):
        return read, None  # type: ignore[return-value]
    targets = "".join(f"each.{name}, " for name in names)
    namespace: dict[str, Any] = {}
    loop = f"for each, {targets} in zip(objects, *[values] * {len(names)}): pass"
    exec(f"def write(objects, values):\n {loop}", namespace)
    return read, namespace["write"]  # type: ignore[return-value]


@lru_cache(maxsize=4096)
def _stale_names(kind: Any) -> list[str]:
    """Return what a restore must clear. A class with `__load__` sets the engine's part anew."""
    unsaved = kind.__layout__.unsaved
    return [n for n in unsaved if n.startswith(CACHE_PREFIX) or not hasattr(kind, "__load__")]


def _forget(objects: list[Any], names: Iterable[str]) -> None:
    for name in names:
        for each in objects:
            try:  # noqa: SIM105  (suppress would be most of the time)
                object.__delattr__(each, name)
            except AttributeError:
                pass


class States(Batch):
    """Their fields lie end to end in one list, which gives the garbage collector nothing to do."""

    def __init__(self, objects: list[Any], walk: Walk) -> None:
        self.objects = objects
        self.kind: Any = objects[0].__class__
        self.names = names = self.kind.__layout__.names
        read, self.write = _plan(self.kind)
        try:
            self.records = [*chain.from_iterable(map(read, objects))]
        except AttributeError:
            self.records = [getattr(each, name, NOTHING) for each in objects for name in names]
            self.write = None
        if len(objects) < _MANY:
            self.swaps = walk.see(self.records)
        else:
            columns = (self.records[place :: len(names)] for place in range(len(names)))
            self.swaps = any([*map(walk.see, columns)])

    def restore(self, swap: Swap | None) -> None:
        values = iter(swap(self.records) if swap else self.records)
        _forget(self.objects, _stale_names(self.kind))
        if self.write:
            return self.write(self.objects, values)
        for each in self.objects:
            _set_slots(each, dict(zip(self.names, values, strict=False)))

    def finish(self) -> None:
        if hasattr(self.kind, "__load__"):
            for each in self.objects:
                each.__load__({})


def _set_slots(instance: Any, values: dict[str, Any]) -> None:
    for name, value in values.items():
        if value is not NOTHING:
            object.__setattr__(instance, name, value)
        else:
            _forget([instance], [name])


def _swapped(values: dict[str, Any], swap: Swap | None) -> dict[str, Any]:
    return dict(zip(values, swap([*values.values()]), strict=True)) if swap else values


class Instances(Batch):
    """Of any other class. A `State`'s fields whose names begin with "<" are copies already."""

    def __init__(self, objects: list[Any], walk: Walk) -> None:
        self.objects, self.records = objects, [*map(portrait_of, objects)]
        self.is_state = isinstance(objects[0], State)
        self._swap: Swap | None = None
        values: list[Any] = []
        for fields, attributes, _, links in self.records:
            for name, value in fields.items():
                if name[0] != "<":
                    values.append(value)
                elif type(value) is dict:
                    walk.array_bytes += sum(map(_BYTES, value.values()))
                else:
                    walk.array_bytes += value.nbytes
            values += (*attributes.values(), *links.values())
        self.swaps = walk.see(values)

    def restore(self, swap: Swap | None) -> None:
        kind: Any = type(self.objects[0])
        self._swap = swap
        if self.is_state:
            _forget(self.objects, _stale_names(kind))
        names = kind.__layout__.names if self.is_state else slots_of(kind)
        names += ("args",) * issubclass(kind, BaseException)
        for each, (fields, attributes, namespace, _) in zip(
            self.objects, self.records, strict=True
        ):
            fields = _swapped(fields, swap)
            _set_slots(each, {name: fields.get(name, NOTHING) for name in names})
            if namespace is not None:
                _refill(each, namespace, _swapped(attributes, swap))

    def finish(self) -> None:
        swap, self._swap = self._swap, None
        if self.is_state:
            for each, record in zip(self.objects, self.records, strict=True):
                each.__setstate__(_swapped(record.fields, swap))

    def link_exceptions(self) -> None:
        for each, record in zip(self.objects, self.records, strict=True):
            link_exception(each, record.links)

    def contents(self) -> Any:
        contents = []
        for fields, attributes, _, _ in self.records:
            if columns := fields.get("<columns>"):
                fields = fields | {"<columns>": b"".join(columns.values())}
            contents.append((fields, attributes))
        return contents


_BYTES = attrgetter("nbytes")


def _refill(instance: Any, namespace: dict[str, Any], attributes: dict[str, Any]) -> None:
    namespace.clear()
    namespace.update(attributes)
    if vars(instance) is not namespace:
        object.__setattr__(instance, "__dict__", namespace)


class Attributes(Batch):
    """Instances that are nothing but their `__dict__`, as most plain objects are."""

    def __init__(self, objects: list[Any], walk: Walk) -> None:
        self.objects = objects
        self.namespaces: list[Any] = [*map(vars, objects)]
        self.records = [*map(dict.copy, self.namespaces)]
        if any(name.startswith("__") for name in set().union(*self.records)):
            self.records = [*map(stored_attributes, self.records)]
        self.swaps = walk.see([*chain.from_iterable(map(dict.values, self.records))])

    def record(self, row: int) -> Portrait:
        attributes = self.records[row]
        fields = {name: each for name, each in attributes.items() if not name.startswith("__")}
        return Portrait(fields, attributes, self.namespaces[row], {})

    def restore(self, swap: Swap | None) -> None:
        for each, namespace, record in zip(
            self.objects, self.namespaces, self.records, strict=True
        ):
            _refill(each, namespace, _swapped(record, swap))


class Containers(Batch):
    stage = 1

    def __init__(self, objects: list[Any], walk: Walk) -> None:
        self.container = CONTAINERS[type(objects[0])]
        self.objects, self.records = objects, [*map(self.container.split, objects)]
        self.swaps = walk.see([*chain.from_iterable(self.records)])

    def restore(self, swap: Swap | None) -> None:
        fill = self.container.fill
        for each, items in zip(self.objects, self.records, strict=True):
            fill(each, swap(items) if swap else items)

    def contents(self) -> Any:
        if self.container.name != "set":
            return self.records
        return [sorted(each, key=lambda item: set_order(item, {})) for each in self.records]


class Functions(Batch):
    def __init__(self, objects: list[Any], walk: Walk) -> None:
        self.objects, self.records = objects, [*map(mutable_parts, objects)]
        values = []
        for each, parts in zip(objects, self.records, strict=True):
            if parts.defaults or parts.keywords or parts.attributes:
                values.append(parts)
            cells = zip(each.__code__.co_freevars, each.__closure__ or (), strict=True)
            values += (cell for name, cell in cells if name != "_saisei")
        walk.see(values)

    def restore(self, swap: Swap | None) -> None:
        parts: list[Mutable] = swap(self.records) if swap else self.records
        for each, record in zip(self.objects, parts, strict=True):
            set_parts(each, record)


class Arrays(Batch):
    """A view needs nothing kept but the array that it looks at."""

    def __init__(self, objects: list[Any], walk: Walk) -> None:
        walk.see([each.base for each in objects if each.base is not None and is_view(each)])
        self.objects = [each for each in objects if each.base is None or not is_view(each)]
        self.records = []
        for each in self.objects:
            if each.dtype.hasobject:
                dtype_text(each)  # which refuses it
            if each.nbytes < LARGE_ARRAY:
                walk.array_bytes += each.nbytes
                self.records.append(each.copy("K"))
                continue
            earlier = walk.earlier_arrays.get(id(each))
            kept = earlier if earlier is not None and _same_bytes(earlier, each) else each.copy("K")
            walk.large_arrays[id(each)] = kept
            self.records.append(kept)

    def restore(self, swap: Swap | None) -> None:
        for each, kept in zip(self.objects, self.records, strict=True):
            if each.flags.writeable:
                np.copyto(each, kept)
            else:
                # One that is a view of something read-only cannot have changed.
                with suppress(ValueError):
                    each.flags.writeable = True
                    np.copyto(each, kept)
                    each.flags.writeable = False


def _same_bytes(one: Any, other: Any) -> bool:
    if (one.shape, one.dtype) != (other.shape, other.dtype) or not other.flags.c_contiguous:
        return False
    word = np.uint8 if one.nbytes % 8 else np.uint64
    one, other = (each.reshape(-1).view(np.uint8).view(word) for each in (one, other))
    return bool((one[::509] == other[::509]).all() and (one == other).all())


class Foreign(Batch):
    """A restore makes new ones."""

    def __init__(self, objects: list[Any], walk: Walk) -> None:
        self.objects, self.records = objects, [*map(foreign.packed, objects)]
        walk.array_bytes += sum(map(len, self.records))

    def replace(self, replacements: dict[int, Any]) -> None:
        for each, data in zip(self.objects, self.records, strict=True):
            replacements[id(each)] = foreign.unpacked(type(each), data)
