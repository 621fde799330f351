"""The pictures: ivory tiles in three sizes, the felt and the title's lettering."""

from functools import cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from saisei import Canvas, picture
from saisei.games.tamenshi.faces import IVORY, Brush, carve

Pixels = NDArray[np.uint8]
SCREEN = (900, 660)
TILE, SMALL_TILE, LARGE_TILE = (45, 57), (26, 33), (66, 84)
# Each suit has its own back, which shows at the tile's foot and makes suits easy to tell apart.
BACKS = {"m": "#d4483f", "p": "#3d7fdb", "s": "#2fa866", "z": "#e5a92e"}
_WIND_LETTERS = {"1z": "E", "2z": "S", "3z": "W", "4z": "N"}
_FINE = 2.5  # pixels to a unit, before shrinking


def _blank(width: float, height: float) -> Image.Image:
    return Image.new("RGBA", (round(width * _FINE), round(height * _FINE)))


@cache
def _body(suit: str) -> Image.Image:
    image = _blank(104, 132)
    brush = Brush(image, _FINE)
    brush.frame((0, 2, 103.6, 131.6), 13, "#06130f")
    brush.frame((1, 20, 102.6, 130.6), 12, BACKS[suit])
    brush.frame((1, 0, 102.6, 122), 12, "#cfc3a0")
    brush.frame((1, 0, 101, 118), 12, "#ffffff")
    brush.frame((4, 3, 101, 118), 10, IVORY)
    pixels = np.array(image)
    shading = np.linspace(1, 0.93, image.height)[:, None, None]
    pixels[:, :, :3] = pixels[:, :, :3] * shading
    return Image.fromarray(pixels)


def _shrunk(image: Image.Image, size: tuple[int, int]) -> Pixels:
    return np.asarray(image.resize(size, Image.Resampling.LANCZOS))


def _tile(name: str, size: tuple[int, int]) -> Pixels:
    face = _blank(100, 120)
    carve(Brush(face, _FINE * 0.97), name)
    image = _body(name[1]).copy()
    image.alpha_composite(face, (9, 3))
    # A corner index, for players who do not read the characters.
    if index := name[0] if name[1] == "m" else _WIND_LETTERS.get(name):
        font = ImageFont.load_default(22 * _FINE)
        ImageDraw.Draw(image).text((17, 2), index, "#7a6238", font, stroke_width=1)
    return _shrunk(image, size)


@picture(*TILE)
def tile(canvas: Canvas, name: str) -> Pixels:
    return _tile(name, TILE)


@picture(*SMALL_TILE)
def small_tile(canvas: Canvas, name: str) -> Pixels:
    return _tile(name, SMALL_TILE)


@picture(*LARGE_TILE)
def large_tile(canvas: Canvas, name: str) -> Pixels:
    return _tile(name, LARGE_TILE)


@picture(330, 110)
def lettering(canvas: Canvas) -> Pixels:
    image = _blank(330, 110)
    for shift, ink in ((3, "#03140e"), (0, "#f3d27a")):
        for place, character in enumerate("多面子"):
            box = (10 + place * 108 + shift, 6 + shift, 92, 92)
            Brush(image, _FINE).write(character, box, ink, 1.1)
    return _shrunk(image, (330, 110))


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
