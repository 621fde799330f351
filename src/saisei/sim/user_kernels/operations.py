"""What a rewritten kernel calls wherever Python and machine code could disagree.

Each runs as it stands, or compiled. Whole numbers have 64 bits there, so none may pass that here.
One that fails writes into `fault` which check it was, and the values for its message.
"""

from collections.abc import Callable
from math import sqrt
from types import FunctionType
from typing import Any

import numpy as np

from saisei.sim.numbers import maths

LARGEST = 2**63 - 1
_LIMIT = 9.223372036854775e18  # the last float below that


def fail(fault: Any, check: int, value: int, limit: int) -> None:
    fault[0], fault[1], fault[2] = check, value, limit
    raise IndexError


def place(index: int, length: int, fault: Any, check: int) -> int:
    if index < -length or index >= length:
        fail(fault, check, index, length)
    return index


def fitted(value: int, least: int, most: int, fault: Any, check: int) -> int:
    if value < least or value > most:
        fail(fault, check, value, most)
    return value


def not_zero(value: Any, fault: Any, check: int) -> Any:
    if value == 0:
        fail(fault, check, 0, 0)
    return value


def add(one: int, other: int, fault: Any, check: int) -> int:
    if (other > 0 and one > LARGEST - other) or (other < 0 and one < -LARGEST - other):
        fail(fault, check, 0, 0)
    return one + other


def subtract(one: int, other: int, fault: Any, check: int) -> int:
    if (other < 0 and one > LARGEST + other) or (other > 0 and one < other - LARGEST):
        fail(fault, check, 0, 0)
    return one - other


def multiply(one: int, other: int, fault: Any, check: int) -> int:
    if abs(float(one) * float(other)) > 9.2e18:
        fail(fault, check, 0, 0)
    return one * other


def shift_left(value: int, bits: int, fault: Any, check: int) -> int:
    if bits < 0 or bits > 62:
        fail(fault, check, 0, 0)
    return multiply(value, 1 << bits, fault, check)


def shift_right(value: int, bits: int, fault: Any, check: int) -> int:
    if bits < 0:
        fail(fault, check, 0, 0)
    return value >> min(bits, 63)


def truncated(value: float, fault: Any, check: int) -> int:
    if not abs(value) <= _LIMIT:
        fail(fault, check, 0, 0)
    return int(value)


def floor(value: float, fault: Any, check: int) -> int:
    whole = truncated(value, fault, check)
    return whole - 1 if float(whole) > value else whole


def ceil(value: float, fault: Any, check: int) -> int:
    return -floor(-value, fault, check)


def rounded(value: float, fault: Any, check: int) -> int:
    whole = floor(value, fault, check)
    middle = float(whole) + 0.5
    if abs(value) < 2.0**52 and (value > middle or (value == middle and whole & 1 == 1)):
        return whole + 1
    return whole


def root(value: float, fault: Any, check: int) -> float:
    if value < 0.0:
        fail(fault, check, 0, 0)
    return sqrt(value)


def least(one: Any, other: Any) -> Any:
    return other if other < one else one


def most(one: Any, other: Any) -> Any:
    return other if other > one else one


def is_nan(value: float) -> bool:
    return value != value


def _power_of_two(exponent: int) -> float:
    result, factor, count = 1.0, 2.0 if exponent > 0 else 0.5, abs(exponent)
    while count:
        if count & 1:
            result *= factor
        factor, count = factor * factor, count >> 1
    return result


def _ldexp(value: float, exponent: int) -> float:
    """Only the second half of the way can round, for a value that is near 1."""
    return value * _power_of_two(exponent >> 1) * _power_of_two(exponent - (exponent >> 1))


def _frexp(value: float) -> tuple[float, int]:
    """For a value above 0."""
    exponent, step = 0, 512
    while step:
        factor = _power_of_two(step)
        while value >= factor:
            value, exponent = value / factor, exponent + step
        while value * factor < 1.0:
            value, exponent = value * factor, exponent - step
        step >>= 1
    return (value / 2.0, exponent + 1) if value >= 1.0 else (value, exponent)


def _compilable_maths() -> dict[str, Callable[..., Any]]:
    """Copy `saisei.maths`, with nothing in it that the system or the compiler would supply."""
    names: dict[str, Any] = vars(maths) | {
        "ldexp": _ldexp,
        "frexp": _frexp,
        "min": least,
        "max": most,
    }
    own = [name for name in maths.__all__ if isinstance(names[name], FunctionType)]
    names |= {name: FunctionType(names[name].__code__, names, name) for name in own}
    return {f"maths_{name}": names[name] for name in own}


def namespace(*, compiled: bool) -> dict[str, Any]:
    """Return the globals of a rewritten kernel."""
    own = {name: each for name, each in globals().items() if isinstance(each, FunctionType)}
    whole, real = (np.int64, np.float64) if compiled else (int, float)
    constants = {"inf": np.inf, "nan": np.nan, "whole": whole, "real": real}
    return own | _compilable_maths() | constants | {"__name__": __name__}
