from itertools import combinations

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st
from support.painting import listed, quarters, renderer_for, rgb

from saisei import Swarm

SIZE = (200, 150)
PARTIAL, FULL = renderer_for("software"), renderer_for("software")


def draw_thing(canvas, kind, x, y, variant):
    color = (60 * variant, 200, 255 - 50 * variant, 255 - 70 * (variant % 2))
    match kind:
        case "sprite":
            canvas.image(quarters(), (x, y), z=variant % 2)
        case "styled":
            style = {"angle": 25 * variant, "scale": 1.3, "additive": variant > 1}
            canvas.image(quarters(), (x, y), tint=color, **style)
        case "box":
            canvas.rect((x, y, 21, 13), color, corner=variant)
        case "line":
            canvas.line((x, y), (x + 30, y - 17 * variant), color, width=1 + variant)
        case "polygon":
            canvas.polygon([(x, y), (x + 20, y + 3), (x + 5, y + 18)], color, width=variant)
        case "text":
            effect = (lambda index: (0, 3 * index, 0.7)) if variant == 3 else None
            canvas.text("Wag", (x, y), color, outline="red", reveal=variant, effect=effect)
        case "clip":
            with canvas.clip((x, y, 15, 30)):
                draw_thing(canvas, "styled", x + 9, y + 9, variant)
        case "group":
            mask = quarters() if variant % 2 else None
            with canvas.group((x, y, 40, 30), opacity=0.6, mask=mask):
                draw_thing(canvas, "box", x + 4, y + 4, variant)
                draw_thing(canvas, "clip", x, y, variant)
        case "ripple":
            with canvas.group((x, y, 30, 9), ripple=lambda row: row - variant):
                pass
        case "swarm":
            swarm = Swarm()
            swarm.emit((x, y))
            canvas.swarm(swarm)


KINDS = ["sprite", "styled", "box", "line", "polygon", "text", "clip", "group"] * 4
things = st.tuples(
    st.sampled_from([*KINDS, "ripple", "swarm"]),
    st.integers(-40, 400).map(lambda half: half / 2),
    st.integers(-20, 70),
    st.integers(0, 3),
)
edits = st.tuples(st.sampled_from(["add", "drop", "nudge", "raise"]), st.integers(0, 30), things)


@settings(max_examples=150)
@given(st.lists(things, min_size=6, max_size=14), st.lists(st.lists(edits, max_size=3), min_size=3))
def test_dirty_repainting_gives_the_pixels_of_a_full_repaint(scene, frames):
    for changes in frames:
        for edit, place, thing in changes:
            if edit == "add" or not scene:
                scene.insert(place, thing)
                continue
            kind, x, y, variant = scene.pop(place := place % len(scene))
            if edit == "nudge":
                scene.insert(place, (kind, x + thing[3] * 0.7, y, thing[3]))
            elif edit == "raise":
                scene.append((kind, x, y, variant))
        frame = listed(lambda canvas: [draw_thing(canvas, *each) for each in scene], SIZE)
        FULL.forget()
        assert np.array_equal(rgb(PARTIAL, frame), rgb(FULL, frame))
        assert not any(one.colliderect(other) for one, other in combinations(PARTIAL.dirty, 2))


def dirty_after(*draws, renderer=None):
    renderer = renderer or renderer_for("software")
    for draw in draws:
        renderer.render(listed(draw, SIZE))
    return sorted(map(tuple, renderer.dirty))


def dots(*places):
    return lambda canvas: [canvas.rect((*place, 4, 4), "white") for place in places]


def test_two_dots_in_opposite_corners_repaint_two_dots():
    before, after = dots((0, 0), (90, 70), (195, 146)), dots((1, 0), (90, 70), (196, 146))
    assert dirty_after(before, after) == [(0, 0, 5, 4), (195, 146, 5, 4)]


def test_a_new_command_dirties_none_of_those_after_it():
    rest = [(10 * number, 50) for number in range(15)]
    assert dirty_after(dots(*rest), dots((7, 7), *rest)) == [(7, 7, 4, 4)]


def test_a_large_group_is_not_painted_again_for_every_rectangle():
    def scene(shift):
        def draw(canvas):
            with canvas.clip((0, 0, *SIZE)):
                dots(*((7 * x, 7 * y) for x, y in np.ndindex(25, 20)))(canvas)
            dots(*((15 * number + shift, 11 * number) for number in range(12)))(canvas)

        return listed(draw, SIZE)

    PARTIAL.render(scene(0))
    assert np.array_equal(rgb(PARTIAL, scene(2)), rgb(renderer_for("software"), scene(2)))
    assert (len(PARTIAL.dirty), PARTIAL.painter.grouped) == (12, 2 * 500)


def test_a_still_frame_repaints_nothing(renderer):
    assert dirty_after(dots((5, 5)), dots((5, 5)), renderer=renderer) == []


def test_a_large_change_repaints_everything():
    wide = lambda canvas: canvas.rect((0, 0, 190, 140), "red")  # noqa: E731
    assert dirty_after(dots(), wide) == [(0, 0, *SIZE)]


def test_a_live_swarm_is_always_dirty_and_a_copy_is_not(renderer):
    swarm = Swarm()
    swarm.emit((20, 20), (9, 0))
    frame = listed(lambda canvas: canvas.swarm(swarm), SIZE)
    before = rgb(renderer, frame)
    swarm.step()
    assert np.array_equal(rgb(renderer, frame), np.roll(before, 9, axis=1))
    copy = frame.copied()
    renderer.render(copy)
    renderer.render(copy)
    assert renderer.dirty == []
