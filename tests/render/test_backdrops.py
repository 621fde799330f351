"""Copying a frame's first images gives the pixels of blending them."""

import numpy as np
import pytest
from support.painting import listed, renderer_for, rgb

from saisei import Swarm, picture
from saisei.render.software import backdrops


@picture(100, 100)
def noise(canvas, seed, hole):
    pixels = np.random.default_rng(seed).integers(0, 256, (100, 100, 4))
    pixels[:, :, 3] = 255
    pixels[50, 50, 3] -= hole
    return pixels


@pytest.mark.parametrize(
    ("places", "copied"),
    [
        ([(-30, -9, 0), (70, -9, 0)], 2),
        ([(-30, -9, 0), (71, -9, 0), (900, 0, 0)], 3),
        ([(-25, 0, 0), (50, 0, 0), (60, 0, 99)], 2),
        ([(-25, 0, 0), (-25, 0, 0)], 2),  # as large as the frame in all, but only half of it
        ([(0, 0, 99), (70, 0, 0)], 0),
    ],
)
def test_backdrops(places, copied, monkeypatch):
    swarm = Swarm()
    swarm.emit((20, 20))

    def draw(canvas):
        canvas.clear("teal")
        for seed, (x, y, hole) in enumerate(places):
            canvas.image(noise(seed, hole), (x, y), "topleft", flip="x" if seed % 2 else "")
        canvas.swarm(swarm)

    frame, renderer = listed(draw, (150, 80)), renderer_for("software")
    pixels = rgb(renderer, frame)
    assert len(renderer._backdrops.leading(frame.commands, renderer.dirty[0])) == copied
    monkeypatch.setattr(backdrops, "_MOST", 0)
    assert (pixels == rgb(renderer_for("software"), frame)).all()
