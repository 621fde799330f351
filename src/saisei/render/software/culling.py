"""Finds what shows of a swarm in one horizontal stripe, for blending.py to draw.

It goes front to back with a one-bit mask of the pixels that opaque cores cover, and keeps only the
rows of tiles that can still show. The mask starts with all that lies outside the stripe covered,
which is all the vertical clipping. The frame has a spare tile's width at each side.

As the mask fills, a coarse one is made from it, of the cells of 8 × 8 pixels in which a bullet's
centre could still show. That rejects a bullet in one look-up, and ends a stripe that is covered.

Whether a bullet shows cannot be predicted, so the loops write first and count afterwards, and
do not branch on it.
"""

from math import pi, tan
from typing import Any

import numpy as np

from saisei.kernels.bounds import require, require_span
from saisei.kernels.primitives import cover_tile, prefetch
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import (
    Float64s,
    Int32s,
    Int32Table,
    Int64s,
    Int64Table,
    Uint8s,
    Uint16s,
    Uint16Table,
    Uint32s,
    Uint32Table,
)
from saisei.render.looks import ANGLES

CHUNK = 512  # bullets that are staged at once in `work`
_OUTSIDE = -(2**30)
# The slopes at which one direction gives way to the next, in the first eighth of a turn.
_SLOPES = np.array([tan((step + 0.5) * 2 * pi / ANGLES) for step in range(ANGLES // 8)])
unsigned = np.uint64


def new_work() -> tuple[Any, ...]:
    """Return the arrays in which one thread's kernels stage their chunks."""
    return np.empty(2 * CHUNK, np.uint32), *np.empty((4, 2 * CHUNK), np.int32)


def clear_cover(width: int, height: int) -> tuple[Any, Any, Any]:
    """Return the masks of an empty stripe.

    The fine one has a column of 16-bit rows for each 16 pixels across, and comes a second time as
    words of four rows. The coarse one has a last cell that is always shut, and scratch behind that.
    """
    cover = np.full((width // 16 + 3, (height + 39) // 8 * 8), 0xFFFF, np.uint16)
    cover[1 : width // 16 + 1, 16 : 16 + height] = 0
    cover[width // 16 + 1, 16 : 16 + height] = (0xFFFF << (width % 16)) & 0xFFFF
    open_cells = np.ones(cover.size // 2 + 1, np.uint8)
    open_cells[cover.size // 4] = 0
    return cover, cover.reshape(-1).view(np.int64), open_cells


def _spread(source: Uint8s, target: Uint8s, step: int, reach: int) -> None:
    """Open each cell that has an open one within some steps, either way."""
    for index in range(unsigned(len(source))):
        target[index] = source[index]
    for distance in range(step, min(step * reach + 1, len(source)), step):
        apart, count = unsigned(distance), unsigned(len(source) - distance)
        for index in range(count):
            target[index] |= source[index + apart]
        for index in range(count):
            target[index + apart] |= source[index]


def _shut_cells(words: Int64s, open_cells: Uint8s, cell_rows: int, reach: int) -> bool:
    """Make the coarse mask anew, for bullets that reach this many cells. Say if any is open."""
    cells = len(words)
    own, scratch = open_cells[:cells], open_cells[cells + 1 : 2 * cells + 1]
    left_bits = 0x00FF00FF00FF00FF
    for column in range(0, cells, 2 * cell_rows):
        for row in range(cell_rows):
            bare = ~(words[unsigned(column + 2 * row)] & words[unsigned(column + 2 * row + 1)])
            own[unsigned(column + row)] = (bare & left_bits) != 0
            own[unsigned(column + cell_rows + row)] = (bare & ~left_bits) != 0
    # Spreading runs on from one column's end to the next one's start, which only opens more.
    _spread(own, scratch, 1, reach)
    _spread(scratch, own, cell_rows, reach)
    for index in range(unsigned(cells)):  # noqa: SIM110
        if own[index]:
            return True
    return False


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


def _visit(
    tile: Any,
    x: Any,
    y: Any,
    tint: Any,
    masks: Uint16s,
    cover: Uint16Table,
    kept: Int64Table,
    count: Any,
    width: int,
) -> Any:
    """Write one tile's entry, and say whether any of it shows."""
    stride = cover.shape[1]
    if unsigned(x) >= unsigned(width + 16) or unsigned(y) >= unsigned(stride - 16):
        return False
    at = (x >> 4) * stride + y
    rows = cover_tile(cover, at, at + stride, x & 15, masks, tile * 32, tint >> 24)
    kept[unsigned(count), 0] = rows | x << 16 | y << 40
    kept[unsigned(count), 1] = tint | tile << 32
    return rows != 0


def _visit_small(
    near: Uint32s,
    across: Int32s,
    down: Int32s,
    look: Uint16s,
    color: Uint32s,
    sprites: Int32Table,
    masks: Uint16s,
    cover: Uint16Table,
    kept: Int64Table,
    width: int,
    top: int,
) -> int:
    """Visit bullets whose looks are one tile each. On its own, the loop stays in registers."""
    count, last = 0, len(sprites) - 1
    if last == 0:
        to_left, to_top = 33 - np.int64(sprites[0, 3]), 33 - np.int64(sprites[0, 4]) - 2 * top
        for each in range(unsigned(len(near))):
            place = near[each]
            x, y = (across[place] + to_left) >> 1, (down[place] + to_top) >> 1
            count += _visit(0, x, y, np.int64(color[place]), masks, cover, kept, count, width)
        return count
    for each in range(unsigned(len(near))):
        place = near[each]
        tile: Any = min(np.int64(look[place]), last)
        x = (np.int64(across[place]) + 33 - sprites[unsigned(tile), 3]) >> 1
        y = ((np.int64(down[place]) + 33 - sprites[unsigned(tile), 4]) >> 1) - top
        count += _visit(tile, x, y, np.int64(color[place]), masks, cover, kept, count, width)
    return count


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
    words: Int64s,
    open_cells: Uint8s,
    kept: Int64Table,
    near: Uint32s,
    across: Int32s,
    down: Int32s,
    heading: Int32s,
    cell: Int32s,
) -> int:
    """List in `kept` the tiles that show, front to back. Return how many, or -1 if it is full."""
    require(len(x) == len(y) == len(vx) == len(vy) == len(look) == len(color) == len(life))
    require(min(len(near), len(across), len(down), len(heading), len(cell)) > CHUNK)
    require(kept.shape[1] == 2 and cover.shape[1] % 8 == 0 and 0 <= reach < 1 << 20)
    require(cover.size == 4 * len(words) < 1 << 31 and len(open_cells) > 2 * len(words))
    require(0 <= width < 1 << 20 and len(cover) == width // 16 + 3 and cover.shape[1] >= 32)
    _require_atlas(looks, sprites, masks, most_tiles)
    stride, count, last_look = cover.shape[1], np.int64(0), len(looks) - 1
    low, high, right = top - reach, top + stride - 32 + reach, width + reach
    simple = most_tiles == 1 and len(sprites) == len(looks)
    cell_rows, shut, missed = np.int32(stride // 8), np.int32(len(words)), 0
    last_column, last_row = np.int32(2 * len(cover) - 1), np.int32(cell_rows - 1)
    zero, above = np.int32(0), np.int32(2 * top - 32)

    for start in range((len(x) - 1) // CHUNK * CHUNK, -1, -CHUNK):
        if missed > len(words) // 4:  # by now, bullets that were hidden have cost what this does
            missed = 0
            if not _shut_cells(words, open_cells, stride // 8, int(np.ceil((reach - 1) / 8))):
                break
        size, found, earlier = min(CHUNK, len(x) - start), 0, count
        for place in range(unsigned(size)):
            # In half pixels. NaN fails the test too, and so never becomes an index.
            row = unsigned(start) + place
            shown_x, shown_y = x[row] * zoom + offset_x, y[row] * zoom + offset_y
            inside = (shown_x > -reach) & (shown_x < right) & (shown_y > low) & (shown_y < high)
            across[place] = np.int32(np.floor(shown_x * 2) if inside else 0.0)
            down[place] = np.int32(np.floor(shown_y * 2) if inside else _OUTSIDE)
        for place in range(unsigned(size)):
            column = min(max(np.int32(np.int32(across[place] + 32) >> 4), zero), last_column)
            line = min(max(np.int32(np.int32(down[place] - above) >> 4), zero), last_row)
            inside = (down[place] != _OUTSIDE) & (life[unsigned(start) + place] != 0)
            cell[place] = np.int32(column * cell_rows + line) if inside else shut
        for place in range(unsigned(size), unsigned(CHUNK)):
            cell[place] = shut
        for first in range((size - 1) & -16, -1, -16):
            # The processor does not foresee that the next chunk is the one before this.
            ahead = start - CHUNK + first
            prefetch(life, ahead)
            prefetch(color, ahead)
            for half in range(0, 16, 8):
                prefetch(x, ahead + half)
                prefetch(y, ahead + half)
            for step in range(16):
                near[unsigned(found)] = first + 15 - step
                found += open_cells[np.uint32(cell[unsigned(first + 15 - step)])] & 1
        if found and len(sprites) > len(looks):
            for place in range(unsigned(size)):
                row = unsigned(start) + place
                heading[place] = _direction(vx[row], vy[row])
        if count + found * most_tiles > len(kept):
            return -1
        if simple:
            rest = look[start:], color[start:], sprites, masks, cover, kept[count:], width, top
            count += _visit_small(near[:found], across, down, *rest)
        for each in range(unsigned(0 if simple else found)):
            place = near[each]
            row = unsigned(start) + place
            number, tint = unsigned(min(look[row], last_look)), np.int64(color[row])
            sprite = unsigned(looks[number, 0] + (heading[place] if looks[number, 1] > 1 else 0))
            left = (np.int64(across[place]) + 33 - sprites[sprite, 3]) >> 1
            upper = ((np.int64(down[place]) + 33 - sprites[sprite, 4]) >> 1) - top
            tile = np.int64(sprites[sprite, 0])
            for tile_y in range(upper, upper + 16 * sprites[sprite, 2], 16):
                for tile_x in range(left, left + 16 * sprites[sprite, 1], 16):
                    count += _visit(tile, tile_x, tile_y, tint, masks, cover, kept, count, width)
                    tile += 1
        missed += max(found - (count - earlier), 0)  # type: ignore[operator]
    return int(count)
