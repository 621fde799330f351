"""What each call draws, on both back ends, against pixels worked out with NumPy."""

from math import inf, nan, pi

import numpy as np
import pytest
from support.painting import (
    BLACK,
    BLUE,
    GREEN,
    QUARTERS,
    RED,
    WHITE,
    assert_alike,
    inked,
    listed,
    painted,
    quarters,
    renderer_for,
)

from saisei import Animation, Camera, Canvas, Rect, Region, Sheet, Swarm, Vec, picture


@picture(64, 1)
def ramp(canvas):
    return np.array([[(4 * x, 4 * x, 4 * x, 255) for x in range(64)]])


def on_black(pixels, x, y):
    expected = np.zeros((64, 64, 3))
    expected[y : y + pixels.shape[0], x : x + pixels.shape[1]] = pixels
    return expected


@pytest.mark.parametrize(
    ("options", "pixels", "corner"),
    [
        ({}, QUARTERS, (24, 28)),
        ({"anchor": "topleft"}, QUARTERS, (32, 32)),
        ({"anchor": (0.25, 1)}, QUARTERS, (28, 24)),
        ({"flip": "x"}, QUARTERS[:, ::-1], (24, 28)),
        ({"flip": "xy", "anchor": "right"}, QUARTERS[::-1, ::-1], (16, 28)),
        ({"scale": (1, -1)}, QUARTERS[::-1], (24, 28)),
        ({"angle": 90}, np.rot90(QUARTERS, -1), (28, 24)),
        ({"angle": -90, "anchor": "topleft"}, np.rot90(QUARTERS), (32, 16)),
        ({"angle": 540}, np.rot90(QUARTERS, 2), (24, 28)),
        ({"tint": (255, 128, 0)}, QUARTERS * [1, 0.5, 0], (24, 28)),
        ({"opacity": 0.25}, QUARTERS / 4, (24, 28)),
    ],
)
def test_an_images_options(renderer, options, pixels, corner):
    drawn = painted(lambda canvas: canvas.image(quarters(), (32, 32), **options), renderer)
    assert np.abs(drawn - on_black(pixels, *corner)).max() <= 1


def test_additive_adds_and_opacity_mixes(renderer):
    def draw(canvas):
        canvas.clear((100, 100, 100))
        canvas.image(quarters(), (0, 0), anchor="topleft", additive=True, opacity=0.4)
        canvas.image(quarters(), (0, 8), anchor="topleft", opacity=0.4)

    pixels = painted(draw, renderer)
    assert np.abs(pixels[[0, 8], 0] - [(202, 100, 100), (162, 60, 60)]).max() <= 1


def test_pixel_art_stays_crisp(back_end):
    renderer = renderer_for(back_end, pixel_art=True)
    drawn = painted(lambda canvas: canvas.image(quarters(), (32, 32), scale=3), renderer)
    assert np.array_equal(drawn, on_black(QUARTERS.repeat(3, 0).repeat(3, 1), 8, 20))

    def draw(canvas):
        canvas.image(quarters(), (20, 20), angle=33)
        canvas.circle((40, 40), 9.3, "red")
        canvas.line((0, 60), (60, 50), "blue")
        canvas.text("Hi", (40, 2))

    assert set(np.unique(painted(draw, renderer))) == {0, 255}


def test_a_hugely_enlarged_image_is_made_only_where_it_shows(renderer):
    def draw(canvas):
        canvas.image(quarters(), (-40_000, -20_000), anchor="topleft", scale=20_000)

    assert (painted(draw, renderer) == RED).all()


@pytest.mark.parametrize("angle", [0, 37, 200])
def test_the_part_that_shows_is_the_right_one(angle):
    noise = np.random.default_rng(0).integers(0, 256, (900, 900, 4)) | [0, 0, 0, 255]
    land = picture(900, 900)(lambda canvas: noise)

    def draw(canvas):
        canvas.image(land(), (-300, 500), scale=4, angle=angle, flip="x")

    assert_alike(painted(draw), painted(draw, renderer_for("opengl")))


def test_higher_z_is_in_front_and_equal_z_keeps_its_order(renderer):
    def draw(canvas):
        canvas.rect((0, 0, 1, 1), RED, z=2)
        with canvas.clip((0, 0, 9, 9)):
            canvas.rect((0, 0, 2, 1), GREEN, z=1.5)
            canvas.rect((0, 0, 9, 1), WHITE, z=-1)
        canvas.rect((0, 0, 4, 1), RED)
        canvas.rect((0, 0, 3, 1), BLUE)

    assert np.array_equal(painted(draw, renderer)[0, :5], [RED, GREEN, BLUE, RED, WHITE])


@pytest.mark.parametrize(
    ("draw", "area"),
    [
        (lambda canvas: canvas.circle((30.3, 31), 20, WHITE), pi * 400),
        (lambda canvas: canvas.circle((30, 31), 20, WHITE, width=3), pi * (400 - 289)),
        (lambda canvas: canvas.rect((1, 1.5, 60, 40), WHITE, corner=10), 2400 - 100 * (4 - pi)),
        (lambda canvas: canvas.rect((-5e6, -5e6, 5e6 + 10, 9e6), WHITE, corner=2), 640),
        (lambda canvas: canvas.line((5, 5), (53, 41), WHITE, width=3), 180),
        (lambda canvas: canvas.line((41, 5), (5, 53), WHITE), 60),
        (lambda canvas: canvas.line((-9e5, 7), (9e5, 7), WHITE), 64),
        (lambda canvas: canvas.polygon([(2, 2), (62, 12), (22, 62)], WHITE), 1700),
        (lambda canvas: canvas.polygon([(8, 8), (48, 8), (48, 48), (8, 48)], WHITE, width=2), 320),
    ],
)
def test_a_shape_covers_its_area(renderer, draw, area):
    assert painted(draw, renderer)[:, :, 0].sum() / 255 == pytest.approx(area, rel=0.02)


def test_sheets_and_animations(renderer):
    sheet = Sheet(quarters(), 8, 4)
    frames = [sheet[1], sheet[2], sheet[1, 1], Region(quarters(), 2, 1, 4, 2)]

    def draw(canvas):
        for number, frame in enumerate(frames):
            canvas.image(frame, (8 * number, 0), anchor="topleft")

    assert np.array_equal(painted(draw, renderer)[0, :32:8], [GREEN, BLUE, WHITE, RED])
    walk = sheet.animation([0, 3], ticks=[1, 2])
    assert [walk.at(tick) for tick in range(5)] == [sheet[n] for n in (0, 3, 3, 0, 3)]
    once = Animation("ab", ticks=2, loop=False)
    assert [once.at(tick) for tick in (-1, 1, 2, 99)] == list("aabb")


def test_a_panel_keeps_its_corners(renderer):
    source = np.random.default_rng(0).integers(0, 256, (5, 5, 3))
    tile = picture(5, 5)(lambda canvas: np.dstack([source, np.full((5, 5), 255)]))
    drawn = painted(lambda canvas: canvas.panel(tile(), (3, 4, 40, 20), border=2), renderer)
    stretched = source.repeat([1, 1, 16, 1, 1], 0).repeat([1, 1, 36, 1, 1], 1)
    assert np.array_equal(drawn, on_black(stretched, 3, 4))


def test_clips_nest_and_hold_swarms(renderer):
    swarm = Swarm()
    swarm.emit_many(*np.mgrid[:64:4, :64:4].reshape(2, -1))

    def draw(canvas):
        with (
            canvas.clip((10, 5, 30, 30)),
            canvas.moved((20, 20), zoom=2),
            canvas.clip((0, 0, 30, 5)),
        ):
            assert canvas.view == (0, 0, 10, 5)
            canvas.swarm(swarm)

    assert inked(painted(draw, renderer)) == (20, 20, 20, 10)


def test_a_group_fades_as_one_picture(renderer):
    def draw(canvas):
        canvas.clear(GREEN)
        with canvas.group(opacity=0.5):
            canvas.rect((0, 0, 2, 1), RED)
            canvas.rect((1, 0, 2, 1), BLUE)
            with canvas.group((3, 0, 1, 1), opacity=0.5):
                canvas.clear(BLACK)

    expected = [(128, 128, 0), (0, 128, 128), (0, 128, 128), (0, 191, 0), GREEN]
    assert np.abs(painted(draw, renderer)[0, :5] - expected).max() <= 2


@pytest.mark.parametrize(
    ("reveal", "row"),
    [(None, np.arange(64) * 4), (0, [0] * 64), (1, [255] * 64), (0.5, [255] * 32 + [0] * 32)],
)
def test_a_mask(renderer, reveal, row):
    def draw(canvas):
        with canvas.group(mask=ramp(), reveal=reveal, softness=0):
            canvas.clear(WHITE)

    assert np.abs(painted(draw, renderer)[40, :, 0] - row).max() <= 1


def test_a_ripple_pushes_rows(renderer):
    def draw(canvas):
        with canvas.group((0, -2, 64, 12), ripple=lambda row: row - 5):
            canvas.rect((20, 0, 1, 64), WHITE)

    assert list(painted(draw, renderer)[:11, :, 0].argmax(axis=1)) == [*range(17, 27), 0]


def test_a_camera_zooms_shakes_and_maps_the_pointer(renderer):
    camera, view = Camera(position=Vec(100, 200), zoom=2), Canvas((64, 64))

    def draw(canvas):
        with canvas.camera(camera):
            canvas.rect((101, 195, 3, 4), WHITE)

    assert inked(painted(draw, renderer)) == (34, 22, 6, 8)
    assert camera.to_level(view, (34, 22)) == (101, 195)
    camera.shake(view, 6, ticks=10)
    places = [listed(draw, tick=tick).commands[0][:2] for tick in range(11)]
    assert len(set(places)) > 5 and places[10] == (34, 22)
    assert np.abs(np.subtract(places, (34, 22))).max() <= 6
    camera.keep_inside(view, Rect(0, 0, 110, 20))
    assert camera.position == (94, 10)


def test_zoomed_tiles_leave_no_gaps(renderer):
    def draw(canvas):
        with canvas.moved((-3.3, -2.6), zoom=1.27):
            for x, y in np.ndindex(4, 8):
                canvas.image(quarters(), (16 * x, 8 * y), anchor="topleft")

    assert painted(draw, renderer).sum(axis=2).min() > 200


@pytest.mark.parametrize("bad", [nan, inf, -inf, 1e300, 2**32 + 20])
def test_nonsense_numbers_draw_nothing(renderer, bad):
    def draw(canvas):
        for at in ((bad, 20), (20, bad)):
            canvas.image(quarters(), at)
            canvas.image(quarters(), at, angle=9, additive=True)
            canvas.image(quarters(), (20, 20), scale=at)
            canvas.rect((*at, 5, 5), WHITE)
            canvas.rect((5, 5, *at), WHITE)
            canvas.line(at, (20, 20), WHITE)
            canvas.polygon([at, (0, 0), (9, 30)], WHITE)
            canvas.text("x", at)
            with canvas.clip((*at, 5, 5)):
                canvas.clear(WHITE)
            with canvas.moved(at):
                canvas.circle((0, 0), 5, WHITE)
        canvas.text("x", (9, 9), size=bad)
        canvas.circle((9, 9), bad, WHITE)

    assert not painted(draw, renderer).any()


def test_opengl_carries_on_when_its_atlas_fills():
    block = picture(400, 400)(lambda canvas, red: canvas.clear((red, 99, 0)))

    def draw(canvas):
        canvas.image(quarters(), (8, 4), z=1)
        for number in range(32):
            canvas.image(block(8 * number), (2 * number, 0), anchor="topleft")
        canvas.image(quarters(), (30, 30))

    renderer = renderer_for("opengl")
    for _ in range(2):
        renderer.forget()
        assert_alike(painted(draw, renderer), painted(draw))
