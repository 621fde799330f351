"""A font whose glyphs are pictures."""

import unicodedata
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from saisei.render.raster import bgra_of, resized, surface_from_bgra
from saisei.render.text.glyphs import NO_COVER, Cluster, Cover, Key, outlined, unshaped

_MOST_PIXELS = 1 << 24  # of one glyph, once it is scaled


class Bitmap(NamedTuple):
    pixels: NDArray[np.uint8]  # as in a `Cover`
    left: int
    top: int  # from the baseline, so usually less than 0
    advance: int


class BitmapFont:
    """One with hard edges grows by whole multiples of its `size`. Any other is scaled smoothly."""

    keeps_color = False

    def __init__(
        self,
        bitmaps: Mapping[str, Bitmap],
        size: float,
        kerning: Mapping[str, int] | None = None,
        *,
        is_hard: bool = True,
    ) -> None:
        self._bitmaps, self._size, self._kerning = bitmaps, size, kerning or {}
        self._is_hard = is_hard

    def has(self, text: str) -> bool:
        """Say whether it has every character of a grapheme that takes room."""
        return all(each in self._bitmaps for each in text if not _takes_no_room(each))

    def capital_height(self, size: float) -> float:
        """Return the height of its H."""
        capital = self._bitmaps["H"]
        inked = np.flatnonzero(capital.pixels.any(axis=tuple(range(1, capital.pixels.ndim))))
        return -(capital.top + int(inked[0] if len(inked) else 0)) * self._scale(size)

    def advance(self, size: float, text: str, following: str, smooth: bool) -> float:
        if not (bitmap := self._bitmaps.get(text[0])):
            return 0
        return (bitmap.advance + self._kerning.get(text + following, 0)) * self._scale(size)

    def shape(self, size: float, word: str, smooth: bool) -> list[Cluster]:
        return unshaped(self, size, word, smooth)

    def cover(self, size: float, key: Key, stroke: float, smooth: bool) -> Cover:
        bitmap, scale = self._bitmaps.get(str(key)[0]), self._scale(size)
        if not bitmap or not 0 < bitmap.pixels.size * scale * scale <= _MOST_PIXELS:
            return NO_COVER
        pixels = bitmap.pixels
        if self._is_hard:
            pixels = pixels.repeat(int(scale), 0).repeat(int(scale), 1)
        elif scale != 1:
            pixels = _scaled(pixels, scale)
        return outlined((pixels, (round(bitmap.left * scale), round(bitmap.top * scale))), stroke)

    def _scale(self, size: float) -> float:
        """A multiple is taken only when it nearly fits, since too large a text would overflow."""
        return max(1, int(size / self._size + 0.25)) if self._is_hard else size / self._size


def _takes_no_room(character: str) -> bool:
    return unicodedata.category(character) in ("Mn", "Me", "Cf")


def _scaled(pixels: NDArray[np.uint8], scale: float) -> NDArray[np.uint8]:
    height, width = (max(1, round(each * scale)) for each in pixels.shape[:2])
    colored = pixels if pixels.ndim == 3 else np.dstack([pixels] * 4)
    data = bgra_of(resized(surface_from_bgra(colored), (width, height), True))
    scaled = np.frombuffer(data, np.uint8).reshape(height, width, 4)
    return scaled if pixels.ndim == 3 else scaled[:, :, 3]
