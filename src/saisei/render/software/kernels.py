"""Draws one horizontal stripe of a swarm.

The first pass goes front to back with a one-bit mask of the pixels that opaque cores cover, and
keeps only the rows of tiles that can still show. The second sorts those into bands that fit in
the cache, and blends them back to front. The mask starts with all that lies outside the stripe
covered, which is all the vertical clipping. The frame has a spare tile's width at each side.

Whether a bullet shows cannot be predicted, so the loops write first and count afterwards, and
do not branch on it. They call no other kernel and no NumPy routine: each would add half a second
to a first start.
"""

from math import pi, tan
from typing import Any

import numpy as np

from saisei.render.looks import ANGLES
from saisei.render.software import vectors
from saisei.render.software.vectors import blend_faded, blend_solid, cover_tile, list_rows
from saisei.sim.compiling import kernel

Array = Any
CHUNK = 512  # bullets, or rows of tiles, that are staged at once in `work`
_BAND_BITS = 5
_ROW_BYTES = 192
_OUTSIDE = -(2**30)
# For each byte, the places of its set bits.
_BITS = np.array([sorted(range(8), key=lambda n: ~byte >> n & 1) for byte in range(256)], np.uint8)
# The slopes at which one direction gives way to the next, in the first eighth of a turn.
_SLOPES = np.array([tan((step + 0.5) * 2 * pi / ANGLES) for step in range(ANGLES // 8)])
unsigned = np.uint64


def new_work() -> tuple[Array, ...]:
    """Return the arrays in which one thread's kernels stage their chunks."""
    return np.empty(2 * CHUNK, np.uint32), *np.empty((3, 2 * CHUNK), np.int32)


def clear_cover(width: int, height: int) -> Array:
    """Return the mask of an empty stripe: a column of 16-bit rows for each 16 pixels across."""
    cover = np.full((width // 16 + 3, height + 32), 0xFFFF, np.uint16)
    cover[1 : width // 16 + 1, 16:-16] = 0
    cover[width // 16 + 1, 16:-16] = (0xFFFF << (width % 16)) & 0xFFFF
    return cover


@kernel(vectors)
def find_showing(
    x: Array, y: Array, vx: Array, vy: Array, look: Array, color: Array, life: Array,
    looks: Array, sprites: Array, masks: Array, most_tiles: int, reach: float,
    zoom: float, offset_x: float, offset_y: float, width: int, top: int,
    cover: Array, kept: Array, near: Array, across: Array, down: Array, heading: Array,
) -> int:  # fmt: skip
    """List in `kept` the tiles that show, front to back. Return how many, or -1 if it is full."""
    stride, count, last_look = cover.shape[1], np.int64(0), len(looks) - 1
    low, high, right = top - reach, top + stride - 32 + reach, width + reach
    simple = most_tiles == 1 and len(sprites) == len(looks)

    def visit(tile: Any, tile_x: Any, tile_y: Any, tint: Any) -> Any:
        if unsigned(tile_x) >= unsigned(width + 16) or unsigned(tile_y) >= unsigned(stride - 16):
            return False
        at = (tile_x >> 4) * stride + tile_y
        rows = cover_tile(cover, at, at + stride, tile_x & 15, masks, tile * 32, tint >> 24)
        kept[unsigned(count), 0] = rows | tile_x << 16 | tile_y << 40
        kept[unsigned(count), 1] = tint | tile << 32
        return rows != 0

    for start in range((len(x) - 1) // CHUNK * CHUNK, -1, -CHUNK):
        size, found = min(CHUNK, len(x) - start), 0
        for place in range(unsigned(size)):
            # In half pixels. NaN fails the test too, and so never becomes an index.
            row = unsigned(start) + place
            a, b = x[row] * zoom + offset_x, y[row] * zoom + offset_y
            inside = (a > -reach) & (a < right) & (b > low) & (b < high) & (life[row] != 0)
            across[place] = np.int32(np.floor(a * 2) if inside else _OUTSIDE)
            down[place] = np.int32(np.floor(b * 2) if inside else _OUTSIDE)
        for place in range(unsigned(size if len(sprites) > len(looks) else 0)):
            a, b = vx[unsigned(start) + place], vy[unsigned(start) + place]
            short, long, step = min(abs(a), abs(b)), max(abs(a), abs(b)), 0
            for index in range(ANGLES // 8):
                step += short > long * _SLOPES[index]
            step = ANGLES // 4 - step if abs(b) > abs(a) else step
            step = ANGLES // 2 - step if a < 0 else step
            step = (ANGLES - step) & (ANGLES - 1) if b < 0 else step
            heading[place] = step if (a == a) & (b == b) else 0
        for index in range(size - 1, -1, -1):
            near[unsigned(found)] = index
            found += down[unsigned(index)] != _OUTSIDE
        if count + found * most_tiles > len(kept):
            return -1
        for each in range(unsigned(found)):
            place = near[each]
            row = unsigned(start) + place
            sprite, tint = unsigned(min(look[row], last_look)), np.int64(color[row])
            if not simple:
                direction = heading[place] if looks[sprite, 1] > 1 else 0
                sprite = unsigned(looks[sprite, 0] + direction)
            left = (across[place] + 33 - sprites[sprite, 3]) >> 1
            upper = ((down[place] + 33 - sprites[sprite, 4]) >> 1) - top
            if simple:
                count += visit(np.int64(sprite), left, upper, tint)
                continue
            tile = np.int64(sprites[sprite, 0])
            for tile_y in range(upper, upper + 16 * sprites[sprite, 2], 16):
                for tile_x in range(left, left + 16 * sprites[sprite, 1], 16):
                    count += visit(tile, tile_x, tile_y, tint)
                    tile += 1
    return int(count)


@kernel(vectors)
def blend_showing(
    stripe: Array, background: int, kept: Array, banded: Array, pixels: Array,
    tints: Array, sources: Array, targets: Array,
) -> None:  # fmt: skip
    """Blend the kept tiles back to front, over `background` unless that is -1.

    They are first sorted by band into `banded`, which has room for each to be split in two.
    """
    (height, pitch), band_height = stripe.shape, 1 << _BAND_BITS
    ends, bands = targets, ((height + 32) >> _BAND_BITS) + 2
    for band in range(bands):
        ends[band] = 0
    for writing in (False, True):
        for index in range(unsigned(len(kept))):
            place = kept[index, 0]
            rows, room = place & 0xFFFF, band_height - ((place >> 40) & (band_height - 1))
            upper, slot = rows & ((1 << room) - 1), unsigned(place >> (40 + _BAND_BITS))
            for part in (upper, rows ^ upper):
                if not writing:
                    ends[slot] += part != 0
                else:
                    ends[slot] -= part != 0
                    to = unsigned(ends[slot] if part else len(banded) - 1)
                    banded[to, 0], banded[to, 1] = place ^ rows ^ part, kept[index, 1]
                slot += unsigned(1)
        for band in range(1, 0 if writing else bands):
            ends[band] += ends[band - 1]

    count, filled, batch = ends[bands - 1], 0 if background >= 0 else height, CHUNK // 16
    for start in range(0, count + batch, batch):
        listed, opacity, lowest = 0, 0xFF000000, 0 if start < count else height
        for index in range(unsigned(start), unsigned(min(start + batch, count))):
            place, style = banded[index, 0], banded[index, 1]
            to, at = ((place >> 40) - 16) * pitch + ((place >> 16) & 0xFFFFFF), style >> 32 << 4
            listed = list_rows(_BITS, place, listed, targets, to, pitch, sources, at, tints, style)
            opacity, lowest = opacity & style, max(lowest, (place >> 40) | (band_height - 1))
        # Filled only now, each band is in the cache when it is blended.
        for line in range(unsigned(filled), unsigned(min(lowest + 1, height))):
            for column in range(unsigned(pitch)):
                stripe[line, column] = background
            filled += 1
        if opacity == 0xFF000000:
            for row in range(unsigned(listed)):
                blend_solid(stripe, targets[row], pixels, sources[row] * _ROW_BYTES, tints[row])
        else:
            for row in range(unsigned(listed)):
                blend_faded(stripe, targets[row], pixels, sources[row] * _ROW_BYTES, tints[row])
