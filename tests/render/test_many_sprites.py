"""Long runs of sprites, which a kernel blends, against one pygame-ce blit after another."""

import random
from math import inf, nan

import numpy as np
import pytest
from support.painting import listed, renderer_for, rgb

from saisei import picture
from saisei.render.software import sprite_atlas, sprite_runs

SIZE = (211, 157)
WILD = [nan, inf, -inf, 1e300, 2.0**31, -(2.0**63), 9_999_999.5]
STYLES = [
    *[{}] * 3,
    *({"flip": "x"}, {"anchor": [0.5, 1]}, {"scale": 1.5}, {"angle": 30}, {"opacity": 0.4}),
    *({"tint": "gold"}, {"additive": True}, {"scale": 0}),
]


def noise(width, height, most_alpha=255):
    def paint(canvas):
        pixels = np.random.default_rng(width).integers(0, 256, (height, width, 4), np.uint8)
        pixels[:, :, 3] = np.minimum(pixels[:, :, 3], most_alpha)
        pixels[: height // 4] = pixels[:, : width // 4] = 0
        return pixels

    return picture(width, height)(paint)()


IMAGES = [noise(1, 1), noise(7, 9), noise(16, 16), noise(33, 21), noise(9, 9, most_alpha=0)]
LARGE = noise(150, 140)


def scatter(canvas, rng, count=700):
    for _ in range(count):
        x, y = (rng.uniform(-30, side + 30) for side in SIZE)
        x = rng.choice(WILD) if rng.random() < 0.02 else x
        canvas.image(rng.choice(IMAGES), (x, y), z=rng.randrange(3), **rng.choice(STYLES))


def busy_frame(seed):
    def draw(canvas):
        rng = random.Random(seed)
        canvas.clear((30, 60, 90))
        scatter(canvas, rng)
        canvas.image(LARGE, (90, 80), z=1)
        canvas.circle((50, 50), 30, "tomato", z=1)
        with canvas.clip((13, 21, 101, 77)):
            scatter(canvas, rng)
        with canvas.group(opacity=0.5, z=2):
            scatter(canvas, rng, 150)

    return listed(draw, SIZE)


def blitted(frame):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sprite_runs, "_LONG_RUN", inf)
        return rgb(renderer_for("software"), frame)


@pytest.mark.parametrize("threads", [1, 3])
def test_the_kernel_gives_the_pixels_of_blits(threads, monkeypatch):
    monkeypatch.setattr(sprite_atlas, "_PIXELS_A_THREAD", 1)
    renderer, frame = renderer_for("software", thread_count=threads), busy_frame(threads)
    assert np.array_equal(rgb(renderer, frame), blitted(frame))
    assert len(renderer.painter._atlas) > len(IMAGES)


def test_large_art_is_blitted_until_it_has_lasted(monkeypatch):
    monkeypatch.setattr(sprite_atlas, "_PATIENCE", 3)
    renderer, frame, kept = renderer_for("software"), busy_frame(0), []
    expected = blitted(frame)
    for _ in range(3):
        renderer.forget()
        assert np.array_equal(rgb(renderer, frame), expected)
        kept.append(LARGE in renderer.painter._atlas)
    assert kept == [False, False, True]


def test_art_that_overflows_the_atlas_is_still_drawn(monkeypatch):
    monkeypatch.setattr(sprite_atlas, "_MOST_ARTS", 20)
    frame = busy_frame(0)
    assert np.array_equal(rgb(renderer_for("software"), frame), blitted(frame))


@pytest.mark.parametrize("count", [1, 40, 3000])
@pytest.mark.parametrize(
    "depth",
    [
        lambda rng: rng.random(),
        lambda rng: rng.choice([-inf, -1, -0.0, 0, 0.5, 7, inf]),
        lambda rng: (rng.randrange(3), rng.randrange(3)),
    ],
)
def test_higher_z_is_in_front_and_equal_z_keeps_the_order_of_the_calls(count, depth):
    rng = random.Random(count)
    depths = [depth(rng) for _ in range(count)]
    frame = listed(lambda canvas: [canvas.image("a", (n, 0), z=z) for n, z in enumerate(depths)])
    assert [x for _, x, _ in frame.commands] == sorted(range(count), key=depths.__getitem__)
