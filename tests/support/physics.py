"""Scenes and measures for the tests of rigid bodies."""

import numpy as np

from saisei import Rect, Vec
from saisei.kits.physics import Space

GRAVITY = 0.3


def grounded(friction=0.6, **settings):
    """A space whose floor is at y = 0."""
    space = Space(gravity=Vec(0, GRAVITY), **settings)
    space.box(Rect(-2000, 0, 4000, 40), static=True, friction=friction)
    return space


def run(space, ticks):
    for _ in range(ticks):
        space.step()


def track(space, ticks, read):
    """Return what is read after each step."""
    found = []
    for _ in range(ticks):
        space.step()
        found.append(read())
    return np.array(found)


def period_of(values):
    """The mean time between upward crossings of zero."""
    before = np.flatnonzero((values[:-1] < 0) & (values[1:] >= 0))
    return np.diff(before + values[before] / (values[before] - values[before + 1])).mean()
