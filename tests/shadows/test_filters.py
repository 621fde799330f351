from functools import cache

import numpy as np
import pytest
from peers.shadow_scenes import SUNS, drawn, sun_over, traced
from support.lighting import light, slab
from support.painting import renderer_for

from saisei import SHADOW_FILTERS
from saisei.render.software import shadows
from saisei.render.software.shadow_kernels import blur_across

GLADES = range(len(SUNS))
TOLERANCE = 3  # levels in 255, at any pixel, as docs/shadows.md states


@cache
def truth():
    return np.array([traced(number, 24)[0] for number in GLADES])


def test_hard_shadows_at_full_size_are_those_of_a_point_sun(renderer):
    for number in GLADES:
        exact, heights = traced(number, 1, diameter=0)
        ours = drawn(renderer, number, sun_over(number, filter="hard", map_size=320))
        assert (ours != exact).mean() < 0.005
        assert (ours != exact)[heights % 1 > 0].mean() < 0.02  # rows shift by whole pixels


def test_every_soft_filter_is_nearer_the_truth_than_the_hard_one(renderer):
    def error(name):
        ours = [drawn(renderer, number, sun_over(number, filter=name)) for number in GLADES]
        return np.abs(ours - truth()).mean()

    errors = {name: error(name) for name in SHADOW_FILTERS}
    hard = errors.pop("hard")
    assert max(errors.values()) < 0.75 * hard
    assert len(set(errors.values())) == 6


@pytest.mark.parametrize("name", SHADOW_FILTERS)
@pytest.mark.parametrize(("softness", "map_size"), [(0, 320), (4, 160), (9, 110), (40, 160)])
def test_the_back_ends_agree(software, opengl, name, softness, map_size):
    sun = sun_over(0, filter=name, softness=softness, map_size=map_size)
    difference = 255 * np.abs(drawn(software, 0, sun) - drawn(opengl, 0, sun))
    assert difference.mean() <= 1
    # Where a mean is a whole number and a half, integer VSM may round it either way.
    assert (difference > TOLERANCE + 0.5).mean() <= (0.001 if name == "integer_vsm" else 0)


def test_pcf_shows_blocks_and_bilinear_pcf_does_not(renderer):
    def edge(name):
        def draw(canvas):
            slab(canvas, (-200, -200, 180, 400), 100)

        return light(draw, renderer, filter=name, map_size=40)[60, 60:100]

    assert set(edge("hard")) == {0, 255}
    assert len(set(edge("pcf"))) == 4
    assert np.diff(edge("bilinear_pcf")).max() <= 255 / 12 + 1


def test_the_bleed_cut_darkens_light_that_leaks_between_two_casters(renderer):
    def leak(cut):
        def draw(canvas):
            slab(canvas, (-250, -250, 130, 400), 200)
            slab(canvas, (-100, -100, 400, 300), 30)
            canvas.rect((0, 0, 160, 120), "white")

        return light(draw, renderer, filter="vsm", bleed_cut=cut).max()

    assert leak(0) > 100
    assert leak(0.6) == 0


@pytest.mark.parametrize("radius", [0, 1, 2, 7, 16])
def test_the_blur_is_a_mean_and_keeps_tiny_values_beside_huge_ones(radius):
    source = np.exp(np.random.default_rng(radius).uniform(-70, 70, (50, 9))).astype(np.float32)
    target, scratch = np.zeros((9, 50), np.float32), np.zeros((2, 400), np.float32)
    blur_across(source.ravel(), target.ravel(), 50, 9, radius, *scratch)
    windows = np.lib.stride_tricks.sliding_window_view(source, 2 * radius + 1, axis=0)
    assert np.allclose(target.T[radius : 50 - radius], windows.mean(2), rtol=1e-5, atol=0)


@pytest.mark.parametrize("name", SHADOW_FILTERS)
def test_any_number_of_threads_gives_the_same_pixels(monkeypatch, name):
    monkeypatch.setattr(shadows, "_PIXELS_A_THREAD", 1000)
    pictures = []
    for count in ("1", "3"):
        monkeypatch.setenv("SAISEI_THREADS", count)
        pictures.append(drawn(renderer_for("software"), 0, sun_over(0, filter=name)))
    assert np.array_equal(*pictures)
