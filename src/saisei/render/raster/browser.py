"""Pixels by NumPy and the browser's canvas. `desktop.py` describes each name."""

from collections.abc import Sequence
from math import ceil
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from saisei.browser import bytes_from, page
from saisei.render.raster.rect import Rect
from saisei.render.raster.surface import (
    BLEND_PREMULTIPLIED,
    BLEND_RGB_ADD,
    BLEND_RGBA_ADD,
    BLEND_RGBA_MULT,
    SRCALPHA,
    Surface,
)
from saisei.sim.numbers.geometry import Point, Vec

__all__ = [
    "BLEND_PREMULTIPLIED",
    "BLEND_RGBA_ADD",
    "BLEND_RGBA_MULT",
    "BLEND_RGB_ADD",
    "SRCALPHA",
    "Rect",
    "Surface",
    "alpha_of",
    "bgra_of",
    "flipped",
    "has_alpha",
    "pixels_of",
    "polygon_cover",
    "quickly_resized",
    "resized",
    "rotated",
    "stretched_grey",
    "surface_from_bgra",
    "transformed",
    "words_of",
]
Size = tuple[int, int]


def surface_from_bgra(pixels: NDArray[Any]) -> Surface:
    return Surface.of(np.array(pixels, order="C").view(np.uint8).reshape(*pixels.shape[:2], 4))


def bgra_of(surface: Surface) -> bytes:
    return surface.pixels.tobytes()


def pixels_of(surface: Surface) -> NDArray[np.uint8]:
    return surface.pixels.take([2, 1, 0, 3], axis=2)


def words_of(surface: Surface, area: Rect) -> tuple[NDArray[np.uint32], int]:
    words = surface.pixels.view(np.uint32).reshape(-1)  # of a whole surface, so not a copy
    return words[area.y * surface.width + area.x :], surface.width


def has_alpha(surface: Surface) -> bool:
    return True


def alpha_of(surface: Surface) -> NDArray[np.uint8]:
    return surface.pixels[:, :, 3]


def flipped(surface: Surface, across: bool, down: bool) -> Surface:
    return Surface.of(surface.pixels[:: -1 if down else 1, :: -1 if across else 1].copy())


def resized(surface: Surface, size: Size, smooth: bool) -> Surface:
    return Surface.of(_resized(surface.pixels, size, smooth))


quickly_resized = resized


def rotated(surface: Surface, angle: float) -> Surface:
    (cosine, sine), (width, height) = Vec.polar(angle), surface.size
    across = ceil((abs(width * cosine) + abs(height * sine)) / 2) + 1
    down = ceil((abs(width * sine) + abs(height * cosine)) / 2) + 1
    x, y = Vec(-across, -down).rotated(-angle) + (width / 2 + 1, height / 2 + 1)
    return transformed(surface, (2 * across, 2 * down), (cosine, sine, x, -sine, cosine, y), True)


def transformed(surface: Surface, size: Size, matrix: Sequence[float], smooth: bool) -> Surface:
    source = np.zeros((surface.height + 3, surface.width + 3, 4), np.uint8)
    source[1:-2, 1:-2] = surface.pixels
    columns = np.arange(size[0], dtype=np.float32) + 0.5
    rows = np.arange(size[1], dtype=np.float32)[:, None] + 0.5
    x = (matrix[0] * columns + (matrix[1] * rows + matrix[2] - smooth / 2)).clip(
        0, surface.width + 1
    )
    y = (matrix[3] * columns + (matrix[4] * rows + matrix[5] - smooth / 2)).clip(
        0, surface.height + 1
    )
    left, top, pitch = x.astype(np.intp), y.astype(np.intp), source.shape[1]
    flat, first = source.view(np.uint32).ravel(), top * pitch + left
    if not smooth:
        return surface_from_bgra(flat.take(first))
    across, down = ((each * 256).astype(np.uint32) for each in (x - left, y - top))
    upper = _mixed(flat.take(first), flat.take(first + 1), across)
    lower = _mixed(flat.take(first + pitch), flat.take(first + pitch + 1), across)
    return surface_from_bgra(_mixed(upper, lower, down))


def stretched_grey(surface: Surface, size: Size, smooth: bool) -> NDArray[np.uint8]:
    blue, green, red = (surface.pixels[:, :, each] for each in range(3))
    grey = (0.299 * red + 0.587 * green + 0.114 * blue + 0.5).astype(np.uint8)
    return _resized(grey[:, :, None], size, smooth)[:, :, 0]


def polygon_cover(
    size: Size, points: Sequence[Point], stroke: float, closed: bool, smooth: bool
) -> NDArray[np.uint8]:
    corners = msgspec.json.encode([[float(x), float(y)] for x, y in points]).decode()
    drawn = page().painting.polygon(*size, corners, float(stroke), bool(closed))
    cover: NDArray[np.uint8] = bytes_from(drawn).reshape(size[1], size[0])
    return cover if smooth else np.where(cover > 127, 255, 0).astype(np.uint8)


def _mixed(one: Any, other: Any, share: Any) -> Any:
    """Mix whole pixels by a share of 256, two channels at a time."""
    rest, lanes, half = 256 - share, np.uint32(0x00FF00FF), np.uint32(0x00800080)
    even = ((one & lanes) * rest + (other & lanes) * share + half) >> 8
    odd = (one >> 8 & lanes) * rest + (other >> 8 & lanes) * share + half
    return even & lanes | odd & ~lanes


def _resized(pixels: NDArray[np.uint8], size: Size, smooth: bool) -> NDArray[np.uint8]:
    lower = _with_rows(pixels, size[1], smooth)
    return _with_rows(lower.swapaxes(0, 1).copy(), size[0], smooth).swapaxes(0, 1).copy()


def _with_rows(pixels: NDArray[np.uint8], count: int, smooth: bool) -> NDArray[np.uint8]:
    """Resample with a triangle, which widens to take in every row of an image that shrinks."""
    length = len(pixels)
    if count == length:
        return pixels
    middles = (np.arange(count) + 0.5) * (length / count)
    if not smooth:
        return pixels[middles.astype(np.intp)]
    reach = max(length / count, 1)
    taps = np.floor(middles - reach + 0.5).astype(np.intp) + np.arange(ceil(2 * reach))[:, None]
    weights = np.maximum(reach - np.abs(taps + 0.5 - middles), 0) * (taps >= 0) * (taps < length)
    shares = (weights / weights.sum(axis=0)).astype(np.float32)
    total = np.full((count, *pixels.shape[1:]), 0.5, np.float32)
    for rows, share in zip(taps, shares, strict=True):
        total += pixels.take(rows, axis=0, mode="clip") * share[:, None, None]
    return total.astype(np.uint8)
