"""Draws one horizontal stripe of a swarm.

The first pass goes front to back with a one-bit mask of the pixels that opaque cores cover, and
keeps only the rows of tiles that can still show. The second sorts those into bands that fit in
the cache, and blends them back to front. The mask starts with all that lies outside the stripe
covered, which is all the vertical clipping. The frame has a spare tile's width at each side.
"""

from math import atan2, floor, pi
from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from saisei.render.software import vectors
from saisei.render.software.vectors import blend_faded, blend_solid, cover_tile, showing_rows
from saisei.sim.compiling import kernel

Array = Any
_BAND_BITS = 5
_CHUNK = 512
_ROW_BYTES = 192
unsigned = np.uint64


@kernel(vectors)
def find_showing(
    x: Array, y: Array, vx: Array, vy: Array, look: Array, color: Array, life: Array,
    looks: Array, sprites: Array, masks: Array, reach: float,
    zoom: float, offset_x: float, offset_y: float, width: int, top: int, bottom: int, kept: Array,
) -> int:  # fmt: skip
    """Fill `kept` with the tiles that show, front to back, and return how many there are."""
    height = bottom - top
    stride = height + 32
    cover = np.full((width // 16 + 3, stride), 0xFFFF, np.uint16)
    cover[1 : width // 16 + 1, 16 : 16 + height] = 0
    cover[width // 16 + 1, 16 : 16 + height] = (0xFFFF << (width % 16)) & 0xFFFF
    near = np.empty(_CHUNK, np.uint32)
    count, last_look = 0, len(looks) - 1
    for end in range(len(x), 0, -_CHUNK):
        # With no branch to mispredict. NaN fails the test too, and so never becomes an index.
        found = 0
        for index in range(end - 1, max(end - _CHUNK, 0) - 1, -1):
            row = unsigned(index)
            across, down = x[row] * zoom + offset_x, y[row] * zoom + offset_y
            inside = (across > -reach) & (across < width + reach) & (life[row] != 0)
            near[unsigned(found)] = row
            found += inside & (down > top - reach) & (down < bottom + reach)
        for row in near[:found]:
            kind = unsigned(min(look[row], last_look))
            sprite, directions = unsigned(looks[kind, 0]), np.int64(looks[kind, 1])
            if directions > 1:
                turn = atan2(vy[row], vx[row]) * (directions / (2 * pi))
                if abs(turn) <= directions:
                    sprite += unsigned(floor(turn + 0.5) % directions)
            left = floor(x[row] * zoom + offset_x - sprites[sprite, 3] * 0.5 + 0.5) + 16
            upper = floor(y[row] * zoom + offset_y - sprites[sprite, 4] * 0.5 + 0.5) - top + 16
            tile, tint = np.int64(sprites[sprite, 0]), np.int64(color[row])
            for tile_y in range(upper, upper + 16 * sprites[sprite, 2], 16):
                for tile_x in range(left, left + 16 * sprites[sprite, 1], 16):
                    if unsigned(tile_x) < unsigned(width + 16) and unsigned(tile_y) < unsigned(
                        height + 16
                    ):
                        at = (tile_x >> 4) * stride + tile_y
                        rows = showing_rows(cover, at, at + stride, tile_x & 15, masks, tile * 32)
                        if rows:
                            if tint >> 24 == 255:
                                cover_tile(cover, at, at + stride, tile_x & 15, masks, tile * 32)
                            kept[unsigned(count), 0] = rows | tile_x << 16 | tile_y << 40
                            kept[unsigned(count), 1] = tint | tile << 32
                            count += 1
                    tile += 1
    return count


@kernel()
def sort_into_bands(kept: Array, count: int, height: int, banded: Array) -> int:
    """Reorder tiles by band, back to front in each. One that spans two bands is split."""
    ends = np.zeros(((height + 32) >> _BAND_BITS) + 2, np.int64)
    for writing in (False, True):
        for index in range(count):
            place = kept[unsigned(index), 0]
            band, rows = unsigned(place >> (40 + _BAND_BITS)), place & 0xFFFF
            room = (1 << _BAND_BITS) - ((place >> 40) & ((1 << _BAND_BITS) - 1))
            upper = rows & ((1 << room) - 1)
            for part in (upper, rows ^ upper):
                if not writing:
                    ends[band] += part != 0
                elif part:
                    ends[band] -= 1
                    banded[unsigned(ends[band]), 0] = place ^ rows ^ part
                    banded[unsigned(ends[band]), 1] = kept[unsigned(index), 1]
                band += unsigned(1)
        if not writing:
            ends = np.cumsum(ends)
            total = ends[-1]
    return total  # type: ignore[no-any-return]


@kernel(vectors)
def blend_tiles(frame: Array, top: int, banded: Array, count: int, pixels: Array) -> None:
    """Blend the rows that show."""
    pitch = frame.shape[1]
    for index in range(count):
        place, style = banded[unsigned(index), 0], banded[unsigned(index), 1]
        rows, tint = place & 0xFFFF, style & 0xFFFFFFFF
        to = ((place >> 40) - 16 + top) * pitch + ((place >> 16) & 0xFFFFFF)
        at = (style >> 32) * (16 * _ROW_BYTES)
        if tint >> 24 == 255:
            while rows:
                row = trailing_zeros(rows)
                blend_solid(frame, to + row * pitch, pixels, at + row * _ROW_BYTES, tint)
                rows &= rows - 1
        else:
            while rows:
                row = trailing_zeros(rows)
                blend_faded(frame, to + row * pitch, pixels, at + row * _ROW_BYTES, tint)
                rows &= rows - 1
