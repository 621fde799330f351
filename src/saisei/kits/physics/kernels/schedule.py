"""Lists the points and joints in the order in which a pass of the solver visits them.

One visit hands on only a small part of a heavy body's weight through a light one. So the links of
a light body that is near a heavy one are visited many times, and are made stiffer.
"""

from typing import Any

from saisei.inner import Float64Table, Int64s, kernel, require
from saisei.kits.physics import layout as at
from saisei.kits.physics.kernels.rows import index_in

_LEAST_RATIO, _MOST_RATIO = 12.0, 100
# A point takes a visit for each unit of the ratio, or a blow would rebound. A joint needs fewer.
_RATIO_A_JOINT_VISIT = 6
_RATIO_A_STIFFENING = 6.0
_SPREADS = 2  # a burden is felt this many links away, or more
_LANES = 4


def stiffening(a: Any, b: Any) -> Any:
    """Return how many times stiffer than usual a link between two bodies is."""
    return max(a[at.RATIO], b[at.RATIO], _RATIO_A_STIFFENING) / _RATIO_A_STIFFENING


def _ends(bodies: Any, link: Any) -> Any:
    return bodies[index_in(bodies, link[at.BODY_A])], bodies[index_in(bodies, link[at.BODY_B])]


def _spread(bodies: Any, links: Any) -> bool:
    """Tell each body of the heaviest that is near, and say whether any is burdened by it."""
    burdened = False
    for turn in range(2 * len(links)):  # there and back, so that it runs the length of a chain
        a, b = _ends(bodies, links[min(turn, 2 * len(links) - 1 - turn)])
        if a[at.MASS] and b[at.MASS] and a[at.AWAKE] and b[at.AWAKE]:
            heaviest = max(a[at.MASS], b[at.MASS], a[at.BURDEN], b[at.BURDEN])
            if heaviest >= _LEAST_RATIO * min(a[at.MASS], b[at.MASS]):
                a[at.BURDEN] = b[at.BURDEN] = heaviest
                burdened = True
        if turn == len(links) - 1 and not burdened:
            break
    return burdened


def _count_burdened(bodies: Any, links: Any) -> int:
    count = 0
    for number in range(len(links)):
        a, b = _ends(bodies, links[number])
        count += int(a[at.BURDEN] + b[at.BURDEN] > 0.0)
    return count


def _list(bodies: Any, links: Any, most: int, ratio_a_visit: int, order: Any) -> int:
    """List every link once, and then the burdened ones again. Return the length of the list."""
    # Neighbours share a body, and the processor would wait on each for the last. Lanes part them.
    count, stride = 0, (len(links) + _LANES - 1) // _LANES
    for place in range(stride * _LANES):
        number = place % _LANES * stride + place // _LANES
        if number < len(links):
            order[count] = number
            count += 1
    start, ratio = 0, 2 * ratio_a_visit
    while ratio <= most:
        end = count
        for place in range(start, end):
            a, b = _ends(bodies, links[order[place]])
            if max(a[at.RATIO], b[at.RATIO]) >= ratio:
                order[index_in(order, count)] = order[place]
                count += 1
        start, ratio = end, ratio + ratio_a_visit
    return count


@kernel("physics.schedule")
def schedule(
    bodies: Float64Table,
    awake: Int64s,
    points: Float64Table,
    joints: Float64Table,
    point_order: Int64s,
    joint_order: Int64s,
) -> tuple[int, int]:
    """Fill both orders, and return their lengths. Their spare room limits the further visits."""
    require(bodies.shape[1] == at.BODY_WIDTH and points.shape[1] == at.POINT_WIDTH)
    require(joints.shape[1] == at.JOINT_WIDTH)
    require(len(point_order) >= len(points) and len(joint_order) >= len(joints))
    most = 1
    for _ in range(_SPREADS):
        by_points, by_joints = _spread(bodies, points), _spread(bodies, joints)
        if not (by_points or by_joints):
            break
        most = _MOST_RATIO
    if most > 1:
        spare_points, spare_joints = len(point_order) - len(points), len(joint_order) - len(joints)
        most = min(most, 1 + spare_points // max(_count_burdened(bodies, points), 1))
        joint_visits = 1 + spare_joints // max(_count_burdened(bodies, joints), 1)
        most = min(most, joint_visits * _RATIO_A_JOINT_VISIT)
        for number in range(len(awake)):
            body = bodies[index_in(bodies, awake[number])]
            body[at.RATIO] = min(body[at.BURDEN] * body[at.INVERSE_MASS], float(most))
        for number in range(len(points)):
            a, b = _ends(bodies, points[number])
            points[number, at.YIELD] = 1.0 / stiffening(a, b)
    point_count = _list(bodies, points, most, 1, point_order)
    return point_count, _list(bodies, joints, most, _RATIO_A_JOINT_VISIT, joint_order)
