"""Checked ways into the tables. Kernels follow no saved number but through these."""

from typing import Any

from saisei.inner import require
from saisei.kits.physics import layout as at


def index_in(table: Any, number: Any) -> int:
    """Return a number as the index of one of a table's rows. NaN is none."""
    require(0 <= number < len(table))
    return int(number)


def span_in(corners: Any, shape: Any) -> slice:
    first = index_in(corners, shape[at.FIRST])
    last = index_in(corners, first + shape[at.COUNT] - 1.0)
    require(first <= last)
    return slice(first, last + 1)


def key_of(one: int, other: int) -> int:
    return min(one, other) * at.KEY_BASE + max(one, other)


def may_meet(bodies: Any, one: int, other: int, joined: Any) -> bool:
    """Say whether two bodies' kinds, layers and joints let them touch. `joined` is sorted keys."""
    a, b = bodies[one], bodies[other]
    if a[at.KIND] != at.DYNAMIC and b[at.KIND] != at.DYNAMIC:
        senses = a[at.SENSOR] + b[at.SENSOR] > 0.0
        if not senses or min(a[at.KIND], b[at.KIND]) == at.STATIC:
            return False
    if int(a[at.LAYER]) & int(b[at.MASK]) == 0 or int(b[at.LAYER]) & int(a[at.MASK]) == 0:
        return False
    key, low, high = key_of(one, other), 0, len(joined)
    while low < high:
        middle = (low + high) >> 1
        if joined[middle] == key:
            return False
        if joined[middle] < key:
            low = middle + 1
        else:
            high = middle
    return True
