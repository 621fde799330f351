"""The codec for instances of classes, stored field by field, and their migrations."""

import dataclasses
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import Any

from saisei.errors import LoadError
from saisei.state.base import State
from saisei.state.scripts.attributes import always_set, mangled
from saisei.state.scripts.frames import NOTHING
from saisei.state.snapshots.columns import (
    FIELDS,
    HOOKS,
    Codec,
    Missing,
    Reading,
    UnsavableError,
    Writing,
)
from saisei.state.snapshots.records import record_fields
from saisei.state.snapshots.values import find_named, name_number

_HEAP_TYPE = 1 << 9


def is_plain_class(kind: type) -> bool:
    """Say whether an instance is nothing but its attributes, with no part written in C."""
    if issubclass(kind, BaseException):
        return True
    written_here = all(each.__flags__ & _HEAP_TYPE for each in kind.__mro__[:-1])
    return written_here and (issubclass(kind, State) or kind.__new__ is object.__new__)


def _slots(kind: type) -> Iterator[str]:
    for base in kind.__mro__:
        names = vars(base).get("__slots__", ())
        yield from (mangled(n, base.__name__) for n in ([names] if type(names) is str else names))


def fields_of(instance: Any) -> dict[str, Any]:
    """Return all that is saved of an instance."""
    kind = type(instance)
    if isinstance(instance, State):
        return instance.__getstate__()
    held = (*getattr(instance, "__dict__", ()), *_slots(kind))
    names = [name for name in held if not name.startswith("__")]
    names += ["args"] * isinstance(instance, BaseException)
    return {name: getattr(instance, name) for name in names if hasattr(instance, name)}


def _columns(instances: list[Any]) -> dict[str, list[Any]]:
    kind: Any = type(instances[0])
    if issubclass(kind, State) and kind.__getstate__ is State.__getstate__:
        try:
            return {name: [*map(attrgetter(name), instances)] for name in kind.__layout__.names}
        except AttributeError:
            pass  # a field was deleted from one of them, which the slower way below records
    rows = [*map(fields_of, instances)]
    names = {name for row in rows for name in row}
    if not issubclass(kind, State):
        names.update(always_set(kind))  # so that a load can tell a deleted one from a new one
    return {name: [row.get(name, NOTHING) for row in rows] for name in names}


def _write(writer: Writing, instances: list[Any]) -> tuple[list[Any], list[int]]:
    kind = type(instances[0])
    number = name_number(writer, kind, instances[0])
    if kind is object:
        raise UnsavableError(instances[0], "For a marker, use None or a member of an Enum.")
    columns = _columns(instances)
    names = sorted(columns)
    version = kind.__layout__.version if issubclass(kind, State) else 1
    return [number, version, len(instances), *names], [writer.column(columns[n]) for n in names]


def _read(reader: Reading, values: Any, parts: Sequence[int]) -> list[Any]:
    number, version, count, *names = values
    kind = find_named(reader, number, object)
    if isinstance(kind, Missing):
        return [kind] * count
    if not is_plain_class(kind):
        cause = f"{kind.__qualname__} is no longer the kind of class that was saved"
        return [reader.missing(cause)] * count
    current = kind.__layout__.version if issubclass(kind, State) else 1
    if version > current:
        raise LoadError(f"it was saved by a newer {kind.__qualname__}. Update the game")
    new = kind.__new__ if issubclass(kind, BaseException) else object.__new__
    made = [new(kind) for _ in range(count)]
    saved = dict(zip(names, parts, strict=True))
    migrates = version < current and hasattr(kind, "__migrate__")
    if migrates or hasattr(kind, "__load__"):
        reader.later(HOOKS, partial(_fill_rows, reader, made, saved, version if migrates else None))
    else:
        reader.later(FIELDS, partial(_fill_columns, reader, made, saved))
    return made


def _declared(kind: Any, saved: dict[str, Any]) -> dict[str, Callable[[], Any] | None]:
    """Apply renames to `saved`, and return today's fields with the makers of their defaults."""
    if issubclass(kind, State):
        for old, new in kind.__layout__.renamed.items():
            if old in saved and new not in saved:
                saved[new] = saved.pop(old)
        return record_fields(kind)
    known = record_fields(kind) if dataclasses.is_dataclass(kind) else {}
    others = saved if kind.__dictoffset__ or not known else ()
    kept = [name for name in others if not name.startswith("__") and not _computed(kind, name)]
    return dict.fromkeys(kept) | always_set(kind) | known


def _computed(kind: type, name: str) -> bool:
    """Say whether a saved attribute has since become a property that cannot be set."""
    member = getattr(kind, name, None)
    return isinstance(member, property) and member.fset is None


def _default(reader: Reading, kind: type, name: str, maker: Callable[[], Any] | None) -> Any:
    if maker:
        return maker()
    where = "" if issubclass(kind, State) else f" in the class body, as in `{name} = 0`"
    cause = f"{kind.__qualname__}.{name} is not in the save. Give it a default{where}"
    return reader.missing(cause)


def _fill_columns(reader: Reading, made: list[Any], saved: dict[str, int]) -> None:
    kind = type(made[0])
    for name, maker in _declared(kind, saved).items():
        if name in saved:
            column = reader.column(saved[name])
        else:
            column = [_default(reader, kind, name, maker) for _ in made]
        if len(column) != len(made):
            raise ValueError("a field's column of the wrong length")
        if issubclass(kind, State) and id(NOTHING) not in map(id, column):
            deque(map(getattr(kind, name).__set__, made, column), maxlen=0)
            continue
        for each, value in zip(made, column, strict=True):
            if value is not NOTHING:
                object.__setattr__(each, name, value)


def _fill_rows(
    reader: Reading, made: list[Any], saved: dict[str, int], version: int | None
) -> None:
    kind = type(made[0])
    columns = {name: reader.column(part) for name, part in saved.items()}
    for index, each in enumerate(made):
        fields = {n: column[index] for n, column in columns.items() if column[index] is not NOTHING}
        declared = _declared(kind, fields)
        if version is not None:
            kind.__migrate__(fields, version)
        for name, maker in declared.items():
            if name not in fields:
                fields[name] = _default(reader, kind, name, maker)
        each.__setstate__(fields)


INSTANCE = Codec("instance", _write, _read, rank=0)
