"""As much of pygame's `Surface` as drawing uses, in NumPy, for the browser."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei.render.raster.rect import Rect

SRCALPHA, BLEND_PREMULTIPLIED, BLEND_RGB_ADD, BLEND_RGBA_ADD, BLEND_RGBA_MULT = range(1, 6)


class Surface:
    """`pixels` is height × width × BGRA bytes. A subsurface shares them."""

    __slots__ = ("__weakref__", "_clip", "height", "pixels", "size", "width")

    def __init__(self, size: tuple[int, int], flags: int = SRCALPHA) -> None:
        self._hold(np.zeros((size[1], size[0], 4), np.uint8))

    @classmethod
    def of(cls, pixels: NDArray[np.uint8]) -> "Surface":
        surface = cls.__new__(cls)
        surface._hold(pixels)
        return surface

    def _hold(self, pixels: NDArray[np.uint8]) -> None:
        self.pixels = pixels
        self.size = self.width, self.height = pixels.shape[1], pixels.shape[0]
        self._clip: Rect | None = None

    def copy(self) -> "Surface":
        return Surface.of(self.pixels.copy())

    def subsurface(self, *box: Any) -> "Surface":
        x, y, width, height = Rect(*box)
        return Surface.of(self.pixels[y : y + height, x : x + width])

    def get_rect(self) -> Rect:
        return Rect(0, 0, self.width, self.height)

    def get_clip(self) -> Rect:
        return self.get_rect() if self._clip is None else self._clip

    def set_clip(self, area: Rect | None) -> None:
        self._clip = None if area is None else self.get_rect().clip(area)

    def get_bounding_rect(self) -> Rect:
        alpha = self.pixels[:, :, 3]
        columns, rows = np.flatnonzero(alpha.any(axis=0)), np.flatnonzero(alpha.any(axis=1))
        if not len(rows):
            return Rect()
        return Rect(columns[0], rows[0], columns[-1] + 1 - columns[0], rows[-1] + 1 - rows[0])

    def premul_alpha(self) -> "Surface":
        made, alpha = self.copy(), self.pixels[:, :, 3:]
        if alpha.min(initial=255) < 255:
            made.pixels[:, :, :3] = (self.pixels[:, :, :3].astype(np.uint16) + 1) * alpha >> 8
        return made

    def fill(self, color: Sequence[int], rect: Rect | None = None, special_flags: int = 0) -> None:
        area = self.get_clip() if rect is None else self.get_clip().clip(rect)
        pixel = np.array([color[2], color[1], color[0], color[3]], np.uint8)
        _blend(self.subsurface(area).pixels, pixel, special_flags)

    def blit(self, source: "Surface", special_flags: int) -> None:
        self.fblits([(source, (0, 0))], special_flags)

    def fblits(self, stamps: Iterable[tuple["Surface", tuple[int, int]]], blend: int) -> None:
        clip = self.get_clip()
        for source, (x, y) in stamps:
            left, right = max(x, clip.x), min(x + source.width, clip.right)
            top, bottom = max(y, clip.y), min(y + source.height, clip.bottom)
            if left < right and top < bottom:
                part = source.pixels[top - y : bottom - y, left - x : right - x]
                _blend(self.pixels[top:bottom, left:right], part, blend)

    def scroll(self, across: int, down: int) -> None:
        area = self.get_rect().clip(self.get_rect().move(across, down))
        if area:
            self.subsurface(area).pixels[:] = self.subsurface(area.move(-across, -down)).pixels


def _blend(under: NDArray[np.uint8], over: NDArray[np.uint8], blend: int) -> None:
    if blend == BLEND_PREMULTIPLIED:
        hidden = (under.astype(np.uint16) + 1) * over[..., 3:] >> 8
        under[:] = np.minimum(under - hidden + over, 255)
    elif blend == BLEND_RGBA_MULT:
        under[:] = (under.astype(np.uint16) * over + 255) >> 8
    elif blend == BLEND_RGBA_ADD:
        under += np.minimum(over, 255 - under)
    elif blend == BLEND_RGB_ADD:
        under[..., :3] += np.minimum(over, 255 - under)[..., :3]
    else:
        under[:] = over
