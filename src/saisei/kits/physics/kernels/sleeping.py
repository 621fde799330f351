"""Bodies that touch or are joined make an island, which falls asleep and wakes as one."""

from typing import Any

from saisei.inner import Float64Table, Int64s, kernel, require
from saisei.kits.physics import layout as at
from saisei.kits.physics.kernels.rows import index_in

TICKS_TO_SLEEP = 30


@kernel("physics.wake")
def wake(bodies: Float64Table, marks: Int64s, awake: Int64s) -> tuple[int, int]:
    """Wake each island that has a body awake. List those awake, and count them and the newly so."""
    require(bodies.shape[1] == at.BODY_WIDTH and len(marks) == len(awake) == len(bodies))
    count = roused = 0
    for row in range(len(bodies)):
        if bodies[row, at.AWAKE]:
            awake[count] = row
            count += 1
            roused += int(bodies[row, at.ISLAND] != 0.0)
    if roused == 0:
        return count, roused
    for row in range(len(bodies)):
        marks[row] = 0
    for number in range(count):
        if bodies[awake[number], at.ISLAND]:
            marks[index_in(bodies, bodies[awake[number], at.ISLAND] - 1.0)] = 1
    count = 0
    for row in range(len(bodies)):
        body = bodies[row]
        if body[at.ISLAND] and marks[index_in(bodies, body[at.ISLAND] - 1.0)]:
            body[at.AWAKE], body[at.ISLAND], body[at.STILL] = 1.0, 0.0, 0.0
        if body[at.AWAKE]:
            awake[count] = row
            count += 1
    return count, roused


def _root(parents: Any, row: int) -> int:
    while parents[row] != row:
        parents[row] = parents[index_in(parents, parents[row])]
        row = index_in(parents, parents[row])
    return row


def _join(bodies: Any, link: Any, parents: Any) -> None:
    """The root of an island is the body that has been still for the least time."""
    one, other = index_in(bodies, link[at.BODY_A]), index_in(bodies, link[at.BODY_B])
    if bodies[one, at.AWAKE] and bodies[other, at.AWAKE]:
        one, other = _root(parents, one), _root(parents, other)
        if bodies[other, at.STILL] < bodies[one, at.STILL]:
            one, other = other, one
        parents[other] = one


@kernel("physics.fall_asleep")
def fall_asleep(
    bodies: Float64Table, contacts: Float64Table, joints: Float64Table, parents: Int64s
) -> int:
    """Put to sleep each island whose bodies are all still. Return how many bodies that is."""
    require(bodies.shape[1] == at.BODY_WIDTH and len(parents) == len(bodies))
    require(contacts.shape[1] == at.CONTACT_WIDTH and joints.shape[1] == at.JOINT_WIDTH)
    for row in range(len(bodies)):
        parents[row] = row
    for number in range(len(contacts)):
        if contacts[number, at.SOLID]:
            _join(bodies, contacts[number], parents)
    for number in range(len(joints)):
        _join(bodies, joints[number], parents)
    count = 0
    for row in range(len(bodies)):
        body = bodies[row]
        if body[at.AWAKE]:
            root = _root(parents, row)
            if bodies[root, at.STILL] >= TICKS_TO_SLEEP:
                body[at.AWAKE] = body[at.VX] = body[at.VY] = body[at.SPIN] = 0.0
                body[at.ISLAND] = root + 1.0
                count += 1
    return count
