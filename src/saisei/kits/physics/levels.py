"""Traces the surface of a level's solids, so that no seam between two tiles is left to catch on."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Protocol

from saisei import Vec
from saisei.inner import Point
from saisei.kits.physics import layout as at
from saisei.kits.physics.shapes import TIP_LEAN, Figure, Shape, cross, edges_of

Edge = tuple[Vec, Vec]
_FLUSH = 1.0 - 1e-9  # no lean at all; 1 itself would mean a hollow corner


class Solids(Protocol):
    """A tile map's `Level`, which this kit may not import."""

    def solid_shapes(self) -> Iterable[tuple[Sequence[Point], bool]]: ...


def figure_of(level: Solids) -> Figure:
    if not hasattr(level, "solid_shapes"):
        raise TypeError(f"space.level takes Level(map=...), not a {type(level).__name__}.")
    walls: list[Edge] = []
    lines: list[Edge] = []
    ledges: list[Edge] = []
    for points, one_way in level.solid_shapes():
        corners = [_snapped(each) for each in points]
        edges = [(start, end) for start, end in edges_of(corners) if start != end]
        if one_way:
            ledges += [(start, end) for start, end in edges if end.x > start.x]
        elif len(edges) == 2:
            lines.append((min(corners), max(corners)))
        else:
            walls += edges
    lines = [*_surface(lines)]
    # A line with no thickness has a surface on each side, and a round tip where it ends.
    solid = [*_surface(walls), *lines, *((end, start) for start, end in lines)]
    return Figure(Vec(), [*_chained(solid, [*_surface(ledges)])])


def _snapped(point: Point) -> Vec:
    """A flipped tile's corners may be a rounding error from its neighbour's."""
    return Vec(round(point[0] * 4096) / 4096, round(point[1] * 4096) / 4096)


def _surface(edges: Iterable[Edge]) -> Iterator[Edge]:
    """Cancel the edges that face each other, and join those that continue each other."""
    changes: dict[tuple[float, float] | float, dict[Vec, int]] = defaultdict(dict)
    for start, end in edges:
        line: tuple[float, float] | float = start.x
        if start.x != end.x:
            slope = (end.y - start.y) / (end.x - start.x)
            line = round(slope * 1e6), round((start.y - slope * start.x) * 1e3)
        changes[line][start] = changes[line].get(start, 0) + 1
        changes[line][end] = changes[line].get(end, 0) - 1
    for steps in changes.values():
        # Along each line, count the edges that run forwards less those that run back.
        depth = 0
        turns: list[tuple[Vec, int]] = []
        for point, step in sorted(steps.items()):
            depth += step
            facing = (depth > 0) - (depth < 0)
            if not turns or facing != turns[-1][1]:
                turns.append((point, facing))
        for (start, facing), (end, _) in pairwise(turns):
            if facing:
                yield (start, end) if facing > 0 else (end, start)


def _chained(solid: list[Edge], ledges: list[Edge]) -> Iterator[Shape]:
    """Tell each edge how its neighbours turn, which says whose a contact at a corner is."""
    leaving, arriving = defaultdict(list), defaultdict(list)
    for start, end in (*solid, *ledges):
        leaving[start].append((end - start).normalized())
        arriving[end].append((end - start).normalized())
    # Where a ledge carries a floor on, the wall below must not offer its corner to what rolls by.
    joins = {start for start, _ in ledges if _floors(arriving[start])}
    joins |= {end for _, end in ledges if _floors(leaving[end])}
    for start, end in solid:
        direction = (end - start).normalized()
        start_lean = max((_lean(each, direction) for each in arriving[start]), default=1.0)
        end_lean = max((_lean(direction, each) for each in leaving[end]), default=1.0)
        if direction.x <= 0:
            start_lean = _FLUSH if start in joins else start_lean
            end_lean = _FLUSH if end in joins else end_lean
        yield Shape([start, end], at.FRONT_ONLY, start_lean, end_lean)
    for start, end in ledges:
        direction = (end - start).normalized()
        before = [_lean(each, direction) for each in _floors(arriving[start])]
        after = [_lean(direction, each) for each in _floors(leaving[end])]
        leans = max(before, default=TIP_LEAN), max(after, default=TIP_LEAN)
        yield Shape([start, end], at.ONE_WAY, *leans)


def _floors(directions: list[Vec]) -> list[Vec]:
    return [each for each in directions if each.x > 0]


def _lean(before: Vec, after: Vec) -> float:
    if cross(before, after) < -1e-9:
        return 1.0  # a hollow corner
    return min(max(before.dot(after), 0.0), _FLUSH)
