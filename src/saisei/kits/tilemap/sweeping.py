"""Moves a box among pieces. Each leg runs along one axis and is exact, so nothing is skipped."""

from collections.abc import Callable, Sequence
from math import ceil, inf
from typing import NamedTuple

from saisei import Rect, Vec
from saisei.inner import Point
from saisei.kits.tilemap.solids import Piece

GAP = 1e-6  # things that overlap by less than this only touch
STEEPEST = 2.0  # the rise for each pixel across, beyond which a slope is a wall
LONGEST_MOTION = 100_000
_SLOPES_IN_A_STEP = 4


class Move(NamedTuple):
    """Where a box ended, and what stopped it.

    `velocity` is the motion with each blocked part made 0. `wall` is -1 on the left, 1 on the
    right, or 0. `slope` is the floor's drop for each pixel to the right.
    """

    box: Rect
    velocity: Vec
    floor: bool
    ceiling: bool
    wall: int
    slope: float


def _rise(piece: Piece) -> float:
    return (piece.top_right - piece.top_left) / (piece.right - piece.left)


def _where_below(first: float, last: float, level: float) -> tuple[float, float]:
    """Return the shares of a line, from `first` to `last`, between which it is below `level`."""
    if min(first, last) >= level - GAP:
        return inf, -inf
    if max(first, last) <= level:
        return 0, 1
    share = (level - first) / (last - first)
    return (0, share) if first < last else (share, 1)


class _Mover:
    def __init__(self, box: Rect, drop: bool) -> None:
        self.x, self.y, self.width, self.height = box
        self.drop = drop
        self.pieces: Sequence[Piece] = ()

    def vertically(self, distance: float) -> Piece | None:
        """Move, and return what is in the way."""
        x, end, hit = self.x, self.x + self.width, None
        target, bottom = self.y + distance, self.y + self.height
        for piece in self.pieces:
            left, right, top_left, top_right, bottom_left, bottom_right, one_way = piece
            if left >= end - GAP or right <= x + GAP or (one_way and (self.drop or distance < 0)):
                continue
            first, last = (max(x, left) - left, min(end, right) - left)
            if distance >= 0:
                rise = (top_right - top_left) / (right - left)
                surface = top_left + rise * (first if rise > 0 else last)
                if bottom - 4 * GAP <= surface <= target + self.height + GAP:
                    # Of a slope and a flat that meet here, the slope says more.
                    if not hit or rise or surface < target + self.height - GAP:
                        hit = piece
                    target = surface - self.height
            else:
                rise = (bottom_right - bottom_left) / (right - left)
                surface = bottom_left + rise * (last if rise > 0 else first)
                if target <= surface <= self.y + 4 * GAP:
                    target, hit = surface, piece
        self.y = target
        return hit

    def horizontally(self, distance: float) -> float | None:
        """Move, and return the steepness of what is in the way."""
        target, hit, bottom = self.x + distance, None, self.y + self.height
        for piece in self.pieces:
            left, right, top_left, top_right, bottom_left, bottom_right, one_way = piece
            if top_left >= bottom - GAP and top_right >= bottom - GAP:
                continue  # the floor, which is most pieces
            under_top = _where_below(top_left, top_right, bottom)
            over_bottom = _where_below(-bottom_left, -bottom_right, -self.y)
            first, last = max(under_top[0], over_bottom[0]), min(under_top[1], over_bottom[1])
            if first > last:
                continue
            rise = _rise(piece)
            if distance > 0:
                stop = left + first * (right - left) - self.width
                edge, uphill = top_left + first * (top_right - top_left), rise < 0
                ahead = self.x - GAP <= stop <= target + GAP
            else:
                stop = left + last * (right - left)
                edge, uphill = top_left + last * (top_right - top_left), rise > 0
                ahead = target - GAP <= stop <= self.x + GAP
            steepness = abs(rise) if uphill and edge >= bottom - 4 * GAP else inf
            if ahead and not (one_way and (self.drop or steepness > STEEPEST)):
                tied = hit is not None and abs(stop - target) <= GAP
                target, hit = stop, max(steepness, hit or 0) if tied else steepness
        self.x = target
        return hit

    def walk(self, distance: float) -> bool:
        """Move sideways and up any slope. Say whether a wall ended it."""
        target = self.x + distance
        for _ in range(_SLOPES_IN_A_STEP):
            steepness = self.horizontally(target - self.x)
            if steepness is None or steepness > STEEPEST:
                return steepness is not None
            start = self.x, self.y
            if abs(target - self.x) > GAP:
                self.vertically(-abs(target - self.x) * steepness)
                self.horizontally(target - self.x)
                self.vertically(start[1] - self.y)
            if abs(target - self.x) <= GAP or self.x == start[0]:
                break
        return abs(target - self.x) > GAP


def sweep(
    box: Rect, motion: Point, near: Callable[[Rect], Sequence[Piece]], stride: float, drop: bool
) -> Move:
    """Move in strides, so that the path stays close to the straight line."""
    if not (abs(motion[0]) <= LONGEST_MOTION and abs(motion[1]) <= LONGEST_MOTION):
        raise ValueError(
            f"A motion is at most {LONGEST_MOTION:,} pixels each way, unlike {motion}."
        )
    if not (box[2] > 0 and box[3] > 0):
        raise ValueError(f"A box that moves needs a width and a height above 0, unlike {box}.")
    steps = max(1, ceil(max(abs(motion[0]), abs(motion[1])) / stride))
    across, down = motion[0] / steps, motion[1] / steps
    mover, wall, ceiling, floor = _Mover(box, drop), 0, False, None
    for _ in range(steps):
        climb = abs(across) * STEEPEST
        margin = abs(across) + 1, abs(down) + climb + 1
        corner = mover.x - margin[0], mover.y - margin[1]
        mover.pieces = near(Rect(*corner, box[2] + 2 * margin[0], box[3] + 2 * margin[1]))
        stood = mover.vertically(0) if down >= 0 and across else None
        if across and mover.walk(across):
            wall, across = (1 if across > 0 else -1), 0
        hit = mover.vertically(down)
        floor = hit if down >= 0 else None
        if hit and down < 0:
            ceiling, down = True, 0
        if stood and not floor:
            # Keep to a slope on the way down, but fall freely from a ledge.
            height, floor = mover.y, mover.vertically(climb)
            if not (floor and (_rise(floor) or _rise(stood))):
                mover.y, floor = height, None
        if not across and (floor or not down):
            break
    velocity = Vec(0 if wall else motion[0], 0 if floor or ceiling else motion[1])
    slope = _rise(floor) if floor else 0
    return Move(Rect(mover.x, mover.y, *box[2:]), velocity, bool(floor), ceiling, wall, slope)
