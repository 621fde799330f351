"""Maps in a game: collision, objects, triggers, drawing and saves."""

import random

import numpy as np
import pytest
from support.maps import layer, polygon, properties, tile_layer, write_map
from support.painting import assert_alike, listed, renderer_for, rgb

from saisei import AssetError, Game, Rect, Scene, State, Vec, press
from saisei.kits.tilemap import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Level, MapDocument, TileMap, Triggers


def shaped(number, *points):
    return {"id": number, "objectgroup": layer("objectgroup", "", objects=[polygon(*points)])}


TILES = [
    {"id": 0, "type": "solid"},
    {"id": 1, "properties": properties(one_way=True)},
    shaped(2, (0, 16), (16, 0), (16, 16)),
    shaped(3, (7, 0), (8, 0), (8, 16), (7, 16)),
    shaped(4, (0, 0), (8, 9), (16, 0), (16, 16), (0, 16)),
    {"id": 6, "animation": [{"tileid": 7, "duration": 100}, {"tileid": 8, "duration": 50}]},
]
IDS = {".": 0, "#": 1, "-": 2, "/": 3, "`": 3 | FLIP_X, "|": 4, "*": 6}


def level_of(folder, picture, *others, **fields):
    rows = (
        [[IDS[each] for each in row] for row in picture.split()]
        if isinstance(picture, str)
        else picture
    )
    path = write_map(folder, [tile_layer(rows), *others], tileset={"tiles": TILES}, **fields)
    return Level(map=MapDocument(path).map)


@pytest.mark.parametrize("speed", [17, 100.5, 99_999])
def test_nothing_tunnels_through_a_wall_of_one_pixel(tmp_path, speed):
    level = level_of(tmp_path, ".|. *-*")
    move = level.move(Rect(8, 2, 0.5, 0.5), (speed, 0))
    assert (move.box.right, move.wall, move.velocity) == (23, 1, (0, 0))
    assert level.move(Rect(40, 2, 0.5, 0.5), (-speed, 0)).box.x == 24
    assert level.move(Rect(17, 1, 1, 1), (0, speed)).box.bottom == 16


def test_a_one_way_platform_holds_only_from_above(tmp_path):
    level = level_of(tmp_path, "... .-. ...")
    assert level.move(Rect(18, 36, 8, 8), (0, -36)).box.y == pytest.approx(0)
    assert level.move(Rect(0, 18, 8, 8), (40, 0)).box.x == 40
    assert level.move(Rect(18, 0, 8, 8), (0, 30)).floor
    assert not level.move(Rect(18, 8, 8, 8), (0, 30), drop=True).floor


@pytest.mark.parametrize("speed", [0.3, 2, 7.7, 23, -1.1, -9])
def test_a_walker_crosses_a_hill_at_full_speed_with_its_feet_down(tmp_path, speed):
    level = level_of(tmp_path, "............ ..../#`..... .../###`.... ############")
    box, tops = Rect(2 if speed > 0 else 175, 36, 10, 12), []
    while 1 < box.x + speed < 176:
        move = level.move(box, (speed, 0.25))
        assert move.floor and not move.wall and move.box.x == pytest.approx(box.x + speed)
        box = move.box
        assert box.bottom == pytest.approx(min(48, max(16, 96 - box.right, box.x - 80)))
        tops.append(box.bottom)
    assert min(tops) == pytest.approx(16)


def test_a_step_is_a_wall_and_a_ledge_is_a_fall(tmp_path):
    level = level_of(tmp_path, ".... .#.. ####")
    assert level.move(Rect(0, 20, 10, 12), (20, 1)).box[:2] == (6, 20)
    assert level.move(Rect(30, 4, 10, 12), (7, 0.5)).box[:2] == (37, 4.5)
    assert level.move(Rect(40, 0, 4, 4), (0, 20), platforms=[Rect(40, 9, 9, 1)]).box.bottom == 9
    assert level.move(Rect(40, 20, 4, 4), (0, -20), solids=[Rect(40, 9, 9, 1)]).ceiling


def test_a_box_thrown_about_never_enters_a_solid_or_leaves_the_room(tmp_path):
    """The oracle is a mask of each shape, drawn by other code and flipped by NumPy."""
    rng, fine = random.Random(4), 4
    x, y = (np.indices((16 * fine, 16 * fine))[::-1] + 0.5) / fine
    masks = {0: x < 0, 1: x > 0, 3: x + y > 16, 4: (x > 7) & (x < 8), 5: y > 9 - abs(x - 8) * 9 / 8}

    def mask(tile):
        part = masks[tile & 15].T if tile & FLIP_DIAGONAL else masks[tile & 15]
        return part[:: -1 if tile & FLIP_Y else 1, :: -1 if tile & FLIP_X else 1]

    rows = [[rng.choice([0] * 12 + [1, 3, 3, 4, 5]) for _ in range(12)] for _ in range(12)]
    rows = np.pad(
        [[each and each | rng.randrange(8) << 29 for each in row] for row in rows],
        1,
        constant_values=1,
    )
    rows[7, 7] = 0
    level, solid = (
        level_of(tmp_path, rows),
        np.block([[mask(each) for each in row] for row in rows.tolist()]),
    )
    box, visited = Rect(115, 115, 7, 9), set()
    for _ in range(2500):
        reach = rng.choice([2, 9, 60])
        box = level.move(box, (rng.uniform(-reach, reach), rng.uniform(-reach, reach))).box
        left, top, right, bottom = (each * fine for each in (box.x, box.y, box.right, box.bottom))
        assert not solid[
            round(top + 0.01) : round(bottom - 0.01), round(left + 0.01) : round(right - 0.01)
        ].any()
        assert Rect(16, 16, 192, 192).contains(box.center)
        visited.add(level.map.cell_at(box.center))
    assert len(visited) > 80


def test_layers_and_objects_can_be_solid(tmp_path):
    rail = {
        "id": 1,
        "x": 0,
        "y": 40,
        "type": "one_way",
        "polyline": [{"x": 0, "y": 0}, {"x": 32, "y": -16}],
    }
    level = level_of(tmp_path, "** ..", layer("objectgroup", "Rails", objects=[rail], offsety=10))
    assert level.move(Rect(2, -9, 6, 6), (0, 99)).box.bottom == 46
    assert level.move(Rect(2, 40, 6, 6), (8, 1)).box[:2] == (10, 36)
    assert Level(map=level.map, solid=("Ground",)).move(Rect(2, -9, 6, 6), (0, 99)).box.bottom == 0


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "staggered", "hexagonal"])
@pytest.mark.parametrize("axis", "xy")
def test_a_point_just_inside_a_corner_is_in_that_cell(tmp_path, orientation, axis):
    tilemap = level_of(
        tmp_path, "#", orientation=orientation, staggeraxis=axis, hexsidelength=6, tilewidth=28
    ).map
    for cell in ((x, y) for x in range(-2, 3) for y in range(-2, 3)):
        middle = tilemap.cell_box(cell).center
        assert {
            tilemap.cell_at(each.lerp(middle, 0.05)) for each in tilemap.cell_outline(cell)
        } == {cell}


class Door(State):
    box: Rect
    name: str
    price: float
    locked: bool = False


def test_objects_become_typed_state_and_triggers(tmp_path):
    door = {"id": 1, "name": "east", "type": "door", "x": 20, "y": 0, "width": 10, "height": 10}
    pond = {"id": 2, "class": "pond", "x": 0, "y": 20, "width": 40, "height": 40, "ellipse": True}
    objects = [
        door | {"properties": properties(price=3)},
        pond | {"properties": properties(price="dear")},
    ]
    tilemap = level_of(tmp_path, "#", layer("objectgroup", "Things", objects=objects)).map
    made = tilemap.objects("door")[0].make(Door)
    assert (made.box, made.name, made.price, made.locked) == ((20, 0, 10, 10), "east", 3.0, False)
    with pytest.raises(AssetError, match=r"pond.*price = 'dear'"):
        tilemap.objects("pond")[0].make(Door)
    triggers, seen = Triggers(map=tilemap), []
    for place in ((15, 0), (17, 0), (22, 2), (0, 20), (18, 38)):
        triggers.update(Rect(*place, 4, 4))
        seen.append(
            [
                [each.id for each in ask()]
                for ask in (triggers.entered, triggers.inside, triggers.left)
            ]
        )
    assert seen == [[[], [], []], [[1], [1], []], [[], [1], []], [[], [], [1]], [[2], [2], []]]


class Digging(Scene):
    level: Level | None = None

    def enter(self, world):
        self.level = Level(map=world.asset(TileMap, "map.json"))

    def update(self, world):
        if world.input.held("fire"):
            self.level["Ground", world.tick, 0] = 0

    def draw(self, canvas):
        self.level.draw(canvas)


def test_changed_tiles_are_saved_and_rewound_and_a_save_holds_no_others(tmp_path):
    rows = np.random.default_rng(0).integers(1, 17, (300, 300))
    write_map(tmp_path, [tile_layer(rows)])
    game = Game(Digging, name="digging", size=(160, 32), folder=tmp_path)
    session = game.start()
    session.step(press("fire"), ticks=4)
    picture = game.screenshot(session)
    session.save(tmp_path / "a.save")
    assert not picture[:16, :64].any() and picture[:16, 64:].any()
    assert (tmp_path / "a.save").stat().st_size < 1500
    session.step(press("fire"), ticks=4)
    session.rewind(6)
    assert [session.world.scene.level["Ground", x, 0] for x in range(4)] == [0, 0, *rows[0, 2:4]]
    session.load(tmp_path / "a.save")
    assert (game.screenshot(session) == picture).all()
    assert game.start().world.scene.level["Ground", 0, 0] == rows[0, 0]


def view_of(level, corner, tick=0, zoom=1):
    def draw(canvas):
        with canvas.moved(-Vec(*corner) * zoom, zoom=zoom):
            level.draw(canvas)

    return listed(draw, (96, 64), tick)


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "hexagonal"])
def test_a_view_is_a_part_of_the_whole_on_both_back_ends(tmp_path, orientation):
    rng = np.random.default_rng(2)
    rows = rng.integers(1, 17, (60, 60)) | rng.integers(0, 4, (60, 60)) << 30
    level, software = (
        level_of(tmp_path, rows, orientation=orientation),
        renderer_for("software", tmp_path),
    )
    whole = rgb(software, listed(level.draw, (600, 400)))
    frame = view_of(level, (470, 230))
    assert len(frame.commands) < 100  # of 3,600
    assert (rgb(software, frame) == whole[230:294, 470:566]).all()
    assert_alike(rgb(renderer_for("opengl", tmp_path), frame), whole[230:294, 470:566])


def test_animations_follow_the_tick_and_parallax_the_view(tmp_path):
    software = renderer_for("software", tmp_path)
    moving, first, second = (level_of(tmp_path, [[tile]]) for tile in (7, 8, 9))
    for tick, still in ((0, first), (5, first), (6, second), (9, first)):
        assert (
            rgb(software, view_of(moving, (0, 0), tick)) == rgb(software, view_of(still, (0, 0)))
        ).all()
    level = level_of(
        tmp_path, "..", tile_layer([[1, 0]], "Far", parallaxx=0.25), parallaxoriginx=48
    )
    assert [view_of(level, (x, 0)).commands[0][1] for x in (0, -40)] == [0, 10]
