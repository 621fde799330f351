"""`Vec` and `Rect`. Both are immutable, and y points down.

A call costs more than the arithmetic, so the methods of `Vec` do not call one another.
"""

import warnings
from math import sqrt
from typing import Any, NamedTuple, Never, TypeAlias

from saisei.sim.numbers import maths

Point: TypeAlias = tuple[float, float]
_new = tuple.__new__


class Vec(NamedTuple):
    """A position or a direction. `+` and `-` take any pair; `*`, `/`, `//` and `%` a number."""

    x: float = 0.0
    y: float = 0.0

    @staticmethod
    def polar(angle: float, length: float = 1.0) -> "Vec":
        """Return the vector that points along `angle`: 0 is right, and 90 is down."""
        cosine, sine = maths.cos_sin(angle)
        return _new(Vec, (cosine * length, sine * length))

    def __add__(self, other: Point) -> "Vec":  # type: ignore[override]
        return _new(Vec, (self[0] + other[0], self[1] + other[1]))

    def __radd__(self, other: Point) -> "Vec":
        if isinstance(other, int) and other == 0:  # where sum() starts
            return self
        return _new(Vec, (other[0] + self[0], other[1] + self[1]))

    def __sub__(self, other: Point) -> "Vec":
        return _new(Vec, (self[0] - other[0], self[1] - other[1]))

    def __rsub__(self, other: Point) -> "Vec":
        return _new(Vec, (other[0] - self[0], other[1] - self[1]))

    def __mul__(self, factor: float) -> "Vec":  # type: ignore[override]
        if isinstance(factor, tuple):
            raise TypeError("Multiply a Vec by a number. For two, use a.dot(b), or each axis.")
        return _new(Vec, (self[0] * factor, self[1] * factor))

    def __rmul__(self, factor: float) -> "Vec":  # type: ignore[override]
        return _new(Vec, (self[0] * factor, self[1] * factor))

    def __truediv__(self, divisor: float) -> "Vec":
        return _new(Vec, (self[0] / divisor, self[1] / divisor))

    def __floordiv__(self, divisor: float) -> "Vec":
        return _new(Vec, (self[0] // divisor, self[1] // divisor))

    def __mod__(self, divisor: float) -> "Vec":
        return _new(Vec, (self[0] % divisor, self[1] % divisor))

    def __round__(self, digits: int | None = None) -> "Vec":
        return _new(Vec, (round(self[0], digits), round(self[1], digits)))

    def __neg__(self) -> "Vec":
        return _new(Vec, (-self[0], -self[1]))

    def __bool__(self) -> bool:
        return bool(self[0] or self[1])

    @property
    def length(self) -> float:
        """How long it is."""
        x, y = self[0], self[1]
        return sqrt(x * x + y * y)

    @property
    def angle(self) -> float:
        """Its direction in degrees."""
        return maths.atan2(self[1], self[0])

    def normalized(self) -> "Vec":
        """Return the same direction, 1 long. Zero stays zero."""
        x, y = self[0], self[1]
        length = sqrt(x * x + y * y)
        return _new(Vec, (x / length, y / length)) if length else self

    def limited(self, length: float) -> "Vec":
        """Return the same direction, at most `length` long."""
        x, y = self[0], self[1]
        current = sqrt(x * x + y * y)
        if current > length:
            share = length / current
            return _new(Vec, (x * share, y * share))
        return self

    def rotated(self, angle: float) -> "Vec":
        """Return it turned clockwise on the screen."""
        cosine, sine = maths.cos_sin(angle)
        x, y = self[0], self[1]
        return _new(Vec, (x * cosine - y * sine, x * sine + y * cosine))

    def dot(self, other: Point) -> float:
        """Return the dot product."""
        return self[0] * other[0] + self[1] * other[1]

    def distance_to(self, other: Point) -> float:
        """Return how far away `other` is."""
        across, down = other[0] - self[0], other[1] - self[1]
        return sqrt(across * across + down * down)

    def angle_to(self, other: Point) -> float:
        """Return the direction in which `other` lies."""
        return maths.atan2(other[1] - self[1], other[0] - self[0])

    def lerp(self, other: Point, share: float) -> "Vec":
        """Return the point that is `share` of the way to `other`."""
        x, y = self[0], self[1]
        return _new(Vec, (x + (other[0] - x) * share, y + (other[1] - y) * share))


# Above a NumPy scalar's and below an array's, so that `scalar * vec` is still a Vec.
Vec.__array_priority__ = -1.0  # type: ignore[attr-defined]


class Rect(NamedTuple):
    """A box. It holds its left and top edges, and not its right and bottom ones."""

    x: float
    y: float
    width: float
    height: float

    @staticmethod
    def around(center: Point, width: float, height: float) -> "Rect":
        """Return the box of this size with this center."""
        return Rect(center[0] - width / 2, center[1] - height / 2, width, height)

    def __add__(self, other: Never) -> Never:  # type: ignore[override]
        raise TypeError("To shift a Rect, use box.moved(offset).")

    def __sub__(self, other: Never) -> Never:
        raise TypeError("To shift a Rect back, use box.moved(-offset).")

    def __mul__(self, count: Never) -> Any:  # type: ignore[override]
        advice = "To scale a Rect, use Rect(*(each * 2 for each in box)), or box.grown(margin)."
        warnings.warn(f"Rect * number repeats it, as with any tuple. {advice}", stacklevel=2)
        return tuple(self) * count

    def __contains__(self, point: Point) -> bool:  # type: ignore[override]
        return self.contains(point)

    @property
    def left(self) -> float:
        """The x of its left edge."""
        return self.x

    @property
    def top(self) -> float:
        """The y of its top edge."""
        return self.y

    @property
    def size(self) -> Vec:
        """Its width and height."""
        return Vec(self.width, self.height)

    @property
    def right(self) -> float:
        """The x of its right edge."""
        return self.x + self.width

    @property
    def bottom(self) -> float:
        """The y of its bottom edge."""
        return self.y + self.height

    @property
    def center(self) -> Vec:
        """Its middle."""
        return Vec(self.x + self.width / 2, self.y + self.height / 2)

    def contains(self, point: Point) -> bool:
        """Say whether the point is inside, as `point in box` does."""
        return self.x <= point[0] < self.right and self.y <= point[1] < self.bottom

    def overlaps(self, other: "Rect") -> bool:
        """Say whether the boxes share any area."""
        across = self.x < other.right and other.x < self.right
        return across and self.y < other.bottom and other.y < self.bottom

    def clamp(self, point: Point) -> Vec:
        """Return the nearest point that is inside or on the edge."""
        x = maths.clamp(point[0], self.x, self.right)
        return Vec(x, maths.clamp(point[1], self.y, self.bottom))

    def grown(self, margin: float) -> "Rect":
        """Return it with each edge moved outwards. A negative margin shrinks it."""
        size = self.width + 2 * margin, self.height + 2 * margin
        return Rect(self.x - margin, self.y - margin, *size)

    def moved(self, offset: Point) -> "Rect":
        """Return it shifted."""
        return Rect(self.x + offset[0], self.y + offset[1], self.width, self.height)


Rect.__rmul__ = Rect.__mul__  # type: ignore[method-assign,assignment]

# So that a checkpoint need not look inside them. Set here, or type checkers take it for a field.
Vec.__numbers__ = Rect.__numbers__ = True  # type: ignore[attr-defined]
