"""A dictionary that makes what it lacks, within a budget of bytes."""

from collections import deque
from collections.abc import Callable
from typing import TypeVar

from saisei.render.raster import Surface

Key = TypeVar("Key")
Value = TypeVar("Value")


def surface_bytes(surface: Surface) -> int:
    """Roughly how much memory a surface holds."""
    return surface.width * surface.height * 4 + 512


class Cache(dict[Key, Value]):
    """Forgets its oldest entries, used or not, so that a hit costs no more than a dict's."""

    def __init__(
        self, make: Callable[[Key], Value], cost: Callable[[Value], int], megabytes: int
    ) -> None:
        self._make, self._cost = make, cost
        self._room = megabytes << 20
        self._order: deque[tuple[Key, int]] = deque()

    def __missing__(self, key: Key) -> Value:
        value = self._make(key)
        cost = self._cost(value)
        self._room -= cost
        while self._room < 0 and self._order:
            oldest, freed = self._order.popleft()
            del self[oldest]
            self._room += freed
        self[key] = value
        self._order.append((key, cost))
        return value

    def empty(self) -> None:
        """Forget everything."""
        self._room += sum(cost for _, cost in self._order)
        self._order.clear()
        self.clear()
