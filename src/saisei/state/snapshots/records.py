"""The codec for named tuples and frozen dataclasses, which are stored by what they equal."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache, partial
from operator import attrgetter
from typing import Any

from saisei.state.added import is_unused
from saisei.state.base import State, fresh_default
from saisei.state.caches import Cache
from saisei.state.scripts.frames import NOTHING
from saisei.state.snapshots.columns import FIELDS, Codec, Missing, Reading, Writing
from saisei.state.snapshots.portraits import portrait_of
from saisei.state.snapshots.values import Written, find_named, name_number


def is_games_own(kind: type) -> bool:
    """Say whether a record is a game's, and not one of the engine's, such as `Vec`."""
    return not kind.__module__.startswith("saisei.")


@lru_cache(maxsize=4096)
def has_cached_properties(kind: type) -> bool:
    """Say whether a record may gain attributes after it is made."""
    members = (each for base in kind.__mro__ for each in vars(base).values())
    return bool(kind.__dictoffset__) and any(
        isinstance(n, cached_property | Cache) for n in members
    )


def extra_names(records: list[Any]) -> set[str]:
    """Return the attributes that are not fields, as a `__post_init__` may set."""
    kind = type(records[0])
    if not (kind.__dictoffset__ and is_games_own(kind)):
        return set()
    names = set().union(*map(vars, records)) - record_fields(kind).keys()
    cached = {name for name in names if isinstance(getattr(kind, name, None), cached_property)}
    return {name for name in names - cached if not name.startswith("__")}


def record_fields(kind: Any) -> dict[str, Callable[[], Any] | None]:
    """Return a named tuple's, dataclass's or `State`'s fields, each with a maker of its default."""
    if issubclass(kind, tuple):
        given = kind._field_defaults
        return {n: partial(given.get, n) if n in given else None for n in kind._fields}
    if issubclass(kind, State):
        layout = kind.__layout__
        given = layout.defaults
        return {n: partial(fresh_default, given[n]) if n in given else None for n in layout.names}
    found: dict[str, Callable[[], Any] | None] = {}
    for each in dataclasses.fields(kind):
        factory = None if each.default_factory is dataclasses.MISSING else each.default_factory
        plain = each.default is not dataclasses.MISSING
        found[each.name] = partial(getattr, each, "default") if plain else factory
    return found


def _write_records(writer: Writing, values: list[Any]) -> Written:
    kind = type(values[0])
    names = kind._fields if issubclass(kind, tuple) else record_fields(kind)  # type: ignore[attr-defined]
    columns = {name: [*map(attrgetter(name), values)] for name in names}
    columns |= {n: [getattr(each, n, NOTHING) for each in values] for n in extra_names(values)}
    names = sorted(name for name in columns if not is_unused(kind, name, columns[name]))
    # A record with no fields still needs a column, to give the count.
    parts = [writer.column(each) for each in [columns[n] for n in names] or [[None] * len(values)]]
    if has_cached_properties(kind):  # type: ignore[arg-type]
        writer.details(lambda: [_cached_values(writer, each) for each in values])
    return [name_number(writer, kind, values[0]), *names], parts


def _cached_values(writer: Writing, record: Any) -> tuple[Any, ...] | None:
    held = writer.moment.read(record, portrait_of).attributes.items()
    kind = type(record)
    return tuple(n for n in held if isinstance(getattr(kind, n[0], None), cached_property)) or None


def _set_cached_values(reader: Reading, records: list[Any], details: int) -> None:
    for each, values in zip(records, reader.column(details), strict=True):
        vars(each).update(values or ())


def _read_records(reader: Reading, values: Any, parts: Sequence[int]) -> list[Any]:
    details = reader.details
    reader.patching.recognise(reader.catalog, reader.names, values[0], values[1:])
    kind, every = find_named(reader, values[0], object), [*map(reader.column, parts)]
    count, saved = len(every[0]), dict(zip(values[1:], every, strict=False))
    reader.count_built(count)
    if isinstance(kind, Missing):
        return [kind] * count
    if not issubclass(kind, tuple) and not dataclasses.is_dataclass(kind):
        cause = f"{kind.__qualname__} was a named tuple or a frozen dataclass. Keep it as one"
        return [reader.missing(cause)] * count
    fields = record_fields(kind)
    if kind.__dictoffset__ and is_games_own(kind) and not issubclass(kind, tuple):
        fields |= {n: None for n in saved if n not in fields and not hasattr(kind, n)}
    for name, default in fields.items():
        if name not in saved:
            if default is None:
                cause = f"{kind.__qualname__}.{name} is not in the save. Give it a default"
                return [reader.missing(cause)] * count
            saved[name] = [default() for _ in range(count)]
    rows = zip(*(saved[name] for name in fields), strict=True) if fields else [()] * count
    if issubclass(kind, tuple):
        return [tuple.__new__(kind, row) for row in rows]
    made = [object.__new__(kind) for _ in range(count)]
    for each, row in zip(made, rows, strict=True):
        for name, value in zip(fields, row, strict=True):
            if value is not NOTHING:
                object.__setattr__(each, name, value)
    if details is not None:
        reader.later(FIELDS, partial(_set_cached_values, reader, made, details))
    return made


RECORD = Codec("record", _write_records, _read_records)
