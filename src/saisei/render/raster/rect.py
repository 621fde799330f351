"""As much of pygame's `Rect` as drawing uses, for the browser."""

from collections.abc import Iterator, Sequence
from typing import Any


def _numbers(parts: Sequence[Any]) -> Sequence[Any]:
    if len(parts) == 1:
        return _numbers([*parts[0]])
    return (*parts[0], *parts[1]) if len(parts) == 2 else parts or (0, 0, 0, 0)


class Rect:
    """Whole pixels, from four numbers, a corner and a size, or another box."""

    __slots__ = ("height", "width", "x", "y")

    def __init__(self, *parts: Any) -> None:
        self.x, self.y, self.width, self.height = map(int, _numbers(parts))

    def __iter__(self) -> Iterator[int]:
        return iter((self.x, self.y, self.width, self.height))

    def __bool__(self) -> bool:
        return bool(self.width and self.height)

    def __eq__(self, other: Any) -> bool:
        return tuple(self) == tuple(other)

    left = property(lambda self: self.x)
    top = property(lambda self: self.y)
    right = property(lambda self: self.x + self.width)
    bottom = property(lambda self: self.y + self.height)
    size = property(lambda self: (self.width, self.height))
    topleft = property(lambda self: (self.x, self.y))
    bottomright = property(lambda self: (self.right, self.bottom))

    def clip(self, *parts: Any) -> "Rect":
        other = Rect(*parts)
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Rect(x, y, width, height) if width > 0 and height > 0 else Rect(self.x, self.y, 0, 0)

    def union(self, other: "Rect") -> "Rect":
        return self.unionall([other])

    def unionall(self, others: Sequence["Rect"]) -> "Rect":
        boxes = [self, *others]
        x, y = min(each.x for each in boxes), min(each.y for each in boxes)
        right, bottom = max(each.right for each in boxes), max(each.bottom for each in boxes)
        return Rect(x, y, right - x, bottom - y)

    def move(self, *offset: Any) -> "Rect":
        across, down = map(int, offset[0] if len(offset) == 1 else offset)
        return Rect(self.x + across, self.y + down, self.width, self.height)

    def inflate(self, across: float, down: float) -> "Rect":
        corner = self.x - int(across / 2), self.y - int(down / 2)
        return Rect(corner, (self.width + int(across), self.height + int(down)))

    def contains(self, other: "Rect") -> bool:
        return bool(other) and self.clip(other) == other

    def colliderect(self, *parts: Any) -> bool:
        return bool(self.clip(*parts))

    def collidepoint(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.width and self.y <= y < self.y + self.height

    def collidelist(self, others: Sequence["Rect"]) -> int:
        return next((index for index, each in enumerate(others) if self.clip(each)), -1)
