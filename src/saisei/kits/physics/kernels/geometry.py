"""How far apart two shapes are. A shape is its corners, grown by a radius.

A manifold is `(gap, normal x, normal y, points, x1, y1, gap1, x2, y2, gap2)`. Its normal leads from
the first shape to the second, and its gap, which is negative in an overlap, is never too large.
"""

from math import inf, sqrt
from typing import Any

from saisei.kits.physics import layout as at

Manifold = tuple[float, float, float, int, float, float, float, float, float, float]

# Sharp corners that overlap by less than this slide past, so that boxes in a row make a floor.
_GRAZE = 0.25
_PREFERENCE = 0.02  # for the first shape's face, so that a tie does not flicker
_TINY = 1e-9


def place(body: Any, corners: Any, placed: Any) -> None:
    """Turn and move corners from a body's frame into the space's."""
    cosine, sine = body[at.COSINE], body[at.SINE]
    for number in range(min(len(corners), len(placed))):
        corner, target = corners[number], placed[number]
        target[at.X] = body[at.X] + (cosine * corner[at.X] - sine * corner[at.Y])
        target[at.Y] = body[at.Y] + (sine * corner[at.X] + cosine * corner[at.Y])
        target[at.OUT_X] = cosine * corner[at.OUT_X] - sine * corner[at.OUT_Y]
        target[at.OUT_Y] = sine * corner[at.OUT_X] + cosine * corner[at.OUT_Y]


def height_over(edge: Any, x: float, y: float) -> float:
    """Return how far a point is in front of the edge that starts at a corner."""
    return (x - edge[at.X]) * edge[at.OUT_X] + (y - edge[at.Y]) * edge[at.OUT_Y]  # type: ignore[no-any-return]


def _clearest_edge(a: Any, b: Any, dx: float, dy: float) -> tuple[int, float]:
    """Return the edge of `a` that all of `b` is farthest in front of, and how far."""
    best, clearance = 0, -inf
    for edge in range(len(a)):
        lowest = inf
        for corner in range(len(b)):
            lowest = min(lowest, height_over(a[edge], b[corner, at.X] + dx, b[corner, at.Y] + dy))
        if lowest > clearance:
            best, clearance = edge, lowest
    return best, clearance


def _between_points(
    x: float, y: float, dx: float, dy: float, radius_a: float, radius_b: float
) -> Manifold:
    """For two circles: one at (x, y), and one at an offset from it."""
    distance = sqrt(dx * dx + dy * dy)
    nx, ny = (dx / distance, dy / distance) if distance > _TINY else (0.0, -1.0)
    gap = distance - radius_a - radius_b
    x, y = x + nx * (radius_a + 0.5 * gap), y + ny * (radius_a + 0.5 * gap)
    return gap, nx, ny, 1, x, y, gap, x, y, gap


def _against_edge(
    a: Any, radius_a: float, edge: int, clearance: float, b: Any, radius_b: float, shift: Any
) -> Manifold:
    """Clip the side of `b` that faces an edge of `a`, in that edge's frame: along it, and over."""
    start, end = a[edge], a[edge + 1 if edge + 1 < len(a) else 0]
    x, y, nx, ny = start[at.X], start[at.Y], start[at.OUT_X], start[at.OUT_Y]
    length = (end[at.Y] - y) * nx - (end[at.X] - x) * ny
    facing, least = 0, inf
    for number in range(len(b)):
        alignment = b[number, at.OUT_X] * nx + b[number, at.OUT_Y] * ny
        if alignment < least:
            facing, least = number, alignment
    first, second = b[facing + 1 if facing + 1 < len(b) else 0], b[facing]
    x1, y1 = first[at.X] + shift[0] - x, first[at.Y] + shift[1] - y
    x2, y2 = second[at.X] + shift[0] - x, second[at.Y] + shift[1] - y
    along1, over1 = y1 * nx - x1 * ny, x1 * nx + y1 * ny
    along2, over2 = y2 * nx - x2 * ny, x2 * nx + y2 * ny
    run, rise = along2 - along1, over2 - over1
    radius = radius_a + radius_b
    graze = min(_GRAZE, 0.1 * length) if radius == 0.0 and len(b) > 1 else 0.0
    misses = along2 < graze or along1 > length - graze

    if (radius > 0.0 or len(b) == 1) and clearance > -1e-6:
        # Round shapes may be nearest at a corner of each.
        for side in range(2):
            corner = length * side
            share = ((corner - along1) * run - over1 * rise) / (run * run + rise * rise + _TINY)
            share = min(max(share, 0.0), 1.0)
            along, over = along1 + run * share - corner, over1 + rise * share
            beyond = along > 0.0 if side else along < 0.0
            if beyond and (misses or sqrt(along * along + over * over) > clearance + _PREFERENCE):
                dx, dy = nx * over - ny * along, ny * over + nx * along
                return _between_points(x - ny * corner, y + nx * corner, dx, dy, radius_a, radius_b)

    if along1 < 0.0 and run > _TINY:
        along1, over1 = 0.0, over1 - rise * along1 / run
    if along2 > length and run > _TINY:
        along2, over2 = length, over2 - rise * (along2 - length) / run
    gap1, gap2 = over1 - radius, over2 - radius
    over1, over2 = radius_a + 0.5 * gap1, radius_a + 0.5 * gap2
    x1, y1 = x - ny * along1 + nx * over1, y + nx * along1 + ny * over1
    x2, y2 = x - ny * along2 + nx * over2, y + nx * along2 + ny * over2
    points = 1 if len(b) == 1 else 0 if misses else 2
    return clearance - radius, nx, ny, points, x1, y1, gap1, x2, y2, gap2


def separation(
    a: Any, radius_a: float, b: Any, radius_b: float, dx: float, dy: float, front_only: bool
) -> Manifold:
    """Return the manifold with `b` shifted. `front_only` takes the normal of a's first edge."""
    if len(a) == 1 and len(b) == 1:
        x, y = a[0, at.X], a[0, at.Y]
        return _between_points(x, y, b[0, at.X] + dx - x, b[0, at.Y] + dy - y, radius_a, radius_b)
    edge, clearance = 0, -inf
    if len(a) > 1:
        edge, clearance = _clearest_edge(a[: 1 if front_only else len(a)], b, dx, dy)
    if len(b) > 1 and not front_only:
        other_edge, other_clearance = _clearest_edge(b, a, -dx, -dy)
        if other_clearance > clearance + _PREFERENCE:
            gap, nx, ny, points, x1, y1, gap1, x2, y2, gap2 = _against_edge(
                b, radius_b, other_edge, other_clearance, a, radius_a, (-dx, -dy)
            )
            return gap, -nx, -ny, points, x1 + dx, y1 + dy, gap1, x2 + dx, y2 + dy, gap2
    return _against_edge(a, radius_a, edge, clearance, b, radius_b, (dx, dy))


def approach(
    a: Any, radius_a: float, b: Any, radius_b: float, dx: float, dy: float, near: float
) -> tuple[float, Manifold]:
    """Slide `b` along (dx, dy) until the gap is `near` or less, or it is clear that it won't be.

    Return the share of the way that it went, and the manifold there. The gap is a convex function
    of that share, so Newton's method never steps through `a`.
    """
    aim, share, tries = near - 0.5 * abs(near), 0.0, 0
    while True:
        manifold = separation(a, radius_a, b, radius_b, dx * share, dy * share, False)
        gap, closing = manifold[0], -(dx * manifold[1] + dy * manifold[2])
        tries += 1
        if not (gap > near and closing * (1.0 - share) > gap - aim and tries < 40):
            return share, manifold
        share += (gap - aim) / closing
