"""Writes each picture, with its kinds side by side."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from saisei import Canvas
from saisei.games.komorebi.art import STRIDE
from saisei.games.komorebi.painting import figures, land, plants, shrine

FOLDER = Path(__file__).parents[1] / "pictures"
_LOSSLESS = ("girl", "fox", "falling_leaf", "tuft", "fern", "shaft", "jizo", "lantern", "torii")
_SINGLE = (land.ground, land.far_woods, land.near_woods, shrine.torii, shrine.lantern, shrine.jizo)
_THREE_KINDS = (
    *(land.shaft, land.falling_leaf, land.foreground),
    *(plants.hydrangea, plants.fern, plants.tuft),
)
STRIPS: list[Sequence[Any]] = [
    *([paint()] for paint in _SINGLE),
    *([*map(paint, range(3))] for paint in _THREE_KINDS),
    *([*map(paint, [*range(STRIDE), None])] for paint in (figures.girl, figures.fox)),
    [*map(plants.trunk, range(4))],
    [*map(plants.bough, range(6))],
]

if __name__ == "__main__":
    for strip in STRIPS:
        paint, size = strip[0].painter.__wrapped__, (strip[0].width, strip[0].height)
        pixels = np.hstack([paint(Canvas(size), *each.arguments) for each in strip])
        path, lossless = FOLDER / f"{paint.__name__}.webp", paint.__name__ in _LOSSLESS
        Image.fromarray(pixels).save(path, quality=94, lossless=lossless, exact=True)
