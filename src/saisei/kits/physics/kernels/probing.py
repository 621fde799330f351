"""The one kernel behind queries by point, box and ray."""

from math import sqrt

from saisei.inner import Float64Table, kernel, require
from saisei.kits.physics import layout as at
from saisei.kits.physics.kernels.contacts import TOUCH
from saisei.kits.physics.kernels.geometry import approach, height_over, place
from saisei.kits.physics.kernels.rows import index_in, span_in


@kernel("physics.probe")
def probe(
    bodies: Float64Table,
    shapes: Float64Table,
    corners: Float64Table,
    outline: Float64Table,
    bound: float,
    dx: float,
    dy: float,
    mask: int,
    sensors: bool,
    placed: Float64Table,
    hits: Float64Table,
) -> int:
    """List the shapes that an outline overlaps, or enters as it moves. Return how many.

    `bound` is how far the outline reaches from its first corner.
    """
    require(bodies.shape[1] == at.BODY_WIDTH and shapes.shape[1] == at.SHAPE_WIDTH)
    require(corners.shape[1] == at.CORNER_WIDTH and placed.shape[1] == at.CORNER_WIDTH)
    require(outline.shape[1] == at.CORNER_WIDTH and len(outline) > 0 and len(placed) > 0)
    require(hits.shape[1] == at.HIT_WIDTH and len(hits) >= len(shapes))
    start_x, start_y, squared, count = outline[0, at.X], outline[0, at.Y], dx * dx + dy * dy, 0
    for number in range(len(shapes)):
        shape = shapes[number]
        body = bodies[index_in(bodies, shape[at.OWNER])]
        cosine, sine = body[at.COSINE], body[at.SINE]
        x = body[at.X] + cosine * shape[at.MIDDLE_X] - sine * shape[at.MIDDLE_Y] - start_x
        y = body[at.Y] + sine * shape[at.MIDDLE_X] + cosine * shape[at.MIDDLE_Y] - start_y
        share = min(max((x * dx + y * dy) / squared, 0.0), 1.0) if squared else 0.0
        x, y = x - dx * share, y - dy * share
        if sqrt(x * x + y * y) > bound + shape[at.BOUND] + body[at.RADIUS] + TOUCH:
            continue
        wanted = int(body[at.LAYER]) & mask != 0 and (sensors or not body[at.SENSOR])
        if not wanted or body[at.KIND] == at.REMOVED:
            continue
        local = corners[span_in(corners, shape)]
        target = placed[: len(local)]
        place(body, local, target)
        if squared and shape[at.SIDES] and height_over(target[0], start_x, start_y) < 0.0:
            continue
        share, found = approach(target, body[at.RADIUS], outline, 0.0, dx, dy, TOUCH)
        if found[0] <= TOUCH and (share > 0.0 or not squared):
            hit = hits[count]
            hit[at.BODY_A], hit[at.SHARE] = shape[at.OWNER], share
            hit[at.NORMAL_X], hit[at.NORMAL_Y] = found[1], found[2]
            count += 1
    return count
