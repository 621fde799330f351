"""Outlines: their corners as a table holds them, and their area and inertia."""

from collections.abc import Iterable, Sequence
from math import pi
from typing import NamedTuple

from saisei import Rect, Vec
from saisei.inner import Point
from saisei.kits.physics import arguments
from saisei.kits.physics import layout as at

MOST_CORNERS = 64
TIP_LEAN = 0.5  # a ball rolls over the tip of a one-way edge until it is pushed mostly sideways


class Shape(NamedTuple):
    """Corners run clockwise on the screen, and are measured from their body's position."""

    corners: Sequence[Vec]
    sides: int = at.ALL_SIDES
    start_lean: float = 1.0
    end_lean: float = 1.0


class Figure(NamedTuple):
    """All that a body takes from its geometry."""

    position: Vec
    shapes: Sequence[Shape]
    radius: float = 0.0
    area: float = 0.0
    gyration: float = 0.0  # its inertia for each unit of mass
    inner: float = 0.0


def cross(a: Vec, b: Vec) -> float:
    return a.x * b.y - a.y * b.x


def edges_of(corners: Sequence[Vec]) -> list[tuple[Vec, Vec]]:
    return [*zip(corners, [*corners[1:], *corners[:1]], strict=True)]


def corner_rows(corners: Sequence[Vec]) -> list[tuple[float, ...]]:
    directions = [(end - start).normalized() for start, end in edges_of(corners)]
    return [(*corner, y, -x) for corner, (x, y) in zip(corners, directions, strict=True)]


def circle(center: Point, radius: float) -> Figure:
    radius = arguments.size("radius", radius)
    position, squared = arguments.vector("center", center), radius * radius
    return Figure(position, [Shape([Vec()])], radius, pi * squared, squared / 2, radius)


def box(given: Rect) -> Figure:
    x, y, width, height = arguments.rectangle(given)
    across, down = width / 2, height / 2
    corners = [Vec(-across, -down), Vec(across, -down), Vec(across, down), Vec(-across, down)]
    gyration, inner = (width * width + height * height) / 12, min(across, down)
    return Figure(Vec(x + across, y + down), [Shape(corners)], 0.0, width * height, gyration, inner)


def _ends(start: Point, end: Point, fix: str) -> tuple[Vec, list[Vec]]:
    start, end = arguments.vector("start", start), arguments.vector("end", end)
    if start.distance_to(end) < arguments.SMALLEST_SIZE:
        raise ValueError(f"start and end are both at {tuple(start)}. Move them apart{fix}.")
    half = (end - start) / 2
    return start + half, [-half, half]


def capsule(start: Point, end: Point, radius: float) -> Figure:
    radius = arguments.size("radius", radius)
    position, corners = _ends(start, end, ", or use space.circle")
    half, squared = corners[1].length, radius * radius
    middle, caps = 4 * half * radius, pi * squared
    # The centre of each cap's mass lies 4r / 3π past its end.
    inertia = middle * (half * half + squared) / 3
    inertia += caps * (squared / 2 + half * half + 8 * half * radius / (3 * pi))
    area = middle + caps
    return Figure(position, [Shape(corners)], radius, area, inertia / area, radius)


def segment(start: Point, end: Point, one_way: bool) -> Figure:
    position, corners = _ends(start, end, "")
    if not one_way:
        return Figure(position, [Shape(corners)])
    if corners[0].x == 0:
        raise ValueError("A one-way segment is solid from above, so it cannot be upright.")
    return Figure(position, [Shape(sorted(corners), at.ONE_WAY, TIP_LEAN, TIP_LEAN)])


def polygon(points: Iterable[Point]) -> Figure:
    given = [arguments.vector("A corner", each) for each in points]
    given = [start for start, end in edges_of(given) if start.distance_to(end) > 1e-6]
    if len(given) > MOST_CORNERS:
        raise ValueError(f"A polygon has at most {MOST_CORNERS} corners. Use fewer, or a circle.")
    corners = [each - given[0] for each in given]
    area, moment = 0.0, Vec()
    for start, end in edges_of(corners):
        area += cross(start, end) / 2
        moment += (start + end) * (cross(start, end) / 6)
    if area < 0:
        corners.reverse()
    for start, end in edges_of(corners):
        direction = (end - start).normalized()
        if any(cross(direction, each - start) < -1e-6 for each in corners):
            raise ValueError(
                f"This polygon is concave, or crosses itself, at its edge from "
                f"{tuple(start + given[0])} to {tuple(end + given[0])}. List the corners in order "
                "around it, or cut it into convex pieces and join them with space.weld."
            )
    centre = moment / area if abs(area) > 1e-9 else Vec()
    corners = [each - centre for each in corners]
    heights = [cross(start, end) / start.distance_to(end) for start, end in edges_of(corners)]
    if len(corners) < 3 or min(heights) < arguments.SMALLEST_SIZE / 2:
        raise ValueError(
            "This polygon has no area. Give three or more corners that are not in a line, or use "
            "space.segment or space.capsule."
        )
    if len({*corners}) < len(corners):
        raise ValueError("This polygon goes round more than once. List each corner once.")
    inertia = 0.0
    for start, end in edges_of(corners):
        inertia += cross(start, end) * (start.dot(start) + start.dot(end) + end.dot(end)) / 12
    shapes = [Shape(_without_straight_corners(corners))]
    return Figure(given[0] + centre, shapes, 0.0, abs(area), inertia / abs(area), min(heights))


def _without_straight_corners(corners: list[Vec]) -> list[Vec]:
    """A side that is in two parts would rest on only one of them."""
    directions = [(end - start).normalized() for start, end in edges_of(corners)]
    return [
        each
        for place, each in enumerate(corners)
        if cross(directions[place - 1], directions[place]) > 1e-9
        or directions[place - 1].dot(directions[place]) < 0
    ]
