"""What every kind of font gives, and the changes that can be made to any glyph's pixels."""

from collections.abc import Hashable
from math import isqrt
from typing import NamedTuple, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray

# How much of each pixel a glyph covers or, with a third axis, its premultiplied BGRA. Then its
# corner from the pen.
Cover: TypeAlias = tuple[NDArray[np.uint8], tuple[int, int]]
Key: TypeAlias = str | int  # characters, or a glyph's number in its font
NO_COVER: Cover = np.zeros((0, 0), np.uint8), (0, 0)
_SLANT = 0.2


class Cluster(NamedTuple):
    """The least part of a word that can stand by itself."""

    start: int  # its first character
    width: float
    glyphs: tuple[tuple[Key, float, float], ...]  # each with its place from the left of the pen


class Font(Hashable, Protocol):
    @property
    def keeps_color(self) -> bool:
        """Whether its coloured glyphs ignore the text's colour, as emoji do."""

    def advance(self, size: float, text: str, following: str, smooth: bool) -> float:
        """Return how far the pen moves past one character, which `following` may kern."""

    def shape(self, size: float, word: str, smooth: bool) -> list[Cluster]:
        """Return the clusters of a word in one script, in the order of their characters."""

    def cover(self, size: float, key: Key, stroke: float, smooth: bool) -> Cover:
        """Draw a glyph, grown by `stroke` on every side."""


class Imitation(NamedTuple):
    """Bold or italics for a font that has none of its own."""

    font: Font
    bold: bool
    italic: bool

    @property
    def keeps_color(self) -> bool:
        return self.font.keeps_color

    def advance(self, size: float, text: str, following: str, smooth: bool) -> float:
        return self.font.advance(size, text, following, smooth) + self._extra(size)

    def shape(self, size: float, word: str, smooth: bool) -> list[Cluster]:
        return self.font.shape(size, word, smooth)  # more room would part its joined letters

    def cover(self, size: float, key: Key, stroke: float, smooth: bool) -> Cover:
        pixels, (left, top) = self.font.cover(size, key, stroke, smooth)
        if not pixels.size or (pixels.ndim == 3 and self.keeps_color):
            return pixels, (left, top)
        pixels = _smeared(pixels, self._extra(size))
        return _slanted((pixels, (left, top)), smooth) if self.italic else (pixels, (left, top))

    def _extra(self, size: float) -> int:
        return max(1, round(size / 24)) if self.bold else 0


def unshaped(font: Font, size: float, word: str, smooth: bool) -> list[Cluster]:
    """Set a word a character at a time."""
    return [
        Cluster(start, font.advance(size, each, "", smooth), ((each, 0, 0),))
        for start, each in enumerate(word)
    ]


def outlined(cover: Cover, stroke: float) -> Cover:
    """Return a glyph's silhouette, grown on every side. With no stroke, return it as it is."""
    pixels, (left, top) = cover
    if not stroke or not pixels.size:
        return cover
    alpha, reach = pixels[:, :, 3] if pixels.ndim == 3 else pixels, max(1, round(stroke))
    height, width = alpha.shape
    grown = np.zeros((height + 2 * reach, width + 2 * reach), np.uint8)
    wide, half = alpha, 0
    for down in range(reach, -1, -1):  # each row of a disc, the narrowest first
        wanted = min(isqrt(reach * (reach + 1) - down * down), reach)
        wide, half = _smeared(wide, 2 * (wanted - half)), wanted
        for row in (reach - down, reach + down):
            part = grown[row : row + height, reach - half : reach + width + half]
            np.maximum(part, wide, out=part)
    return grown, (left - reach, top - reach)


def _smeared(pixels: NDArray[np.uint8], extra: int) -> NDArray[np.uint8]:
    height, width, *channels = pixels.shape
    wide = np.zeros((height, width + extra, *channels), np.uint8)
    for left in range(extra + 1):
        np.maximum(wide[:, left : left + width], pixels, out=wide[:, left : left + width])
    return wide


def _slanted(cover: Cover, smooth: bool) -> Cover:
    pixels, (left, top) = cover
    height, width, *channels = pixels.shape
    shifts = -(top + np.arange(height) + 0.5) * _SLANT
    shifts = shifts if smooth else np.floor(shifts * 1.7)  # whole steps need more lean to show
    least = int(np.floor(shifts[-1]))
    slanted = np.zeros((height, width + int(shifts[0] - least) + 2, *channels), np.float32)
    for row, shift in enumerate(shifts - least):
        whole, part = int(shift), shift % 1
        slanted[row, whole : whole + width] += pixels[row] * (1 - part)
        slanted[row, whole + 1 : whole + 1 + width] += pixels[row] * part
    return (slanted + 0.5).astype(np.uint8), (left + least, top)
