"""The pictures. Each file has its kinds side by side, and `painting/` writes them."""

from collections.abc import Callable
from typing import Any

import numpy as np

from saisei import Canvas, Region, picture

STRIDE = 16  # frames in two steps; the one after them stands still


def _strip(name: str, width: int, height: int) -> Callable[..., Region]:
    return lambda kind=0: Region(f"pictures/{name}.webp", kind * width, 0, width, height)


girl, fox = _strip("girl", 72, 120), _strip("fox", 84, 50)
ground = _strip("ground", 1920, 350)
far_woods, near_woods = _strip("far_woods", 1280, 226), _strip("near_woods", 1280, 280)
shaft, foreground = _strip("shaft", 300, 440), _strip("foreground", 360, 150)
falling_leaf = _strip("falling_leaf", 14, 8)
bough, trunk = _strip("bough", 270, 170), _strip("trunk", 220, 340)
hydrangea = _strip("hydrangea", 150, 96)
fern, tuft = _strip("fern", 110, 56), _strip("tuft", 56, 36)
torii, lantern = _strip("torii", 240, 190), _strip("lantern", 64, 108)
jizo = _strip("jizo", 36, 56)


@picture(14, 14)
def mote(canvas: Canvas, radius: float) -> Any:
    rows, columns = np.mgrid[:14, :14] - 6.5
    pixels = np.full((14, 14, 4), (255, 240, 180, 0), np.uint8)
    pixels[..., 3] = 255 * np.exp(-(rows**2 + columns**2) / radius**2)
    return pixels
