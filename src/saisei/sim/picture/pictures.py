"""Painted pictures, parts of images, and the looks of bullets. All are names, not pixels."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias


class Picture(NamedTuple):
    """A painter and its arguments. The renderer calls it once, and keeps the pixels."""

    painter: Callable[..., "Picture"]
    arguments: tuple[Any, ...]
    width: int
    height: int


class Region(NamedTuple):
    """A part of an image, in pixels. It can be drawn wherever an image can."""

    source: "ImageSource"
    x: int
    y: int
    width: int
    height: int


class Cell(NamedTuple):
    """A sheet's frame by number. Only the renderer knows how many frames a row has."""

    source: "ImageSource"
    number: int
    width: int
    height: int


class NineSlice(NamedTuple):
    """An image stretched to a size with its corners kept."""

    source: "ImageSource"
    border: tuple[int, int, int, int]  # left, top, right, bottom
    width: int
    height: int


class Packed(NamedTuple):
    """A frame that a packer trimmed or turned, put back where it was in its full size."""

    source: Region
    turned: bool  # it lies in the sheet a quarter turn clockwise
    x: int
    y: int
    width: int
    height: int


class Silhouette(NamedTuple):
    """An image's shape, all in white."""

    source: "ImageSource"


ImageSource: TypeAlias = str | Picture | Region | Cell | NineSlice | Packed


def picture(width: int, height: int) -> Callable[[Callable[..., Any]], Callable[..., Picture]]:
    """Turn `def paint(canvas, *arguments)` into an image: `canvas.image(paint(*arguments), at)`.

    The function draws on a clear canvas of this size, with smooth edges. It may instead return
    the pixels, as a height × width × 4 array of RGBA bytes. Its arguments must be hashable.
    """

    def decorate(paint: Callable[..., Any]) -> Callable[..., Picture]:
        @functools.wraps(paint)
        def painter(*arguments: Any) -> Picture:
            try:
                hash(arguments)
            except TypeError:
                advice = "A picture is kept by its arguments, so give it tuples in place of lists."
                raise TypeError(advice) from None
            return Picture(painter, arguments, width, height)

        return painter

    return decorate


SHAPES = ("soft", "ring", "rice", "star", "glow", "square")


class Look(NamedTuple):
    """How a bullet is drawn. Its colour tints it.

    `shape` is one of SHAPES, an image's name or a `Picture`. `size` is one number or a width and
    a height, and an image keeps its own when it is None. An `oriented` look is drawn pointing
    right, and turns with the bullet's velocity.
    """

    shape: ImageSource = "soft"
    size: int | tuple[int, int] | None = None
    oriented: bool = False
    additive: bool = False

    @property
    def extent(self) -> tuple[int, int]:
        """The size that the simulation assumes, since it never opens an image."""
        if self.size is None:
            shape = self.shape
            return (16, 16) if isinstance(shape, str) else (shape.width, shape.height)
        return self.size if isinstance(self.size, tuple) else (self.size, self.size)
