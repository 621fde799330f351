"""Sprites kept end to end in one array, and the kernel that blends many of them."""

from typing import Any

import numpy as np
import pygame

from saisei.kernels import threads
from saisei.kernels.bounds import require, require_span
from saisei.kernels.primitives import blend_eight
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float64s, Float64Table, Int32s, Int32Table, Uint32s
from saisei.render.sprites import Sprites
from saisei.sim.picture.draw_list import UNTINTED, Art
from saisei.sim.picture.recorder import FAR

ABSENT = -1  # the number of art that is not kept here, and must be blitted
_SMALL, _LARGEST = 128 * 128, 1024 * 1024  # areas
_PATIENCE = 30  # copying larger art costs many blits, so it must first be drawn this often
_MOST_PIXELS = 8 << 20
_MOST_ARTS = 1 << 16
_PIXELS_A_THREAD = 250_000  # below this, waking a thread costs more than it saves
_LONGEST = 1 << 20  # of a side, so that no product of two overflows
_NO_TINTS = np.empty(0, np.uint32)
unsigned = np.uint64


class AtlasFullError(Exception):
    """There is no room for more art. Start a new atlas."""


def _mixed(behind: Any, source: Any, opacity_mask: Any) -> Any:
    """Do to one pixel what `blend_eight` does."""
    alpha, pixel = (source >> 24) & opacity_mask, 0
    for shift in range(0, 32, 8):
        old = (behind >> shift) & 255
        pixel |= min(((source >> shift) & 255) + old - ((old + 1) * alpha >> 8), 255) << shift
    return pixel


def _tint(pixels: Uint32s, start: Any, count: Any, tint: Any, tinted: Uint32s) -> None:
    """Copy some pixels, multiplied by a colour as `images.tinted` does it."""
    require_span(tinted, 0, count)
    alpha = tint >> 24
    red = np.uint32(((tint >> 16 & 255) * alpha + 127) // 255)
    green = np.uint32(((tint >> 8 & 255) * alpha + 127) // 255)
    blue = np.uint32(((tint & 255) * alpha + 127) // 255)
    for index in range(count):
        pixel = np.int64(pixels[unsigned(start + index)])
        mixed = ((pixel & 255) * blue + 255) >> 8
        mixed |= ((pixel >> 8 & 255) * green + 255) & 0xFF00
        mixed |= (((pixel >> 16 & 255) * red + 255) & 0xFF00) << 8
        tinted[unsigned(index)] = mixed | (((pixel >> 24) * alpha + 255) & 0xFF00) << 16


@kernel("sprites.blend")
def blend(
    frame: Uint32s,
    origin: int,
    pitch: int,
    left: int,
    top: int,
    right: int,
    bottom: int,
    numbers: Int32s,
    xs: Float64s,
    ys: Float64s,
    offsets: Float64Table,
    boxes: Int32Table,
    pixels: Uint32s,
    tints: Uint32s,
    tinted: Uint32s,
) -> None:
    """Blend sprites back to front, within a clip. SpriteAtlas describes the tables.

    `tints` may be empty. `tinted` is scratch, with room for the largest sprite.
    """
    require(len(numbers) == len(xs) == len(ys) and len(offsets) == len(boxes))
    require(offsets.shape[1] == 2 and boxes.shape[1] == 6)
    require(0 <= left <= right <= pitch < _LONGEST and 0 <= top < bottom < _LONGEST)
    require(0 <= origin <= len(frame) - (bottom - 1) * pitch - right)
    for index in range(len(numbers)):
        number = numbers[index]
        require(0 <= number < len(boxes))
        across, down = xs[index] + offsets[number, 0], ys[index] + offsets[number, 1]
        if not (-FAR < across < FAR and -FAR < down < FAR):
            continue
        x, y = int(np.floor(across)) + boxes[number, 1], int(np.floor(down)) + boxes[number, 2]
        start, opacity_mask = np.int64(boxes[number, 0]), np.int64(boxes[number, 5])
        width, height = np.int64(boxes[number, 3]), np.int64(boxes[number, 4])
        first_row, end_row = max(top - y, 0), min(bottom - y, height)
        first, end = max(left - x, 0), min(right - x, width)
        if first_row >= end_row or first >= end:
            continue
        require_span(pixels, start, width * height)
        to, at = origin + (y + first_row) * pitch + x, start + first_row * width
        rest, shown = end - ((end - first) & 7), pixels
        if index < len(tints) and tints[index] != UNTINTED:
            _tint(pixels, at, (end_row - first_row) * width, np.int64(tints[index]), tinted)
            shown, at = tinted, np.int64(0)
        # Down each strip, since a small sprite has many more rows than strips.
        for column in range(first, rest, 8):
            for row in range(end_row - first_row):
                target, start = to + column + row * pitch, at + column + row * width
                blend_eight(frame, target, shown, start, opacity_mask)
        for column in range(rest, end):
            for row in range(end_row - first_row):
                place = unsigned(to + column + row * pitch)
                source = np.int64(shown[unsigned(at + column + row * width)])
                frame[place] = _mixed(np.int64(frame[place]), source, opacity_mask)


class SpriteAtlas(dict[Art, int]):
    """Gives each art a number when it is first asked for.

    A row of `_offsets` is added to a position before it is floored. A row of `_boxes` has where the
    pixels start, their box within the surface, and 255 to cover or 0 to add. A box leaves out clear
    edges, and is widened to a multiple of eight.
    """

    def __init__(self, sprites: Sprites, thread_count: int) -> None:
        self._ready, self._thread_count = sprites.ready, thread_count
        self._offsets, self._boxes = np.zeros((64, 2)), np.zeros((64, 6), np.int32)
        self._pixels, self._used = np.zeros(1 << 14, np.uint32), 0
        self._kept: dict[pygame.Surface, tuple[int, ...]] = {}  # many arts can share a surface
        self._waits: dict[Art, int] = {}
        self._largest = 0  # of the boxes' areas

    def __missing__(self, art: Art) -> int:
        surface, left, top, how = self._ready[art]
        number = len(self)
        if number + len(self._waits) >= _MOST_ARTS or self._used > _MOST_PIXELS:
            raise AtlasFullError
        if surface is None or surface.width * surface.height > _LARGEST:
            return self.setdefault(art, ABSENT)
        if surface not in self._kept:
            if surface.width * surface.height > _SMALL and self._must_wait(art):
                return ABSENT
            self._kept[surface] = self._add(surface)
        if number >= len(self._boxes):
            self._offsets = np.pad(self._offsets, ((0, number), (0, 0)))
            self._boxes = np.pad(self._boxes, ((0, number), (0, 0)))
        self._offsets[number] = left, top
        self._boxes[number] = *self._kept[surface], 0 if how == pygame.BLEND_RGB_ADD else 255
        return self.setdefault(art, number)

    def _must_wait(self, art: Art) -> bool:
        """The waits differ, so that a new scene's art is not all copied in one frame."""
        self._waits[art] = self._waits.get(art, _PATIENCE + len(self._waits) % _PATIENCE) - 1
        return self._waits[art] > 0

    def _add(self, surface: pygame.Surface) -> tuple[int, ...]:
        whole = np.frombuffer(pygame.image.tobytes(surface, "BGRA"), np.uint32)
        whole = whole.reshape(surface.height, surface.width)
        rows, columns = np.flatnonzero(whole.any(axis=1)), np.flatnonzero(whole.any(axis=0))
        part = whole[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1] if len(rows) else None
        # The surface is held too, so even a clear one is counted.
        start, self._used = self._used, self._used + (whole.size + 7) // 8 * 8
        if part is None:
            return 0, 0, 0, 0, 0
        width, height = (part.shape[1] + 7) // 8 * 8, len(part)
        end = start + width * height
        self._used, self._largest = max(self._used, end), max(self._largest, width * height)
        if end > len(self._pixels):
            self._pixels = np.pad(self._pixels, (0, end))
        self._pixels[start:end].reshape(height, width)[:, : part.shape[1]] = part
        return start, int(columns[0]), int(rows[0]), width, height

    def paint(
        self, numbers: Any, xs: Any, ys: Any, target: pygame.Surface, tints: Any = _NO_TINTS
    ) -> None:
        """Draw sprites, none of them ABSENT, within a surface's clip."""
        area, (x, y), pitch = target.get_clip(), target.get_abs_offset(), target.get_pitch() // 4
        if not (area and len(numbers)):
            return
        frame = np.asarray(target.get_abs_parent().get_buffer()).view(np.uint32)
        sample = self._boxes[numbers[:: len(numbers) // 64 + 1]]
        work = int(sample[:, 3] @ sample[:, 4]) * len(numbers) // len(sample)
        shares = max(1, min(self._thread_count, work // _PIXELS_A_THREAD, area.height))
        sprites = numbers, xs, ys, self._offsets, self._boxes, self._pixels, tints

        def paint_stripe(index: int) -> None:
            top, bottom = (area.top + area.height * n // shares for n in (index, index + 1))
            clip = area.left, top, area.right, bottom
            blend(frame, y * pitch + x, pitch, *clip, *sprites, np.empty(self._largest, np.uint32))

        threads.share(paint_stripe, shares)
