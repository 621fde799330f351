import numpy as np
import pytest
from support.lighting import EASTWARD, SIZE, light, post, slab
from support.painting import listed, painted, quarters

from saisei import SHADOW_FILTERS, Camera, Random, Vec, picture
from saisei.render.shadows import silhouettes
from saisei.render.shadows.planning import Planner

every_filter = pytest.mark.parametrize("name", SHADOW_FILTERS)


@picture(40, 40)
def ring(canvas):
    canvas.circle((20, 20), 20, "white", width=8)


def grove(canvas, x=0):
    rng = Random(1)
    post(canvas, (x + 70, 50, 14, 50))
    for _ in range(14):
        with canvas.flat(rng.uniform(40, 90)):
            canvas.image(ring(), (x + rng.uniform(-70, 120), rng.uniform(-70, 40)))


@every_filter
def test_open_ground_is_fully_lit_and_ground_under_a_large_caster_is_dark(renderer, name):
    shares = light(lambda canvas: slab(canvas, (-20, -30, 60, 60), 60), renderer, filter=name)
    assert (shares[38:82, 48:92] == 0).all()
    shares[22:98, 32:108] = 255
    assert (shares == 255).all()


@every_filter
def test_a_higher_thing_is_never_shaded_by_a_lower_one(renderer, name):
    rng = Random(2)

    def draw(canvas):
        for _ in range(25):
            x, y = rng.uniform(-60, 160), rng.uniform(-60, 160)
            slab(canvas, (x, y, 40, 30), rng.choice([50, 49.9, rng.uniform(0, 50)]))
            post(canvas, (round(x), round(y), 20, 50))
        slab(canvas, (40, 30, 80, 60), 50, casts=rng.random() < 0.5)

    for direction in range(10, 360, 70):
        shares = light(draw, renderer, filter=name, direction=direction)
        assert (shares[30:90, 40:120] == 255).all()
        assert shares.min() < 100


@every_filter
def test_a_figures_head_and_feet_are_shaded_differently(renderer, name):
    def under(roof):
        def draw(canvas):
            post(canvas, (70, 40, 12, 70))
            slab(canvas, roof, 140)

        shares = light(draw, renderer, filter=name, direction=20)
        return shares[44, 76], shares[106, 76]

    # The rays from the head and the feet cross a height of 140 at x = 6 and x = -52 on the canvas.
    assert under((-20, -120, 50, 110)) == (0, 255)
    assert under((-80, -120, 50, 110)) == (255, 0)


@every_filter
@pytest.mark.parametrize("camera_inside", [False, True])
def test_a_one_pixel_pan_moves_the_shadows_by_one_pixel(renderer, name, camera_inside):
    sun = EASTWARD._replace(filter=name, direction=33, map_size=54)

    def seen_from(x, y):
        def draw(canvas):
            canvas.clear("white")
            blocks = canvas.camera(Camera(position=Vec(x, y))), canvas.sunlight(sun)
            with blocks[camera_inside], blocks[not camera_inside]:
                grove(canvas)

        return painted(draw, renderer, SIZE)

    first = seen_from(80, 60)
    assert first.min() < 10
    assert np.abs(seen_from(81, 60)[:, :-1] - first[:, 1:]).max() <= 1
    assert np.abs(seen_from(80, 61)[:-1] - first[1:]).max() <= 1


def test_a_world_100_screens_wide_is_as_sharp_as_one_screen(renderer):
    def at(screen, screens):
        def draw(canvas):
            with canvas.camera(Camera(position=Vec(80 + screen * 480, 60))):
                for n in range(screens):
                    grove(canvas, n * 480)

        return light(draw, renderer)

    assert np.array_equal(at(99, 100), at(0, 1))


def test_the_map_is_fitted_to_the_view_and_leaves_out_far_casters(software):
    def draw(canvas):
        with canvas.sunlight(EASTWARD):
            slab(canvas, (-200, -200, 20, 20), 250)
            slab(canvas, (5000, 0, 20, 20), 250)

    group, view = listed(draw, SIZE).commands[0], software.render(listed(draw, SIZE)).get_rect()
    plan = Planner(software.stamps).plan(group, view, SIZE)
    assert len(plan.casters) == 1
    assert plan.grid.columns <= 80 + 10 and plan.grid.rows <= 60 + 10


@pytest.mark.parametrize(
    "shape",
    [
        lambda canvas: canvas.rect((-260, -260, 40, 40), "white"),
        lambda canvas: canvas.rect((-5000, -5000, 4780, 4780), "white"),
        lambda canvas: canvas.circle((-240, -240), 20, "white"),
        lambda canvas: canvas.line((-260, -240), (-220, -240), "white", width=30),
        lambda canvas: canvas.polygon([(-280, -260), (-200, -260), (-240, -200)], "white"),
        lambda canvas: canvas.image(quarters(), (-240, -240), scale=4, angle=30),
        lambda canvas: canvas.text("H", (-240, -240), size=90, anchor="center", outline="red"),
    ],
)
def test_anything_casts_from_outside_the_view(renderer, shape):
    def draw(canvas):
        with canvas.flat(300):
            assert canvas.view.contains((-240, -240))
            shape(canvas)
        assert not canvas.view.contains((-240, -240))

    shares = light(draw, renderer)
    assert shares[55:65, 55:65].min() == 0
    assert shares[115, 155] == 255


def test_things_cast_by_their_alpha_unless_they_only_receive_or_glow(renderer):
    def shares(casts=True, **style):
        def draw(canvas):
            with canvas.flat(60, casts=casts):
                canvas.image(ring(), (20, 0), **style)

        return light(draw, renderer, softness=0)

    assert (shares()[60, 80], shares()[60, 64]) == (255, 0)
    for unshaded in (shares(casts=False), shares(additive=True), shares(opacity=0.3)):
        assert unshaded.min() == 255


@every_filter
def test_there_is_no_acne_under_any_sun(renderer, name):
    def draw(canvas):
        with canvas.upright(100, thickness=10):
            canvas.rect((70, 50, 20, 50), "white")
            canvas.rect((66, 30, 28, 20), "white")

    for direction in (0, 2, 45, 90, 170, 200, 270):
        for elevation in (10, 45, 89):
            shares = light(draw, renderer, filter=name, direction=direction, elevation=elevation)
            assert shares[30:100, 70:90].min() == 255, (direction, elevation)


@pytest.mark.parametrize("elevation", [20, 45, 70])
def test_a_shadow_starts_at_the_feet(renderer, elevation):
    def draw(canvas):
        post(canvas, (60, 10, 40, 50))

    shares = light(draw, renderer, direction=90, elevation=elevation)
    assert shares[60, 80] < 32
    assert shares[59, 80] == 255


def test_a_jump_parts_a_shadow_from_the_feet(renderer):
    shares = light(lambda canvas: post(canvas, (60, 10, 40, 30), height=20), renderer, direction=90)
    assert (shares[50, 80], shares[95, 80]) == (255, 0)


def test_ground_drawn_over_a_raised_thing_is_still_ground(renderer):
    def draw(canvas):
        slab(canvas, (0, 0, 160, 120), 30)
        canvas.rect((70, 70, 20, 20), "white")

    shares = light(draw, renderer)
    assert (shares[80, 80], shares[60, 60]) == (0, 255)


def test_heights_follow_the_zoom(renderer):
    def zoomed(canvas):
        with canvas.moved((0, 0), zoom=2):
            slab(canvas, (5, 5, 10, 10), 20)
            post(canvas, (50, 20, 5, 20), feet=40, thickness=3)

    def plain(canvas):
        slab(canvas, (10, 10, 20, 20), 40)
        post(canvas, (100, 40, 10, 40), feet=80, thickness=6)

    assert np.array_equal(light(zoomed, renderer), light(plain, renderer))


def test_the_light_has_a_colour_and_stays_inside_its_block(renderer):
    sun = EASTWARD._replace(color=(255, 128, 0), brightness=2, sky=(0, 128, 255), ambient=0.5)

    def draw(canvas):
        canvas.clear((100, 100, 100))
        canvas.rect((0, 110, 10, 10), "white", z=1)
        with canvas.clip((0, 0, 120, 120)), canvas.sunlight(sun):
            slab(canvas, (-20, -20, 40, 40), 60)

    pixels = painted(draw, renderer, SIZE)
    expected = [(200, 100, 50), (0, 25, 50), (100, 100, 100), (255, 255, 255)]
    assert np.abs(pixels[(100, 60, 60, 115), (100, 60, 140, 5)] - expected).max() <= 1


def test_the_depth_map_shows_higher_casters_whiter(renderer):
    def draw(canvas):
        with canvas.sunlight(EASTWARD, show_depth=True):
            slab(canvas, (0, 0, 20, 20), 32)
            slab(canvas, (0, 0, 20, 20), 64)

    grey = painted(draw, renderer, SIZE)[..., 0]
    assert np.abs(grey[(10, 42, 74), (10, 42, 74)] - (0, 64, 128)).max() <= 1


def test_a_caster_that_moves_out_of_sight_still_repaints_its_shadow(renderer):
    for x in (-40, -20, -40):
        shares = light(lambda canvas, x=x: slab(canvas, (x, -40, 16, 16), 80), renderer)
        assert np.flatnonzero(shares[48] < 128)[0] in (x + 79, x + 80, x + 81)


def test_silhouettes_are_dropped_and_made_again(renderer, monkeypatch):
    monkeypatch.setattr(silhouettes, "_LEAST_BUDGET", 0)
    fresh = type(renderer)(*[renderer.context] if hasattr(renderer, "context") else [], None)
    before = light(grove, fresh)
    for side in range(300, 340, 8):
        light(lambda canvas, side=side: slab(canvas, (-150, -150, side, side), 200), fresh)
    planner = getattr(fresh, "_shadows", None) or fresh.painter._shadows
    assert planner._planner.silhouettes.edition > 0
    assert np.array_equal(light(grove, fresh), before)


def test_heights_do_nothing_without_a_sun(renderer):
    def raised(canvas):
        slab(canvas, (5, 5, 20, 20), 10)
        post(canvas, (30, 5, 20, 20))

    assert (painted(raised, renderer) > 0).sum() == 2 * 20 * 20 * 3
