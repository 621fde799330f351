"""The loops over doubled rings of past positions.

A ring of `size` samples is `2 * size` long, and each sample is written to both halves. So
`ring[newest : newest + size]` is always the whole past, newest first. NaN marks no position.
"""

from math import nan

import numpy as np

from saisei.inner import (
    Bools,
    Float64s,
    Float64Table,
    Float64Tables,
    Int32s,
    Int64s,
    Uint32s,
    kernel,
    require,
)

_BLOCK = 64  # rings that are read together, so that they stay in the cache


def _require_rings(rings: Float64Tables, newest: Int64s) -> None:
    require(rings.shape[2] == 2 and len(newest) == len(rings))
    size, fits = rings.shape[1] // 2, True
    for place in newest:
        fits &= (place >= 0) & (place < size)
    require(fits)


def _push(rings: Float64Tables, newest: Int64s, slot: int, x: float, y: float) -> None:
    size = rings.shape[1] // 2
    at = newest[slot] = (newest[slot] or size) - 1
    rings[slot, at, 0] = rings[slot, at + size, 0] = x
    rings[slot, at, 1] = rings[slot, at + size, 1] = y


@kernel("trails.record")
def record(
    rings: Float64Tables,
    newest: Int64s,
    fading: Int64s,
    tint: Uint32s,
    slots: Int32s,
    x: Float64s,
    y: Float64s,
    color: Uint32s,
    life: Int32s,
    only_moves: bool,
    led: Bools,
) -> None:
    """Add each head's position to its ring, and let the rings that no head has `led` run out."""
    _require_rings(rings, newest)
    require(len(rings) == len(fading) == len(tint) == len(led))
    require(len(slots) == len(x) == len(y) == len(color) == len(life))
    size = rings.shape[1] // 2
    for row in range(len(slots)):
        slot = slots[row]
        if life[row] != 0 and 0 <= slot < len(rings):
            led[slot], fading[slot], tint[slot] = True, size, color[row]
            last_x, last_y = rings[slot, newest[slot], 0], rings[slot, newest[slot], 1]
            if not only_moves or last_x != x[row] or last_y != y[row]:
                _push(rings, newest, slot, x[row], y[row])
    for slot in range(len(rings)):
        if fading[slot] > 0 and not led[slot]:
            fading[slot] -= 1
            _push(rings, newest, slot, nan, nan)


@kernel("trails.gather")
def gather(
    rings: Float64Tables,
    newest: Int64s,
    slots: Int64s,
    backs: Int64s,
    x: Float64Table,
    y: Float64Table,
) -> None:
    """Copy sample `backs[image]` of ring `slots[index]` to `x` and `y` at [image, index]."""
    _require_rings(rings, newest)
    require(x.shape == y.shape == (len(backs), len(slots)))
    for chosen in slots:
        require(0 <= chosen < len(rings))
    for back in backs:
        require(0 <= back <= rings.shape[1] // 2)
    for start in range(0, len(slots), _BLOCK):
        end = min(start + _BLOCK, len(slots))
        for image in range(len(backs) - 1, -1, -1):  # upwards through memory
            for index in range(np.uint64(start), np.uint64(end)):
                slot = np.uint64(slots[index])
                at = np.uint64(newest[slot] + backs[image])
                x[image, index], y[image, index] = rings[slot, at, 0], rings[slot, at, 1]


@kernel("trails.touching_paths")
def touching_paths(
    rings: Float64Tables,
    newest: Int64s,
    slots: Int32s,
    radius: Float64s,
    life: Int32s,
    taper: Float64s,
    x: float,
    y: float,
    reach: float,
    touches: Bools,
) -> None:
    """Mark the heads whose paths touch a circle. `taper` scales the radius of each segment."""
    _require_rings(rings, newest)
    require(len(slots) == len(radius) == len(life) == len(touches))
    require(len(taper) <= rings.shape[1] // 2)
    for row in range(len(slots)):
        if life[row] == 0 or not 0 <= slots[row] < len(rings):
            continue
        path = rings[slots[row], newest[slots[row]] :]
        for back in range(len(taper)):
            across, down = x - path[back, 0], y - path[back, 1]
            run, rise = path[back + 1, 0] - path[back, 0], path[back + 1, 1] - path[back, 1]
            along = (across * run + down * rise) / (run * run + rise * rise)
            if along > 0.0:
                across, down = across - run * min(along, 1.0), down - rise * min(along, 1.0)
            limit = radius[row] * taper[back] + reach
            if across * across + down * down <= limit * limit:
                touches[row] = True
                break
