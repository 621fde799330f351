"""Filters, blends and gradients in each back end, against Pillow and plain sums."""

import numpy as np
import pytest
from PIL import Image, ImageFilter
from support.painting import listed, painted, quarters, renderer_for, rgb

from saisei import Bloom, Blur, Camera, Game, Grade, Look, Scene, Shader, Swarm, Vignette, picture
from saisei.render.enlarging import enlarged

SIZE = 150, 110
MEAN, WORST = 1, 16  # docs/looks.md states these, in levels


def clutter(canvas):
    canvas.rect((10, 10, 60, 40), "white")
    canvas.circle((100, 60), 30, "#ff8020")
    canvas.rect((0, 80, 150, 9), (40, 200, 255), opacity=0.5)
    canvas.image(quarters(), (30, 70), additive=True)
    swarm = Swarm()
    swarm.ring((75, 55), count=7, radius=45, speed=0, color="lime")
    swarm.ring((75, 55), count=5, radius=20, speed=0, look=Look("glow", 24, additive=True))
    canvas.swarm(swarm)


def filtered(*filters):
    def draw(canvas):
        canvas.clear("#203050")
        clutter(canvas)
        canvas.filter(*filters)

    return draw


def grouped(box=None, **options):
    def draw(canvas):
        canvas.clear("#607090")
        canvas.rect((60, 0, 9, 110), "yellow")
        with canvas.group(box, **options):
            clutter(canvas)

    return draw


def gaussian(pixels, radius):
    """An exact one, in which the edge goes on."""
    reach = int(4 * radius) + 1
    weights = np.exp(-0.5 * (np.arange(-reach, reach + 1) / radius) ** 2)
    pixels = np.pad(pixels, [(reach, reach), (reach, reach), (0, 0)], "edge").astype(float)
    for axis in (0, 1):
        pixels = np.apply_along_axis(np.convolve, axis, pixels, weights / weights.sum(), "valid")
    return pixels


@pytest.mark.parametrize("radius", [0.8, 1.9, 2, 4, 11])
def test_a_blur_is_gaussian(renderer, radius):
    plain = painted(filtered(), renderer, SIZE)
    apart = abs(painted(filtered(Blur(radius)), renderer, SIZE) - gaussian(plain, radius))
    assert apart.mean() < 1.5 and np.percentile(apart, 99) < 12


def test_a_radius_means_what_it_does_in_pillow(renderer):
    plain = Image.fromarray(painted(filtered(), renderer, SIZE).astype(np.uint8))
    theirs = np.asarray(plain.filter(ImageFilter.GaussianBlur(5)), int)
    assert abs(painted(filtered(Blur(5)), renderer, SIZE) - theirs).mean() < 1.5


def test_bloom_screens_on_a_blur_of_what_is_bright(renderer):
    plain = painted(filtered(), renderer, SIZE)
    glow = gaussian((plain - 153).clip(0) * 255 / 102, 6)
    found = painted(filtered(Bloom(1.5, radius=6, threshold=0.6)), renderer, SIZE)
    assert abs(found - (plain + (1.5 * glow).clip(0, 255) * (1 - plain / 255))).mean() < 1.5


@pytest.mark.parametrize(
    ("grade", "expected"),
    [
        (Grade(brightness=0.5), (100, 50, 20)),
        (Grade(contrast=2), (255, 73, 0)),
        (Grade(saturation=0), (117, 117, 117)),
        (Grade(hue=360), (200, 100, 40)),
        (Grade(hue=120), (0, 158, 58)),  # (40, 200, 100), at the brightness that it had
        (Grade(tint=(255, 128, 0)), (200, 50, 0)),
        (Grade(brightness=0, lift="navy"), (0, 0, 128)),
    ],
)
def test_a_grade_gives_these_colours(renderer, grade, expected):
    def draw(canvas):
        canvas.clear((200, 100, 40))
        canvas.filter(grade)

    assert abs(painted(draw, renderer)[9, 9] - expected).max() <= 2


def test_a_vignette_leaves_the_middle_and_reaches_its_strength_in_the_corners(renderer):
    def draw(canvas):
        canvas.clear("white")
        canvas.filter(Vignette(0.8, "red"))

    pixels = painted(draw, renderer, SIZE)
    assert tuple(pixels[55, 75]) == (255, 255, 255)
    assert abs(pixels[[0, 0, -1, -1], [0, -1, 0, -1]] - (255, 51, 51)).max() <= 1


def test_a_groups_filters_leave_what_is_behind_it(renderer):
    def draw(canvas):
        canvas.rect((0, 0, 8, 64), "red")
        with canvas.group(filters=[Blur(2), Grade(saturation=0)]):
            canvas.rect((30, 0, 20, 64), "lime")

    row = painted(draw, renderer)[30]
    assert row[7].tolist() == [255, 0, 0] and not row[8:20].any()
    assert abs(row[40] - 182).max() <= 1 and 20 < row[28, 0] < 80


def test_a_layer_changes_nothing_by_itself(renderer):
    layered = painted(grouped(filters=Blur(0.01)), renderer, SIZE)
    assert abs(layered - painted(grouped(), renderer, SIZE)).max() <= 6


def test_the_canvas_is_filtered_as_far_as_it_is_drawn(renderer):
    def draw(canvas):
        canvas.rect((0, 0, 9, 9), "red", z=7)
        with canvas.clip((0, 0, 64, 5)):
            canvas.filter(Grade(tint="blue"), z=8)
        canvas.filter(Grade(brightness=0.5))
        canvas.rect((20, 0, 9, 9), "red", z=8)

    pixels = painted(draw, renderer)
    assert pixels[[2, 7, 2], [2, 2, 22], 0].tolist() == [0, 128, 255]


@pytest.mark.parametrize(
    ("blend", "opacity", "expected"),
    [("multiply", 1, (200, 50, 0)), ("multiply", 0.5, (200, 75, 20)), ("add", 1, (255, 228, 40))],
)
def test_a_group_blends(renderer, blend, opacity, expected):
    def draw(canvas):
        canvas.clear((200, 100, 40))
        with canvas.group(blend=blend, opacity=opacity):
            canvas.circle((32, 32), 20, (255, 128, 0))

    pixels = painted(draw, renderer)
    assert abs(pixels[32, 32] - expected).max() <= 1
    assert abs(pixels[14, 14] - (200, 100, 40)).max() <= 1


def test_a_picture_can_hold_a_glow(renderer):
    @picture(40, 40)
    def lamp(canvas):
        canvas.rect((15, 15, 10, 10), "white")
        canvas.filter(Bloom(2, radius=4))

    assert painted(lambda canvas: canvas.image(lamp(), (32, 32)), renderer)[32, 40, 0] > 50


def test_gradients_run_as_they_are_told(renderer):
    def ramp(colors, box=(0, 0, 64, 64), **options):
        return painted(lambda canvas: canvas.gradient(box, colors, **options), renderer)[:, :, 0]

    shares, grey = (np.arange(64) + 0.5) / 64, ["black", "white"]
    assert abs(ramp(grey) - 255 * shares[:, None]).max() <= 1
    assert abs(ramp(grey, angle=180) - 255 * shares[::-1]).max() <= 1
    assert abs(ramp(grey, angle=45) - 255 * (shares + shares[:, None]) / 2).max() <= 1
    away = np.hypot(shares - 0.5, shares[:, None] - 0.5) * 2
    assert abs(ramp(["white", "#0000"], radial=True) - 255 * (1 - away).clip(0)).max() <= 2
    stops = {0.75: "white", 0.25: "black"}
    assert abs(ramp(stops, angle=0) - 255 * (2 * shares - 0.5).clip(0, 1)).max() <= 1
    assert abs(ramp(grey, (-1e6, -3000, 2e6, 4000)) - 255 * 0.758).max() <= 3


def nested(canvas):
    canvas.gradient(canvas.bounds, ["navy", "orange"], angle=30)
    with canvas.group((-9, 5, 140, 200), filters=[Bloom(), Vignette()], opacity=0.8):
        with canvas.group(mask=quarters(), ripple=lambda row: row % 5):
            clutter(canvas)
        with canvas.group(blend="multiply"):
            canvas.rect((40, 20, 50, 50), "#f08080")


def turned(canvas):
    with canvas.camera(Camera(position=(75, 55), angle=33)):
        clutter(canvas)


LOOKS = {
    "blur": filtered(Blur(3)),
    "widest blur": filtered(Blur(256)),
    "bloom": filtered(Bloom(2)),
    "grade": filtered(Grade(contrast=1.3, hue=70, saturation=1.4, lift="#102030")),
    "vignette": filtered(Vignette()),
    "group": grouped((5, 7, 131, 93), filters=[Blur(1.5), Bloom(), Grade(hue=90), Vignette(1)]),
    "multiply": grouped(blend="multiply"),
    "add": grouped(blend="add"),
    "nested": nested,
    "turned": turned,
}


@pytest.mark.parametrize("name", LOOKS)
def test_the_back_ends_agree(name):
    one, other = (painted(LOOKS[name], renderer_for(each), SIZE) for each in ("software", "opengl"))
    assert abs(one - other).mean() <= MEAN and abs(one - other).max() <= WORST


@pytest.mark.parametrize("name", ["bloom", "group", "turned"])
def test_a_frame_that_is_redrawn_larger_has_the_same_look(name):
    renderer, frame = renderer_for("opengl"), listed(LOOKS[name], SIZE)
    large = rgb(renderer, enlarged(frame, 2)).reshape(110, 2, 150, 2, 3).mean(axis=(1, 3))
    assert abs(large - rgb(renderer, frame)).mean() < 2.5


def test_a_change_beneath_a_filter_repaints_all_that_it_reaches():
    def at(x):
        def draw(canvas):
            canvas.rect((x, 50, 4, 4), "white")
            canvas.filter(Bloom(4))

        return draw

    renderer = renderer_for("software")
    for x in (20, 30, 40):
        assert (painted(at(x), renderer, SIZE) == painted(at(x), size=SIZE)).all()


class Styled(Scene):
    filters: list = []


def test_filters_can_be_kept_in_a_save(tmp_path):
    filters = [Blur(2), Bloom(), Grade(tint=(1, 2, 3)), Vignette(), Shader("a.glsl", at=[1, 2])]
    game = Game(Styled, name="styled")
    saved = game.start()
    saved.world.scene.filters = filters
    saved.save(tmp_path / "a.save")
    session = game.start()
    session.load(tmp_path / "a.save")
    assert session.world.scene.filters == filters


@pytest.mark.parametrize(
    ("draw", "words"),
    [
        (lambda canvas: canvas.filter(Blur(-1)), "radius is from 0 to 256"),
        (lambda canvas: canvas.filter(Bloom(float("nan"))), "strength is from"),
        (lambda canvas: canvas.filter(Bloom), "A filter is Bloom()"),
        (lambda canvas: canvas.group(filters="bloom").__enter__(), "not 'bloom'"),
        (lambda canvas: canvas.group(blend="screen").__enter__(), '"multiply"'),
        (lambda canvas: canvas.gradient((0, 0, 9, 9), "red"), "two or more"),
        (lambda canvas: canvas.gradient((0, 0, 9, 9), {0: "red", 50: "blue"}), "from 0 to 1"),
    ],
)
def test_a_mistake_is_named(draw, words):
    with pytest.raises((TypeError, ValueError), match=words):
        listed(draw)
