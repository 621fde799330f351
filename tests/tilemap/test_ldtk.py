"""LDtk's projects, as maps and levels."""

import json

import numpy as np
import pytest
from PIL import Image, ImageOps
from support import art, saisei
from support.art import ldtk_layer, ldtk_level, write_ldtk
from support.maps import difference, write_sheet
from support.painting import inked, painted, renderer_for

from saisei import AssetError, Game, Library, Rect, Scene, State, Vec
from saisei.kits.tilemap import Level, TileMap
from saisei.tools.map_pictures import picture_of

VALUES = [
    {"value": 1, "identifier": "dirt", "color": "#804000", "groupUid": 0},
    {"value": 2, "identifier": "Ladder", "color": "#ffff00", "groupUid": 0},
    {"value": 3, "identifier": "stone", "color": "#808080", "groupUid": 4},
]
WALLS = {"uid": 7, "intGridValues": VALUES}
WALLS |= {"intGridValuesGroups": [{"uid": 4, "identifier": "Solid"}]}


@pytest.fixture
def project(tmp_path):
    write_sheet(tmp_path / "sheet.png", clear=True)
    return tmp_path / "world.ldtk"


def opened(path, level=""):
    return Library(path.parent).load(TileMap, path.name + level)


def walls(cell=16, **fields):
    side = 64 // cell
    values = [0] * (side * side - side) + [1, 2, 3] + [0] * (side - 3)
    return ldtk_layer("Walls", "IntGrid", cell, intGridCsv=values, layerDefUid=7, **fields)


@pytest.mark.parametrize(("cell", "padding", "spacing"), [(16, 0, 0), (16, 1, 2), (8, 0, 0)])
def test_tiles_are_drawn_in_the_files_order_however_they_stack(project, cell, padding, spacing):
    rng, sheet = np.random.default_rng(cell + padding), Image.open(project.with_name("sheet.png"))
    wanted, tiles = Image.new("RGBA", (64, 64)), []
    for _ in range(80):
        place = rng.integers(0, 4, 2) * cell + rng.integers(-5, 6, 2) * (rng.random() < 0.3)
        source = padding + rng.integers(0, 4, 2) * (16 + spacing)
        flip, opacity = int(rng.integers(4)), 0.5 if rng.random() < 0.2 else 1
        if cell != 16:  # larger than their cells, they overlap by rows
            place = np.array([len(tiles) % 4, len(tiles) // 4 % 4]) * 16
        tiles.append({"px": place.tolist(), "src": source.tolist(), "f": flip, "a": opacity})
        part = sheet.crop((*source, *source + 16))
        part = ImageOps.mirror(part) if flip & 1 else part
        part = ImageOps.flip(part) if flip & 2 else part
        part.putalpha(part.getchannel("A").point(lambda level, by=opacity: round(level * by)))
        placed = Image.new("RGBA", wanted.size)
        placed.paste(part, place.tolist())
        wanted.alpha_composite(placed)
    layer = ldtk_layer("Art", "AutoLayer", cell, autoLayerTiles=tiles, **{"__tilesetDefUid": 1})
    level = ldtk_level("One", layer, walls(visible=False))
    write_ldtk(project, level, tileset={"padding": padding, "spacing": spacing})
    mean, share = difference(picture_of(opened(project), project), wanted)
    assert mean < 0.5 and share == 0


def test_an_int_grid_collides_by_layer_by_class_or_by_its_group(project):
    write_ldtk(project, ldtk_level("One", walls()), layers=[WALLS])
    cave = opened(project)

    def held(**options):
        level = Level(map=cave, **options)
        return [level.move(Rect(x * 16 + 2, 0, 8, 8), (0, 100)).floor for x in range(4)]

    assert held() == [False, False, True, False]
    assert held(solid=("dirt",)) == [True, False, True, False]
    assert held(solid=("Walls",)) == [True, True, True, False]
    assert [Level(map=cave)["Walls", x, 3] for x in range(4)] == [1, 2, 3, 0]
    assert picture_of(cave, project).getpixel((20, 60)) == (255, 255, 0, 255)


def test_each_layer_has_its_own_cells_and_offset(project):
    fine = walls(8, **{"__identifier": "Fine", "__pxTotalOffsetY": -20, "__tilesetDefUid": 1})
    write_ldtk(project, ldtk_level("One", walls(), fine), layers=[WALLS])
    level = Level(map=opened(project), solid=("Fine",))
    assert level.move(Rect(2, 0, 4, 4), (0, 100)).box.bottom == 36
    ((cell, tile),) = level.tiles_in("Fine", Rect(9, 37, 2, 2))
    assert (cell, tile.type, tile.properties["value"]) == ((1, 7), "Ladder", 2)
    assert picture_of(level.map, project).getpixel((2, 60))[3] == 0  # its tiles stand for it


def field(name, kind, value):
    return {"__identifier": name, "__type": kind, "__value": value}


class Guard(State):
    position: Vec
    life: int
    route: list[Vec]


def test_entities_have_their_fields_and_pictures(project):
    fields = [
        field("life", "Int", 3),
        field("route", "Array<Point>", [{"cx": 1, "cy": 2}]),
        field("tint", "Color", "#FF8000"),
        field("loot", "Array<LocalEnum.Item>", ["Key", None]),
        field("to", "EntityRef", {"entityIid": "door", "levelIid": "Two-iid"}),
        field("note", "String", None),
    ]
    guard = {"__identifier": "Guard", "iid": "g", "px": [24, 48], "width": 16, "height": 32}
    guard |= {"__pivot": [0.5, 1], "fieldInstances": fields, "__tags": ["enemy"]}
    guard |= {"__tile": {"tilesetUid": 1, "x": 16, "y": 0, "w": 16, "h": 16}}
    things = ldtk_layer("Things", "Entities", entityInstances=[guard])
    near = {"__neighbours": [{"dir": "e", "levelIid": "Two-iid"}]}
    one = ldtk_level("One", things, fieldInstances=[field("music", "FilePath", "a.ogg")], **near)
    write_ldtk(project, one, ldtk_level("Two"))
    cave = opened(project)
    (found,) = cave.objects("Guard")
    assert (found.name, found.position, found.box) == ("g", (24, 48), Rect(16, 16, 16, 32))
    made = found.make(Guard)
    assert (made.life, made.route) == (3, [Vec(24, 40)])
    wanted = {"tint": (255, 128, 0, 255), "loot": ["Key", None], "note": None, "tags": ["enemy"]}
    wanted["to"] = {"map": "world.ldtk#Two", "name": "door"}
    assert {name: found.properties[name] for name in wanted} == wanted
    assert cave.properties["neighbours"] == {"e": ["world.ldtk#Two"]}
    assert (cave.properties["music"], cave.background) == ("a.ogg", (16, 32, 48, 255))
    drawn = painted(cave.draw, renderer_for("software", project.parent))
    assert inked(drawn) == (16, 32, 16, 16)


class Digging(Scene):
    level: Level | None = None

    def enter(self, world):
        self.level = Level(map=world.asset(TileMap, "world.ldtk#Two"))
        self.level["Walls", 0, 3] = 0


def test_a_level_in_its_own_file_with_aseprite_tiles_is_drawn_saved_and_watched(project):
    folder, blue = project.parent, np.full((16, 16, 4), (0, 0, 255, 255))
    (folder / "t.aseprite").write_bytes(art.aseprite((16, 16), [art.layer(), art.cel(0, blue)]))
    tiles = {"__tilesetDefUid": 1, "autoLayerTiles": [{"px": [16, 0], "src": [0, 0], "f": 0}]}
    two = ldtk_level("Two", walls(**tiles))
    (folder / "world").mkdir()
    (folder / "world" / "Two.ldtkl").write_text(json.dumps(two))
    stub = two | {"layerInstances": None, "externalRelPath": "world/Two.ldtkl"}
    worlds = [{"identifier": "World", "levels": [ldtk_level("One"), stub]}]
    write_ldtk(project, worlds=worlds, tileset={"relPath": "t.aseprite"}, layers=[WALLS])
    game = Game(Digging, name="digging", folder=folder)
    session = game.start()
    session.save(folder / "a.save")
    session.load(folder / "a.save")
    assert [session.world.scene.level["Walls", x, 3] for x in (0, 1)] == [0, 2]
    watched = {each.name for each in game._definition.assets.opened}
    assert watched >= {"world.ldtk", "Two.ldtkl", "t.aseprite"}
    assert saisei("map", "render", f"{project}#Two", folder / "a.png").status == 0
    assert Image.open(folder / "a.png").getpixel((20, 4)) == (0, 0, 255, 255)
    assert saisei("map", "convert", project, folder / "a.tmx").refused("LDtk")
    assert saisei("map", "render", folder / "world/Two.ldtkl", folder / "a.png").refused("#Two")


def elsewhere(file):
    return ldtk_level("One", layerInstances=None, externalRelPath=file)


@pytest.mark.parametrize(
    ("level", "words"),
    [
        (elsewhere("world.ldtk"), "level file 'world.ldtk'"),
        (elsewhere("../One.ldtkl"), "outside the game's folder"),
        (ldtk_level("One", walls() | {"__cWid": 60000, "__cHei": 60000}), "16 values for"),
        (ldtk_level("One", walls() | {"__gridSize": 0}), "layer 'Walls'.*__gridSize"),
        (ldtk_level("One", walls(**{"__tilesetDefUid": 9})), "tileset 9"),
        (ldtk_level("Once"), "no level 'One'.*'Once'"),
    ],
)
def test_a_bad_project_is_refused(project, level, words):
    with pytest.raises(AssetError, match=f"world.ldtk#One: .*{words}"):
        opened(write_ldtk(project, level), "#One")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.ldtk", "", "empty"),
        ("a.ldtk", '{"defs": {', "whole JSON"),
        ("a.json", '{"jsonVersion": "0.9.3", "defs": {}}', "LDtk 0.9.3"),
        ("a.json", '{"ogmoVersion": "3.4.0"}', "Ogmo"),
        ("a.world", '{"maps": []}', "Tiled world"),
    ],
)
def test_what_is_no_project_is_named(tmp_path, name, text, words):
    (tmp_path / name).write_text(text)
    with pytest.raises(AssetError, match=words):
        opened(tmp_path / name)
