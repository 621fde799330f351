"""Ivory tiles, and the title's lettering."""

from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from saisei.games.tamenshi.art import BACKS, Pixels
from saisei.games.tamenshi.painting.faces import IVORY, Brush, carve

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


def painted_tile(name: str, size: tuple[int, int]) -> Pixels:
    face = _blank(100, 120)
    carve(Brush(face, _FINE * 0.97), name)
    image = _body(name[1]).copy()
    image.alpha_composite(face, (9, 3))
    # A corner index, for players who do not read the characters.
    if index := name[0] if name[1] == "m" else _WIND_LETTERS.get(name):
        font = ImageFont.load_default(22 * _FINE)
        ImageDraw.Draw(image).text((17, 2), index, "#7a6238", font, stroke_width=1)
    return _shrunk(image, size)


def lettering() -> Pixels:
    image = _blank(330, 110)
    for shift, ink in ((3, "#03140e"), (0, "#f3d27a")):
        for place, character in enumerate("多面子"):
            box = (10 + place * 108 + shift, 6 + shift, 92, 92)
            Brush(image, _FINE).write(character, box, ink, 1.1)
    return _shrunk(image, (330, 110))
