"""Moves the bodies, and keeps the centre of each out of whatever is static.

Contacts foresee most hits. This catches a body that was flung within the step, or is being crushed.
"""

from math import sqrt
from typing import Any

from saisei.inner import Float64Table, Int64s, cos_sin, kernel, require
from saisei.kits.physics import layout as at
from saisei.kits.physics.kernels.geometry import approach, height_over
from saisei.kits.physics.kernels.rows import index_in, may_meet, span_in
from saisei.kits.physics.kernels.tree import RADIANS, search

_CORE = 0.4  # the share of a body's inner radius that may never enter a static one
_STILL_SPEED = 0.02


def _free_share(
    body: Any, centre: Any, dx: float, dy: float, wall: Any, shape: Any, outline: Any
) -> float:
    """Return how much of its motion a body can make before its core meets one shape."""
    if shape[at.SIDES]:
        least = body[at.REACH] + body[at.RADIUS] if shape[at.SIDES] == at.ONE_WAY else 0.0
        if height_over(outline[0], body[at.X], body[at.Y]) < least:
            return 1.0
    core = _CORE * body[at.INNER]
    share, found = approach(outline, wall[at.RADIUS], centre, core, dx, dy, 0.01 * core)
    began_inside = found[0] <= -core
    if found[0] > 0.01 * core or began_inside or dx * found[1] + dy * found[2] >= 0.0:
        return 1.0
    return share


@kernel("physics.hold_back")
def hold_back(
    bodies: Float64Table,
    awake: Int64s,
    shapes: Float64Table,
    placed: Float64Table,
    joined: Int64s,
    boxes: Float64Table,
    order: Int64s,
    queue: Int64s,
    centre: Float64Table,
    motions: Float64Table,
) -> None:
    """Cut short each motion that would take a body into a static one."""
    require(bodies.shape[1] == at.BODY_WIDTH and shapes.shape[1] == at.SHAPE_WIDTH)
    require(placed.shape[1] == at.CORNER_WIDTH and boxes.shape[1] == at.BOX_WIDTH)
    require(motions.shape[1] == at.MOTION_WIDTH and len(motions) == len(bodies))
    require(len(centre) == 1 and centre.shape[1] == at.CORNER_WIDTH)
    first_leaf = (len(boxes) - 1) >> 2
    for number in range(len(awake)):
        row = index_in(bodies, awake[number])
        body, motion = bodies[row], motions[row]
        x, y, dx, dy, inner = body[at.X], body[at.Y], motion[at.X], motion[at.Y], body[at.INNER]
        at_risk = body[at.PRESSED] != 0.0 or abs(dx) + abs(dy) > 0.3 * inner
        if not at_risk or body[at.KIND] != at.DYNAMIC or body[at.SENSOR]:
            continue
        centre[0, at.X], centre[0, at.Y], free = x, y, 1.0
        left, right = x + min(dx, 0.0) - inner, x + max(dx, 0.0) + inner
        found = queue[
            search(boxes, left, y + min(dy, 0.0) - inner, right, y + max(dy, 0.0) + inner, queue)
        ]
        for each in range(len(found)):
            shape = shapes[index_in(shapes, order[index_in(order, found[each] - first_leaf)])]
            owner = index_in(bodies, shape[at.OWNER])
            wall = bodies[owner]
            is_wall = wall[at.KIND] == at.STATIC and not wall[at.SENSOR]
            if is_wall and may_meet(bodies, row, owner, joined):
                outline = placed[span_in(placed, shape)]
                free = min(free, _free_share(body, centre, dx, dy, wall, shape, outline))
        motion[at.X], motion[at.Y] = dx * free, dy * free


@kernel("physics.move")
def move(bodies: Float64Table, awake: Int64s, motions: Float64Table) -> int:
    """Carry out the motions and clear them. Return the longest that any body has been still."""
    require(bodies.shape[1] == at.BODY_WIDTH and motions.shape[1] == at.MOTION_WIDTH)
    longest = 0.0
    for number in range(len(awake)):
        body, motion = (
            bodies[index_in(bodies, awake[number])],
            motions[index_in(motions, awake[number])],
        )
        if body[at.KIND] == at.DYNAMIC:
            dx, dy, turn = motion[at.X], motion[at.Y], motion[at.ANGLE]
            vx, vy, spin = motion[at.VX], motion[at.VY], motion[at.SPIN]
            body[at.X], body[at.Y] = body[at.X] + dx, body[at.Y] + dy
            body[at.ANGLE] += turn / RADIANS
            body[at.VX], body[at.VY], body[at.SPIN] = vx, vy, spin / RADIANS
            speed = sqrt(max(dx * dx + dy * dy, vx * vx + vy * vy))
            still = speed + abs(spin) * (body[at.REACH] + body[at.RADIUS]) < _STILL_SPEED
        else:  # exactly as it was told, with no rounding from the substeps
            body[at.X], body[at.Y] = body[at.X] + body[at.VX], body[at.Y] + body[at.VY]
            body[at.ANGLE] += body[at.SPIN]
            still = not (body[at.VX] or body[at.VY] or body[at.SPIN])
        body[at.COSINE], body[at.SINE] = cos_sin(body[at.ANGLE])
        body[at.STILL] = min(body[at.STILL] + 1.0, 1000.0) if still else 0.0
        if body[at.KIND] == at.STATIC:
            body[at.AWAKE], body[at.ISLAND] = 0.0, awake[number] + 1.0
        longest = max(longest, 1000.0 if body[at.KIND] == at.STATIC else body[at.STILL])
        body[at.FORCE_X] = body[at.FORCE_Y] = body[at.TORQUE] = 0.0
        body[at.PRESSED] = body[at.BURDEN] = body[at.RATIO] = 0.0
        for column in range(at.MOTION_WIDTH):
            motion[column] = 0.0
    return int(longest)
