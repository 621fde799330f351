"""A camera that holds still, and one that turns."""

from itertools import pairwise

import numpy as np
import pytest
from support.painting import listed, painted, quarters, renderer_for

from saisei import Camera, Game, Rect, SaiseiError, Scene, Sun, Swarm, Vec, picture
from saisei.sim.picture.draw_list import Group, walk
from saisei.sim.stepping import draw

SIZE = 120, 90


def block(width, color):
    return picture(width, 6)(lambda canvas: canvas.clear(color))()


HEROES, POST = {width: block(width, "red") for width in (7, 8)}, block(5, "lime")


def left_edges(camera, hero, width, posts=()):
    def paint(canvas):
        with canvas.camera(camera):
            canvas.image(HEROES[width], hero)
            canvas.rect((hero.x - 5.5, hero.y - 14, 11, 3), "blue")
            for post in posts:
                canvas.image(POST, (post, hero.y + 12))

    pixels = painted(paint, RENDERER, (121, 90)).max(axis=0) > 128
    return [np.flatnonzero(np.diff(channel.astype(int)) > 0).tolist() for channel in pixels.T]


RENDERER = renderer_for("software", pixel_art=True)


@pytest.mark.parametrize("share", [0.1, 1, None])
@pytest.mark.parametrize(("zoom", "width"), [(1, 8), (1, 7), (1.3, 8), (2, 7)])
@pytest.mark.parametrize("speed", [0.31, 1.5, -(2**0.5)])
def test_what_is_followed_at_a_steady_speed_stands_still(speed, zoom, width, share):
    camera, hero, seen = Camera(zoom=zoom), Vec(0.123, 0), set()
    for tick in range(330):
        hero += (speed, 0)
        if share:
            camera.follow(hero, share=share)
        else:
            camera.position = hero
        if tick >= 310:
            red, _, blue = left_edges(camera, hero, width)
            seen.add((*red, *blue))
    assert len(seen) == 1


@pytest.mark.parametrize("zoom", [1, 1.3])
def test_still_things_keep_their_distances_and_never_step_back(zoom):
    camera, hero, seen = Camera(zoom=zoom), Vec(), []
    for tick in range(90):
        hero += (0.7 * (tick < 30), 0)
        camera.follow(hero, share=0.03)
        seen.append(left_edges(camera, hero, 7, (-10.4, 0.5, 11, 22.25))[1])
    assert len({tuple(np.diff(each)) for each in seen}) == 1
    assert all(later[0] <= earlier[0] for earlier, later in pairwise(seen))


class Walk(Scene):
    hero: Vec = Vec(60, 45)
    camera: Camera = Camera(position=Vec(60, 45))

    def update(self, world):
        self.hero += (1.3, 0.4)
        self.camera.follow(self.hero)

    def draw(self, canvas):
        with canvas.camera(self.camera):
            canvas.image(POST, self.hero)


def test_steadiness_is_saved_but_is_in_no_checksum(tmp_path):
    game = Game(Walk, name="walk", size=SIZE)
    session = game.start()
    session.step(ticks=33)
    session.save(tmp_path / "a.save")
    loaded = game.start()
    loaded.load(tmp_path / "a.save")
    assert draw(loaded.world) == draw(session.world)
    assert loaded.world.scene.camera._across == session.world.scene.camera._across
    loaded.world.scene.camera._across = None
    assert loaded.checksum() == session.checksum()


@pytest.mark.parametrize("pixel_art", [False, True])
@pytest.mark.parametrize(("zoom", "angle"), [(1, 0), (1.075, 0), (0.7, 0), (1.3, 28)])
def test_boxes_that_share_an_edge_leave_no_seam(back_end, pixel_art, zoom, angle):
    def paint(canvas):
        canvas.clear("magenta")
        with canvas.camera(Camera(position=Vec(160.3, 160), zoom=zoom, angle=angle)):
            for y, x in np.ndindex(20, 30):
                canvas.rect((x * 32 / 3, y * 16.5, 32 / 3, 16.5), (0, 200, 0))

    assert (painted(paint, renderer_for(back_end, pixel_art=pixel_art), SIZE) == (0, 200, 0)).all()


def level(camera):
    def paint(canvas):
        with canvas.camera(camera):
            canvas.image(quarters(), (10, 4))
            canvas.text("Up", (-25, -25))
            with canvas.clip((-20, 10, 14, 9)):
                swarm = Swarm()
                swarm.emit((-15, 15), (0, 0), color="red")
                canvas.swarm(swarm)

    return paint


@pytest.mark.parametrize("quarters_turned", [1, 2, -1])
def test_a_quarter_turn_gives_the_same_pixels_turned(renderer, quarters_turned):
    turned = painted(level(Camera(angle=90 * quarters_turned)), renderer)
    assert abs(turned - np.rot90(painted(level(Camera()), renderer), quarters_turned)).max() <= 1


def test_the_pointer_and_the_view_turn_too(renderer):
    camera, world = Camera(position=Vec(500, 70), zoom=2, angle=37), Game(Walk, name="a", size=SIZE)
    world = world.start().world

    def paint(canvas):
        with canvas.camera(camera):
            assert canvas.view.grown(1).contains(camera.view(world)[:2])
            canvas.rect(camera.view(world).grown(1), "blue")
            canvas.circle(camera.to_level(world, Vec(100.5, 20.5)), 1, "red")

    pixels = painted(paint, renderer, SIZE)
    assert pixels[20, 100, 0] > 200 and pixels[:, :, [0, 2]].sum(axis=2).min() > 250
    camera.keep_inside(world, Rect(0, 0, 300, 300))
    corners = [camera.to_level(world, Vec(x, y)) for x in (0, 120) for y in (0, 90)]
    assert max(each.x for each in corners) == pytest.approx(300)


def test_z_works_across_a_turned_block_and_costs_one_turn_a_stretch(renderer):
    def paint(canvas):
        canvas.rect((30, 30, 4, 4), "red", z=49.5)
        with canvas.clip((0, 0, 60, 60)), canvas.camera(Camera(angle=10)):
            for z in range(60):
                canvas.rect((-9, -9, 18, 18) if z < 50 else (9, 9, 5, 5), "blue", z=z)

    assert tuple(painted(paint, renderer)[32, 32]) == (255, 0, 0)
    assert (
        sum(type(each) is Group and bool(each.turn) for each in walk(listed(paint).commands)) == 2
    )


@pytest.mark.parametrize("sun_first", [False, True])
def test_shadows_turn_with_the_level(renderer, sun_first):
    def lit(angle, stray=False):
        def paint(canvas):
            blocks = [canvas.camera(Camera(angle=angle)), canvas.sunlight(Sun())]
            with blocks[sun_first]:
                with blocks[not sun_first]:
                    canvas.rect((-99, -99, 198, 198), "white")
                    with canvas.flat(12):
                        canvas.rect((-8, -16, 12, 12), "red")
                if stray:
                    canvas.circle((9, 9), 3, "blue")

        return painted(paint, renderer)

    assert abs(lit(90) - np.rot90(lit(0))).mean() < 0.5 < np.ptp(lit(0)[:, :, 0])
    if sun_first:
        with pytest.raises(SaiseiError, match="inside the camera"):
            lit(90, stray=True)
