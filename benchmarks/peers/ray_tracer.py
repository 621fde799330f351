"""The true light of a small scene under a round sun. It shares no code with Saisei.

Space has x to the east, y to the south and z up, and a point shows at (x, y - z). From each
pixel's point, rays go to places spread over the sun's disc, and are tested against every card.
"""

from typing import Any, NamedTuple

import numpy as np


class Card(NamedTuple):
    """A mask whose top left corner shows at (x, y). With no height, it stands on its last row."""

    mask: Any
    x: int
    y: int
    height: float | None = None

    @property
    def feet(self) -> int:
        return self.y + len(self.mask)

    def covers(self, x: Any, y: Any) -> Any:
        """Say which places on the screen it is solid at."""
        border = np.pad(self.mask, 1)
        row = (y - self.y + 1).clip(0, border.shape[0] - 1).astype(np.intp)
        column = (x - self.x + 1).clip(0, border.shape[1] - 1).astype(np.intp)
        return border[row, column]


def rays_to_sun(direction: float, elevation: float, diameter: float, count: int) -> Any:
    """Return vectors to places spread evenly over the disc. Shadows fall towards `direction`."""
    bearing, rise = np.radians([direction + 180, elevation])
    middle = np.array([np.cos(bearing), np.sin(bearing), np.tan(rise)]) * np.cos(rise)
    side = np.array([-np.sin(bearing), np.cos(bearing), 0])
    index = np.arange(count)[:, None] + 0.5
    away, turn = np.tan(np.radians(diameter / 2)) * np.sqrt(index / count), index * 2.39996323
    return middle + away * (np.cos(turn) * side + np.sin(turn) * np.cross(middle, side))


def trace(cards: list[Card], size: tuple[int, int], rays: Any) -> tuple[Any, Any]:
    """Return the share of the sun that each pixel sees, and its height. Later cards hide others."""
    row, x = np.mgrid[: size[1], : size[0]] + 0.5
    z = np.zeros_like(x)
    for card in cards:
        z = np.where(
            card.covers(x, row), card.feet - row if card.height is None else card.height, z
        )
    y, light = row + z, np.zeros_like(x)
    for east, south, up in rays:
        clear = np.ones(x.shape, bool)
        for card in cards:
            far = (card.feet - y) / south if card.height is None else (card.height - z) / up
            clear &= ~((far > 1e-6) & card.covers(x + far * east, y - z + far * (south - up)))
        light += clear
    return light / len(rays), z
