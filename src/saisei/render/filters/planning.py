"""The numbers behind a blur, a grade and a vignette."""

from functools import lru_cache
from math import ceil, cos, radians, sin, sqrt
from typing import Any, NamedTuple

import numpy as np

from saisei.sim.picture.colors import rgba
from saisei.sim.picture.filters import Bloom, Blur, Grade, Vignette

MOST_WEIGHTS = 7  # from the middle outwards
_WIDEST = 2  # a blur of this many pixels is done at half the size
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])


class Spread(NamedTuple):
    """A blur: average blocks of pixels, blur those, and enlarge them smoothly again."""

    block: int  # pixels a side
    weights: Any
    threshold: int  # taken off each channel first
    gain: float  # then applied to the blocks
    glow: float | None  # how much of the result is screened on; None replaces the picture


@lru_cache(256)
def spread_of(chosen: Blur | Bloom) -> Spread:
    """Plan a blur whose cost does not grow with its radius."""
    block = 1
    while chosen.radius / block >= _WIDEST:
        block *= 2
    # Averaging and enlarging spread the picture too, by these variances.
    variance = (chosen.radius / block) ** 2 - (1 / 12 + 1 / 6 if block > 1 else 0)
    deviation = sqrt(max(variance, 1e-6))
    weights = np.exp(-0.5 * (np.arange(ceil(3 * deviation) + 1) / deviation) ** 2)
    weights = (weights / (2 * weights.sum() - 1)).astype(np.float32)
    if isinstance(chosen, Blur):
        return Spread(block, weights, 0, 1, None)
    threshold = round(chosen.threshold * 255)
    return Spread(block, weights, threshold, 255 / max(255 - threshold, 1), chosen.strength)


@lru_cache(256)
def matrix_of(grade: Grade) -> Any:
    """Return three rows of weights for red, green, blue and alpha, which is the constant's."""
    grey, same = np.tile(_LUMINANCE, (3, 1)), np.eye(3)
    # A turn about the grey axis, with the brightness then put back.
    across = np.array([[0, -1, 1], [1, 0, -1], [-1, 1, 0]]) / sqrt(3)
    turn = cos(radians(grade.hue)) * same + sin(radians(grade.hue)) * across
    colors = grey + grade.saturation * (same - grey) @ turn
    matrix = np.column_stack(
        [colors * grade.brightness * grade.contrast, np.full(3, (1 - grade.contrast) / 2)]
    )
    tint, lift = (np.array(rgba(each)[:3]) / 255 for each in (grade.tint, grade.lift))
    matrix *= (tint * (1 - lift))[:, None]
    matrix[:, 3] += lift
    return matrix.astype(np.float32)


class Shade(NamedTuple):
    """A vignette. Its ramp goes by the square of the distance, which is 1 in a corner."""

    color: tuple[float, ...]  # from 0 to 1
    strength: float
    middle: tuple[float, float]
    reach: tuple[float, float]  # what a pixel across and down adds to the distance
    start: float
    steepness: float


def shade_of(vignette: Vignette, box: tuple[int, int, int, int]) -> Shade:
    """Fit a vignette to a box."""
    *color, alpha = (each / 255 for each in rgba(vignette.color))
    (x, y, width, height), start = box, vignette.start**2
    middle, reach = (x + width / 2, y + height / 2), (sqrt(2) / width, sqrt(2) / height)
    steepness = 1 / max(1 - start, 1e-3)
    return Shade(tuple(color), vignette.strength * alpha, middle, reach, start, steepness)
