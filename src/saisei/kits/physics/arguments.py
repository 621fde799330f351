"""Checks of what a game passes in. Each returns plain floats, or raises with the fix."""

from collections.abc import Iterable
from math import inf
from numbers import Real
from typing import Any

from saisei import Rect, Vec

LARGEST = 1e9
SMALLEST_SIZE = 0.01


def number(name: str, value: Any, low: float = -LARGEST, high: float = LARGEST) -> float:
    if type(value) not in (float, int) and not isinstance(value, Real):
        raise TypeError(f"{name} is a number, not {value!r:.40}.")
    if value != value:
        raise ValueError(f"{name} is NaN. Look for a 0 / 0 or an inf - inf where it is worked out.")
    if not low <= value <= high:
        raise ValueError(f"{name} is {value}. Give a number from {low:g} to {high:g}.")
    return float(value)


def size(name: str, value: Any) -> float:
    return number(name, value, SMALLEST_SIZE, 1e7)


def strength(name: str, value: Any) -> float:
    """A force or a torque, which may have no limit."""
    return min(number(name, value, 0, inf), 1e30)


def vector(name: str, value: Any, largest: float = LARGEST) -> Vec:
    try:
        x, y = value
    except (TypeError, ValueError):
        raise TypeError(f"{name} is a Vec or a pair of numbers, not {value!r:.40}.") from None
    return Vec(number(f"{name}.x", x, -largest, largest), number(f"{name}.y", y, -largest, largest))


def rectangle(value: Any) -> Rect:
    try:
        x, y, width, height = value
    except (TypeError, ValueError):
        raise TypeError(f"A box is Rect(x, y, width, height), not {value!r:.40}.") from None
    corner = vector("box", (x, y))
    return Rect(*corner, size("The box's width", width), size("The box's height", height))


def names(value: str | Iterable[str]) -> list[str]:
    """One layer's name, or several."""
    found: list[Any] = (
        [*value] if isinstance(value, Iterable) and type(value) is not str else [value]
    )
    for each in found:
        if not isinstance(each, str):
            raise TypeError(f'A layer is a name, such as "enemies", not {each!r:.40}.')
    return found
