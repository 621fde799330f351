"""Blends the rows of tiles that culling.py kept, back to front.

A few tiles go straight onto the frame. Many are dealt into cells, and each cell is drawn in a
small picture of its own, which fits in the processor's nearest cache. A tile that lies across two
cells side by side is blended whole for each, into that picture's margins.

Most swarms have few styles, which are pairs of a tile and a colour. Each is then tinted once, and
not for every bullet, which leaves a third of the arithmetic.
"""

from typing import Any

import numpy as np

from saisei.kernels.bounds import require
from saisei.kernels.primitives import (
    add_tinted,
    blend_faded,
    blend_solid,
    blend_tinted,
    copy_sixteen,
    list_rows,
    prefetch,
    tint_row,
)
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Int32s, Int64s, Int64Table, Uint8s, Uint32s, Uint32Table
from saisei.render.software.atlas import aligned

_HIGH_BITS, _WIDE_BITS = 5, 7
_HIGH, _WIDE = 1 << _HIGH_BITS, 1 << _WIDE_BITS  # a cell
_PITCH = 16 + _WIDE + 16  # of a cell's picture, which also has 16 unused lines at the top
_CORNER = 16 * _PITCH + 16
_PLACE_BITS = 13  # a row is listed as its place in that picture, and above that its source
_PLACES = (1 << _PLACE_BITS) - 1
_BLOCK = 32  # a cell's entries are chained in blocks, each of which starts with a link
_ROW_BYTES = 192  # of a tile: 16 pixels each of shade, plain colour and alpha
_TINTED_ROW_BYTES = 128
_MOST_STYLES = 256
_HASH_BITS = 10
_SCATTER = 0x2545F4914F6CDD1D
_WHITE = 0xFFFFFF
_ROWS_A_FETCH = 32  # while this many are blended, a line of the next cell arrives from memory
# For each byte, how far the rows of its set bits are from a tile's first, and then the others.
_ROW_STEP = _PITCH + (1 << _PLACE_BITS)
_STEPS = _ROW_STEP * np.array(
    [sorted(range(8), key=lambda place: ~byte >> place & 1) for byte in range(256)], np.uint32
)
unsigned = np.uint64


def new_work() -> tuple[Any, ...]:
    """Return the arrays in which one thread's kernel keeps its styles, its cell and its rows."""
    tinted = aligned(np.zeros(_MOST_STYLES * 16 * _TINTED_ROW_BYTES, np.uint8))
    styles, slots = np.zeros(_MOST_STYLES, np.int64), np.zeros(1 << _HASH_BITS, np.int32)
    picture = aligned(np.zeros(4 * (_PLACES + 16), np.uint8)).view(np.uint32)
    return tinted, styles, slots, picture, np.zeros(16 * _BLOCK, np.uint32)


def _grid(height: int, pitch: int) -> tuple[int, int]:
    """Return how many cells lie down and across, with a border for tiles that jut out."""
    return height // _HIGH + 3, pitch // _WIDE + 3


def new_heads(height: int, pitch: int) -> Any:
    """Return the array of where each of a stripe's cells takes its next entry."""
    down, across = _grid(height, pitch)
    return np.empty(down * across, np.int32)


@kernel("bullets.blend_few")
def blend_few(stripe: Uint32Table, kept: Int64Table, pixels: Uint8s) -> None:
    """Blend the kept tiles back to front, each straight onto the stripe."""
    height, pitch = stripe.shape
    require(kept.shape[1] == 2)
    for index in range(len(kept) - 1, -1, -1):
        place, tile, tint = kept[index, 0], kept[index, 1] >> 32, kept[index, 1] & 0xFFFFFFFF
        tile_x, top = (place >> 16) & 0xFFFFFF, (place >> 40) - 16
        require(tile_x + 16 <= pitch and 0 <= tile < len(pixels) // (16 * _ROW_BYTES))
        for row in range(max(-top, 0), min(height - top, 16)):
            if (place >> row) & 1:
                start = (tile * 16 + row) * _ROW_BYTES
                blend_faded(stripe, (top + row) * pitch + tile_x, pixels, start, tint)


def _number_of(style: Any, at: Any, styles: Int64s, slots: Int32s, count: int) -> tuple[Any, int]:
    """Find or add a style in the hash table. Return its number, and how many there now are."""
    while slots[at] >= 0:
        if styles[slots[at]] == style:
            return np.int64(slots[at]), count
        at = (at + unsigned(1)) & unsigned((1 << _HASH_BITS) - 1)
    if count < _MOST_STYLES:
        slots[at], styles[count] = count, style
    return np.int64(count % _MOST_STYLES), count + 1


def _deal(
    kept: Int64Table, entries: Int64s, heads: Int32s, across: int, styles: Int64s, slots: Int32s
) -> tuple[int, int]:
    """Chain each tile to the cells that it touches, so that the hindmost is read first.

    An entry has 16 bits for its rows, 25 for the first of them as it is listed, and then its index.
    Return how many styles there are, or 0 for too many to tint in advance. Return also 0, or the
    length that `entries` seems to need if it is too short.
    """
    reserved = len(heads) * _BLOCK
    if len(entries) < reserved + 4 * _BLOCK:
        return 0, reserved + 4 * _BLOCK + len(kept)
    for cell in range(len(heads)):
        entries[cell * _BLOCK], heads[cell] = -1, cell * _BLOCK + _BLOCK - 1
    for slot in range(1 << _HASH_BITS):
        slots[slot] = -1
    free, count, room = reserved, 0, min(_MOST_STYLES, len(kept) // 2)

    def push(cell: Any, entry: Any, block: int) -> int:
        # Whether the entry has any rows cannot be predicted, so it is written in any case.
        head = np.int64(heads[unsigned(cell)])
        entries[unsigned(head)] = entry
        head -= (entry & 0xFFFF) != 0
        if head & (_BLOCK - 1) == 0:
            entries[unsigned(block)] = head
            head, block = np.int64(block + _BLOCK - 1), block + _BLOCK
        heads[unsigned(cell)] = head
        return block

    for index in range(len(kept)):
        if free + 4 * _BLOCK > len(entries):
            return 0, reserved + (free - reserved) * len(kept) // index + 4 * _BLOCK
        place, style = kept[unsigned(index), 0], kept[unsigned(index), 1]
        at = unsigned(style) * unsigned(_SCATTER) >> unsigned(64 - _HASH_BITS)
        number = np.int64(slots[at]) & (_MOST_STYLES - 1)
        if count <= room and ((slots[at] < 0) | (styles[unsigned(number)] != style)):
            number, count = _number_of(style, at, styles, slots, count)
        x, y = ((place >> 16) & 0xFFFFFF) + _WIDE - 16, (place >> 40) + _HIGH - 16
        cell = (y >> _HIGH_BITS) * across + (x >> _WIDE_BITS)
        column, line = x & (_WIDE - 1), y & (_HIGH - 1)
        require(unsigned(cell) < unsigned(len(heads) - across - 1))
        first = _CORNER + line * _PITCH + column + (number << (_PLACE_BITS + 4))
        entry, rows = first << 16 | index << 41, place & 0xFFFF
        upper = rows & ((1 << (_HIGH - line)) - 1)
        above, below = entry | upper, (entry | rows ^ upper) - (_HIGH * _PITCH << 16)
        free = push(cell + across, below, push(cell, above, free))
        if column > _WIDE - 16:
            free = push(cell + 1, above - (_WIDE << 16), free)
            free = push(cell + across + 1, below - (_WIDE << 16), free)
    return count if count <= room else 0, 0


def _only_adds(tinted: Uint8s, rows: int) -> bool:
    """Say whether every tinted row keeps all that is behind it, as an additive look's does."""
    keeps = 1
    for row in range(rows):
        for high_byte in range(65, _TINTED_ROW_BYTES, 4):
            keeps &= tinted[row * _TINTED_ROW_BYTES + high_byte]
        if not keeps:
            break
    return keeps != 0


def _first_not_white(picture: Uint32s, first: int, lines: int, columns: int) -> int:
    """Return the first of a cell's lines to which light can still be added, or else `lines`."""
    for line in range(first, lines):
        shared, start = np.uint32(_WHITE), unsigned(_CORNER + line * _PITCH)
        for column in range(unsigned(columns)):
            shared = np.uint32(shared & picture[start + column])
        if shared != _WHITE:
            return line
    return lines


def _copy_lines(
    target: Any, to: int, to_pitch: int, source: Any, at: int, pitch: int, lines: int, columns: int
) -> None:
    """Copy some pixels of each line, rounded up to sixteens."""
    for line in range(lines):
        for column in range(0, columns, 16):
            copy_sixteen(target, to + line * to_pitch + column, source, at + line * pitch + column)


def _blend_tinted_rows(picture: Uint32s, rows: Uint32s, tinted: Uint8s, adding: bool) -> None:
    if adding:
        for index in range(unsigned(len(rows))):
            row = np.int64(rows[index])
            add_tinted(picture, row & _PLACES, tinted, (row >> _PLACE_BITS) * _TINTED_ROW_BYTES)
    else:
        for index in range(unsigned(len(rows))):
            row = np.int64(rows[index])
            blend_tinted(picture, row & _PLACES, tinted, (row >> _PLACE_BITS) * _TINTED_ROW_BYTES)


def _tint_and_blend(
    picture: Uint32s, block: Int64s, kept: Int64Table, pixels: Uint8s, styles: Int64s, rows: Uint32s
) -> None:
    """Draw a block whose styles were not tinted in advance. They are numbered for it alone."""
    listed, opacity = 0, 0xFF000000
    for number in range(len(block)):
        entry = block[number]
        style = styles[number] = kept[unsigned(entry >> 41), 1]
        require(0 <= style >> 32 < len(pixels) // (16 * _ROW_BYTES))
        first = (entry >> 16) & _PLACES | number << (_PLACE_BITS + 4)
        listed, opacity = (
            list_rows(_STEPS, 8 * _ROW_STEP, entry, first, rows, listed),
            opacity & style,
        )
    for index in range(unsigned(listed)):
        row = np.int64(rows[index])
        style = styles[unsigned(row >> (_PLACE_BITS + 4))]
        start, tint = (
            ((style >> 32) * 16 + ((row >> _PLACE_BITS) & 15)) * _ROW_BYTES,
            style & 0xFFFFFFFF,
        )
        if opacity == 0xFF000000:
            blend_solid(picture, row & _PLACES, pixels, start, tint)
        else:
            blend_faded(picture, row & _PLACES, pixels, start, tint)


@kernel("bullets.blend_showing")
def blend_showing(
    stripe: Uint32Table,
    background: int,
    kept: Int64Table,
    entries: Int64s,
    heads: Int32s,
    pixels: Uint8s,
    tinted: Uint8s,
    styles: Int64s,
    slots: Int32s,
    picture: Uint32s,
    rows: Uint32s,
) -> int:
    """Blend the kept tiles back to front, over `background` unless that is -1.

    Return 0. If `entries` is too short, draw nothing, and return a length to try.
    """
    height, pitch = stripe.shape
    down, across = _grid(height, pitch)
    require(kept.shape[1] == 2 and len(kept) <= 1 << 20 and len(entries) < 1 << 31)
    require(len(heads) == down * across and len(rows) >= 16 * _BLOCK)
    require(len(styles) >= _MOST_STYLES and len(slots) >= 1 << _HASH_BITS)
    require(len(tinted) >= _MOST_STYLES * 16 * _TINTED_ROW_BYTES and len(picture) >= _PLACES + 16)
    style_count, needed = _deal(kept, entries, heads, across, styles, slots)
    if needed:
        return needed
    for row in range(16 * style_count):
        style = styles[row >> 4]
        require(0 <= style >> 32 < len(pixels) // (16 * _ROW_BYTES))
        start = ((style >> 32) * 16 + (row & 15)) * _ROW_BYTES
        tint_row(tinted, row * _TINTED_ROW_BYTES, pixels, start, style & 0xFFFFFFFF)
    adding = style_count > 0 and _only_adds(tinted, 16 * style_count)

    for top in range(0, height, _HIGH):
        for left in range(0, pitch - 32, _WIDE):
            head = np.int64(heads[(top // _HIGH + 1) * across + left // _WIDE + 1])
            lines, columns = min(_HIGH, height - top), min(_WIDE, pitch - 32 - left)
            corner, dim, fetched = top * pitch + 16 + left, 0, 0
            if background >= 0:
                for index in range(unsigned(16 * _PITCH), unsigned((16 + lines) * _PITCH)):
                    picture[index] = background
            elif head % _BLOCK == _BLOCK - 1 and head < len(heads) * _BLOCK:
                continue
            else:
                _copy_lines(picture, _CORNER, _PITCH, stripe, corner, pitch, lines, columns)
            while head >= 0 and dim < lines:
                block = entries[head + 1 : (head | (_BLOCK - 1)) + 1]
                head = entries[head - head % _BLOCK]
                if not style_count:
                    _tint_and_blend(picture, block, kept, pixels, styles, rows)
                    continue
                listed = 0
                for index in range(unsigned(len(block))):
                    first = (block[index] >> 16) & 0x1FFFFFF
                    listed = list_rows(_STEPS, 8 * _ROW_STEP, block[index], first, rows, listed)
                for done in range(0, listed, _ROWS_A_FETCH):
                    if fetched < lines:
                        for column in range(_WIDE, 2 * _WIDE, 16):
                            prefetch(stripe, corner + fetched * pitch + column)
                        fetched += 1
                    some = rows[done : min(done + _ROWS_A_FETCH, listed)]
                    _blend_tinted_rows(picture, some, tinted, adding)
                if adding:
                    dim = _first_not_white(picture, dim, lines, columns)
            _copy_lines(stripe, corner, pitch, picture, _CORNER, _PITCH, lines, columns)
    return 0
