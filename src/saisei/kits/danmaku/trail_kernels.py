"""The loops over doubled rings of past positions.

A ring of `size` samples is `2 * size` long, and each sample is written to both halves. So
`ring[newest : newest + size]` is always the whole past, newest first. NaN marks no position.
"""

from math import nan
from typing import Any

import numpy as np
from numba.extending import register_jitable

from saisei.sim.compiling import kernel

Array = Any


@register_jitable
def _push(rings: Array, newest: Array, slot: int, x: float, y: float) -> None:
    size = rings.shape[1] // 2
    at = newest[slot] = (newest[slot] or size) - 1
    rings[slot, at, 0] = rings[slot, at + size, 0] = x
    rings[slot, at, 1] = rings[slot, at + size, 1] = y


@kernel()
def record(
    rings: Array, newest: Array, fading: Array, tint: Array,
    slots: Array, x: Array, y: Array, color: Array, life: Array, only_moves: bool, led: Array,
) -> None:  # fmt: skip
    """Add each head's position to its ring, and let the rings that no head has `led` run out."""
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


@kernel()
def images(
    rings: Array, newest: Array, tint: Array, slots: Array, backs: Array, looks: Array,
    opacity: Array, x: Array, y: Array, vx: Array, vy: Array, look: Array, color: Array,
    life: Array,
) -> None:  # fmt: skip
    """Fill a swarm's columns with the last image of every ring, then the last but one, and so on.

    An image lies `backs` samples into the past, which may be between two.
    """
    for start in range(0, len(slots), 64):  # a few rings at a time, so that they stay in cache
        for image in range(len(backs)):
            back = int(backs[image])
            share, before = backs[image] - back, (len(backs) - 1 - image) * len(slots)
            for index in range(start, min(start + 64, len(slots))):
                slot, row = np.uint64(slots[index]), np.uint64(before + index)
                at = np.uint64(newest[slot] + back)
                here_x, here_y = rings[slot, at, 0], rings[slot, at, 1]
                across = here_x - rings[slot, at + np.uint64(1), 0]
                down = here_y - rings[slot, at + np.uint64(1), 1]
                if across != across:
                    across = down = 0.0
                x[row], y[row] = here_x - across * share, here_y - down * share
                vx[row], vy[row], look[row], life[row] = (
                    across,
                    down,
                    looks[image],
                    here_x == here_x,
                )
                alpha = (tint[slot] >> 24) * opacity[image] // 255
                color[row] = tint[slot] & 0xFFFFFF | alpha << 24


@kernel()
def touching_paths(
    rings: Array, newest: Array, slots: Array, radius: Array, life: Array, taper: Array,
    x: float, y: float, reach: float, touches: Array,
) -> None:  # fmt: skip
    """Mark the heads whose paths touch a circle. `taper` scales the radius of each segment."""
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
