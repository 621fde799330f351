"""Maths that gives the same bits on every machine. Angles are in degrees.

The system's library does not, so these use only + - * /, sqrt and exact scaling by two. Kernels
compile this same source. Changing any result changes every replay: raise SIMULATION_VERSION.
"""

from math import frexp, inf, ldexp, nan, pi, sqrt

__all__ = [
    *("acos", "asin", "atan2", "clamp", "cos", "cos_sin", "exp", "hypot", "lerp", "log", "pow"),
    *("sin", "sqrt", "tan", "turn_between"),
]

_RADIANS = pi / 180.0
_DEGREES = 180.0 / pi
_ROUNDER = 6755399441055744.0  # adding and removing 1.5 × 2^52 rounds to a whole number
_LOG_TWO_HIGH = 0.6931471803691238  # ends in zero bits, so its multiples are exact
_LOG_TWO_LOW = 1.9082149292705877e-10


def cos_sin(angle: float) -> tuple[float, float]:
    """Return the cosine and the sine. Both are exact at multiples of 90."""
    angle = float(angle)
    if abs(angle) > 1e12:
        angle %= 360.0
    quarters = (angle / 90.0 + _ROUNDER) - _ROUNDER
    x = (angle - 90.0 * quarters) * _RADIANS
    s = x * x
    odd = -1.0 / 39916800.0 + s * (1.0 / 6227020800.0 + s * (-1.0 / 1307674368000.0))
    odd = -1.0 / 6.0 + s * (1.0 / 120.0 + s * (-1.0 / 5040.0 + s * (1.0 / 362880.0 + s * odd)))
    sine = x + x * s * odd
    even = 1.0 / 479001600.0 + s * (-1.0 / 87178291200.0 + s * (1.0 / 20922789888000.0))
    even = -1.0 / 720.0 + s * (1.0 / 40320.0 + s * (-1.0 / 3628800.0 + s * even))
    cosine = 1.0 + s * (-0.5 + s * (1.0 / 24.0 + s * even))
    quarter = quarters - 4.0 * ((quarters * 0.25 - 0.375 + _ROUNDER) - _ROUNDER)
    if quarter == 0.0:
        return cosine, sine
    if quarter == 1.0:
        return 0.0 - sine, cosine
    if quarter == 2.0:
        return -cosine, 0.0 - sine
    return sine, -cosine


def sin(angle: float) -> float:
    """Return the sine of an angle in degrees."""
    return cos_sin(angle)[1]


def cos(angle: float) -> float:
    """Return the cosine of an angle in degrees."""
    return cos_sin(angle)[0]


def tan(angle: float) -> float:
    """Return the tangent of an angle in degrees."""
    cosine, sine = cos_sin(angle)
    return sine / cosine if cosine != 0.0 else sine * inf


def atan2(y: float, x: float) -> float:
    """Return the direction of (x, y) in degrees, above -180 and up to 180."""
    across, down = abs(float(x)), abs(float(y))
    if across == 0.0 and down == 0.0:
        return 0.0
    steep = down > across
    slope = across / down if steep else down / across
    base = 0.0
    if slope > 0.41421356237309503:
        base, slope = 45.0, (slope - 1.0) / (slope + 1.0)
    # Halving the angle makes the series short.
    half = slope / (1.0 + sqrt(1.0 + slope * slope))
    s = half * half
    series = s * (1.0 / 17.0 - s * (1.0 / 19.0 - s * (1.0 / 21.0 - s * (1.0 / 23.0))))
    series = s * (1.0 / 9.0 - s * (1.0 / 11.0 - s * (1.0 / 13.0 - s * (1.0 / 15.0 - series))))
    series = s * (1.0 / 3.0 - s * (1.0 / 5.0 - s * (1.0 / 7.0 - series)))
    angle = base + 2.0 * _DEGREES * (half - half * series)
    if steep:
        angle = 90.0 - angle
    if x < 0.0:
        angle = 180.0 - angle
    return -angle if y < 0.0 else angle


def acos(value: float) -> float:
    """Return the angle in degrees, from 0 to 180. A value past ±1 counts as ±1."""
    return atan2(sqrt(max(0.0, (1.0 - value) * (1.0 + value))), value)


def asin(value: float) -> float:
    """Return the angle in degrees, from -90 to 90. A value past ±1 counts as ±1."""
    return atan2(value, sqrt(max(0.0, (1.0 - value) * (1.0 + value))))


def exp(value: float) -> float:
    """Return e to this power."""
    if not -745.0 < value < 709.78:
        return inf if value > 0.0 else 0.0 if value < 0.0 else nan
    twos = (value * 1.4426950408889634 + _ROUNDER) - _ROUNDER
    rest = (value - twos * _LOG_TWO_HIGH) - twos * _LOG_TWO_LOW
    series = 1.0
    for term in range(14, 0, -1):
        series = 1.0 + series * rest / term
    return ldexp(series, int(twos))


def log(value: float) -> float:
    """Return the natural logarithm: -inf at zero, and NaN below it."""
    if not 0.0 < value < inf:
        return -inf if value == 0.0 else inf if value > 0.0 else nan
    fraction, twos = frexp(float(value))
    if fraction < 0.7071067811865476:
        fraction, twos = fraction * 2.0, twos - 1
    ratio = (fraction - 1.0) / (fraction + 1.0)
    s = ratio * ratio
    series = 0.0
    for odd in range(23, 1, -2):
        series = s * (1.0 / odd + series)
    return twos * _LOG_TWO_HIGH + (2.0 * (ratio + ratio * series) + twos * _LOG_TWO_LOW)


def pow(base: float, power: float) -> float:
    """Return `base` to this power. Use it in place of `**` on floats."""
    if abs(power) <= 1024.0 and power == int(power):
        result, factor, count = 1.0, float(base), abs(int(power))
        while count:
            if count & 1:
                result *= factor
            factor *= factor
            count >>= 1
        return result if power >= 0.0 else 1.0 / result if result != 0.0 else inf
    return exp(power * log(base))


def hypot(x: float, y: float) -> float:
    """Return the length of (x, y)."""
    return sqrt(x * x + y * y)


def clamp(value: float, low: float, high: float) -> float:
    """Return the nearest value from `low` to `high`."""
    return min(max(value, low), high)


def lerp(start: float, end: float, share: float) -> float:
    """Return the value that is `share` of the way from `start` to `end`."""
    return start + (end - start) * share


def turn_between(start: float, end: float) -> float:
    """Return the shortest turn from one angle to another, from -180 to 180."""
    return (end - start + 180.0) % 360.0 - 180.0
