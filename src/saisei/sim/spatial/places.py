"""Takes a place from whatever a game gives as one."""

from typing import Protocol, TypeAlias

from saisei.sim.numbers.geometry import Point
from saisei.sim.spatial.cells import HUGE


class _Placed(Protocol):
    @property
    def position(self) -> Point: ...


Place: TypeAlias = Point | _Placed


def point_of(place: Place) -> tuple[float, float]:
    """Return a point, or the `position` of something that has one."""
    try:
        x, y = map(float, getattr(place, "position", place))  # type: ignore[arg-type]
    except (TypeError, ValueError):
        raise TypeError(f"Give a Vec, or something with a `position`, not {place!r:.60}.") from None
    if not (abs(x) < HUGE and abs(y) < HUGE):
        raise ValueError(f"({x}, {y}) is no place. Look for a division by zero, or a runaway sum.")
    return x, y


def distance_of(value: float, name: str) -> float:
    """Return a radius or a reach, which may be infinite."""
    if not value >= 0:
        raise ValueError(f"{name} is 0 or more, not {value}.")
    return min(float(value), 4 * HUGE)
