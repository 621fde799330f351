"""Solves joints, for one substep at a time."""

from math import inf, pi, sqrt
from typing import Any

from saisei.inner import cos_sin
from saisei.kits.physics import layout as at
from saisei.kits.physics.kernels.rows import index_in
from saisei.kits.physics.kernels.schedule import stiffening
from saisei.kits.physics.kernels.tree import RADIANS

# The passes of a substep: repeat the last impulses, solve with springs, and solve without them.
WARM, SOLVE, RELAX = range(3)
# How quickly an error is mended, the share of an impulse that is given, and the share that leaks.
Softness = tuple[float, float, float]


def softness(period: float, damping_ratio: float, step: float) -> Softness:
    """Return what makes a constraint act as a damped spring, whatever the masses."""
    rate = 2.0 * pi / period
    drag = 2.0 * damping_ratio + step * rate
    leak = 1.0 / (1.0 + step * rate * drag)
    return rate / drag, 1.0 - leak, leak


def shove(a: Any, b: Any, x: float, y: float, turn_a: float, turn_b: float) -> None:
    """Give an impulse to `b`, and its opposite to `a`."""
    a[at.VX] -= a[at.LIGHTNESS] * x
    a[at.VY] -= a[at.LIGHTNESS] * y
    a[at.SPIN] -= a[at.TURNABILITY] * turn_a
    b[at.VX] += b[at.LIGHTNESS] * x
    b[at.VY] += b[at.LIGHTNESS] * y
    b[at.SPIN] += b[at.TURNABILITY] * turn_b


def _hold(a: Any, b: Any, axis: Any, error: float, soft: Softness, held: float, bounds: Any) -> Any:
    """Solve along one axis, which is a direction and an arm on each body. Return the impulse."""
    x, y, arm_a, arm_b = axis
    give = (a[at.LIGHTNESS] + b[at.LIGHTNESS]) * (x * x + y * y)
    give += a[at.TURNABILITY] * arm_a * arm_a + b[at.TURNABILITY] * arm_b * arm_b
    if give == 0.0:
        return 0.0
    speed = (b[at.VX] - a[at.VX]) * x + (b[at.VY] - a[at.VY]) * y
    speed += b[at.SPIN] * arm_b - a[at.SPIN] * arm_a
    total = held - soft[1] * (speed + soft[0] * error) / give - soft[2] * held
    total = min(max(total, bounds[0]), bounds[1])
    change = total - held
    shove(a, b, x * change, y * change, arm_a * change, arm_b * change)
    return total


def _pin(joint: Any, a: Any, b: Any, arms: Any, error: Any, soft: Softness, most: float) -> None:
    """Bring two anchors together, solving across and down at once."""
    ax, ay, bx, by = arms
    lightness = a[at.LIGHTNESS] + b[at.LIGHTNESS]
    turn_a, turn_b = a[at.TURNABILITY], b[at.TURNABILITY]
    xx = lightness + turn_a * ay * ay + turn_b * by * by
    yy = lightness + turn_a * ax * ax + turn_b * bx * bx
    xy = -turn_a * ax * ay - turn_b * bx * by
    determinant = xx * yy - xy * xy
    if not determinant > 0.0:
        return
    vx = b[at.VX] - b[at.SPIN] * by - a[at.VX] + a[at.SPIN] * ay + soft[0] * error[0]
    vy = b[at.VY] + b[at.SPIN] * bx - a[at.VY] - a[at.SPIN] * ax + soft[0] * error[1]
    held_x, held_y = joint[at.HELD_X], joint[at.HELD_Y]
    x = held_x - soft[1] * (yy * vx - xy * vy) / determinant - soft[2] * held_x
    y = held_y - soft[1] * (xx * vy - xy * vx) / determinant - soft[2] * held_y
    size = sqrt(x * x + y * y)
    if size > most:
        x, y = x * most / size, y * most / size
    joint[at.HELD_X], joint[at.HELD_Y] = x, y
    x, y = x - held_x, y - held_y
    shove(a, b, x, y, ax * y - ay * x, bx * y - by * x)


def _arm(body: Any, motion: Any, x: float, y: float) -> tuple[float, float]:
    cosine, sine = cos_sin(body[at.ANGLE] + motion[at.ANGLE] / RADIANS)
    return cosine * x - sine * y, sine * x + cosine * y


def solve_joint(
    joint: Any, bodies: Any, motions: Any, stage: int, step: float, stiff: Softness
) -> None:
    """Make one pass over a joint."""
    one, other = index_in(bodies, joint[at.BODY_A]), index_in(bodies, joint[at.BODY_B])
    body_a, body_b, a, b = bodies[one], bodies[other], motions[one], motions[other]
    kind = joint[at.JOINT_KIND]
    springy = kind == at.SPRING or kind == at.MOUSE
    if not (body_a[at.AWAKE] or body_b[at.AWAKE]) or (springy and stage == RELAX):
        return
    ax, ay = _arm(body_a, a, joint[at.ANCHOR_AX], joint[at.ANCHOR_AY])
    bx, by = _arm(body_b, b, joint[at.ANCHOR_BX], joint[at.ANCHOR_BY])
    dx = (body_b[at.X] - body_a[at.X]) + (b[at.X] - a[at.X]) + (bx - ax)
    dy = (body_b[at.Y] - body_a[at.Y]) + (b[at.Y] - a[at.Y]) + (by - ay)
    leak = stiff[2] / stiffening(body_a, body_b)
    soft = (stiff[0], 1.0 - leak, leak) if stage == SOLVE else (0.0, 1.0, 0.0)
    if springy:
        soft = softness(joint[at.PERIOD], joint[at.DAMPING_RATIO], step)
    slack = (1.0 / step, 1.0, 0.0)  # short of a limit, only what would pass it is stopped

    if kind <= at.SPRING:
        length = sqrt(dx * dx + dy * dy)
        x, y = (dx / length, dy / length) if length > 1e-9 else (0.0, 1.0)
        arm_a, arm_b, held = ax * y - ay * x, bx * y - by * x, joint[at.HELD_X]
        if stage == WARM:
            shove(a, b, x * held, y * held, arm_a * held, arm_b * held)
            return
        error = length - joint[at.REST]
        soft = slack if kind == at.ROPE and error < 0.0 else soft
        bounds = -inf, 0.0 if kind == at.ROPE else inf
        joint[at.HELD_X] = _hold(a, b, (x, y, arm_a, arm_b), error, soft, held, bounds)
        return

    if stage == WARM:
        x, y = joint[at.HELD_X], joint[at.HELD_Y]
        turn = joint[at.HELD_TURN] + joint[at.HELD_LOWER] + joint[at.HELD_UPPER]
        shove(a, b, x, y, ax * y - ay * x + turn, bx * y - by * x + turn)
        return
    angle = (body_b[at.ANGLE] - body_a[at.ANGLE] - joint[at.REST]) * RADIANS
    angle += b[at.ANGLE] - a[at.ANGLE]
    turning, held = (0.0, 0.0, 1.0, 1.0), joint[at.HELD_TURN]
    if kind == at.WELD:
        joint[at.HELD_TURN] = _hold(a, b, turning, angle, soft, held, (-inf, inf))
    else:
        most, lag = joint[at.MOTOR_TORQUE] * step, -joint[at.MOTOR_SPEED] * RADIANS
        joint[at.HELD_TURN] = _hold(a, b, turning, lag, (1.0, 1.0, 0.0), held, (-most, most))
    if joint[at.LIMITED]:
        for side in range(2):
            error = angle - joint[at.LOWER + side] * RADIANS
            inside = error < 0.0 if side else error > 0.0
            bounds = (-inf, 0.0) if side else (0.0, inf)
            held = joint[at.HELD_LOWER + side]
            held = _hold(a, b, turning, error, slack if inside else soft, held, bounds)
            joint[at.HELD_LOWER + side] = held
    most = joint[at.STRENGTH] * step if kind == at.MOUSE else inf
    _pin(joint, a, b, (ax, ay, bx, by), (dx, dy), soft, most)
