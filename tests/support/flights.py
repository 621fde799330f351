"""Follows one bullet of the danmaku kit."""

import numpy as np

from saisei.kits.danmaku import Barrage


def flight(motion, ticks, *, speed=2, angle=0, target=lambda tick: None, bounds=None, margin=None):
    """Return where a bullet from the origin is after each tick that it lives, as x + y * 1j."""
    bullets, path = Barrage(), []
    bullets.fire((0, 0), speed=speed, angle=angle, motion=motion)
    for tick in range(ticks):
        bullets.step(bounds, target=target(tick), margin=margin)
        path += [*(bullets.x + 1j * bullets.y)]
    return np.array(path)
