"""Turns pairs of shapes into contacts and their points, and tells which began and ended."""

from math import sqrt
from typing import Any

from saisei.inner import Float64Table, Int64s, kernel, require
from saisei.kits.physics import layout as at
from saisei.kits.physics.kernels.geometry import Manifold, approach, height_over, separation
from saisei.kits.physics.kernels.rows import index_in, span_in
from saisei.kits.physics.kernels.tree import MARGIN, RADIANS, intended_motion

_BRUSH = -0.03  # a path that cuts no deeper than this into a corner misses it
_LEDGE = 1.0  # what is deeper than this in a one-way platform is on its way through
TOUCH = 1e-6


def _seek(contacts: Any, place: int, key: float) -> int:
    while place < len(contacts) and contacts[place, at.KEY] < key:
        place += 1
    return place


def _leans_too_far(shape: Any, edge: Any, manifold: Manifold) -> tuple[bool, bool]:
    """For an edge of a level: is this normal its neighbour's business? Is that corner hollow?"""
    nx, ny = manifold[1], manifold[2]
    over_end = ny * edge[at.OUT_X] - nx * edge[at.OUT_Y] > 0.0
    limit = shape[at.END_LEAN] if over_end else shape[at.START_LEAN]
    return nx * edge[at.OUT_X] + ny * edge[at.OUT_Y] < limit - 1e-4, limit >= 1.0


def _prepare(
    point: Any, a: Any, b: Any, arms: Any, gravity_x: float, gravity_y: float, substeps: int
) -> None:
    """Work out what a point's solving needs. It has its normal and its gap already."""
    nx, ny = point[at.NORMAL_X], point[at.NORMAL_Y]
    ax, ay, bx, by = arms
    push_a, push_b = ax * ny - ay * nx, bx * ny - by * nx
    rub_a, rub_b = ax * nx + ay * ny, bx * nx + by * ny
    lightness = a[at.INVERSE_MASS] + b[at.INVERSE_MASS]
    turn_a, turn_b = a[at.INVERSE_INERTIA], b[at.INVERSE_INERTIA]
    point[at.PUSH_ARM_A], point[at.PUSH_ARM_B] = push_a, push_b
    point[at.RUB_ARM_A], point[at.RUB_ARM_B] = rub_a, rub_b
    point[at.PUSH_MASS] = 1.0 / (lightness + turn_a * push_a * push_a + turn_b * push_b * push_b)
    point[at.RUB_MASS] = 1.0 / (lightness + turn_a * rub_a * rub_a + turn_b * rub_b * rub_b)
    point[at.GRIP] = sqrt(a[at.FRICTION] * b[at.FRICTION])
    point[at.AGAINST_FIXED] = 0.0 if a[at.KIND] == at.DYNAMIC and b[at.KIND] == at.DYNAMIC else 1.0
    point[at.PUSH] = point[at.RUB] = point[at.TOTAL_PUSH] = 0.0
    point[at.REBOUND] = point[at.REBOUND_PUSH] = 0.0
    point[at.YIELD] = 1.0
    bounce = max(a[at.BOUNCE], b[at.BOUNCE])
    if bounce > 0.0:
        closing = (a[at.VX] - b[at.VX]) * nx + (a[at.VY] - b[at.VY]) * ny
        closing += (a[at.SPIN] * push_a - b[at.SPIN] * push_b) * RADIANS
        # Slower than gravity makes it in two ticks, it comes to rest.
        if closing > 0.02 + 2.0 * sqrt(gravity_x * gravity_x + gravity_y * gravity_y):
            # It gathers speed across the gap. Without that, each bounce would lose height.
            falls_a = a[at.GRAVITY_SCALE] if a[at.KIND] == at.DYNAMIC else 0.0
            falls_b = b[at.GRAVITY_SCALE] if b[at.KIND] == at.DYNAMIC else 0.0
            pull = (falls_a - falls_b) * (gravity_x * nx + gravity_y * ny)
            lag = 0.5 * pull / substeps  # a velocity is half a substep behind its position
            squared = (closing + lag) * (closing + lag) + 2.0 * pull * point[at.GAP]
            point[at.REBOUND] = bounce * sqrt(max(squared, 0.0)) + lag


def _inherit(old: Any, one: Any, other: Any) -> None:
    """Warm starting: give each of the last step's impulses to the nearer of the new points."""
    for slot in range(2):
        column = at.WARM_START + 3 * slot
        along = old[column]
        nearer = abs(one[at.PUSH_ARM_B] - along) <= abs(other[at.PUSH_ARM_B] - along)
        heir = one if nearer else other
        heir[at.PUSH] += old[column + 1]
        heir[at.RUB] += old[column + 2]


@kernel("physics.collide")
def collide(
    bodies: Float64Table,
    shapes: Float64Table,
    placed: Float64Table,
    pairs: Int64s,
    before: Float64Table,
    gravity_x: float,
    gravity_y: float,
    substeps: int,
    contacts: Float64Table,
    points: Float64Table,
) -> tuple[int, int, int]:
    """Return the numbers of contacts, of points, and of sleepers that were woken."""
    require(bodies.shape[1] == at.BODY_WIDTH and shapes.shape[1] == at.SHAPE_WIDTH)
    require(before.shape[1] == at.CONTACT_WIDTH and contacts.shape[1] == at.CONTACT_WIDTH)
    require(placed.shape[1] == at.CORNER_WIDTH and points.shape[1] == at.POINT_WIDTH)
    require(len(contacts) >= len(pairs) and len(points) >= 2 * len(pairs))
    contact_count = point_count = woken = old = 0
    for pair in range(len(pairs)):
        key = pairs[pair]
        shape_a, shape_b = (
            shapes[index_in(shapes, key // at.KEY_BASE)],
            shapes[index_in(shapes, key % at.KEY_BASE)],
        )
        if shape_b[at.SIDES] > shape_a[at.SIDES]:
            shape_a, shape_b = shape_b, shape_a
        a, b = (
            bodies[index_in(bodies, shape_a[at.OWNER])],
            bodies[index_in(bodies, shape_b[at.OWNER])],
        )
        old = _seek(before, old, float(key))
        known = old < len(before) and before[old, at.KEY] == key
        contact = contacts[contact_count]
        for column in range(at.CONTACT_WIDTH):
            contact[column] = 0.0
        contact[at.BODY_A], contact[at.BODY_B] = shape_a[at.OWNER], shape_b[at.OWNER]
        contact[at.KEY] = key
        if a[at.SENSOR] or b[at.SENSOR]:
            contact_count += 1  # it is tested once the bodies have moved
            continue

        outline_a, outline_b = placed[span_in(placed, shape_a)], placed[span_in(placed, shape_b)]
        if shape_a[at.SIDES] and height_over(outline_a[0], b[at.X], b[at.Y]) < 0.0:
            continue
        ax, ay, swing_a = intended_motion(a, gravity_x, gravity_y)
        bx, by, swing_b = intended_motion(b, gravity_x, gravity_y)
        dx, dy = bx - ax, by - ay
        room = MARGIN + swing_a + swing_b
        travel = abs(dx) + abs(dy)
        if known and before[old, at.WARM_START + 1] + before[old, at.WARM_START + 4] > 0.0:
            dx = dy = 0.0  # they are pressed together, so there is nothing to foresee
            room += travel
        # The manifold is taken where they will meet, so that a near miss is not a hit.
        share, manifold = approach(outline_a, a[at.RADIUS], outline_b, b[at.RADIUS], dx, dy, _BRUSH)
        closing = -(dx * manifold[1] + dy * manifold[2])
        if manifold[0] - max(closing, 0.0) * (1.0 - share) > room or (share and closing <= 0.0):
            continue
        dx, dy = dx * share, dy * share
        if shape_a[at.SIDES]:
            leans, hollow = _leans_too_far(shape_a, outline_a[0], manifold)
            if leans and not (hollow and len(outline_b) > 1):
                continue
            if leans:
                manifold = separation(outline_a, 0.0, outline_b, b[at.RADIUS], dx, dy, leans)
        _, nx, ny, count, x1, y1, gap1, x2, y2, gap2 = manifold
        if gap2 < gap1:
            x1, y1, gap1, x2, y2, gap2 = x2, y2, gap2, x1, y1, gap1
        ahead = dx * nx + dy * ny
        if count == 0 or (shape_a[at.SIDES] == at.ONE_WAY and not known and gap1 - ahead < -_LEDGE):
            continue
        if gap2 > gap1 + room + travel:
            count = 1
        if a[at.X] == b[at.X] and a[at.Y] == b[at.Y] and len(outline_a) + len(outline_b) == 2:
            # Circles on one spot part each in its own direction, or they would make a tower.
            nx, ny = key % 17 - 8.0, key % 19 - 9.5
            length = sqrt(nx * nx + ny * ny)
            nx, ny, x1, y1 = nx / length, ny / length, a[at.X], a[at.Y]

        contact[at.SOLID], contact[at.NORMAL_X], contact[at.NORMAL_Y] = 1.0, nx, ny
        middle = 0.5 if count == 2 and gap2 - gap1 < 0.5 * MARGIN else 0.0
        contact[at.POINT_X] = x1 + (x2 - x1) * middle + ax * share
        contact[at.POINT_Y] = y1 + (y2 - y1) * middle + ay * share
        contact[at.TOUCHING] = before[old, at.TOUCHING] if known else 0.0
        for slot in range(count):
            x, y, gap = (x2, y2, gap2) if slot else (x1, y1, gap1)
            point = points[point_count + slot]
            point[at.BODY_A], point[at.BODY_B] = shape_a[at.OWNER], shape_b[at.OWNER]
            point[at.NORMAL_X], point[at.NORMAL_Y], point[at.GAP] = nx, ny, gap - ahead
            point[at.CONTACT], point[at.SLOT] = contact_count, slot
            arms = x - a[at.X], y - a[at.Y], x - dx - b[at.X], y - dy - b[at.Y]
            _prepare(point, a, b, arms, gravity_x, gravity_y, substeps)
        if known:
            _inherit(before[old], points[point_count], points[point_count + count - 1])
        contact_count, point_count = contact_count + 1, point_count + count
        for side in range(2):
            body, other = (b, a) if side else (a, b)
            if not body[at.AWAKE] and body[at.KIND] != at.STATIC:
                body[at.AWAKE] = 1.0
                woken += 1
            if other[at.KIND] == at.STATIC and gap1 - ahead < -0.25 * body[at.INNER]:
                body[at.PRESSED] = 1.0
    return contact_count, point_count, woken


def _sense(contact: Any, bodies: Any, shapes: Any, placed: Any, motions: Any) -> None:
    """Test a sensor's contact along the way that its bodies really went."""
    low = contact[at.KEY] // at.KEY_BASE
    shape_a, shape_b = (
        shapes[index_in(shapes, low)],
        shapes[index_in(shapes, contact[at.KEY] - low * at.KEY_BASE)],
    )
    one, other = index_in(bodies, shape_a[at.OWNER]), index_in(bodies, shape_b[at.OWNER])
    dx, dy = motions[other, at.X] - motions[one, at.X], motions[other, at.Y] - motions[one, at.Y]
    a, b = placed[span_in(placed, shape_a)], placed[span_in(placed, shape_b)]
    share, found = approach(a, bodies[one, at.RADIUS], b, bodies[other, at.RADIUS], dx, dy, TOUCH)
    contact[at.BODY_A], contact[at.BODY_B] = one, other
    contact[at.TOUCHING] = 1.0 if found[0] <= TOUCH else 0.0
    contact[at.NORMAL_X], contact[at.NORMAL_Y] = found[1], found[2]
    x, y = (found[7], found[8]) if found[9] < found[6] else (found[4], found[5])
    contact[at.POINT_X] = x + motions[one, at.X] * share
    contact[at.POINT_Y] = y + motions[one, at.Y] * share


@kernel("physics.report")
def report(
    bodies: Float64Table,
    shapes: Float64Table,
    placed: Float64Table,
    motions: Float64Table,
    before: Float64Table,
    contacts: Float64Table,
    events: Float64Table,
) -> int:
    """List the contacts that began to touch or ceased to, and return how many there are."""
    require(bodies.shape[1] == at.BODY_WIDTH and shapes.shape[1] == at.SHAPE_WIDTH)
    require(before.shape[1] == at.CONTACT_WIDTH and contacts.shape[1] == at.CONTACT_WIDTH)
    require(placed.shape[1] == at.CORNER_WIDTH and events.shape[1] == at.EVENT_WIDTH)
    require(motions.shape[1] == at.MOTION_WIDTH and len(motions) == len(bodies))
    count = old = new = 0
    while old < len(before) or new < len(contacts):
        in_old, in_new = old < len(before), new < len(contacts)
        if in_old and in_new and before[old, at.KEY] != contacts[new, at.KEY]:
            in_old = before[old, at.KEY] < contacts[new, at.KEY]
            in_new = not in_old
        if in_new and not contacts[new, at.SOLID]:
            _sense(contacts[new], bodies, shapes, placed, motions)
        touched = in_old and before[old, at.TOUCHING] != 0.0
        touches = in_new and contacts[new, at.TOUCHING] != 0.0
        if touched != touches:
            source, event = (
                contacts[new] if touches else before[old],
                events[index_in(events, count)],
            )
            for column in range(at.EVENT_WIDTH):
                event[column] = source[column]
            if touched:
                event[at.TOUCHING] = event[at.IMPULSE] = 0.0
            count += 1
        old, new = old + int(in_old), new + int(in_new)
    return count
