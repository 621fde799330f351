from math import inf, nan

import numpy as np
import pytest
from support.lighting import light, post, slab

from saisei import SHADOW_FILTERS, Canvas, SaiseiError, Sun

pytestmark = pytest.mark.filterwarnings("error")


def yard(canvas):
    post(canvas, (70, 40, 12, 50))
    slab(canvas, (10, 10, 40, 30), 50)


@pytest.mark.parametrize("name", SHADOW_FILTERS)
def test_a_sun_at_or_below_the_horizon_leaves_the_ambient_light(renderer, name):
    for elevation in (0, -0.001, -30, -90, 200):
        shares = light(yard, renderer, filter=name, elevation=elevation, ambient=0.4, sky="white")
        assert (shares == 102).all()


def test_the_light_fades_as_the_sun_sets(renderer):
    levels = [light(yard, renderer, elevation=each)[5, 5] for each in (1e-9, 2, 4, 8, 90, 120)]
    assert levels[0] == 0 < levels[1] < levels[2] < levels[3] == levels[4] == levels[5] == 255


@pytest.mark.parametrize("name", SHADOW_FILTERS)
def test_with_no_casters_all_is_lit(renderer, name):
    assert (light(lambda canvas: None, renderer, filter=name) == 255).all()


@pytest.mark.parametrize("name", ["bilinear_pcf", "vsm", "esm"])
def test_wild_heights_and_places_still_give_a_picture(renderer, name):
    def draw(canvas):
        slab(canvas, (0, 0, 30, 30), 1e30)
        slab(canvas, (40, 0, 30, 30), -5)
        slab(canvas, (nan, 0, 30, 30), 10)
        post(canvas, (100, 0, 30, 30), feet=nan)
        post(canvas, (9e6, 0, 30, 30), feet=-inf, thickness=-1)
        slab(canvas, (-40, -20, 60, 60), 60)

    shares = light(draw, renderer, filter=name, map_size=20)
    assert shares[10, 10] == shares[110, 150] == 255
    assert shares[70, 50] < 40


def test_a_low_sun_on_a_high_thing_gets_larger_texels_and_no_larger_map(software):
    def draw(canvas):
        slab(canvas, (0, 0, 30, 30), 4000)

    assert light(draw, software, elevation=8, map_size=4096).min() == 255
    assert len(software.painter._shadows._arrays["depth"]) < 4096 * 4096


@pytest.mark.parametrize(
    ("sun", "words"),
    [
        (Sun(map_size=4097), "map_size is from 16 to 4096"),
        (Sun(map_size=0), "map_size"),
        (Sun(softness=-1), "softness"),
        (Sun(ambient=nan), "ambient"),
        (Sun(bleed_cut=1), "bleed_cut"),
        (Sun(elevation=nan), "finite"),
        (Sun(direction=inf), "finite"),
        (Sun(filter="bilinear"), "bilinear_pcf"),
        (Sun(filter="smooth"), "hard, pcf"),
        (Sun, "Give sunlight a Sun"),
    ],
)
def test_a_bad_sun_is_refused_with_the_cause(sun, words):
    with pytest.raises(SaiseiError, match=words), Canvas((8, 8)).sunlight(sun):
        pass


def test_a_filters_name_may_be_written_as_in_prose(software):
    spelt, exact = (light(yard, software, filter=name) for name in ("Integer VSM", "integer_vsm"))
    assert np.array_equal(spelt, exact)


def test_a_second_sun_and_a_height_of_nan_are_refused():
    canvas = Canvas((8, 8))
    with canvas.sunlight(Sun()):
        with pytest.raises(SaiseiError, match="one sun"), canvas.sunlight(Sun()):
            pass
        with pytest.raises(SaiseiError, match="finite"), canvas.flat(nan):
            pass
