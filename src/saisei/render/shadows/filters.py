"""What the back ends must agree on about each filter."""

from functools import lru_cache
from typing import Any

import numpy as np

from saisei.sim.picture.sun import SHADOW_FILTERS

HARD, PCF, BILINEAR_PCF, IRREGULAR_PCF, VSM, INTEGER_VSM, ESM, DEPTH = range(
    len(SHADOW_FILTERS) + 1
)
BLURRED = (VSM, INTEGER_VSM, ESM)
DEPTH_STEPS = 16  # in a pixel of height
SHIFT_STEPS = 8  # in a pixel of a receiver's shift; whole pixels would hatch an upright one
LARGEST_RADIUS = 16  # in texels; a wider blur gets larger texels
LEAST_VARIANCE = 0.05
INTEGER_SCALE = 64.0  # turns a difference of heights into a variance; right for casters 128 up
TAPS, TURNS = 16, 16  # the irregular pattern's samples, and the side of its tile of rotations


def steepness(highest: float) -> float:
    """Return ESM's exponent for a pixel of height, within what float32 has room for."""
    # Steeper lights figures too much, and gentler parts shadows from their casters.
    return min(0.12, 150 / highest)


@lru_cache(LARGEST_RADIUS + 1)
def irregular_pattern(radius: int) -> Any:
    """Return offsets in texels, by rotation, tap and axis: a sunflower, turned for each texel."""
    row, column = np.divmod(np.arange(TURNS * TURNS), TURNS)
    turn = (column * 7 + row * 3) % TURNS / TURNS + row / TURNS**2  # neighbours differ most
    angle = 2 * np.pi * (turn[:, None] + np.arange(TAPS) * 0.381966)
    distance = np.sqrt((np.arange(TAPS) + 0.5) / TAPS) * (radius + 0.5)
    offsets = np.stack([np.cos(angle) * distance, np.sin(angle) * distance], axis=2)
    return np.rint(offsets).astype(np.int32)
