"""Draws one horizontal stripe of a swarm.

The first pass goes front to back with a one-bit mask of the pixels that opaque cores cover, and
keeps only the rows of tiles that can still show. The second sorts those into bands that fit in
the cache, and blends them back to front. The mask starts with all that lies outside the stripe
covered, which is all the vertical clipping. The frame has a spare tile's width at each side.

Whether a bullet shows cannot be predicted, so the loops write first and count afterwards, and
do not branch on it.
"""

from math import pi, tan
from typing import Any

import numpy as np

from saisei.kernels.bounds import require, require_span
from saisei.kernels.primitives import BIT_PLACES, blend_faded, blend_solid, cover_tile, list_rows
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import (
    Float64s,
    Int32s,
    Int32Table,
    Int64Table,
    Uint8s,
    Uint16s,
    Uint16Table,
    Uint32s,
    Uint32Table,
)
from saisei.render.looks import ANGLES

CHUNK = 512  # bullets, or rows of tiles, that are staged at once in `work`
_BAND_BITS = 5
_ROW_BYTES = 192  # of a tile: 16 pixels each of shade, plain colour and alpha
_OUTSIDE = -(2**30)
# The slopes at which one direction gives way to the next, in the first eighth of a turn.
_SLOPES = np.array([tan((step + 0.5) * 2 * pi / ANGLES) for step in range(ANGLES // 8)])
unsigned = np.uint64


def new_work() -> tuple[Any, ...]:
    """Return the arrays in which one thread's kernels stage their chunks."""
    return np.empty(2 * CHUNK, np.uint32), *np.empty((3, 2 * CHUNK), np.int32)


def clear_cover(width: int, height: int) -> Any:
    """Return the mask of an empty stripe: a column of 16-bit rows for each 16 pixels across."""
    cover = np.full((width // 16 + 3, height + 32), 0xFFFF, np.uint16)
    cover[1 : width // 16 + 1, 16:-16] = 0
    cover[width // 16 + 1, 16:-16] = (0xFFFF << (width % 16)) & 0xFFFF
    return cover


def _direction(vx: float, vy: float) -> int:
    """Return which of a look's ANGLES directions is nearest to a velocity."""
    short, long, step = min(abs(vx), abs(vy)), max(abs(vx), abs(vy)), 0
    for index in range(ANGLES // 8):
        step += short > long * _SLOPES[index]
    step = ANGLES // 4 - step if abs(vy) > abs(vx) else step
    step = ANGLES // 2 - step if vx < 0 else step
    step = (ANGLES - step) & (ANGLES - 1) if vy < 0 else step
    return step if (vx == vx) & (vy == vy) else 0


def _require_atlas(
    looks: Uint32Table, sprites: Int32Table, masks: Uint16s, most_tiles: int
) -> None:
    require(0 < len(looks) <= len(sprites) and looks.shape[1] == 2 and sprites.shape[1] == 5)
    require(0 < most_tiles < 1 << 32 and len(sprites) * 32 <= len(masks))
    for look in range(len(looks)):
        require_span(sprites, np.int64(looks[look, 0]), ANGLES if looks[look, 1] > 1 else 1)
        require(looks[look, 1] <= 1 or len(sprites) > len(looks))
    for sprite in range(len(sprites)):
        tiles = np.int64(sprites[sprite, 1]) * sprites[sprite, 2]
        require(tiles <= most_tiles)
        require_span(masks, np.int64(sprites[sprite, 0]) * 32, tiles * 32)


@kernel("bullets.find_showing")
def find_showing(
    x: Float64s,
    y: Float64s,
    vx: Float64s,
    vy: Float64s,
    look: Uint16s,
    color: Uint32s,
    life: Int32s,
    looks: Uint32Table,
    sprites: Int32Table,
    masks: Uint16s,
    most_tiles: int,
    reach: float,
    zoom: float,
    offset_x: float,
    offset_y: float,
    width: int,
    top: int,
    cover: Uint16Table,
    kept: Int64Table,
    near: Uint32s,
    across: Int32s,
    down: Int32s,
    heading: Int32s,
) -> int:
    """List in `kept` the tiles that show, front to back. Return how many, or -1 if it is full."""
    require(len(x) == len(y) == len(vx) == len(vy) == len(look) == len(color) == len(life))
    require(min(len(near), len(across), len(down), len(heading)) > CHUNK and kept.shape[1] == 2)
    require(0 <= width < 1 << 20 and len(cover) == width // 16 + 3 and cover.shape[1] >= 32)
    _require_atlas(looks, sprites, masks, most_tiles)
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
            shown_x, shown_y = x[row] * zoom + offset_x, y[row] * zoom + offset_y
            inside = (shown_x > -reach) & (shown_x < right) & (shown_y > low) & (shown_y < high)
            inside &= life[row] != 0
            across[place] = np.int32(np.floor(shown_x * 2) if inside else _OUTSIDE)
            down[place] = np.int32(np.floor(shown_y * 2) if inside else _OUTSIDE)
        if len(sprites) > len(looks):
            for place in range(unsigned(size)):
                row = unsigned(start) + place
                heading[place] = _direction(vx[row], vy[row])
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
            left = (np.int64(across[place]) + 33 - sprites[sprite, 3]) >> 1
            upper = ((np.int64(down[place]) + 33 - sprites[sprite, 4]) >> 1) - top
            if simple:
                count += visit(np.int64(sprite), left, upper, tint)
                continue
            tile = np.int64(sprites[sprite, 0])
            for tile_y in range(upper, upper + 16 * sprites[sprite, 2], 16):
                for tile_x in range(left, left + 16 * sprites[sprite, 1], 16):
                    count += visit(tile, np.int64(tile_x), np.int64(tile_y), tint)
                    tile += 1
    return int(count)


def _require_inside(kept: Int64Table, height: int, pitch: int, tiles: int) -> None:
    """Every row that is listed must lie in the stripe, and every tile in the atlas."""
    stray = False
    for index in range(unsigned(len(kept))):
        place, tile = kept[index, 0], kept[index, 1] >> 32
        rows, tile_x, tile_y = place & 0xFFFF, (place >> 16) & 0xFFFFFF, place >> 40
        first, end = min(max(16 - tile_y, 0), 16), min(max(height + 16 - tile_y, 0), 16)
        stray |= ((rows & ((1 << first) - 1)) | (rows >> end)) != 0
        stray |= (tile_x + 16 > pitch) | (tile_y < 0) | (tile_y >= height + 16)
        stray |= (tile < 0) | (tile >= tiles)
    require(not stray)


@kernel("bullets.blend_showing")
def blend_showing(
    stripe: Uint32Table,
    background: int,
    kept: Int64Table,
    banded: Int64Table,
    pixels: Uint8s,
    tints: Uint32s,
    sources: Int32s,
    targets: Int32s,
) -> None:
    """Blend the kept tiles back to front, over `background` unless that is -1.

    They are first sorted by band into `banded`, which has room for each to be split in two.
    """
    (height, pitch), band_height = stripe.shape, 1 << _BAND_BITS
    ends, bands = targets, ((height + 32) >> _BAND_BITS) + 2
    require(kept.shape[1] == banded.shape[1] == 2 and len(banded) > 2 * len(kept))
    require(min(len(tints), len(sources), len(targets)) >= max(CHUNK + 8, bands))
    require(stripe.size < 1 << 31 and len(pixels) < 1 << 31)
    _require_inside(kept, height, pitch, len(pixels) // (16 * _ROW_BYTES))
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
        if not writing:
            for band in range(1, bands):
                ends[band] += ends[band - 1]

    count, filled, batch = ends[bands - 1], 0 if background >= 0 else height, CHUNK // 16
    for start in range(0, count + batch, batch):
        listed, opacity, lowest = 0, 0xFF000000, 0 if start < count else height
        for index in range(unsigned(start), unsigned(min(start + batch, count))):
            place, style = banded[index, 0], banded[index, 1]
            to, at = ((place >> 40) - 16) * pitch + ((place >> 16) & 0xFFFFFF), style >> 32 << 4
            listed = list_rows(
                BIT_PLACES, place, listed, targets, to, pitch, sources, at, tints, style
            )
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
