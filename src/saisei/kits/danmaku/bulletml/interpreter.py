"""Runs one machine up to its next wait. This is compiled into `kernels.advance`.

Indices are checked here, since the instructions may have come from someone else's save.
"""

from math import pi

import numpy as np

from saisei.inner import Float64s, Float64Table, Int64s, atan2, checks_indices, cos_sin
from saisei.kits.danmaku.bulletml import layout

_DEGREES = np.array([cos_sin(degree) for degree in range(360)])


def velocity(direction: float, speed: float) -> tuple[float, float]:
    """BulletML's angles have 0 up, and run clockwise.

    `cos_sin` would be half of a tick's work, so this turns its value at the nearest whole degree
    by what is left over. Three terms of each series are good to 1e-15 for so small an angle.
    """
    if abs(direction) > 1e12:
        direction %= 360.0
    whole = np.rint(direction)
    rest = (direction - whole) * (pi / 180.0)
    square = rest * rest
    along = speed * (1.0 + square * (-0.5 + square * (1.0 / 24.0)))
    across = speed * rest * (1.0 + square * (-1.0 / 6.0 + square * (1.0 / 120.0)))
    degree = np.uint64(np.int64(whole) % 360)
    cosine, sine = _DEGREES[degree, 0], _DEGREES[degree, 1]
    return sine * along + cosine * across, sine * across - cosine * along


@checks_indices
def _aim(host: Float64s, x: float, y: float) -> float:
    if host[layout.FIXED_AIM] != layout.NEVER:
        return host[layout.FIXED_AIM]  # type: ignore[no-any-return]
    across, up = host[layout.TARGET_X] - x, y - host[layout.TARGET_Y]
    return atan2(across, up) if across != 0.0 or up != 0.0 else layout.DOWN


@checks_indices
def _random(host: Float64s, progress: Int64s) -> float:
    """Draw from SplitMix64, as `world.rng` does."""
    if host[layout.FIXED_RANDOM] != layout.NEVER:
        return host[layout.FIXED_RANDOM]  # type: ignore[no-any-return]
    bits = np.uint64(progress[layout.SEED]) + np.uint64(0x9E3779B97F4A7C15)
    progress[layout.SEED] = np.int64(bits)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) / 9007199254740992.0


@checks_indices
def _within_a_turn(angle: float) -> float:
    """Several times as fast as `% 360`."""
    return angle - 360.0 * float(np.floor(angle / 360.0))


@checks_indices
def _wrapped(direction: float) -> float:
    return direction if 0.0 <= direction <= 360.0 else _within_a_turn(direction)


@checks_indices
def _begin_change(
    machines: Float64Table,
    own: int,
    channel: int,
    kind: int,
    current: float,
    value: float,
    term: float,
    now: float,
    lag: float,
) -> None:
    end = value
    if kind == layout.SEQUENCE:
        end = current + value * term
    elif kind == layout.RELATIVE:
        end = current + value
    if channel == layout.DIRECTION and kind != layout.SEQUENCE:
        turn = _wrapped(end) - current
        short = _within_a_turn(turn + 180.0) - 180.0
        end = current + (180.0 if short == -180.0 and turn < 0.0 else short)
    term = max(term, 1.0)
    machines[layout.END + channel, own] = end
    machines[layout.RATE + channel, own] = (end - current) / term
    until = now + max(term - lag, 1.0)
    machines[layout.UNTIL + channel, own] = until
    machines[layout.BUSY_UNTIL, own] = max(machines[layout.BUSY_UNTIL, own], until)


@checks_indices
def _calculate(operation: int, left: float, right: float) -> float:
    if operation == layout.ADD:
        return left + right
    if operation == layout.SUBTRACT:
        return left - right
    if operation == layout.MULTIPLY:
        return left * right
    return left / right if operation == layout.DIVIDE else float(np.fmod(left, right))


@checks_indices
def interpret(
    code: Float64Table,
    machines: Float64Table,
    own: int,
    body: int,
    x: float,
    y: float,
    host: Float64s,
    progress: Int64s,
    operands: Float64s,
    shots: Float64Table,
) -> tuple[int, bool]:
    """Return why it stopped, and whether it vanished. `body` is the machine that has the motion.

    An instruction that finds no room changes nothing, and runs again on the next call.
    """
    address, depth = int(machines[layout.ADDRESS, own]), int(machines[layout.DEPTH, own])
    count, budget, now = progress[layout.OPERANDS], progress[layout.BUDGET], host[layout.NOW]
    status, vanished = layout.DONE, False
    # Each of a bullet's later actions starts a tick late, and its waits and changes catch up.
    lag = max(-machines[layout.WAKE, own], 0.0)
    just_waited = address > 0 and code[address - 1, layout.OPERATION] == layout.WAIT
    just_waited = just_waited and machines[layout.WAKE, own] > 0.0
    while True:
        operation, first = int(code[address, layout.OPERATION]), code[address, layout.FIRST]
        top, jump = layout.STACK + depth, 1
        budget -= 1
        if operation not in (layout.DROP, layout.LOOP, layout.RETURN, layout.NEXT_ACTION):
            just_waited = False
        if operation <= layout.RANDOM:
            if operation == layout.PARAMETER:
                first = machines[top - int(first), own]
            elif operation == layout.RANK:
                first = host[layout.HOST_RANK]
            elif operation == layout.RANDOM:
                first = _random(host, progress)
            operands[count] = first
            count += 1
        elif operation == layout.NEGATE:
            operands[count - 1] = -operands[count - 1]
        elif operation <= layout.MODULO:
            count -= 1
            operands[count - 1] = _calculate(operation, operands[count - 1], operands[count])
            if not abs(operands[count - 1]) <= layout.LARGEST_NUMBER:
                status = layout.DIVIDED_BY_ZERO if operands[count] == 0.0 else layout.OVERFLOWED
                break
        elif operation == layout.WAIT:
            count -= 1
            if operands[count] >= 1.0:
                lag -= np.trunc(operands[count])
                machines[layout.WAKE, own] = now - lag if lag < 0.0 else 0.0 - lag
                if lag < 0.0:
                    address += 1
                    break
        elif operation == layout.NEXT_ACTION:
            if not just_waited:
                machines[layout.WAKE, own] = -(lag + 1.0)
                address += 1
                break
            just_waited = False
        elif operation == layout.CHANGE:
            count -= 1
            kind, channel = int(first), int(code[address, layout.SECOND])
            value = operands[count] + (_aim(host, x, y) if kind == layout.AIM else 0.0)
            term = np.trunc(operands[count - 1])
            current = machines[channel, body]
            _begin_change(machines, own, channel, kind, current, value, term, now, lag)
            if code[address, layout.SETS_LAST]:
                target = value + current if kind == layout.RELATIVE else value
                machines[layout.LAST_DIRECTION, own] = _wrapped(target)
        elif operation == layout.DISCARD:
            count -= 1
        elif operation == layout.SET_DIRECTION:
            count -= 1
            value, last = operands[count], machines[layout.LAST_DIRECTION, own]
            if first == layout.AIM:
                value += _aim(host, x, y)
            elif first == layout.RELATIVE:
                value += machines[layout.DIRECTION, body]
            elif first == layout.SEQUENCE:
                value = _aim(host, x, y) if last == layout.NEVER else last + value
            machines[layout.LAST_DIRECTION, own] = _wrapped(value)
        elif operation == layout.SET_SPEED:
            count -= 1
            value, last = operands[count], machines[layout.LAST_SPEED, own]
            if first == layout.RELATIVE:
                value += machines[layout.SPEED, body]
            elif first == layout.SEQUENCE:
                value = 1.0 if last == layout.NEVER else last + value
            machines[layout.LAST_SPEED, own] = value
        elif operation == layout.FIRE:
            if progress[layout.FIRED] == len(shots):
                status = layout.NEEDS_SHOTS
                break
            shot, passed = shots[progress[layout.FIRED]], int(code[address, layout.SECOND])
            progress[layout.FIRED] += 1
            direction = shot[layout.DIRECTION] = machines[layout.LAST_DIRECTION, own]
            speed = shot[layout.SPEED] = machines[layout.LAST_SPEED, own]
            shot[layout.VX], shot[layout.VY] = velocity(direction, speed * host[layout.UNIT])
            shot[layout.X], shot[layout.Y], shot[layout.SITE] = x, y, address
            count -= passed
            for each in range(layout.MOST_PARAMETERS):
                shot[layout.PARAMETERS + each] = operands[count + each] if each < passed else 0.0
        elif operation == layout.VANISH:
            vanished = True
        elif operation == layout.DROP:
            depth -= int(first)
        elif operation == layout.LOOP:
            machines[top - 1, own] -= 1.0
            if machines[top - 1, own] >= 1.0:
                jump = int(first)
            else:
                depth -= 1
        elif operation == layout.RETURN:
            if depth == 0:
                machines[layout.WAKE, own] = layout.NEVER
                break
            depth -= 1
            jump = int(machines[top - 1, own]) - address
        elif operation == layout.FAIL:
            status = layout.FAILED
            break
        else:  # KEEP, CALL or JUMP
            passed = int(first if operation == layout.KEEP else code[address, layout.SECOND])
            returns = int(operation == layout.CALL)
            if top + returns + passed > len(machines):
                status = layout.NEEDS_STACK
                break
            if returns:
                machines[top, own] = address + 1
            count -= passed
            for each in range(passed):
                machines[top + returns + each, own] = operands[count + each]
            depth += returns + passed
            if operation != layout.KEEP:
                jump = int(first)
        # Only at a jump, so that the message names the repeat or the reference that loops.
        if jump <= 0 and budget < 0:
            status = layout.ENDLESS
            break
        address += jump
    machines[layout.ADDRESS, own], machines[layout.DEPTH, own] = address, depth
    progress[layout.OPERANDS], progress[layout.BUDGET] = count, budget
    progress[layout.STOPPED_AT] = address
    return status, vanished
