"""Lifts and moving walls: how they carry and push a box, before it makes its own move."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from saisei import Rect, Vec
from saisei.inner import Point
from saisei.kits.tilemap.sweeping import GAP

_TOUCH = 4 * GAP


class Lift(NamedTuple):
    before: Rect
    motion: Vec
    one_way: bool


def _shares(box: Rect, other: Rect, axis: int) -> bool:
    """Say whether two boxes overlap along one axis by more than a touch."""
    low = max(box[axis], other[axis])
    return min(box[axis] + box[axis + 2], other[axis] + other[axis + 2]) - low > _TOUCH


def _shove(box: Rect, wall: Rect, axis: int, distance: float) -> float:
    """Return how far a wall that moves along an axis drives a box that lies ahead of it."""
    gap = box[axis] - wall[axis] - wall[axis + 2]
    if distance < 0:
        gap = wall[axis] - box[axis] - box[axis + 2]
    if not (_shares(box, wall, 1 - axis) and -_TOUCH <= gap < abs(distance)):
        return 0
    return distance - gap if distance > 0 else distance + gap


def carried(box: Rect, lifts: Sequence[Lift], slide: Callable[[Rect, Point], Rect]) -> Rect:
    """Return where lifts take a box. `slide` moves it as far as what stands still allows."""
    under = [
        each
        for each in lifts
        if abs(each.before.y - box.bottom) <= _TOUCH and _shares(box, each.before, 0)
    ]
    # Of several, it stays on the one that ends highest.
    carrier = min(under, key=lambda each: each.motion.y, default=None)
    if carrier:
        box = slide(slide(box, (0, carrier.motion.y)), (carrier.motion.x, 0))
    for lift in lifts:
        if lift in under:
            continue
        wall, (across, down) = lift.before, lift.motion
        if not lift.one_way and (shove := _shove(box, wall, 0, across)):
            box = slide(box, (shove, 0))
        can_push = down < 0 or not lift.one_way
        if can_push and (shove := _shove(box, wall.moved((across, 0)), 1, down)):
            box = slide(box, (0, shove))
    return box
