"""The soft step, after Erin Catto's account of Box2D 3.

Contacts are found once a tick. Each substep then applies forces, repeats the last impulses, solves
with constraints as stiff springs, moves the bodies, and solves again without the springs, which
takes back the speed that they added. Bounces come last.
"""

from math import sqrt
from typing import Any

from saisei.inner import Float64Table, Int64s, kernel, require
from saisei.kits.physics import layout as at
from saisei.kits.physics.kernels.joints import SOLVE, WARM, Softness, shove, softness, solve_joint
from saisei.kits.physics.kernels.rows import index_in
from saisei.kits.physics.kernels.tree import MARGIN, RADIANS

FASTEST = 10_000.0  # pixels a tick
FASTEST_SPIN = 360.0 * RADIANS
_FASTEST_PARTING = 2.0  # at which an overlap is pushed apart
_BOUNCE_PASSES = 6
# The springs. Their periods are in substeps, so more substeps make them stiffer.
_CONTACT_PERIOD, _FIXED_CONTACT_PERIOD, _CONTACT_DAMPING = 6.0, 3.0, 10.0
_JOINT_PERIOD, _JOINT_DAMPING = 4.0, 2.0


def _gap_now(point: Any, a: Any, b: Any) -> Any:
    moved = (b[at.X] - a[at.X]) * point[at.NORMAL_X] + (b[at.Y] - a[at.Y]) * point[at.NORMAL_Y]
    turned = b[at.ANGLE] * point[at.PUSH_ARM_B] - a[at.ANGLE] * point[at.PUSH_ARM_A]
    return point[at.GAP] + moved + turned


def _accelerate(body: Any, motion: Any, gravity_x: float, gravity_y: float, step: float) -> None:
    scale, lightness = body[at.GRAVITY_SCALE], motion[at.LIGHTNESS]
    vx = motion[at.VX] + step * (gravity_x * scale + body[at.FORCE_X] * lightness)
    vy = motion[at.VY] + step * (gravity_y * scale + body[at.FORCE_Y] * lightness)
    spin = motion[at.SPIN] + step * body[at.TORQUE] * motion[at.TURNABILITY]
    if body[at.DAMPING] or body[at.SPIN_DAMPING]:
        kept = 1.0 / (1.0 + step * body[at.DAMPING])
        vx, vy, spin = vx * kept, vy * kept, spin / (1.0 + step * body[at.SPIN_DAMPING])
    if vx * vx + vy * vy > FASTEST * FASTEST:
        kept = FASTEST / sqrt(vx * vx + vy * vy)
        vx, vy = vx * kept, vy * kept
    motion[at.VX], motion[at.VY] = vx, vy
    motion[at.SPIN] = min(max(spin, -FASTEST_SPIN), FASTEST_SPIN)


def _warm(points: Any, order: Any, motions: Any, counted: float) -> None:
    """Repeat the last substep's impulses, and add them to the step's if they were part of it."""
    for number in range(len(order)):
        point = points[order[number]]
        point[at.TOTAL_PUSH] += point[at.PUSH] * counted
        a, b = motions[int(point[at.BODY_A])], motions[int(point[at.BODY_B])]
        nx, ny, push, rub = point[at.NORMAL_X], point[at.NORMAL_Y], point[at.PUSH], point[at.RUB]
        turn_a = point[at.PUSH_ARM_A] * push + point[at.RUB_ARM_A] * rub
        turn_b = point[at.PUSH_ARM_B] * push + point[at.RUB_ARM_B] * rub
        shove(a, b, nx * push - ny * rub, ny * push + nx * rub, turn_a, turn_b)


def _press(
    points: Any, order: Any, motions: Any, rate: float, soft: Softness, firm: Softness
) -> None:
    """Make one pass over the points. It is where most of a step's time goes."""
    for number in range(len(order)):
        point = points[order[number]]
        a, b = motions[int(point[at.BODY_A])], motions[int(point[at.BODY_B])]
        nx, ny, gap = point[at.NORMAL_X], point[at.NORMAL_Y], _gap_now(point, a, b)
        mending, _, leak = firm if point[at.AGAINST_FIXED] else soft
        # A gap may close within the substep. This has no branch, which could not be predicted.
        bias = max(gap, 0.0) * rate + max(mending * min(gap, 0.0), -_FASTEST_PARTING)
        leak *= point[at.YIELD] * (gap <= 0.0)
        vx, vy = b[at.VX] - a[at.VX], b[at.VY] - a[at.VY]
        spin_a, spin_b = a[at.SPIN], b[at.SPIN]

        arm_a, arm_b, held = point[at.PUSH_ARM_A], point[at.PUSH_ARM_B], point[at.PUSH]
        speed = (vx * nx + vy * ny) + (spin_b * arm_b - spin_a * arm_a + bias)
        push = max((held - leak * held) - (point[at.PUSH_MASS] * (1.0 - leak)) * speed, 0.0)
        pushed = push - held
        turn_a, turn_b = arm_a * pushed, arm_b * pushed
        spin_a, spin_b = spin_a - a[at.TURNABILITY] * turn_a, spin_b + b[at.TURNABILITY] * turn_b

        arm_a, arm_b, held = point[at.RUB_ARM_A], point[at.RUB_ARM_B], point[at.RUB]
        speed = (vy * nx - vx * ny) + (spin_b * arm_b - spin_a * arm_a)
        most = point[at.GRIP] * push
        rub = min(max(held - point[at.RUB_MASS] * speed, -most), most)
        rubbed = rub - held

        point[at.PUSH], point[at.RUB] = push, rub
        x, y = nx * pushed - ny * rubbed, ny * pushed + nx * rubbed
        shove(a, b, x, y, turn_a + arm_a * rubbed, turn_b + arm_b * rubbed)


def _rebound(points: Any, motions: Any) -> bool:
    """Make one pass over the points that bounce, and say whether there are any."""
    found = False
    for number in range(len(points)):
        point = points[number]
        if point[at.REBOUND] > 0.0 and point[at.TOTAL_PUSH] > 0.0:
            a, b = motions[int(point[at.BODY_A])], motions[int(point[at.BODY_B])]
            nx, ny, held = point[at.NORMAL_X], point[at.NORMAL_Y], point[at.REBOUND_PUSH]
            arm_a, arm_b = point[at.PUSH_ARM_A], point[at.PUSH_ARM_B]
            speed = (b[at.VX] - a[at.VX]) * nx + (b[at.VY] - a[at.VY]) * ny
            speed += b[at.SPIN] * arm_b - a[at.SPIN] * arm_a
            push = max(held + point[at.PUSH_MASS] * (point[at.REBOUND] - speed), 0.0)
            point[at.REBOUND_PUSH], change, found = push, push - held, True
            shove(a, b, nx * change, ny * change, arm_a * change, arm_b * change)
    return found


def _remember(points: Any, motions: Any, contacts: Any) -> None:
    """Note in each contact its impulses, and whether it touches."""
    touched = False
    for number in range(len(points)):
        point = points[number]
        contact = contacts[index_in(contacts, point[at.CONTACT])]
        if not point[at.SLOT]:
            touched, contact[at.TOUCHING] = contact[at.TOUCHING] != 0.0, 0.0
        column = at.WARM_START + (3 if point[at.SLOT] else 0)
        contact[column] = point[at.PUSH_ARM_B]
        if not point[at.REBOUND_PUSH]:
            contact[column + 1], contact[column + 2] = point[at.PUSH], point[at.RUB]
        contact[at.IMPULSE] += point[at.TOTAL_PUSH] + point[at.REBOUND_PUSH]
        gap = _gap_now(point, motions[int(point[at.BODY_A])], motions[int(point[at.BODY_B])])
        # It takes a wider gap to end a touch than to begin one, so that a tremor does neither.
        if point[at.TOTAL_PUSH] > 0.0 or gap < (0.5 * MARGIN if touched else 0.01):
            contact[at.TOUCHING] = 1.0


@kernel("physics.solve")
def solve(
    bodies: Float64Table,
    awake: Int64s,
    joints: Float64Table,
    contacts: Float64Table,
    points: Float64Table,
    point_order: Int64s,
    joint_order: Int64s,
    gravity_x: float,
    gravity_y: float,
    substeps: int,
    motions: Float64Table,
) -> None:
    """Work out the motions of the bodies that are awake. The others' must be zero."""
    require(bodies.shape[1] == at.BODY_WIDTH and joints.shape[1] == at.JOINT_WIDTH)
    require(contacts.shape[1] == at.CONTACT_WIDTH and points.shape[1] == at.POINT_WIDTH)
    require(motions.shape[1] == at.MOTION_WIDTH and len(motions) == len(bodies))
    require(len(point_order) >= len(points) and len(joint_order) >= len(joints))
    for number in range(len(point_order)):  # checked once, for all the passes
        index_in(points, point_order[number])
    for number in range(len(points)):
        index_in(bodies, points[number, at.BODY_A])
        index_in(bodies, points[number, at.BODY_B])
    for number in range(len(awake)):
        body, motion = bodies[index_in(bodies, awake[number])], motions[awake[number]]
        motion[at.VX], motion[at.VY] = body[at.VX], body[at.VY]
        motion[at.SPIN] = body[at.SPIN] * RADIANS
        motion[at.LIGHTNESS] = body[at.INVERSE_MASS]
        motion[at.TURNABILITY] = body[at.INVERSE_INERTIA]

    rate = float(substeps)
    step, rigid = 1.0 / rate, (0.0, 1.0, 0.0)
    soft = softness(_CONTACT_PERIOD * step, _CONTACT_DAMPING, step)
    firm = softness(_FIXED_CONTACT_PERIOD * step, _CONTACT_DAMPING, step)
    stiff = softness(_JOINT_PERIOD * step, _JOINT_DAMPING, step)
    for turn in range(3 * substeps):
        stage = turn % 3
        if stage == WARM:
            for number in range(len(awake)):
                body = bodies[awake[number]]
                if body[at.KIND] == at.DYNAMIC:
                    _accelerate(body, motions[awake[number]], gravity_x, gravity_y, step)
        for number in range(len(joints) if stage == WARM else len(joint_order)):
            joint = joints[index_in(joints, joint_order[number])]
            solve_joint(joint, bodies, motions, stage, step, stiff)
        if stage == WARM:
            _warm(points, point_order[: len(points)], motions, 1.0 if turn else 0.0)
        elif stage == SOLVE:
            _press(points, point_order, motions, rate, soft, firm)
            for number in range(len(awake)):
                motion = motions[awake[number]]
                motion[at.X] += step * motion[at.VX]
                motion[at.Y] += step * motion[at.VY]
                motion[at.ANGLE] += step * motion[at.SPIN]
        else:
            _press(points, point_order, motions, rate, rigid, rigid)
    for number in range(len(points)):
        points[number, at.TOTAL_PUSH] += points[number, at.PUSH]
    for _ in range(_BOUNCE_PASSES):
        if not _rebound(points, motions):
            break
    _remember(points, motions, contacts)
