"""The tuned swarm renderer against a loop that blends one whole sprite after another."""

from math import atan2, floor, inf, nan, tau

import numpy as np
import pytest
from support.painting import assert_alike, listed, quarters, renderer_for, rgb

from saisei import Look, Swarm
from saisei.render.looks import ANGLES, look_layers

BACKGROUND = (30, 60, 90)
ODD = (
    *(Look("soft", 1), Look("ring", 15), Look("star", 17), Look("square", (33, 5)), Look()),
    *(Look("glow", 49, additive=True), Look(quarters()), Look("square", (3, 70))),
)
ORIENTED = (Look("rice", (21, 9), oriented=True), Look(quarters(), oriented=True))


def reference(bullets, size, images, frame=None):
    frame = np.full((size[1], size[0], 3), BACKGROUND) if frame is None else frame
    sprites = {}
    for row in np.flatnonzero(bullets.life):
        x = float(bullets.x[row]) * bullets.zoom + bullets.offset[0]
        y = float(bullets.y[row]) * bullets.zoom + bullets.offset[1]
        if not (abs(x) < 1e6 and abs(y) < 1e6):
            continue
        look, turn = bullets.looks[bullets.look[row]], atan2(bullets.vy[row], bullets.vx[row])
        step = floor(turn / tau * ANGLES + 0.5) % ANGLES if look.oriented and turn == turn else 0
        if (look, step) not in sprites:
            layers = look_layers(look, images, bullets.zoom, step * 360 / ANGLES)
            sprites[look, step] = [layer.astype(int) for layer in layers]
        shade, plain = sprites[look, step]
        opacity, *tint = (byte + 1 for byte in int(bullets.color[row]).to_bytes(4, "big"))
        color = np.minimum(shade[:, :, :3] * tint // 256 + plain[:, :, :3], 255) * opacity // 256
        alpha = shade[:, :, 3:] * opacity // 256
        left, top = floor(x - shade.shape[1] / 2 + 0.5), floor(y - shade.shape[0] / 2 + 0.5)
        under = frame[max(top, 0) : max(top + len(shade), 0)]
        under = under[:, max(left, 0) : max(left + shade.shape[1], 0)]
        part = np.s_[max(-top, 0) :, max(-left, 0) :]
        color, alpha = (each[part][: under.shape[0], : under.shape[1]] for each in (color, alpha))
        under[:] = np.minimum(color + under * (256 - alpha) // 256, 255)
    return frame


def scattered(count, size, looks, *, hostile=False):
    rng, swarm = np.random.default_rng(count), Swarm()
    numbers = np.array([swarm.look_number(look) for look in looks])
    alphas = rng.choice([255, 255, 255, 254, 128, 0], count)
    swarm.emit_many(
        *(rng.uniform(-40, side + 40, count) for side in size),
        vx=rng.normal(size=count),
        vy=rng.normal(size=count),
        look=rng.choice(numbers, count),
        color=alphas << 24 | rng.integers(0, 1 << 24, count),
    )
    swarm.remove(np.arange(0, count, 11))
    for column in (swarm.x, swarm.y, swarm.vx) if hostile else ():
        values = [nan, inf, -inf, 1e300, -1e300, 2.0**31, 2.0**32 + 20, -(2.0**63), 65536 + 20]
        column[rng.integers(0, count, 90)] = values * 10
    return swarm


def frame_of(swarm, size, offset=(0, 0), zoom=1):
    def draw(canvas):
        canvas.clear(BACKGROUND)
        with canvas.moved(offset, zoom=zoom):
            canvas.swarm(swarm)

    return listed(draw, size)


@pytest.mark.parametrize(
    ("count", "size", "looks", "view"),
    [
        (6000, (131, 97), (Look(),), {}),
        (1500, (160, 128), ODD, {}),
        (700, (97, 131), ODD, {"offset": (-13, 7), "zoom": 1.5}),
        (1500, (113, 65), ORIENTED, {}),
        (90, (900, 600), ODD, {}),
        (2500, (257, 70), (Look(), Look("ring", 9)), {}),
        (900, (1, 1), ODD, {}),
        (900, (15, 3), ODD, {}),
    ],
)
@pytest.mark.parametrize("hostile", [False, True])
def test_the_tuned_renderer_gives_the_references_pixels(count, size, looks, view, hostile):
    frame = frame_of(scattered(count, size, looks, hostile=hostile), size, **view)
    renderers = [renderer_for("software", thread_count=threads) for threads in (1, 2, 7)]
    expected = reference(frame.commands[0], size, renderers[0].stamps.images)
    assert (expected != BACKGROUND).any()
    for renderer in renderers:
        assert np.array_equal(rgb(renderer, frame), expected)


@pytest.mark.parametrize("looks", [(Look(),), ODD, ORIENTED])
@pytest.mark.parametrize("gap", [0, 14])
def test_a_covered_screen_in_few_colours_hides_only_what_cannot_show(looks, gap):
    size, renderer = (75, 50), renderer_for("software", thread_count=2)
    swarm = scattered(5000, size, looks)
    swarm.color = np.array([0xFFFF4F8B, 0xFF5CE08A, 0x805B7CFF])[np.arange(5000) % 3]
    x, y = np.random.default_rng(0).uniform(-9, 84, (2, 6000))
    apart = np.hypot(x - 30, y - 25) >= gap  # the old bullets show through a hole among the new
    swarm.emit_many(x[apart], y[apart], look=Look())
    frame = frame_of(swarm, size)
    expected = reference(frame.commands[0], size, renderer.stamps.images)
    assert np.array_equal(rgb(renderer, frame), expected)


@pytest.mark.parametrize("additive", [False, True])
def test_a_dense_swarm_is_right_across_cells_and_where_it_adds_up_to_white(additive):
    size, renderer = (250, 40), renderer_for("software", thread_count=1)
    swarm = scattered(9000, size, (Look(additive=additive),))
    swarm.color = np.array([0xFEFF4F8B, 0xFE5CE08A, 0x805B7CFF])[np.arange(9000) % 3]
    swarm.remove((swarm.x > 130) & (np.arange(9000) % 9 > 0))
    frame = frame_of(swarm, size)
    expected = reference(frame.commands[0], size, renderer.stamps.images)
    assert (expected[:, :112] == 255).all() == additive and (expected < 255).any()
    assert np.array_equal(rgb(renderer, frame), expected)


@pytest.mark.parametrize("colors", [1, 255, 256, 257])
def test_a_crowd_in_one_corner_leaves_the_rest_of_what_is_behind(colors):
    size, renderer = (300, 100), renderer_for("software", thread_count=1)
    behind, swarm = scattered(40, size, ORIENTED), Swarm()
    x, y = np.random.default_rng(0).uniform(0, (140, 40), (1500, 2)).T
    swarm.emit_many(x, y, color=0x90000000 + np.arange(1500) % colors * 0xF1E3)
    draws = (behind, swarm)
    frame = listed(lambda canvas: [canvas.clear(BACKGROUND), *map(canvas.swarm, draws)], size)
    expected = reference(frame.commands[0], size, renderer.stamps.images)
    expected = reference(frame.commands[1], size, renderer.stamps.images, expected)
    assert np.array_equal(rgb(renderer, frame), expected)


@pytest.mark.parametrize("tiles_a_pass", [2000, 1 << 20])
def test_swarms_drawn_as_one_keep_their_order(tiles_a_pass, monkeypatch):
    monkeypatch.setattr("saisei.render.software.bullets._TILES_A_PASS", tiles_a_pass)
    size, renderer, expected = (97, 65), renderer_for("software"), None
    swarms = [
        scattered(*each) for each in [(900, size, ODD), (30, size, ODD), (20, size, ORIENTED)]
    ]
    frame = listed(lambda canvas: [canvas.clear(BACKGROUND), *map(canvas.swarm, swarms)], size)
    for bullets in frame.commands:
        expected = reference(bullets, size, renderer.stamps.images, expected)
    assert np.array_equal(rgb(renderer, frame), expected)


def test_opengl_draws_a_swarm_like_the_reference():
    size, renderer = (320, 240), renderer_for("opengl")
    frame = frame_of(scattered(500, size, ODD + ORIENTED, hostile=True), size, (5, -3), 1.5)
    expected = reference(frame.commands[0], size, renderer.painter.stamps.images)
    assert_alike(rgb(renderer, frame), expected)
