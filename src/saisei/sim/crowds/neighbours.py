"""The loops in which a crowd's members heed their neighbours.

A member looks at only so many others, so a heap on one spot costs no more than a few times what a
loose crowd does.
"""

from math import inf, sqrt
from typing import Any

from saisei.kernels.bounds import require
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float64s, Int32s, Int64s
from saisei.sim.spatial.cells import HUGE, cell_of, is_placed, sort_into_slots, table_of, unsigned

# A body is a stretch of one flat array, in which neighbours lie together.
_X, _Y, _RADIUS, _LIGHTNESS, _VX, _VY, _PUSH_X, _PUSH_Y, _BRAKE = range(9)
BODY = 9
WAITING_PAIRS = 1024
_MOST_LOOKS = 24  # in each run of three cells
_LARGEST_RADIUS = 1e6
_BRAKING = 10.0  # a member stops for an equal that it overlaps by a fifth


def _gather(
    bodies: Float64s, one: int, start: int, end: int, filed: int, pairs: Any, count: int
) -> int:
    """Add those from `start` until `end` that overlap one body, with no branch to mispredict."""
    at = one * BODY
    x, y, radius = (
        bodies[unsigned(at + _X)],
        bodies[unsigned(at + _Y)],
        bodies[unsigned(at + _RADIUS)],
    )
    for place in range(start, end):
        other = (place - filed if place >= filed else place) * BODY
        across, down = bodies[unsigned(other + _X)] - x, bodies[unsigned(other + _Y)] - y
        limit = bodies[unsigned(other + _RADIUS)] + radius
        pairs[unsigned(count)] = at << 32 | other
        count += int(across * across + down * down < limit * limit)
    return count


def _window(start: int, end: int, most: int, turn: int) -> tuple[int, int]:
    """Of too many neighbours, each body takes another part."""
    if end - start <= most:
        return start, end
    start += turn * 7 % (end - start - most + 1)
    return start, start + most


def _push(bodies: Float64s, pairs: Int64s, count: int) -> None:
    for index in range(count):
        one, other = int(pairs[unsigned(index)] >> 32), int(pairs[unsigned(index)] & 0xFFFFFFFF)
        across = bodies[unsigned(other + _X)] - bodies[unsigned(one + _X)]
        down = bodies[unsigned(other + _Y)] - bodies[unsigned(one + _Y)]
        if abs(across) + abs(down) < 1e-9:  # on one spot, each pair parts in its own direction
            mixed = (one * 40503 + other * 30011) * 2654 >> 7
            across, down = ((mixed & 63) - 31.5) * 1e-6, ((mixed >> 6 & 63) - 31.5) * 1e-6
        limit = bodies[unsigned(one + _RADIUS)] + bodies[unsigned(other + _RADIUS)]
        light, other_light = (
            bodies[unsigned(one + _LIGHTNESS)],
            bodies[unsigned(other + _LIGHTNESS)],
        )
        distance = sqrt(across * across + down * down)
        share = (limit - distance) / (distance * (light + other_light + 1e-30))
        across, down = across * share, down * share
        bodies[unsigned(one + _PUSH_X)] -= across * light
        bodies[unsigned(one + _PUSH_Y)] -= down * light
        bodies[unsigned(other + _PUSH_X)] += across * other_light
        bodies[unsigned(other + _PUSH_Y)] += down * other_light
        ahead = across * bodies[unsigned(one + _VX)] + down * bodies[unsigned(one + _VY)]
        behind = across * bodies[unsigned(other + _VX)] + down * bodies[unsigned(other + _VY)]
        bodies[unsigned(one + _BRAKE)] += max(ahead, 0.0) * light
        bodies[unsigned(other + _BRAKE)] -= min(behind, 0.0) * other_light


def _next_tier(radius: Float64s, lowest: float) -> float:
    """Return the largest radius that is at most twice the smallest above `lowest`, or 0."""
    smallest, largest = inf, 0.0
    for each in radius:
        smallest = each if lowest < each < smallest else smallest
    limit = min(2.0 * max(smallest, 0.5), _LARGEST_RADIUS)
    for each in radius:
        largest = each if largest < each <= limit else largest
    return largest if largest > lowest else 0.0


def _push_equals(
    bodies: Float64s, slots: Int32s, starts: Int32s, order: Int32s, filed: int, pairs: Int64s
) -> None:
    """Each pair is met once: a body looks to its right, and at the three cells below."""
    _, pitch = table_of(starts)
    count = 0
    for one in range(filed):
        slot = int(slots[unsigned(order[unsigned(one)])])
        end = min(int(starts[unsigned(slot + 2)]), one + 1 + _MOST_LOOKS)
        count = _gather(bodies, one, one + 1, end, filed, pairs, count)
        start, end = (
            int(starts[unsigned(slot + pitch - 1)]),
            int(starts[unsigned(slot + pitch + 2)]),
        )
        start, end = _window(start, end, _MOST_LOOKS, one)
        count = _gather(bodies, one, start, end, filed, pairs, count)
        if count > WAITING_PAIRS - 2 * _MOST_LOOKS:
            _push(bodies, pairs, count)
            count = 0
    _push(bodies, pairs, count)


def _push_larger(
    bodies: Float64s, starts: Int32s, filed: int, total: int, widest: float, pairs: Int64s
) -> None:
    """Each body of a later tier looks in all the cells that it covers."""
    size, pitch = table_of(starts)
    scale = 0.5 / widest
    for one in range(filed, total):
        x, y = bodies[one * BODY + _X], bodies[one * BODY + _Y]
        reach = bodies[one * BODY + _RADIUS] + widest
        left, top = cell_of((x - reach) * scale), cell_of((y - reach) * scale)
        across = cell_of((x + reach) * scale) - left + 1
        down = cell_of((y + reach) * scale) - top + 1
        if across > pitch or down * pitch > size:  # it would meet some slots twice
            across, down = size, 1
        for line in range(top, top + down):
            slot = (left + line * pitch) & (size - 1)
            start, end = int(starts[slot]), int(starts[slot + across])
            start, end = _window(start, end, across * _MOST_LOOKS // 3, one)
            for part in range(start, end, WAITING_PAIRS):
                last = min(part + WAITING_PAIRS, end)
                _push(bodies, pairs, _gather(bodies, one, part, last, filed, pairs, 0))


@kernel("crowd.separate")
def separate(
    x: Float64s,
    y: Float64s,
    vx: Float64s,
    vy: Float64s,
    radius: Float64s,
    mass: Float64s,
    shift_x: Float64s,
    shift_y: Float64s,
    strength: float,
    slots: Int32s,
    starts: Int32s,
    order: Int32s,
    bodies: Float64s,
    paces: Float64s,
    pairs: Int64s,
) -> None:
    """Add to the shifts what parts those that overlap, and what holds back those that press on.

    Without the holding back, the weight of a large crowd would crush those in front. Members go
    in tiers of about one size, so that a giant does not widen everyone's cells.
    """
    count = len(x)
    require(count == len(y) == len(vx) == len(vy) == len(radius) == len(mass) == len(paces))
    require(count == len(shift_x) == len(shift_y) == len(slots) == len(order))
    require(len(bodies) == count * BODY and len(pairs) == WAITING_PAIRS)
    size, pitch = table_of(starts)
    for index in range(count):
        paces[index] = 1.0  # the share of its velocity that it keeps
    lowest, widest = 0.0, _next_tier(radius, 0.0)
    while widest:
        scale, larger = 0.5 / widest, 0
        for index in range(count):
            row = unsigned(index)
            slot = (cell_of(x[row] * scale) + cell_of(y[row] * scale) * pitch) & (size - 1)
            takes_part = lowest < radius[row] <= _LARGEST_RADIUS and is_placed(x[row], y[row])
            is_larger = takes_part and radius[row] > widest
            slots[row] = -2 if is_larger else slot if takes_part else -1
            larger += int(is_larger)
        filed = total = sort_into_slots(slots, starts, order, size)
        for index in range(count if larger else 0):
            if slots[index] == -2:
                order[total], total = index, total + 1
        for index in range(total):
            row, at = unsigned(order[unsigned(index)]), index * BODY
            bodies[unsigned(at + _X)], bodies[unsigned(at + _Y)] = x[row], y[row]
            bodies[unsigned(at + _VX)], bodies[unsigned(at + _VY)] = vx[row], vy[row]
            bodies[unsigned(at + _RADIUS)] = radius[row]
            bodies[unsigned(at + _LIGHTNESS)] = 1.0 / mass[row] if mass[row] > 1e-9 else 1e9
            for part in range(_PUSH_X, BODY):
                bodies[unsigned(at + part)] = 0.0
        _push_equals(bodies, slots, starts, order, filed, pairs)
        _push_larger(bodies, starts, filed, total, widest, pairs)
        for index in range(total):
            row, at = unsigned(order[unsigned(index)]), index * BODY
            across, down = bodies[unsigned(at + _PUSH_X)], bodies[unsigned(at + _PUSH_Y)]
            share = min(strength, radius[row] / (abs(across) + abs(down) + 1e-30))
            shift_x[row] += across * share
            shift_y[row] += down * share
            speed = sqrt(vx[row] * vx[row] + vy[row] * vy[row])
            if 0.0 < speed < HUGE:
                brake = strength * _BRAKING * bodies[unsigned(at + _BRAKE)] / (speed * radius[row])
                brake = min(brake, paces[row])
                paces[row] -= brake
                shift_x[row] -= vx[row] * brake
                shift_y[row] -= vy[row] * brake
        lowest, widest = widest, _next_tier(radius, widest) if larger else 0.0


@kernel("crowd.flock")
def flock(
    x: Float64s,
    y: Float64s,
    vx: Float64s,
    vy: Float64s,
    speeds: Float64s,
    reach: float,
    align: float,
    gather: float,
    avoid: float,
    slots: Int32s,
    starts: Int32s,
    order: Int32s,
    bodies: Float64s,
) -> None:
    """Steer by Reynolds's three rules, and then fly at `speeds`. NaN leaves a member alone."""
    count = len(x)
    require(count == len(y) == len(vx) == len(vy) == len(speeds) == len(slots) == len(order))
    require(len(bodies) == count * BODY)
    size, pitch = table_of(starts)
    for index in range(count):
        slot = (cell_of(x[index] / reach) + cell_of(y[index] / reach) * pitch) & (size - 1)
        is_sound = is_placed(x[index], y[index]) and is_placed(vx[index], vy[index])
        slots[index] = slot if is_sound else -1
    filed = sort_into_slots(slots, starts, order, size)
    for index in range(filed):
        row, at = order[index], index * BODY
        bodies[at + _X], bodies[at + _Y] = x[row], y[row]
        bodies[at + _VX], bodies[at + _VY] = vx[row], vy[row]
    for one in range(filed):
        row, speed = order[one], speeds[order[one]]
        if not abs(speed) < HUGE:
            continue
        seen, mean_vx, mean_vy, pull_x, pull_y = 0, 0.0, 0.0, 0.0, 0.0
        for line in range(-1, 2):
            slot = (int(slots[row]) + line * pitch - 1) & (size - 1)
            start, end = _window(int(starts[slot]), int(starts[slot + 3]), _MOST_LOOKS, one)
            for place in range(start, end):
                at = (place - filed if place >= filed else place) * BODY
                across, down = (
                    bodies[unsigned(at + _X)] - x[row],
                    bodies[unsigned(at + _Y)] - y[row],
                )
                if across * across + down * down <= reach * reach and at != one * BODY:
                    # The pull is zero where gathering and avoiding balance.
                    distance = sqrt(across * across + down * down) + 1e-9
                    pull = gather / reach - avoid * max(1.0 / distance - 2.0 / reach, 0.0)
                    seen, pull_x, pull_y = seen + 1, pull_x + across * pull, pull_y + down * pull
                    mean_vx += bodies[unsigned(at + _VX)]
                    mean_vy += bodies[unsigned(at + _VY)]
        run, fall = vx[row], vy[row]
        if seen:
            run += (mean_vx / seen - run) * align + pull_x / seen * speed
            fall += (mean_vy / seen - fall) * align + pull_y / seen * speed
        length = sqrt(run * run + fall * fall)
        if length > 0.0:
            vx[row], vy[row] = run * speed / length, fall * speed / length
