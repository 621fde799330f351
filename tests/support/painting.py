"""Draws with either back end, and compares the results."""

from pathlib import Path

import numpy as np

from saisei import Canvas, picture
from saisei.assets.library import Library
from saisei.render.images import pixels_of
from saisei.render.opengl import contexts
from saisei.render.opengl.renderer import OpenGLRenderer
from saisei.render.software.renderer import SoftwareRenderer
from saisei.sim.picture.recorder import draw_list_of
from support import require

# The tolerance that docs/drawing.md states, in levels out of 255.
MEAN_DIFFERENCE, NOTICEABLE, NOTICEABLE_SHARE = 1.0, 32, 0.005
RED, GREEN, BLUE, WHITE, BLACK = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255,) * 3, (0, 0, 0)
QUARTERS = np.array([[RED, GREEN], [BLUE, WHITE]]).repeat(4, 0).repeat(8, 1)


@picture(16, 8)
def quarters(canvas):
    return np.dstack([QUARTERS, np.full((8, 16), 255)])


def opengl_context():
    try:
        return contexts.offscreen_context()
    except contexts.NoContextError as error:
        return require(None, f"OpenGL 3.3 ({error})")


def renderer_for(name, folder=Path(), **options):
    if name == "software":
        return SoftwareRenderer(Library(folder), **options)
    return OpenGLRenderer(opengl_context(), Library(folder), **options)


def rgb(renderer, frame):
    return pixels_of(renderer.render(frame))[:, :, :3].astype(int)


def listed(draw, size=(64, 64), tick=0):
    canvas = Canvas(size, tick)
    draw(canvas)
    return draw_list_of(canvas)


def painted(draw, renderer=None, size=(64, 64)):
    return rgb(renderer or renderer_for("software"), listed(draw, size))


def inked(pixels):
    """Return the left, top, width and height of what is not black."""
    rows, columns = np.nonzero(pixels.any(axis=2))
    return columns.min(), rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1


def assert_alike(one, other):
    difference = np.abs(one - other)
    assert difference.mean() <= MEAN_DIFFERENCE
    assert (difference.max(axis=2) > NOTICEABLE).mean() <= NOTICEABLE_SHARE
