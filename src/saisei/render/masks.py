"""How much of a group shows at each pixel."""

import numpy as np
from numpy.typing import NDArray

from saisei.sim.picture.draw_list import Group


def strengths(group: Group) -> NDArray[np.uint8]:
    """For each grey of a group's mask, return how much of the group shows, from 0 to 255."""
    grey, mask = np.arange(256) / 255, group.mask
    if mask is None:
        grey = np.ones(256)
    elif mask.reveal is not None:
        softness = mask.softness if mask.softness > 1e-3 else 1e-3
        grey = np.nan_to_num((mask.reveal * (1 + softness) - grey) / softness).clip(0, 1)
    return (grey * min(group.opacity, 1) * 255 + 0.5).astype(np.uint8)
