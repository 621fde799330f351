"""The pictures: ivory tiles in three sizes, the felt and the title's lettering."""

import numpy as np
from numpy.typing import NDArray

from saisei import Canvas, Region, picture
from saisei.kits.mahjong import TILES

Pixels = NDArray[np.uint8]
SCREEN = (900, 660)
TILE, SMALL_TILE, LARGE_TILE = (45, 57), (26, 33), (66, 84)
# Each suit has its own back, which shows at the tile's foot and makes suits easy to tell apart.
BACKS = {"m": "#d4483f", "p": "#3d7fdb", "s": "#2fa866", "z": "#e5a92e"}
LETTERING = "pictures/lettering.webp"  # `painting/` writes this and the tiles


def _tile(name: str, size: tuple[int, int]) -> Region:
    return Region(f"pictures/tiles-{size[0]}.webp", TILES.index(name) * size[0], 0, *size)


def tile(name: str) -> Region:
    return _tile(name, TILE)


def small_tile(name: str) -> Region:
    return _tile(name, SMALL_TILE)


def large_tile(name: str) -> Region:
    return _tile(name, LARGE_TILE)


@picture(*SCREEN)
def felt(canvas: Canvas) -> Pixels:
    """A green cloth, lit from above and woven with overlapping waves."""
    y, x = np.ogrid[: SCREEN[1], : SCREEN[0]]
    down, across = np.ogrid[:30, :60]
    waves = np.zeros((30, 60))
    for row in range(4):
        radius = np.hypot((across + row % 2 * 30) % 60 - 30, down - row * 15)
        waves = np.where(radius < 30, np.cos(radius * np.pi / 3.75), waves)
    light = 1 - 0.5 * (((x - 450) / 560) ** 2 + ((y - 270) / 520) ** 2)
    shade = (light * (1 + 0.06 * waves[y % 30, x % 60]))[:, :, None]
    return np.dstack([shade * (20, 84, 64), np.full(shade.shape, 255)]).astype(np.uint8)
