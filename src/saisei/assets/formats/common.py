"""What the readers of animations share: their limits, their error, and what they find."""

import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeAlias

import msgspec
import numpy as np
from numpy.typing import NDArray

from saisei.errors import AssetError

LONGEST_SIDE = 8192
MOST_FRAMES = 65_535
MOST_PLAYED = 1 << 20  # frames in all of a file's animations, with their repeats
Pixels: TypeAlias = NDArray[np.uint8]  # height × width × RGBA
Box: TypeAlias = tuple[int, int, int, int]  # x, y, width, height


class FormatError(Exception):
    """A cause, before `naming` has said which file it is in."""


class Tag(NamedTuple):
    """A named run of frames."""

    name: str
    first: int
    last: int
    backwards: bool = False
    bounces: bool = False
    passes: int = 0  # 0 is for ever


class SliceKey(NamedTuple):
    """Where a slice is from one frame on. `middle` and `pivot` count from its top left."""

    name: str
    frame: int
    box: Box
    middle: Box | None
    pivot: tuple[int, int] | None


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Turn what goes wrong in a reader into an `AssetError` that names the file."""
    try:
        yield
    except (FormatError, msgspec.ValidationError) as cause:
        raise AssetError(f"{name}: {str(cause).replace('`$.', '`')}.") from None


def check_size(width: int, height: int) -> None:
    """Refuse a picture with no pixels, or too many."""
    if max(width, height) > LONGEST_SIDE:
        raise FormatError(f"it is too large: the limit is {LONGEST_SIDE} pixels a side")
    if min(width, height) < 1:
        raise FormatError("it has no width or no height")


class Reader:
    """Takes little-endian values from bytes, and never reads past their end."""

    def __init__(self, data: bytes | memoryview) -> None:
        self.data = memoryview(data)
        self.place = 0

    @property
    def left(self) -> int:
        return len(self.data) - self.place

    def take(self, count: int) -> memoryview:
        if not 0 <= count <= self.left:
            raise FormatError("it is damaged or cut short")
        self.place += count
        return self.data[self.place - count : self.place]

    def values(self, layout: str) -> tuple[Any, ...]:
        """Read what a layout of the `struct` module describes."""
        return struct.unpack("<" + layout, self.take(struct.calcsize("<" + layout)))

    def number(self, layout: str) -> int:
        return int(self.values(layout)[0])


def overlap(target: Pixels, x: int, y: int, part: Pixels) -> tuple[Pixels, Pixels]:
    """Return views of where a part at (x, y) overlaps a target: the target's, and the part's."""
    left, top = max(x, 0), max(y, 0)
    right = max(left, min(x + part.shape[1], target.shape[1]))
    bottom = max(top, min(y + part.shape[0], target.shape[0]))
    return target[top:bottom, left:right], part[top - y : bottom - y, left - x : right - x]
