"""Says whether a value is what a type hint declares."""

from collections.abc import Callable
from numbers import Real
from types import UnionType
from typing import Any, Union, get_args, get_origin


def numbers_in(hint: Any) -> int:
    """Return how many numbers a tuple of this type holds, or 0 for any other type."""
    if get_origin(hint) is tuple:
        return len(get_args(hint)) * (set(get_args(hint)) <= {int, float})
    return {"Vec": 2, "Rect": 4}.get(getattr(hint, "__name__", ""), 0)


def fits(
    value: Any, hint: Any, *, lenient: bool = False, visit: Callable[[Any], object] = id
) -> bool:
    """Check a value and all that it holds. `visit` gets each part of exactly its declared class.

    If `lenient`, accept what the engine's calls do: any number for a number, and any sequence of
    numbers for a tuple of them.
    """

    def check(value: Any, hint: Any) -> bool:
        kind, inner = get_origin(hint) or hint, get_args(hint)
        if kind in (Union, UnionType):
            return any(check(value, each) for each in inner)
        if hint is Any or not isinstance(kind, type) or getattr(kind, "_is_protocol", False):
            return True
        if lenient and (verdict := _lenient_verdict(value, hint)) is not None:
            return verdict
        expected: Any = (int, float) if hint is float else kind
        if not isinstance(value, expected):
            return False
        if type(value) is hint:
            visit(value)
        if not inner:
            return True
        if kind is dict:
            return all(
                check(key, inner[0]) and check(each, inner[1]) for key, each in value.items()
            )
        if kind is tuple and inner[-1] is not ...:
            return len(value) == len(inner) and all(map(check, value, inner))
        return not isinstance(value, list | tuple) or all(check(each, inner[0]) for each in value)

    return check(value, hint)


def _lenient_verdict(value: Any, hint: Any) -> bool | None:
    if hint is bool:
        return True
    if hint in (int, float):
        return isinstance(value, Real)
    if length := numbers_in(hint):
        listed = isinstance(value, tuple | list) or getattr(value, "ndim", 0) == 1
        return listed and len(value) == length and all(isinstance(each, Real) for each in value)
    return None
