"""Blends the rows of tiles that culling.py kept, back to front, in bands that fit in the cache.

Most swarms have few pairs of a tile and a colour. Each pair is then tinted once, and not for every
bullet, which leaves a third of the arithmetic.
"""

from typing import Any

import numpy as np

from saisei.kernels.bounds import require
from saisei.kernels.primitives import (
    BIT_PLACES,
    blend_faded,
    blend_solid,
    blend_tinted,
    list_rows,
    tint_row,
)
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Int32s, Int64s, Int64Table, Uint8s, Uint32s, Uint32Table
from saisei.render.software.atlas import aligned

_BAND_BITS = 5
_BATCH = 32  # tiles whose rows are listed at once
_ROW_BYTES = 192  # of a tile: 16 pixels each of shade, plain colour and alpha
_TINTED_ROW_BYTES = 128
_MOST_STYLES = 256
_HASH_BITS = 10
_SCATTER = 0x2545F4914F6CDD1D
_MOST_BANDS = 1024
unsigned = np.uint64


def new_work() -> tuple[Any, ...]:
    """Return the arrays in which one thread's kernel keeps its styles, bands and rows."""
    tinted = aligned(np.zeros(_MOST_STYLES * 16 * _TINTED_ROW_BYTES, np.uint8))
    styles, slots = np.zeros(_MOST_STYLES, np.int64), np.zeros(1 << _HASH_BITS, np.int32)
    rows = 16 * _BATCH + 8
    lists = np.zeros(rows, np.uint32), *np.zeros((2, rows), np.int32)
    return tinted, styles, slots, np.zeros(_MOST_BANDS, np.int32), *lists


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


def _number_styles(kept: Int64Table, styles: Int64s, slots: Int32s, numbers: Int64s) -> int:
    """List the pairs of a tile and a colour, and give each kept tile the number of its own.

    Return how many there are, or 0 if they are too many to be worth tinting in advance.
    """
    for slot in range(1 << _HASH_BITS):
        slots[slot] = -1
    count, most = 0, min(_MOST_STYLES, len(kept) // 2)
    for index in range(unsigned(len(kept))):
        style = kept[index, 1]
        place = unsigned(style) * unsigned(_SCATTER) >> unsigned(64 - _HASH_BITS)
        while slots[place] < 0 or styles[unsigned(slots[place])] != style:
            if slots[place] >= 0:
                place = (place + unsigned(1)) & unsigned((1 << _HASH_BITS) - 1)
            elif count == most:
                return 0
            else:
                slots[place], styles[count] = count, style
                count += 1
        numbers[index] = slots[place]
    return count


def _sort_by_band(kept: Int64Table, numbers: Int64s, banded: Int64s, starts: Int32s) -> None:
    """Fill `banded`, back to front within a band, splitting each tile that lies across two.

    An entry has 16 bits for its rows, 21 for x, 6 for y from a band above, and then its number.
    """
    height = 1 << _BAND_BITS
    for band in range(len(starts)):
        starts[band] = 0
    for index in range(unsigned(len(kept))):
        place = kept[index, 0]
        rows, room = place & 0xFFFF, height - ((place >> 40) & (height - 1))
        slot = unsigned(place >> (40 + _BAND_BITS))
        starts[slot] += (rows & ((1 << room) - 1)) != 0
        starts[slot + unsigned(1)] += (rows >> room) != 0
    for band in range(1, len(starts)):
        starts[band] += starts[band - 1]
    for index in range(unsigned(len(kept))):
        place = kept[index, 0]
        rows, line = place & 0xFFFF, (place >> 40) & (height - 1)
        upper, slot = rows & ((1 << (height - line)) - 1), unsigned(place >> (40 + _BAND_BITS))
        entry = place & 0x1FFFFF0000 | line << 37 | numbers[index] << 43
        for part in (upper | height << 37, rows ^ upper):
            has_rows = (part & 0xFFFF) != 0
            start = starts[slot] - has_rows
            starts[slot] = start
            banded[unsigned(start if has_rows else len(banded) - 1)] = entry | part
            slot += unsigned(1)


@kernel("bullets.blend_showing")
def blend_showing(
    stripe: Uint32Table,
    background: int,
    kept: Int64Table,
    numbers: Int64s,
    banded: Int64s,
    pixels: Uint8s,
    tinted: Uint8s,
    styles: Int64s,
    slots: Int32s,
    starts: Int32s,
    tints: Uint32s,
    sources: Int32s,
    targets: Int32s,
) -> None:
    """Blend the kept tiles back to front, over `background` unless that is -1."""
    height, pitch = stripe.shape
    bands = ((height + 16) >> _BAND_BITS) + 2
    require(kept.shape[1] == 2 and len(kept) <= min(len(numbers), 1 << 20))
    require(len(banded) > 2 * len(kept) and len(starts) > bands and pitch < 1 << 21)
    require(min(len(tints), len(sources), len(targets)) >= 16 * _BATCH + 8)
    require(len(styles) >= _MOST_STYLES and len(slots) >= 1 << _HASH_BITS)
    require(len(tinted) >= _MOST_STYLES * 16 * _TINTED_ROW_BYTES)
    require(stripe.size < 1 << 31 and len(pixels) < 1 << 31)
    _require_inside(kept, height, pitch, len(pixels) // (16 * _ROW_BYTES))
    style_count = _number_styles(kept, styles, slots, numbers)
    for row in range(16 * style_count):
        style = styles[row >> 4]
        start = ((style >> 32) * 16 + (row & 15)) * _ROW_BYTES
        tint_row(tinted, row * _TINTED_ROW_BYTES, pixels, start, style & 0xFFFFFFFF)
    if not style_count:
        for index in range(len(kept)):
            numbers[index] = index
    _sort_by_band(kept, numbers, banded, starts[: bands + 1])

    for band in range(bands):
        top = (band << _BAND_BITS) - 16
        if background >= 0:  # filled only now, each band is in the cache when it is blended
            for line in range(max(top, 0), min(top + (1 << _BAND_BITS), height)):
                for column in range(unsigned(pitch)):
                    stripe[unsigned(line), column] = background
        for first in range(starts[band], starts[band + 1], _BATCH):
            listed, opacity = 0, 0xFF000000
            for index in range(unsigned(first), unsigned(min(first + _BATCH, starts[band + 1]))):
                entry = banded[index]
                line = top - (1 << _BAND_BITS) + ((entry >> 37) & 63)
                to, number = line * pitch + ((entry >> 16) & 0x1FFFFF), entry >> 43
                style = number << 32 if style_count else kept[unsigned(number), 1]
                at, opacity = style >> 32 << 4, opacity & style
                listed = list_rows(
                    BIT_PLACES, entry, listed, targets, to, pitch, sources, at, tints, style
                )
            if style_count:
                for row in range(unsigned(listed)):
                    blend_tinted(stripe, targets[row], tinted, sources[row] * _TINTED_ROW_BYTES)
            elif opacity == 0xFF000000:
                for row in range(unsigned(listed)):
                    blend_solid(stripe, targets[row], pixels, sources[row] * _ROW_BYTES, tints[row])
            else:
                for row in range(unsigned(listed)):
                    blend_faded(stripe, targets[row], pixels, sources[row] * _ROW_BYTES, tints[row])
