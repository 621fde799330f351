"""Lets one of the engine's released classes gain a field, and released replays still verify."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Kind = TypeVar("Kind", bound=type)


def added_fields(*names: str) -> Callable[[Kind], Kind]:
    """Leave these fields of a `State` or a named tuple out of a snapshot while at their defaults.

    A load gives a missing field its default, so nothing is lost.
    """

    def mark(kind: Any) -> Any:
        defaults = kind._field_defaults if issubclass(kind, tuple) else kind.__layout__.defaults
        kind.__added__ = getattr(kind, "__added__", {}) | {name: defaults[name] for name in names}
        return kind

    return mark


def fields_for_show(*names: str) -> Callable[[Kind], Kind]:
    """Save these fields of a `State` in the annex, which no checksum covers.

    They change under released replays too, so nothing but drawing may depend on them.
    """

    def mark(kind: Any) -> Any:
        kind.__for_show__ = names
        return kind

    return mark


def is_unused(kind: type, name: str, column: Sequence[Any]) -> bool:
    """Say whether this is an added field, and every value of it is the default."""
    added = getattr(kind, "__added__", ())
    if name not in added:
        return False
    default = kind.__added__[name]  # type: ignore[attr-defined]
    return all(type(each) is type(default) and each == default for each in column)
