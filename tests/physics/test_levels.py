"""A level's tiles as static shapes."""

import pytest
from pytest import approx
from support.maps import layer, polygon, tile_layer, write_map
from support.physics import GRAVITY, run, track

from saisei import Game, Library, Rect, Scene
from saisei.kits.physics import Space
from saisei.kits.tilemap import Level, TileMap

SLOPE = layer("objectgroup", "", objects=[polygon((0, 16), (16, 0), (16, 16), id=1)])
TILES = [{"id": 0, "type": "solid"}, {"id": 1, "type": "one_way"}, {"id": 2, "objectgroup": SLOPE}]


@pytest.fixture
def space_of(tmp_path):
    def make(*rows, **options):
        numbers = [[".#-/".index(each) for each in row] for row in rows]
        write_map(tmp_path, [tile_layer(numbers)], tileset={"tiles": TILES})
        space = Space(gravity=(0, GRAVITY))
        space.level(Level(map=Library(tmp_path).load(TileMap, "map.json")), **options)
        return space

    return make


SHAPES = {
    "box": lambda space, x, y, **options: space.box(Rect.around((x, y), 12, 12), **options),
    "circle": lambda space, x, y, **options: space.circle((x, y), 6, **options),
    "capsule": lambda space, x, y, **more: space.capsule((x - 4, y), (x + 4, y), 6, **more),
}


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("floor", ["#" * 40, "-" * 40, "###--" * 8])
@pytest.mark.parametrize("speed", [0.7, 5])
def test_nothing_catches_on_a_seam(space_of, shape, floor, speed):
    space = space_of("." * 40, floor, friction=0)
    body = SHAPES[shape](space, 20, 10, velocity=(speed, 0))
    motion = track(space, int(200 / speed), lambda: (*body.velocity, body.angle))
    assert motion[:, 0] == approx(speed, abs=0.01) and abs(motion[:, 1:]).max() < 0.1


@pytest.mark.parametrize("shape", ["box", "circle"])
def test_a_body_slides_down_a_wall_that_it_is_pressed_to(space_of, shape):
    space = space_of(*[".#"] * 30, friction=0)
    space.gravity = (1, GRAVITY)
    body = SHAPES[shape](space, 10, 10)
    run(space, 50)
    assert body.velocity == approx((0, GRAVITY * 50), abs=0.01)


def test_a_ball_rolls_down_a_slope_of_many_tiles_as_down_one_plane(space_of):
    space = space_of(*["." * (11 - row) + "/" + "#" * row for row in range(12)])
    ball = space.circle((180, 12 - 6 * 2**0.5), 6)
    run(space, 45)
    assert ball.velocity.length == approx(2 / 3 * GRAVITY * 0.5**0.5 * 45, rel=0.01)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_one_way_platform_lets_a_body_up_and_holds_it(space_of, shape):
    space = space_of("....", "....", "----", "....", "....", "####")
    body = SHAPES[shape](space, 32, 74, velocity=(0, -6.5))
    run(space, 120)
    assert body.position == approx((32, 26), abs=0.1)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_fast_body_stays_in_a_cave(space_of, shape):
    space = space_of("########", "#......#", "#..#...#", "#...../#", "#..../##", "########")
    body = SHAPES[shape](space, 30, 30, bounce=0.5)
    for tick in range(300):
        body.apply_impulse([body.mass * (tick * step % 400 - 200) for step in (137, 211)])
        space.step()
        x, y = body.position
        assert Rect(16, 16, 96, 64).contains((x, y)) and x + y < 160
        assert not Rect(48, 32, 16, 16).contains((x, y))


def test_a_ray_hits_a_level_and_an_empty_level_is_harmless(space_of):
    assert space_of("..", ".#").ray((24, 0), (24, 99)).point == approx((24, 16))
    space = space_of("..", "..")
    space.step()
    assert space.ray((0, 0), (30, 30)) is None


def test_the_debug_view_draws_a_long_level_wherever_it_is_seen(space_of):
    space = space_of("." * 200, "#." * 100)

    class View(Scene):
        def draw(self, canvas):
            with canvas.moved((-1600, 0)):
                space.draw(canvas)

    game = Game(View, name="view", size=(128, 40))
    picture = game.screenshot(game.start())
    top_edges = (picture[15:17] != picture[0, 0]).any(axis=(0, 2))
    assert top_edges[8::16].tolist() == [True, False] * 4


def test_a_class_of_tile_that_the_level_names_as_solid_is_ground(tmp_path):
    write_map(tmp_path, [tile_layer([[0], [1]])], tileset={"tiles": [{"id": 0, "type": "rock"}]})
    space = Space()
    space.level(Level(map=Library(tmp_path).load(TileMap, "map.json"), solid=("rock",)))
    assert space.ray((8, 0), (8, 99)).point == approx((8, 16))
