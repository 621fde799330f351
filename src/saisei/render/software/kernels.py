"""Draws one horizontal stripe of a swarm.

The first pass goes front to back with a one-bit mask of the pixels that opaque cores cover, and
keeps only the rows of tiles that can still show. The second sorts those into bands that fit in
the cache, and blends them back to front. The mask starts with all that lies outside the stripe
covered, which is all the vertical clipping. The frame has a spare tile's width at each side.

Whether a bullet shows cannot be predicted, so the loops write first and count afterwards, and
do not branch on it.
"""

from math import atan2, floor, pi
from typing import Any

import numpy as np

from saisei.render.software import vectors
from saisei.render.software.vectors import blend_faded, blend_solid, cover_tile, list_rows
from saisei.sim.compiling import kernel

Array = Any
_BAND_BITS = 5
_CHUNK = 512
_ROW_BYTES = 192
_OUTSIDE = -(2**30)
# For each byte, the places of its set bits.
_BITS = np.array([sorted(range(8), key=lambda n: ~byte >> n & 1) for byte in range(256)], np.uint8)
unsigned = np.uint64


@kernel()
def _with_room(rows: Array, used: int, needed: int) -> Array:
    if needed <= len(rows):
        return rows
    longer = np.empty((needed + needed // 4, 2), np.int64)
    for index in range(used):
        longer[index, 0], longer[index, 1] = rows[index, 0], rows[index, 1]
    return longer


@kernel()
def _half_pixels(
    x: Array, y: Array, life: Array, view: Any, box: Any, across: Array, down: Array
) -> None:
    """Give each place in half pixels. NaN fails the test too, and so never becomes an index."""
    (zoom, offset_x, offset_y), (left, top, right, bottom) = view, box
    for row in range(len(x)):
        a, b = x[row] * zoom + offset_x, y[row] * zoom + offset_y
        inside = (a > left) & (a < right) & (b > top) & (b < bottom) & (life[row] != 0)
        across[row] = np.int32(np.floor(a * 2) if inside else _OUTSIDE)
        down[row] = np.int32(np.floor(b * 2) if inside else _OUTSIDE)


@kernel(vectors)
def _find_showing(
    x: Array, y: Array, vx: Array, vy: Array, look: Array, color: Array, life: Array,
    looks: Array, sprites: Array, masks: Array, reach: float, most_tiles: int,
    view: Any, width: int, top: int, bottom: int, kept: Array,
) -> tuple[int, Array]:  # fmt: skip
    """List the tiles that show, front to back, in `kept` or a longer array. Return their count."""
    height = bottom - top
    stride = height + 32
    cover = np.full((width // 16 + 3, stride), 0xFFFF, np.uint16)
    cover[1 : width // 16 + 1, 16 : 16 + height] = 0
    cover[width // 16 + 1, 16 : 16 + height] = (0xFFFF << (width % 16)) & 0xFFFF
    near, (across, down) = np.empty(_CHUNK, np.uint32), np.empty((2, _CHUNK), np.int32)
    box = -reach, top - reach, width + reach, bottom + reach
    count, last_look = 0, len(looks) - 1
    simple = most_tiles == 1 and len(sprites) == len(looks)

    def visit(kept: Array, count: int, tile: int, tile_x: int, tile_y: int, tint: int) -> int:
        if unsigned(tile_x) < unsigned(width + 16) and unsigned(tile_y) < unsigned(height + 16):
            at = (tile_x >> 4) * stride + tile_y
            rows = cover_tile(cover, at, at + stride, tile_x & 15, masks, tile * 32, tint >> 24)
            kept[unsigned(count), 0] = rows | tile_x << 16 | tile_y << 40
            kept[unsigned(count), 1] = tint | tile << 32
            count += rows != 0
        return count

    for end in range(len(x), 0, -_CHUNK):
        start, found = max(end - _CHUNK, 0), 0
        _half_pixels(x[start:end], y[start:end], life[start:end], view, box, across, down)
        for index in range(end - start - 1, -1, -1):
            near[unsigned(found)] = index
            found += down[unsigned(index)] != _OUTSIDE
        kept = _with_room(kept, count, count + found * most_tiles)
        for each in range(unsigned(found)):
            place = near[each]
            row = unsigned(start) + place
            sprite, tint = unsigned(min(look[row], last_look)), np.int64(color[row])
            if simple:
                left = (across[place] + 33 - sprites[sprite, 3]) >> 1
                upper = ((down[place] + 33 - sprites[sprite, 4]) >> 1) - top
                count = visit(kept, count, np.int64(sprite), left, upper, tint)
                continue
            sprite, directions = unsigned(looks[sprite, 0]), np.int64(looks[sprite, 1])
            if directions > 1:
                turn = atan2(vy[row], vx[row]) * (directions / (2 * pi))
                if abs(turn) <= directions:
                    sprite += unsigned(floor(turn + 0.5) % directions)
            left = (across[place] + 33 - sprites[sprite, 3]) >> 1
            upper = ((down[place] + 33 - sprites[sprite, 4]) >> 1) - top
            tile = np.int64(sprites[sprite, 0])
            for tile_y in range(upper, upper + 16 * sprites[sprite, 2], 16):
                for tile_x in range(left, left + 16 * sprites[sprite, 1], 16):
                    count = visit(kept, count, tile, tile_x, tile_y, tint)
                    tile += 1
    return count, kept


@kernel()
def _sort_into_bands(kept: Array, count: int, height: int, banded: Array) -> int:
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
                else:
                    ends[band] -= part != 0
                    to = unsigned(ends[band] if part else len(banded) - 1)
                    banded[to, 0] = place ^ rows ^ part
                    banded[to, 1] = kept[unsigned(index), 1]
                band += unsigned(1)
        if not writing:
            ends = np.cumsum(ends)
            total = ends[-1]
    return total  # type: ignore[no-any-return]


@kernel(vectors)
def _blend_tiles(frame: Array, banded: Array, count: int, pixels: Array) -> None:
    """Blend the rows that show."""
    pitch, batch = frame.shape[1], 64
    targets, sources, tints = np.empty((3, 16 * batch + 8), np.uint32)
    for start in range(0, count, batch):
        listed, opacity = 0, 0xFF000000
        for index in range(unsigned(start), unsigned(min(start + batch, count))):
            place, style = banded[index, 0], banded[index, 1]
            to = ((place >> 40) - 16) * pitch + ((place >> 16) & 0xFFFFFF)
            listed = list_rows(
                _BITS, place, listed, targets, to, pitch, sources, style >> 32 << 4, tints, style
            )
            opacity &= style
        if opacity == 0xFF000000:
            for row in range(unsigned(listed)):
                blend_solid(frame, targets[row], pixels, sources[row] * _ROW_BYTES, tints[row])
        else:
            for row in range(unsigned(listed)):
                blend_faded(frame, targets[row], pixels, sources[row] * _ROW_BYTES, tints[row])


@kernel(vectors)
def draw_stripe(
    x: Array, y: Array, vx: Array, vy: Array, look: Array, color: Array, life: Array,
    looks: Array, sprites: Array, pixels: Array, masks: Array, most_tiles: int, reach: float,
    view: Any, stripe: Array, width: int, top: int, background: int, scratch: Array,
) -> Array:  # fmt: skip
    """Draw the rows from `top`, over `background` unless that is -1. Return the scratch array."""
    count, scratch = _find_showing(
        x, y, vx, vy, look, color, life, looks, sprites, masks, reach, most_tiles,
        view, width, top, top + len(stripe), scratch,
    )  # fmt: skip
    scratch = _with_room(scratch, count, 3 * count + 1)
    parts = _sort_into_bands(scratch, count, len(stripe), scratch[count:])
    if background >= 0:
        stripe.reshape(-1)[:] = background
    _blend_tiles(stripe, scratch[count:], parts, pixels)
    return scratch
