"""`Contact` and `RayHit`, and the search of a space by point, box or ray."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from saisei import Vec
from saisei.kits.physics import arguments
from saisei.kits.physics import layout as at
from saisei.kits.physics.bodies import Body
from saisei.kits.physics.kernels.probing import probe
from saisei.kits.physics.shapes import MOST_CORNERS, corner_rows
from saisei.kits.physics.tables import Table, Tables

Layers = str | Iterable[str] | None


class Contact(NamedTuple):
    """Two bodies' touch. `normal` leads from `a` to `b`, and `impulse` is that of the last step."""

    a: Body
    b: Body
    point: Vec
    normal: Vec
    impulse: float

    def other(self, body: Body) -> Body | None:
        """Return what a body touches here, or None if it is neither of the two."""
        return self.b if body is self.a else self.a if body is self.b else None


class RayHit(NamedTuple):
    """Where a ray entered a body. `normal` points out of it."""

    body: Body
    point: Vec
    normal: Vec
    distance: float


def contacts_of(rows: Table, bodies: Sequence[Body], first: int | None = None) -> list[Contact]:
    """Read contacts or events. `a` is the body in the row `first`, or else the older."""
    found = []
    for a, b, across, down, x, y, impulse, _ in rows[:, : at.EVENT_WIDTH].tolist():
        if b == first or (first is None and b < a):
            a, b, across, down = b, a, -across, -down
        normal = Vec(across + 0.0, down + 0.0)
        found.append(Contact(bodies[int(a)], bodies[int(b)], Vec(x, y), normal, impulse))
    return found


def search(
    tables: Tables, corners: Sequence[Vec], motion: Vec, layers: Layers, sensors: bool
) -> Table:
    """Return a row for each shape that an outline overlaps or, if it moves, enters."""
    mask = -1
    if layers is not None:
        wanted = arguments.names(layers)
        mask = sum(1 << bit for bit, name in enumerate(tables.layers) if name in wanted)
    outline = np.array(corner_rows(corners), np.float64)
    bound = max(corners[0].distance_to(each) for each in corners)
    placed = tables.scratch.table("probed", MOST_CORNERS, at.CORNER_WIDTH)
    hits = tables.scratch.table("hits", tables.shapes.count, at.HIT_WIDTH)
    geometry = tables.bodies.used, tables.shapes.used, tables.corners.used
    return hits[: probe(*geometry, outline, bound, *motion, mask, bool(sensors), placed, hits)]
