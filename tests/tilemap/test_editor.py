import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import eventually, saisei
from support.maps import as_tmx, layer, picture_of, tile_layer, write_map

from saisei import Action, BadInputError, Rect, UndoHistory, Vec, press
from saisei.kits.tilemap import FLIP_X, Level, MapDocument
from saisei.sim import stepping
from saisei.tools.editor import changes, editor_game, journal, regions, starter
from saisei.tools.editor.panels import Panels
from saisei.tools.editor.shortcuts import ACTIONS
from saisei.tools.editor.workspace import Workspace

FIXTURES = Path(__file__).with_name("fixtures")


def small_map(folder, **fields):
    things = layer(
        "objectgroup", "Things", objects=[{"id": 1, "x": 112, "y": 80, "width": 8, "height": 8}]
    )
    layers = [things, tile_layer(np.zeros((6, 8)))]
    return as_tmx(write_map(folder, layers, nextobjectid=2, nextlayerid=3, **fields))


class User:
    """Works the editor through its input alone."""

    def __init__(self, path):
        self.workspace = Workspace(path)
        self.world = stepping.new_world(editor_game(self.workspace)._definition, 0)
        self.editing, self.quit = self.world.scenes[0].editing, False

    def step(self, frame):
        self.quit |= any(type(each).__name__ == "Quit" for each in stepping.step(self.world, frame))

    def key(self, *shortcuts):
        for shortcut in shortcuts:
            self.step(press(*shortcut.split("+")))
            self.step(press())

    def type(self, text):
        self.step(press(text=text))
        self.key("return")

    def drag(self, *cells, button="click"):
        for cell in cells:
            place = self.editing.map.cell_box(cell).center * self.editing.zoom + self.editing.origin
            self.step(press(*button.split("+"), pointer=place))
        self.step(press())

    def click(self, name):
        spot = next(each for each in Panels(self.editing).spots if name in (each.label, each.icon))
        self.step(press("click", pointer=spot.box.center))
        self.step(press())

    def wait(self):
        for _ in range(31):
            self.step(press())

    @property
    def rows(self):
        rows = self.editing.document.tiles(self.editing.map.layer("Ground").path, (0, 0, 8, 6)) & 15
        return " ".join("".join(f"{each:x}" for each in row) for row in rows[:4, :6]).replace(
            "0", "."
        )


@pytest.fixture
def user(tmp_path):
    return User(small_map(tmp_path))


@pytest.mark.parametrize("linked", [False, True])
def test_marked_tiles_collide_in_a_game_as_in_the_trial(tmp_path, linked):
    path = write_map(tmp_path, [tile_layer([[0] * 8] * 3 + [[1, 2, 3] + [0] * 5])])
    if linked:
        tree = json.loads(path.read_text())
        (tmp_path / "sheet.tsj").write_text(json.dumps(tree["tilesets"][0]))
        path.write_text(json.dumps(tree | {"tilesets": [{"firstgid": 1, "source": "sheet.tsj"}]}))
    user = User(as_tmx(path))

    def stops(level):
        legs = (0, 99), (90, -99)
        return [
            [level.move(Rect(x * 16 + 2, y, 8, 8), (0, by)).velocity.y == 0 for y, by in legs]
            for x in range(3)
        ]

    user.editing.stamp = np.array([[1, 2, 3]], np.uint32)
    user.click("Solid")
    for column, key in ((1, "2"), (2, "3")):
        user.drag((column, 3), button="right click")
        user.key(key)
    user.key("ctrl+s", "p")
    wanted = [[True, True], [True, False], [False, False]]
    assert stops(user.world.scene.level) == wanted
    assert stops(Level(map=MapDocument(user.workspace.path).map)) == wanted
    user.key("p", "ctrl+z", "ctrl+z", "ctrl+z")
    assert not Level(map=user.editing.map).has_solids


def test_a_trial_with_no_floor_offers_to_make_one_in_the_map(user):
    user.drag((0, 5), (7, 5))
    user.key("p", "p")
    assert not user.world.scene.level.has_solids
    user.key("p", "p", "return")
    assert user.world.scene.level.has_solids
    assert user.editing.map.layer("Ground").properties == {"solid": True}


def wang_map(folder, kind, colors=(0, 1), rows=None):
    """Tile n has the second colour at the spots that are the bits of n."""
    tiles = []
    for number in range(16):
        spots = [0] * 8
        spots[kind == "corner" :: 2] = [colors[number >> bit & 1] for bit in range(4)]
        tiles += [{"tileid": number, "wangid": spots}] * any(spots)
    names = [{"name": name, "color": "#336699"} for name in ("Sand", "Grass")]
    wang_set = {"name": "Land", "type": kind, "colors": names, "wangtiles": tiles}
    layers = [tile_layer(np.zeros((6, 8)) if rows is None else rows)]
    return as_tmx(write_map(folder, layers, tileset={"wangsets": [wang_set]}))


def bits_of(user):
    return np.maximum(user.editing.document.tiles((0,), (0, 0, 8, 6)).astype(int) - 1, 0)


def test_the_terrain_brush_lays_a_road_along_a_drag(tmp_path):
    user = User(wang_map(tmp_path, "edge"))
    user.key("t")
    user.drag((1, 1), (3, 1), (3, 2))
    up, right, down, left = 1, 2, 4, 8
    road = [[right, left | right, left | down], [0, 0, up]]
    assert bits_of(user)[1:3, 1:4].tolist() == road and bits_of(user).sum() == np.sum(road)
    user.drag((1, 1), (3, 1), (3, 2), button="shift+click")
    assert not user.editing.document.tiles((0,), (0, 0, 8, 6)).any()


def test_corners_match_however_terrains_are_painted(tmp_path):
    user = User(wang_map(tmp_path, "corner", (1, 2), np.ones((6, 8))))
    rng, corners = np.random.default_rng(0), np.zeros((7, 9), int)
    user.key("t")
    for x, y, color in rng.integers(0, (8, 6, 2), (25, 3)).tolist():
        user.click(("Sand", "Grass")[color])
        place = Vec(x * 16 + 2, y * 16 + 2) * user.editing.zoom + user.editing.origin
        user.step(press("click", pointer=place))
        user.step(press())
        corners[y, x] = color
    clockwise = corners[:-1, 1:], corners[1:, 1:], corners[1:, :-1], corners[:-1, :-1]
    assert corners.any()
    assert (bits_of(user) == sum(each << bit for bit, each in enumerate(clockwise))).all()


def test_the_tile_tools(user):
    user.drag((0, 1), (7, 1))
    assert user.rows == "...... 111111 ...... ......"
    palette = Panels(user.editing).palette
    for column in (1, 2, 2):
        user.step(press("click", pointer=Vec(*palette.box[:2]) + (column * palette.side + 4, 4)))
    user.key("shift", "f")
    user.drag((0, 0))
    user.key("r")
    user.drag((1, 2), (3, 3))
    user.key("e")
    user.drag((5, 0), (5, 1))
    assert user.rows == "23232. 11111. .232.. .232.."
    user.drag((1, 0), button="right click")
    user.drag((0, 3))
    user.key("s")
    user.drag((0, 0), (1, 1))
    user.key("ctrl+x", "ctrl+v", "x")
    user.drag((4, 2))
    assert user.rows == "..232. ..111. .23232 323211"
    assert user.editing.document.tiles((1,), (4, 2, 1, 1)) == 3 | FLIP_X
    user.key(*["ctrl+z"] * 6)
    assert user.rows == "...... 111111 ...... ......"
    user.key("ctrl+y", "ctrl+shift+z")
    assert user.rows == "232323 111111 .232.. .232.."


def test_objects_layers_and_properties(user):
    user.key("o")
    user.drag((1, 1), (3, 2))
    user.key("f2")
    user.type("gate")
    user.click("Add a property…")
    user.type("price = 2.5")
    user.drag((2, 1), (3, 3))
    (gate,) = user.editing.map.objects(name="gate")
    assert (gate.id, gate.box, gate.properties) == (2, (40, 56, 32, 16), {"price": 2.5})
    user.click("Width")
    user.type("wide")
    assert "not a number" in user.workspace.message
    user.key("ctrl+c", "ctrl+v")
    user.drag((6, 1), button="shift+click")
    assert [(each.id, each.shape) for each in user.editing.map.objects()][2:] == [
        (3, "rectangle"),
        (4, "tile"),
    ]
    user.key("delete")
    for name in ("+ Tiles", "raise", "shown"):
        user.click(name)
    assert [(each.name, each.visible) for each in user.editing.map.layers] == [
        ("Things", True),
        ("Ground", True),
        ("Tiles", False),
    ]
    user.drag((0, 0))
    assert "hidden" in user.workspace.message
    user.key("ctrl+s")
    assert len(MapDocument(user.workspace.path).map.objects()) == 3


def test_playing_starts_at_the_pointer_lands_on_unsaved_tiles_and_returns(user):
    user.drag((0, 4), (7, 4))
    user.key("1")
    user.step(press(pointer=Vec(40, 8) * user.editing.zoom + user.editing.origin))
    user.key("p")
    user.wait()
    assert (
        user.world.scene.hero.center.x == pytest.approx(40) and user.world.scene.hero.bottom == 64
    )
    user.key("p", "ctrl+z", "ctrl+z")
    assert not user.workspace.modified


@pytest.mark.parametrize(
    ("answer", "quit", "saved"), [("s", True, 1), ("d", True, 0), ("escape", False, 0)]
)
def test_closing_with_unsaved_work_asks_first(user, answer, quit, saved):
    user.drag((0, 0))
    user.step(press()._replace(notices=(("closing", ""),)))
    assert not user.quit
    user.key(answer)
    path = user.workspace.path
    assert (user.quit, MapDocument(path).tiles((1,), (0, 0, 1, 1))) == (quit, saved)
    assert journal.path_for(path).exists() != quit


def paint_elsewhere(path, tile):
    other = MapDocument(path)
    UndoHistory(target=other).do(other.painting((1,), 5, 0, tile))
    other.save()


def test_another_programs_change_is_noticed(user):
    path = user.workspace.path
    paint_elsewhere(path, 7)
    user.wait()
    assert user.rows.startswith(".....7")
    user.drag((0, 0))
    paint_elsewhere(path, 8)
    user.key("ctrl+s")
    assert "Another program" in user.world.scene.title and User(path).rows.startswith(".....8")
    user.key("k", "ctrl+s")
    assert User(path).rows.startswith("1....7")
    path.write_text("<map")
    user.wait()
    assert user.rows.startswith("1....7") and user.workspace.modified


def test_a_journal_cut_anywhere_gives_back_the_steps_before_the_cut(user):
    states, path = [user.rows], user.workspace.path
    for act in (
        lambda: user.drag((0, 0)),
        lambda: user.drag((1, 1)),
        lambda: user.key("ctrl+z"),
        lambda: user.drag((2, 2)),
    ):
        act()
        states.append(user.rows)
    data, found = journal.path_for(path).read_bytes(), []
    for cut in [*range(0, len(data) - 300, 97), *range(len(data) - 300, len(data), 11), len(data)]:
        journal.path_for(path).write_bytes(data[:cut])
        later = User(path)
        later.key("return")
        found += [later.rows] * (found[-1:] != [later.rows])
    assert found == states
    later.drag((3, 3))
    paint_elsewhere(path, 9)
    last = User(path)
    last.key("r")
    assert last.rows == later.rows and last.workspace.modified


@pytest.mark.parametrize("content", [b"notes", journal.MAGIC + b"\x02\x00"])
def test_a_journal_that_cannot_be_read_is_set_aside(tmp_path, content):
    journal.path_for(path := small_map(tmp_path)).write_bytes(content)
    assert "set aside" in Workspace(path).message
    assert (tmp_path / ".map.tmx.journal.1").read_bytes() == content


def test_a_journal_of_version_1_is_recovered(tmp_path):
    shutil.copy(FIXTURES / "version-1.journal", journal.path_for(path := small_map(tmp_path)))
    user = User(path)
    user.key("return")
    assert user.rows == "111... ...... ...... ......"
    assert [each.name for each in user.editing.map.layers] == ["Things", "Ground", "Tiles"]
    assert user.editing.map.objects()[1].box == (24, 24, 32, 16)


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "hexagonal"])
def test_any_input_leaves_the_editor_running_and_can_be_undone(tmp_path, orientation, rounds=500):
    user, rng = User(small_map(tmp_path, orientation=orientation)), np.random.default_rng(1)
    first = user.editing.document.to_bytes()
    keys = (
        [each for each in ACTIONS if each not in ("pan", "s", "q", "w")]
        + ["click"] * 60
        + ["return"] * 6
    )
    for number in range(rounds):
        place = (
            rng.integers((0, 0), (1140, 720)) if number % 2 else rng.integers((860, 0), (1140, 520))
        )
        held = [rng.choice(keys), *["ctrl"] * (rng.random() < 0.2)]
        user.step(
            press(
                *held,
                pointer=place.tolist(),
                text=rng.choice(["", "3", "a=1"]),
                wheel=int(rng.random() < 0.02),
            )
        )
        if number % 10 == 0:
            stepping.draw(user.world)
    assert user.editing.document.to_bytes() != first
    while user.workspace.history.undo():
        pass
    assert user.editing.document.to_bytes() == first


def any_change(document, kind, a, b, c):
    layers = document.map.layers
    chosen = layers[a % len(layers)] if layers else None
    if not chosen or kind == 0:
        return changes.adding_layer(document, ("tiles", "objects")[b % 2], "New", (0,))
    if kind == 1:
        return [document.splicing((), "layers", chosen.path[0], 1)]
    if kind == 2:
        return [Action("swap", layer=(), first=chosen.path[0], second=b % len(layers))]
    if kind == 3:
        return [document.assigning(chosen.path, name=str(b), opacity=c / 40 if c else None)]
    if kind == 4 and not document.map.infinite:
        return changes.resizing(document, b + 1, c + 1)
    if chosen.kind == "tiles":
        xs, ys = regions.cells_of((a - 20, b - 20, c, a))
        return [
            document.painting(
                chosen.path, np.tile(xs, 2), np.tile(ys, 2), np.arange(2 * len(xs)) % 17
            )
        ]
    if chosen.objects and c % 2:
        return [document.splicing(chosen.path, "objects", b % len(chosen.objects), 1)]
    return changes.adding_object(document, chosen, {"x": b, "y": c / 3})


@settings(max_examples=60)
@given(
    st.booleans(), st.lists(st.tuples(st.integers(0, 9), *[st.integers(0, 40)] * 3), max_size=12)
)
def test_any_actions_undone_give_the_first_map_and_redone_the_last(tmp_path, infinite, steps):
    document = MapDocument(small_map(tmp_path, infinite=infinite))
    history, states = UndoHistory(target=document), [document.to_bytes()]
    for step in steps:
        actions = [Action.from_bytes(each.to_bytes()) for each in any_change(document, *step)]
        if history.do(*actions):
            states.append(document.to_bytes())
    for move, expected in ((history.undo, states[-2::-1]), (history.redo, states[1:])):
        assert [document.to_bytes() for _ in iter(move, ())] == expected


def test_a_change_that_makes_no_sense_changes_nothing(tmp_path):
    document = MapDocument(small_map(tmp_path))
    first = document.to_bytes()
    for action in (
        document.painting((1,), 0, 0, 99),
        document.painting((0,), 0, 0, 1),
        document.painting((7,), 0, 0, 1),
        Action("paint", layer=(1,), patch=b"odd"),
        document.assigning((1,), opacity="dim"),
        document.splicing((0,), "objects", 0, 0, {"gid": 99}),
        document.splicing((), "tilesets", 0, 0, {"firstgid": 50, "source": "gone.tsx"}),
    ):
        with pytest.raises(BadInputError):
            UndoHistory(target=document).do(action)
    assert document.to_bytes() == first


def test_a_turned_stamp_looks_like_the_stamp_turned(tmp_path):
    stamp = np.array(
        [[(n + 1) | n << 29 for n in range(row, row + 4)] for row in (0, 4)], np.uint32
    )
    plain, turned = (
        picture_of(MapDocument(write_map(tmp_path, [tile_layer(each)])))
        for each in (stamp, regions.turned(stamp))
    )
    assert (np.rot90(plain, -1) == np.array(turned)).all()


def test_both_floods_agree_and_a_hexagon_has_six_neighbours(tmp_path):
    ids = np.random.default_rng(3).random((30, 40)) < 0.35
    ids[10] = False
    span = (-5, 2, 40, 30)
    flat = MapDocument(small_map(tmp_path)).map
    by_sides = regions._by_sides(flat, ids == ids[10, 14], span, (9, 12))
    assert by_sides.sum() > 100 and (by_sides == regions._by_runs(ids == ids[10, 14], 14, 10)).all()
    hexagons = MapDocument(small_map(tmp_path, orientation="hexagonal", hexsidelength=8)).map
    xs, ys = regions.flood(
        hexagons, np.array([[1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]), (0, 0, 3, 4), (0, 0)
    )
    assert (xs.tolist(), ys.tolist()) == ([0, 0, 1], [0, 1, 2])


def test_a_new_map_that_is_never_saved_leaves_nothing(tmp_path):
    with starter.new_map(tmp_path / "new.tmj", (5, 4), (8, 8), None) as data:
        assert MapDocument(tmp_path / "new.tmj", data).map.bounds == (0, 0, 40, 32)
    assert not any(tmp_path.iterdir())
    assert saisei("map", "edit", tmp_path / "a.tmx", "--size", "big").refused("--size")
    assert saisei("map", "edit", tmp_path / "a.tmx", "--tileset", "gone.png").refused("gone.png")


def test_in_a_window_paint_undo_redo_save_kill_and_recover(desktop):
    path = desktop.folder / "new.tmx"

    def painted():
        return path.exists() and np.count_nonzero(MapDocument(path).tiles((0,), (0, 0, 40, 24)))

    def drag(y, length):
        place = "mousemove", "--window", desktop.window
        desktop.xdotool(
            *place, 200, y, "mousedown", 1, *place, 200 + 16 * (length - 1), y, "mouseup", 1
        )

    def shows(color, place):
        return eventually(lambda: desktop.screenshot().getpixel(place)[:3] == color)

    grass, empty = (0x6A, 0xBE, 0x58), (0x23, 0x28, 0x39)
    desktop.launch("map", "edit", "new.tmx")
    shows(empty, (210, 297))
    drag(297, 10)
    shows(grass, (210, 297))
    desktop.key("ctrl+z")
    shows(empty, (210, 297))
    desktop.key("ctrl+y", "ctrl+s")
    eventually(lambda: painted() == 10)
    drag(393, 5)
    shows(grass, (242, 393))
    eventually(journal.path_for(path).exists)
    desktop.process.kill()
    desktop.process.wait()
    desktop.launch("map", "edit", "new.tmx")
    shows((0x1C, 0x21, 0x30), (330, 430))
    desktop.key("Return")
    shows(grass, (210, 393))
    assert painted() == 10
    desktop.xdotool("windowsize", desktop.window, 900, 600)
    shows((0x1C, 0x21, 0x30), (616, 300))  # the side bar, at its own size
    desktop.key("ctrl+q", "s")
    assert desktop.process.wait(60) == 0 and painted() == 15
    assert not journal.path_for(path).exists()
