"""Bends a figure that was painted straight on, and cuts its moods out as layers."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops, ImageFilter

from saisei.games.novel.painting.easel import FINE, Easel

_MIDDLE, _NECK, _MARGIN = 220, 305, 40


class Bearing(NamedTuple):
    tilt: float  # of the head, in degrees
    turn: float  # how far the face looks to one side, in pixels
    slope: float  # of the shoulders, in degrees
    lean: float  # of the whole body, in pixels at the top


def posed(easel: Easel, bearing: Bearing) -> Image.Image:
    """For each pixel, work out where it was before the figure moved."""
    width, height = easel.size
    y, x = np.mgrid[: height * FINE, -_MARGIN * FINE : (width + _MARGIN) * FINE] / FINE
    x = x - _MIDDLE - bearing.lean * (1 - y / height) ** 2
    head = np.clip((_NECK + 25 - y) / 60, 0, 1)
    head = head * head * (3 - 2 * head)
    body = np.clip((height - y) / (height - _NECK), 0, 1)
    angle = np.radians(bearing.tilt * head + bearing.slope * body * (1 - head))
    y = y - _NECK
    x, y = x * np.cos(angle) + y * np.sin(angle), y * np.cos(angle) - x * np.sin(angle) + _NECK
    # The middle of a round head moves furthest as it turns.
    x -= bearing.turn * np.exp(-((x / 72) ** 2) - ((y - 200) / 105) ** 4)
    source = np.pad(np.asarray(easel.image), ((1, 0), (1, 1), (0, 0)))
    rows = np.clip(np.rint(y * FINE) + 1, 0, source.shape[0] - 1).astype(int)
    columns = np.clip(np.rint((x + _MIDDLE) * FINE) + 1, 0, source.shape[1] - 1).astype(int)
    size = width + 2 * _MARGIN, height
    return Image.fromarray(source[rows, columns]).resize(size, Image.Resampling.LANCZOS)


def added(before: Image.Image, after: Image.Image) -> Image.Image:
    """Return the layer that turns one picture into another."""
    changed = np.asarray(ImageChops.difference(before, after)).max(axis=2) > 1
    mask = Image.fromarray(changed.astype(np.uint8) * 255).filter(ImageFilter.MaxFilter(3))
    return Image.composite(after, Image.new("RGBA", after.size), mask)
