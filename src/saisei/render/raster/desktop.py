"""Pixels by pygame-ce and Pillow. `browser.py` has the same names."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import (
    BLEND_PREMULTIPLIED,
    BLEND_RGB_ADD,
    BLEND_RGBA_ADD,
    BLEND_RGBA_MULT,
    SRCALPHA,
    Rect,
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
    """Make a surface of rows of pixels that are in its own order already."""
    return pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "BGRA")


def bgra_of(surface: Surface) -> bytes:
    """Undo `surface_from_bgra`."""
    return surface.get_buffer().raw


def pixels_of(surface: Surface) -> NDArray[np.uint8]:
    """Return height × width × RGBA bytes."""
    data = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
    return data.reshape(surface.height, surface.width, 4)


def words_of(surface: Surface, area: Rect) -> tuple[NDArray[np.uint32], int]:
    """Return a surface's own memory from an area's corner on, and how far apart its rows are."""
    (x, y), pitch = surface.get_abs_offset(), surface.get_pitch() // 4
    words = np.asarray(surface.get_abs_parent().get_buffer()).view(np.uint32)
    return words[(y + area.y) * pitch + x + area.x :], pitch


def has_alpha(surface: Surface) -> bool:
    """Say whether a pixel's fourth byte means anything."""
    return bool(surface.get_flags() & SRCALPHA)


def alpha_of(surface: Surface) -> NDArray[np.uint8]:
    """Return height × width bytes."""
    return pygame.surfarray.array_alpha(surface).T


def flipped(surface: Surface, across: bool, down: bool) -> Surface:
    """Return a mirror image."""
    return pygame.transform.flip(surface, across, down)


def resized(surface: Surface, size: Size, smooth: bool) -> Surface:
    """Return a surface at another size."""
    return _from_pillow(_to_pillow(surface).resize(size, _filter(smooth)))


def quickly_resized(surface: Surface, size: Size, smooth: bool) -> Surface:
    """Return a surface at another size, maybe up to a pixel off."""
    return (pygame.transform.smoothscale if smooth else pygame.transform.scale)(surface, size)


def rotated(surface: Surface, angle: float) -> Surface:
    """Turn a surface clockwise about its middle, into one that is large enough."""
    return pygame.transform.rotozoom(surface, -angle, 1)


def transformed(surface: Surface, size: Size, matrix: Sequence[float], smooth: bool) -> Surface:
    """Fill a size from the places that an affine matrix gives.

    They count from the corner of a clear border of one pixel, into which the edges fade.
    """
    from PIL import Image, ImageOps

    image = ImageOps.expand(_to_pillow(surface), 1)
    return _from_pillow(image.transform(size, Image.Transform.AFFINE, matrix, _filter(smooth)))


def stretched_grey(surface: Surface, size: Size, smooth: bool) -> NDArray[np.uint8]:
    """Return a surface's brightness at another size, as height × width bytes."""
    from PIL import Image

    grey = Image.fromarray(pixels_of(surface)[:, :, :3]).convert("L")
    return np.asarray(grey.resize(size, _filter(smooth)))


def polygon_cover(
    size: Size, points: Sequence[Point], stroke: float, closed: bool, smooth: bool
) -> NDArray[np.uint8]:
    """Return how much of each pixel a polygon or its outline covers."""
    from PIL import Image, ImageDraw

    # It is drawn larger than needed, and shrunk.
    fine = 1 if not smooth else 4 if size[0] * size[1] <= 256 * 256 else 2
    image = Image.new("L", (size[0] * fine, size[1] * fine))
    pen, corners = ImageDraw.Draw(image), [Vec(x * fine, y * fine) for x, y in points]
    reach = max(stroke * fine - 1, 0) / 2
    if not stroke and len(corners) > 2:
        # A fill takes in the pixels on its far edges, which would make it half a pixel too large.
        right, bottom = (max(side) - 1 for side in zip(*corners, strict=True))
        pen.polygon([(min(x, right), min(y, bottom)) for x, y in corners], 255)
    else:
        for start, end in pairwise(corners + corners[:closed]):
            along = (end - start).normalized() * reach
            side = Vec(-along.y, along.x)
            pen.polygon([start + side, end + side, end - side, start - side], 255)
        for joint in corners if closed else corners[1:-1]:
            pen.circle(joint, reach, 255)
    return np.asarray(image.reduce(fine))


def _filter(smooth: bool) -> Any:
    from PIL.Image import Resampling

    return Resampling.BILINEAR if smooth else Resampling.NEAREST


def _to_pillow(surface: Surface) -> Any:
    from PIL import Image

    # Pillow treats the four channels of this mode alike, so their order does not matter.
    return Image.frombytes("RGBa", surface.size, bgra_of(surface))


def _from_pillow(image: Any) -> Surface:
    return pygame.image.frombytes(image.tobytes(), image.size, "BGRA")
