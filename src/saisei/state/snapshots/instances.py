"""The codec for instances of classes, stored field by field, and their migrations."""

import dataclasses
from collections import deque
from collections.abc import Callable, Container, Generator, Sequence
from functools import partial
from itertools import repeat
from operator import is_
from typing import Any

from saisei.errors import LoadError
from saisei.state.added import is_unused
from saisei.state.base import State
from saisei.state.scripts.attributes import always_set
from saisei.state.scripts.frames import NOTHING
from saisei.state.snapshots.arrays import owner_of
from saisei.state.snapshots.columns import (
    FIELDS,
    HOOKS,
    LAST,
    Codec,
    Missing,
    Reading,
    UnsavableError,
    Writing,
)
from saisei.state.snapshots.portraits import (
    Portrait,
    descriptors_of,
    is_regular,
    portrait_of,
    tables_of,
)
from saisei.state.snapshots.records import record_fields
from saisei.state.snapshots.values import Written, find_named, name_number

_CHUNK = 200  # instances that are read in one step
_HEAP_TYPE = 1 << 9


def is_plain_class(kind: type) -> bool:
    """Say whether an instance is nothing but its attributes, with no part written in C."""
    if issubclass(kind, BaseException):
        return True
    written_here = all(each.__flags__ & _HEAP_TYPE for each in kind.__mro__[:-1])
    return written_here and (issubclass(kind, State) or kind.__new__ is object.__new__)


def _write(writer: Writing, instances: list[Any]) -> Generator[int, None, Written]:
    kind: Any = type(instances[0])
    number = name_number(writer, kind, instances[0])
    if kind is object:
        raise UnsavableError(instances[0], "For a marker, use None or a member of an Enum.")
    if issubclass(kind, BaseExceptionGroup):
        raise UnsavableError(instances[0], "Keep a list of its exceptions.")
    portraits: list[Portrait] = []
    if is_regular(kind):
        found = set(kind.__layout__.names)
    else:
        for start in range(0, len(instances), _CHUNK):
            portraits += (
                writer.moment.read(n, portrait_of) for n in instances[start : start + _CHUNK]
            )
            yield 8 * (len(portraits) - start)
        found = {name for each in portraits for name in each.fields}
        if not issubclass(kind, State):
            found.update(always_set(kind))  # so that a load can tell a deleted one from a new one
    parts, for_show = {}, {}
    for name in sorted(found):
        if portraits:
            column = [each.fields.get(name, NOTHING) for each in portraits]
        else:
            column = writer.moment.column(instances, name)
        is_set = portraits or not all(map(is_, column, repeat(NOTHING)))
        if name in getattr(kind, "__for_show__", ()):
            for_show[name] = column
        elif is_set and not is_unused(kind, name, column):
            parts[name] = writer.column(column)
        yield len(column)
    _note_sharing(writer, instances, portraits)
    if for_show:
        writer.details(partial(_details_for_show, writer, instances, portraits, for_show))
    elif portraits or tables_of(kind):
        writer.details(partial(_details, writer, instances, portraits))
    version = kind.__layout__.version if issubclass(kind, State) else 1
    return [number, version, len(instances), *parts], [*parts.values()]


def _note_sharing(writer: Writing, instances: list[Any], portraits: list[Portrait]) -> None:
    if hasattr(type(instances[0]), "__buffers__"):
        writer.memory.swarms.update(
            id(owner_of(n)) for each in instances for n in each.__buffers__()
        )
    for each in portraits:
        key = id(each.namespace)
        writer.namespaces[key] = writer.namespaces.get(key, 0) + 1


def _details(writer: Writing, instances: list[Any], portraits: list[Portrait]) -> list[Any]:
    """Give each its attributes' order, those that its fields miss, its dict and its links."""
    for name, table in tables_of(type(instances[0])):
        keys = {*map(id, table), *(key for key in table if type(key) is int)}
        for each in instances:
            if id(each) in keys:
                advice = f"Its {name} is kept in the descriptor. Keep that in the instance."
                raise UnsavableError(each, advice)
    kind: Any = type(instances[0])
    descriptors, constants = descriptors_of(kind), writer.catalog.constants or ()
    found = []
    for fields, attributes, namespace, links in portraits:
        hidden = tuple(n for n in attributes.items() if n[0] in descriptors or n[0] not in fields)
        key = id(namespace)
        shared = key in writer.numbers or key in constants or writer.namespaces[key] > 1
        detail = "\n".join(attributes), hidden, namespace if shared else None, tuple(links.items())
        found.append(detail if attributes or links or detail[2] is not None else None)
    return found


def _details_for_show(
    writer: Writing, instances: list[Any], portraits: list[Portrait], columns: dict[str, Any]
) -> list[Any]:
    """Follow each one's details with the names and values of its fields for show."""
    found = _details(writer, instances, portraits) or [None] * len(instances)
    for name, column in columns.items():
        for index, value in enumerate(column):
            if value is not None:
                found[index] = (*(found[index] or ("", (), None, ())), (name, value))
    return found


def _read(reader: Reading, values: Any, parts: Sequence[int]) -> list[Any]:
    (number, version, count, *names), details = values, reader.details
    reader.patching.recognise(reader.catalog, reader.names, number, names)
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
        fill = partial(_fill_rows, reader, made, saved, version if migrates else None)
        reader.later(HOOKS, partial(_fill_with_details, reader, made, saved, details, fill))
    else:
        fill = partial(_fill_columns, reader, made, saved)
        reader.later(FIELDS, partial(_fill_with_details, reader, made, saved, details, fill))
    return made


def _fill_with_details(
    reader: Reading,
    made: list[Any],
    saved: dict[str, int],
    column: int | None,
    fill: Callable[..., None],
) -> None:
    if column is None:
        return fill(())
    details = [pair for pair in zip(made, reader.column(column), strict=True) if pair[1]]
    # What a descriptor showed must not go through it again.
    fill({name for _, detail in details for name, _ in detail[1]})
    for each, (order, hidden, namespace, links, *for_show) in details:
        for name, value in for_show:
            if name in getattr(type(each), "__for_show__", ()):
                object.__setattr__(each, name, value)
        if for_show and not type(each).__dictoffset__:
            continue
        attributes = vars(each) | dict(hidden)
        vars(each).clear()
        vars(each).update(
            {name: attributes[name] for name in order.split("\n") if name in attributes}
        )
        vars(each).update(attributes)
        if namespace is not None:
            reader.later(HOOKS, partial(object.__setattr__, each, "__dict__", namespace))
        if links:
            reader.later(LAST, partial(link_exception, each, dict(links)))


def link_exception(error: Any, links: dict[str, Any]) -> None:
    """Set what an exception keeps in C. Do it last: a script that resumes raises it again."""
    for name, value in links.items():
        if isinstance(error, BaseException) and name not in ("__class__", "__dict__"):
            object.__setattr__(error, name, value)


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
    if issubclass(kind, State) and name not in kind.__layout__.required:
        return NOTHING  # a field(init=False) that has not been set yet
    where = "" if issubclass(kind, State) else f" in the class body, as in `{name} = 0`"
    cause = f"{kind.__qualname__}.{name} is not in the save. Give it a default{where}"
    return reader.missing(cause)


def _fill_columns(
    reader: Reading, made: list[Any], saved: dict[str, int], hidden: Container[str]
) -> None:
    kind = type(made[0])
    for name, maker in _declared(kind, saved).items():
        if name in hidden:
            continue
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
    reader: Reading,
    made: list[Any],
    saved: dict[str, int],
    version: int | None,
    hidden: Container[str],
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
        each.__setstate__({name: value for name, value in fields.items() if value is not NOTHING})


INSTANCE = Codec("instance", _write, _read, rank=0)
