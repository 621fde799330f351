"""Blends the rows of tiles that culling.py kept, back to front, a cell of the frame at a time.

A cell fits in the processor's nearest cache. A tile that lies across two cells side by side is
blended whole for each, and what it spills over the edge is put back.

Most swarms have few pairs of a tile and a colour. Each pair is then tinted once, and not for every
bullet, which leaves a third of the arithmetic.
"""

from typing import Any

import numpy as np

from saisei.kernels.bounds import require
from saisei.kernels.primitives import (
    BIT_PLACES,
    add_tinted,
    blend_faded,
    blend_solid,
    blend_tinted,
    copy_sixteen,
    list_rows,
    tint_row,
)
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Int32s, Int64s, Int64Table, Uint8s, Uint32s, Uint32Table
from saisei.render.software.atlas import aligned

_BAND_BITS, _COLUMN_BITS = 5, 7  # a cell is 32 pixels high and 128 wide
_BATCH = 32  # tiles whose rows are listed at once
_ROW_BYTES = 192  # of a tile: 16 pixels each of shade, plain colour and alpha
_TINTED_ROW_BYTES = 128
_MOST_STYLES = 256
_HASH_BITS = 10
_SCATTER = 0x2545F4914F6CDD1D
_WHITE = 0xFFFFFF
_EDGE_PIXELS = 16 << _BAND_BITS
unsigned = np.uint64


def new_work() -> tuple[Any, ...]:
    """Return the arrays in which one thread's kernel keeps its styles, edges and rows."""
    tinted = aligned(np.zeros(_MOST_STYLES * 16 * _TINTED_ROW_BYTES, np.uint8))
    styles, slots = np.zeros(_MOST_STYLES, np.int64), np.zeros(1 << _HASH_BITS, np.int32)
    rows = 16 * _BATCH + 8
    lists = np.zeros(rows, np.uint32), *np.zeros((2, rows), np.int32)
    return tinted, styles, slots, np.zeros(2 * _EDGE_PIXELS, np.uint32), *lists


def new_starts(height: int, pitch: int) -> Any:
    """Return the array of where each of a stripe's cells starts in the sorted list."""
    return np.empty((((height + 16) >> _BAND_BITS) + 3) * ((pitch >> _COLUMN_BITS) + 1), np.int32)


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


def _number_styles(kept: Int64Table, styles: Int64s, slots: Int32s, numbers: Int32s) -> int:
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


def _count_by_cell(kept: Int64Table, starts: Int32s, across: int) -> int:
    """Write where each cell's entries end, and return how many there are."""
    height = 1 << _BAND_BITS
    for cell in range(len(starts)):
        starts[cell] = 0
    for index in range(unsigned(len(kept))):
        place = kept[index, 0]
        rows, room = place & 0xFFFF, height - ((place >> 40) & (height - 1))
        tile_x, first = (place >> 16) & 0xFFFFFF, (place >> (40 + _BAND_BITS)) * across
        column = tile_x >> _COLUMN_BITS
        while column <= (tile_x + 15) >> _COLUMN_BITS:
            starts[unsigned(first + column)] += (rows & ((1 << room) - 1)) != 0
            starts[unsigned(first + column + across)] += (rows >> room) != 0
            column += 1
    for cell in range(1, len(starts)):
        starts[cell] += starts[cell - 1]
    return int(starts[len(starts) - 1])


def _sort_by_cell(
    kept: Int64Table, numbers: Int32s, entries: Int64s, starts: Int32s, across: int
) -> None:
    """Fill `entries`, back to front within a cell, splitting each tile that lies across two bands.

    An entry has 16 bits for its rows, 21 for x, 6 for y from a band above, and then its number.
    """
    height = 1 << _BAND_BITS
    for index in range(unsigned(len(kept))):
        place = kept[index, 0]
        rows, line = place & 0xFFFF, (place >> 40) & (height - 1)
        tile_x, first = (place >> 16) & 0xFFFFFF, (place >> (40 + _BAND_BITS)) * across
        upper, column = rows & ((1 << (height - line)) - 1), tile_x >> _COLUMN_BITS
        entry = place & 0x1FFFFF0000 | line << 37 | np.int64(numbers[index]) << 43
        while column <= (tile_x + 15) >> _COLUMN_BITS:
            cell = unsigned(first + column)
            for part in (upper | height << 37, rows ^ upper):
                has_rows = (part & 0xFFFF) != 0
                start = starts[cell] - has_rows
                starts[cell] = start
                entries[unsigned(start if has_rows else len(entries) - 1)] = entry | part
                cell += unsigned(across)
            column += 1


def _copy_edges(
    stripe: Uint32Table, top: int, bottom: int, left: int, edges: Uint32s, keeping: bool
) -> None:
    """Keep, or put back, the 16 pixels at each side of a cell."""
    pitch = stripe.shape[1]
    for side in range(2):
        start = left + (1 << _COLUMN_BITS) if side else left - 16
        if start < 0 or start + 16 > pitch:  # only spare columns are there
            continue
        for line in range(top, bottom):
            at, to = side * _EDGE_PIXELS + (line - top) * 16, line * pitch + start
            if keeping:
                copy_sixteen(edges, at, stripe, to)
            else:
                copy_sixteen(stripe, to, edges, at)


def _only_adds(tinted: Uint8s, rows: int) -> bool:
    """Say whether every tinted row keeps all that is behind it, as an additive look's does."""
    keeps = 1
    for row in range(rows):
        for high_byte in range(65, _TINTED_ROW_BYTES, 4):
            keeps &= tinted[row * _TINTED_ROW_BYTES + high_byte]
        if not keeps:
            break
    return keeps != 0


def _first_not_white(stripe: Uint32Table, top: int, bottom: int, left: int) -> int:
    """Return the first of a cell's lines to which light can still be added, or else `bottom`."""
    start, end = max(left, 16), max(min(left + (1 << _COLUMN_BITS), stripe.shape[1] - 16), 0)
    for line in range(top, bottom):
        shared = np.uint32(_WHITE)
        for column in range(unsigned(start), unsigned(end)):
            shared = np.uint32(shared & stripe[unsigned(line), column])
        if shared != _WHITE:
            return line
    return bottom


@kernel("bullets.blend_showing")
def blend_showing(
    stripe: Uint32Table,
    background: int,
    kept: Int64Table,
    numbers: Int32s,
    entries: Int64s,
    starts: Int32s,
    pixels: Uint8s,
    tinted: Uint8s,
    styles: Int64s,
    slots: Int32s,
    edges: Uint32s,
    tints: Uint32s,
    sources: Int32s,
    targets: Int32s,
) -> int:
    """Blend the kept tiles back to front, over `background` unless that is -1.

    Return 0. If `entries` is too short, draw nothing, and return the length that it needs.
    """
    height, pitch = stripe.shape
    bands, across = ((height + 16) >> _BAND_BITS) + 2, (pitch >> _COLUMN_BITS) + 1
    require(kept.shape[1] == 2 and len(kept) <= min(len(numbers), 1 << 20))
    require(len(starts) == (bands + 1) * across and pitch < 1 << 21)
    require(min(len(tints), len(sources), len(targets)) >= 16 * _BATCH + 8)
    require(len(styles) >= _MOST_STYLES and len(slots) >= 1 << _HASH_BITS)
    require(len(tinted) >= _MOST_STYLES * 16 * _TINTED_ROW_BYTES)
    require(stripe.size < 1 << 31 and len(pixels) < 1 << 31 and len(edges) >= 2 * _EDGE_PIXELS)
    _require_inside(kept, height, pitch, len(pixels) // (16 * _ROW_BYTES))
    needed = _count_by_cell(kept, starts, across) + 1
    if needed > len(entries):
        return needed
    style_count = _number_styles(kept, styles, slots, numbers)
    for row in range(16 * style_count):
        style = styles[row >> 4]
        start = ((style >> 32) * 16 + (row & 15)) * _ROW_BYTES
        tint_row(tinted, row * _TINTED_ROW_BYTES, pixels, start, style & 0xFFFFFFFF)
    if not style_count:
        for index in range(len(kept)):
            numbers[index] = index
    adding = style_count > 0 and _only_adds(tinted, 16 * style_count)
    _sort_by_cell(kept, numbers, entries, starts, across)

    for cell in range(bands * across):
        top, left = (cell // across << _BAND_BITS) - 16, cell % across << _COLUMN_BITS
        upper, lower = max(top, 0), min(top + (1 << _BAND_BITS), height)
        if background >= 0 and left == 0:  # filled only now, a band stays in the cache
            for line in range(upper, lower):
                for column in range(unsigned(pitch)):
                    stripe[unsigned(line), column] = background
        if starts[cell] == starts[cell + 1]:
            continue
        _copy_edges(stripe, upper, lower, left, edges, True)
        dim = upper
        for first in range(starts[cell], starts[cell + 1], _BATCH):
            if adding:
                dim = _first_not_white(stripe, dim, lower, left)
                if dim >= lower:
                    break
            listed, opacity = 0, 0xFF000000
            for index in range(unsigned(first), unsigned(min(first + _BATCH, starts[cell + 1]))):
                entry = entries[index]
                line = top - (1 << _BAND_BITS) + ((entry >> 37) & 63)
                to, number = line * pitch + ((entry >> 16) & 0x1FFFFF), entry >> 43
                style = number << 32 if style_count else kept[unsigned(number), 1]
                at, opacity = style >> 32 << 4, opacity & style
                listed = list_rows(
                    BIT_PLACES, entry, listed, targets, to, pitch, sources, at, tints, style
                )
            if adding:
                for row in range(unsigned(listed)):
                    add_tinted(stripe, targets[row], tinted, sources[row] * _TINTED_ROW_BYTES)
            elif style_count:
                for row in range(unsigned(listed)):
                    blend_tinted(stripe, targets[row], tinted, sources[row] * _TINTED_ROW_BYTES)
            elif opacity == 0xFF000000:
                for row in range(unsigned(listed)):
                    blend_solid(stripe, targets[row], pixels, sources[row] * _ROW_BYTES, tints[row])
            else:
                for row in range(unsigned(listed)):
                    blend_faded(stripe, targets[row], pixels, sources[row] * _ROW_BYTES, tints[row])
        _copy_edges(stripe, upper, lower, left, edges, False)
    return 0
