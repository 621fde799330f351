"""Finds the pairs of shapes that may touch in this step.

The tree of boxes is a heap with four children to a node. Its leaves are the shapes, in their order
along a Hilbert curve. That order is a cache: it changes how soon pairs are found, and never which.
"""

from math import inf, pi
from typing import Any

from saisei.inner import Float64Table, Int64s, kernel, require
from saisei.kits.physics import layout as at
from saisei.kits.physics.kernels.geometry import place
from saisei.kits.physics.kernels.rows import index_in, key_of, may_meet, span_in

MARGIN = 1.0  # shapes this near have a contact, which pushes only if they would otherwise overlap
RADIANS = pi / 180.0
_MOST_NEIGHBOURS = 24  # larger, moving ones; only a heap on one spot has more
_HALF_CURVE = 1 << 19  # in cells of two pixels


@kernel("physics.curve_places")
def curve_places(bodies: Float64Table, shapes: Float64Table, large: float, places: Int64s) -> None:
    """Give each shape its place on the curve. Large ones go last, since they swell their nodes."""
    require(bodies.shape[1] == at.BODY_WIDTH and shapes.shape[1] == at.SHAPE_WIDTH)
    require(len(places) == len(shapes))
    for number in range(len(shapes)):
        shape = shapes[number]
        body = bodies[index_in(bodies, shape[at.OWNER])]
        across, down = body[at.X] + shape[at.MIDDLE_X], body[at.Y] + shape[at.MIDDLE_Y]
        x = y = 0
        if abs(across) < 1e6 and abs(down) < 1e6:
            x, y = int(0.5 * across + _HALF_CURVE), int(0.5 * down + _HALF_CURVE)
        found = 1 if shape[at.BOUND] + body[at.RADIUS] > large else 0
        for level in range(20):
            right, below = x >> (19 - level) & 1, y >> (19 - level) & 1
            found = found << 2 | (3 * right) ^ below
            if below == 0:
                x, y = y ^ -right, x ^ -right
        places[number] = found


def intended_motion(body: Any, gravity_x: float, gravity_y: float) -> tuple[float, float, float]:
    """Return how far a body would go in this step, and how far turning would take its corners."""
    dx = body[at.VX] + body[at.FORCE_X] * body[at.INVERSE_MASS]
    dy = body[at.VY] + body[at.FORCE_Y] * body[at.INVERSE_MASS]
    if body[at.KIND] == at.DYNAMIC and body[at.AWAKE]:
        dx, dy = dx + gravity_x * body[at.GRAVITY_SCALE], dy + gravity_y * body[at.GRAVITY_SCALE]
    return dx, dy, min(abs(body[at.SPIN]) * RADIANS, 1.0) * body[at.REACH]


@kernel("physics.fit_tree")
def fit_tree(
    bodies: Float64Table,
    shapes: Float64Table,
    corners: Float64Table,
    gravity_x: float,
    gravity_y: float,
    leaves: Int64s,
    stale: Int64s,
    placed: Float64Table,
    boxes: Float64Table,
) -> None:
    """Place the shapes that have moved, and fit the boxes around where they are going."""
    require(bodies.shape[1] == at.BODY_WIDTH and shapes.shape[1] == at.SHAPE_WIDTH)
    require(corners.shape[1] == at.CORNER_WIDTH and placed.shape[1] == at.CORNER_WIDTH)
    require(boxes.shape[1] == at.BOX_WIDTH and len(leaves) == len(stale) == len(shapes))
    for number in range(len(shapes)):
        shape = shapes[number]
        body = bodies[index_in(bodies, shape[at.OWNER])]
        if not (body[at.AWAKE] or stale[number]):
            continue
        stale[number] = 1 if body[at.AWAKE] else 0
        outline = placed[span_in(placed, shape)]
        place(body, corners[span_in(corners, shape)], outline)
        left, top, right, bottom = inf, inf, -inf, -inf
        for corner in range(len(outline)):
            x, y = outline[corner, at.X], outline[corner, at.Y]
            left, top, right, bottom = min(left, x), min(top, y), max(right, x), max(bottom, y)
        dx, dy, swing = intended_motion(body, gravity_x, gravity_y)
        room = body[at.RADIUS] + swing + 0.5 * MARGIN
        box = boxes[index_in(boxes, leaves[number])]
        box[at.LEFT], box[at.RIGHT] = left - room + min(dx, 0.0), right + room + max(dx, 0.0)
        box[at.TOP], box[at.BOTTOM] = top - room + min(dy, 0.0), bottom + room + max(dy, 0.0)
    node = (len(boxes) - 1) >> 2
    while node > 0:
        node -= 1
        left, top, right, bottom = inf, inf, -inf, -inf
        for child in range(4):
            box = boxes[4 * node + 1 + child]
            left, right = min(left, box[at.LEFT]), max(right, box[at.RIGHT])
            top, bottom = min(top, box[at.TOP]), max(bottom, box[at.BOTTOM])
        box = boxes[node]
        box[at.LEFT], box[at.TOP], box[at.RIGHT], box[at.BOTTOM] = left, top, right, bottom


def search(boxes: Any, left: float, top: float, right: float, bottom: float, queue: Any) -> slice:
    """Return the part of `queue` that now lists the leaves which a box overlaps."""
    require(len(queue) > len(boxes) > 1)
    first_leaf = (len(boxes) - 1) >> 2
    queue[0], head, tail = 0, 0, 1
    while head < tail and queue[head] < first_leaf:
        first_child = 4 * queue[head] + 1
        head += 1
        for child in range(4):
            # With no branch, which the processor could not predict.
            box = boxes[first_child + child]
            across = (box[at.LEFT] <= right) & (box[at.RIGHT] >= left)
            queue[tail] = first_child + child
            tail += int(across & (box[at.TOP] <= bottom) & (box[at.BOTTOM] >= top))
    return slice(head, tail)


def _size(box: Any) -> Any:
    return (box[at.RIGHT] - box[at.LEFT]) + (box[at.BOTTOM] - box[at.TOP])


@kernel("physics.find_pairs")
def find_pairs(
    bodies: Float64Table,
    shapes: Float64Table,
    joined: Int64s,
    boxes: Float64Table,
    leaves: Int64s,
    order: Int64s,
    queue: Int64s,
    pairs: Int64s,
) -> int:
    """List the pairs' keys, and return how many there are, even if `pairs` holds fewer."""
    require(bodies.shape[1] == at.BODY_WIDTH and shapes.shape[1] == at.SHAPE_WIDTH)
    require(boxes.shape[1] == at.BOX_WIDTH and len(leaves) == len(shapes))
    first_leaf, count = (len(boxes) - 1) >> 2, 0
    for number in range(len(shapes)):
        owner = index_in(bodies, shapes[number, at.OWNER])
        if not bodies[owner, at.AWAKE]:
            continue
        box = boxes[index_in(boxes, leaves[number])]
        found = queue[
            search(boxes, box[at.LEFT], box[at.TOP], box[at.RIGHT], box[at.BOTTOM], queue)
        ]
        size, crowd = _size(box), 0
        for each in range(len(found)):
            other = index_in(shapes, order[index_in(order, found[each] - first_leaf)])
            other_owner = index_in(bodies, shapes[other, at.OWNER])
            body = bodies[other_owner]
            # Of two that are awake, the one with the smaller box answers for the pair.
            other_size = _size(boxes[found[each]])
            if body[at.AWAKE] and (other_size < size or (other_size == size and other <= number)):
                continue
            if not may_meet(bodies, owner, other_owner, joined):
                continue
            senses = body[at.SENSOR] + bodies[owner, at.SENSOR] > 0.0
            moves = body[at.KIND] == at.DYNAMIC and bodies[owner, at.KIND] == at.DYNAMIC
            if moves and body[at.AWAKE] and not senses:
                found[crowd] = other
                crowd += 1
            else:
                if count < len(pairs):
                    pairs[count] = key_of(number, other)
                count += 1
        for each in range(crowd):
            # A heap keeps a sample of its pairs, chosen by their numbers and not by the tree.
            lot = (found[each] * 40503 + number * 30011) & 0xFFFF
            if lot * crowd < _MOST_NEIGHBOURS << 16:
                if count < len(pairs):
                    pairs[count] = key_of(number, found[each])
                count += 1
    return count
