"""Tiled is the oracle: its pictures, and its own export of what we write."""

import json
import shutil
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image
from support import ROOT, saisei, shared
from support.maps import (
    as_tmx,
    difference,
    exported,
    layer,
    picture_of,
    polygon,
    properties,
    rasterized,
    tile_layer,
    write_map,
    write_sheet,
)

from saisei.kits.tilemap import MapDocument

CORPUS = ROOT.parent / "shared/data/tiled/pytiled_parser"
INVALID = ("unknown_type/map.json", "json_invalid_tileset/map.json")
MAPS = [path.relative_to(CORPUS).as_posix() for path in sorted(CORPUS.rglob("map*.*"))]
MAPS = [name for name in MAPS if not name.endswith(INVALID)] or ["missing"]
# tmxrasterizer 1.8 loads no XML template, and reads no `repeatx` from JSON. For these maps, the
# picture to match is its picture of the same map in the other format.
TWINS = {"test_cross_template/map.json": ".tmx", "/template/map.tmx": ".json"}
TWINS |= {"all_layer_types/map.json": ".tmx"}


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    copy = tmp_path_factory.mktemp("corpus") / "maps"
    return shutil.copytree(shared("data/tiled/pytiled_parser"), copy, copy_function=shutil.copyfile)


@pytest.mark.parametrize("name", MAPS)
def test_a_public_map_loads_draws_and_survives_a_save(name, corpus, tmp_path):
    path = corpus / name
    document = MapDocument(path)
    if "b64_zstd" in name:  # its images' paths are broken at the source
        assert saisei("map", "render", path, tmp_path / "a.png").refused("Image Layer 1", "missing")
    else:
        twin = next((to for end, to in TWINS.items() if name.endswith(end)), path.suffix)
        theirs = rasterized(path.with_suffix(twin), tmp_path)
        mean, share = difference(picture_of(document), theirs)
        outlined = any(each.shape != "tile" for each in document.map.objects())
        assert (mean < 0.15 and share < 0.01) if outlined else share == 0
    copy = path.with_stem("saved")
    document.save(copy)
    assert exported(copy, tmp_path) == exported(path, tmp_path)


@pytest.mark.parametrize("name", INVALID)
def test_the_invalid_public_maps_are_refused(name, corpus, tmp_path):
    path = next(corpus.rglob(name))
    assert saisei("map", "render", path, tmp_path / "a.png").refused(path)


def random_tiles(flags, seed=1, shape=(19, 21)):
    rng = np.random.default_rng(seed)
    ids = rng.integers(0, 5, shape)
    return np.where(ids, ids | rng.choice(flags, shape) << 28, 0)


EVERY_FLIP, MIRRORS = range(0, 16, 2), range(0, 16, 4)
TALL = {
    "tilewidth": 21,
    "tileheight": 29,
    "tileoffset": {"x": -3, "y": 2},
    "margin": 1,
    "spacing": 2,
}
SHAPES = {
    "plain": ({}, {}, EVERY_FLIP),
    "small": ({"tilewidth": 9, "tileheight": 14}, {}, EVERY_FLIP),
    "tall": (TALL, {}, EVERY_FLIP),
    "left-up": (TALL, {"renderorder": "left-up"}, EVERY_FLIP),
    "isometric": (TALL, {"orientation": "isometric", "tilewidth": 24, "tileheight": 12}, MIRRORS),
    **{
        f"{kind}-{axis}-{index}": (
            TALL,
            {"orientation": kind, "staggeraxis": axis, "staggerindex": index, "hexsidelength": 6},
            MIRRORS,
        )
        for kind, axis, index in [
            ("staggered", "x", "odd"),
            ("staggered", "y", "even"),
            ("hexagonal", "x", "even"),
            ("hexagonal", "y", "odd"),
        ]
    },
}


@pytest.mark.parametrize("name", SHAPES)
def test_orientations_and_flips_match_pixel_for_pixel(name, tmp_path):
    tileset, fields, flags = SHAPES[name]
    write_sheet(tmp_path / "sheet.png", clear=True)
    path = write_map(tmp_path, [tile_layer(random_tiles(flags))], tileset=tileset, **fields)
    assert saisei("map", "render", path, tmp_path / "ours.png").status == 0
    assert difference(Image.open(tmp_path / "ours.png"), rasterized(path, tmp_path)) == (0, 0)


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric", "hexagonal"])
def test_an_infinite_map_with_chunks_left_of_the_origin_matches(orientation, tmp_path):
    data = random_tiles(MIRRORS, shape=(16, 16)).ravel().tolist()
    chunks = [
        {"x": x, "y": y, "width": 16, "height": 16, "data": data} for x, y in ((-32, -16), (0, 16))
    ]
    layers = [layer("tilelayer", "Ground", width=48, height=48, chunks=chunks)]
    fields = {"infinite": True, "orientation": orientation, "hexsidelength": 8}
    path = as_tmx(write_map(tmp_path, layers, **fields))
    ours, theirs = picture_of(MapDocument(path)), rasterized(path, tmp_path)
    if orientation == "isometric":  # which tmxrasterizer 1.8 puts off centre, and may cut off
        assert ours.size == theirs.size
        ours, theirs = ours.crop(ours.getbbox()), theirs.crop(theirs.getbbox())
    assert difference(ours, theirs) == (0, 0)


def rich_map(folder, **fields):
    """One of everything."""
    Image.new("RGB", (20, 12), "magenta").save(folder / "key.png")
    box = {"width": 40, "height": 24, "visible": True, "rotation": 0}
    objects = [
        {"id": 1, "x": 30, "y": 90, "gid": 3 | 1 << 31, **box, "width": 16, "height": 16},
        {"id": 2, "x": 90, "y": 40, "ellipse": True, **box, "name": "a & <b>", "type": "pond"},
        {
            "id": 3,
            "x": 150,
            "y": 60,
            **box,
            "rotation": 30,
            "properties": properties(n="two\nlines"),
        },
        polygon((0, 0), (40, 10.5), (10, 50), id=4, x=200, y=100, visible=True),
        {"id": 5, "x": 60, "y": 200, "point": True, "visible": True},
        {"id": 6, "x": 0, "y": 0, **box, "visible": False, "text": {"text": "灯", "wrap": True}},
    ]
    inner = [
        tile_layer(
            random_tiles([0], 2), "Tinted", id=3, tintcolor="#80ff40", offsetx=-7, opacity=0.5
        ),
        layer("imagelayer", "Keyed", id=4, image="key.png", transparentcolor="#ff00ff"),
        layer("imagelayer", "Far", id=5, image="sheet.png", offsetx=30, offsety=9, parallaxx=0.5),
    ]
    layers = [
        tile_layer(random_tiles([0]), id=1),
        layer("group", "Group", id=2, layers=inner, offsety=5, opacity=0.8, tintcolor="#ffc0c0"),
        tile_layer(random_tiles([0], 3), "Hidden", id=6, visible=False, locked=True),
        layer("objectgroup", "Things", id=7, objects=objects, color="#ff8000", draworder="topdown"),
    ]
    frames = [{"tileid": 5, "duration": 100}, {"tileid": 1, "duration": 50}]
    shapes = layer(
        "objectgroup", "", objects=[polygon((0, 16), (16, 0), (16, 16), id=1)], draworder="index"
    )
    tiles = [{"id": 1, "animation": frames}, {"id": 2, "type": "slope", "objectgroup": shapes}]
    values = properties(a=1, b=0.25, c=True, d="text")
    return write_map(folder, layers, tileset={"tiles": tiles}, properties=values, **fields)


@pytest.mark.parametrize("orientation", ["orthogonal", "isometric"])
def test_groups_tints_images_and_objects_match(orientation, tmp_path):
    path = rich_map(tmp_path, orientation=orientation, tilewidth=32)
    mean, share = difference(picture_of(MapDocument(path)), rasterized(path, tmp_path))
    assert mean < 0.8 and share < 0.006


def test_tiled_reads_the_same_map_from_either_format_in_any_folder(tmp_path, corpus):
    path = rich_map(tmp_path)
    tree = json.loads(path.read_text())
    terrain = json.loads((corpus / "test_data/tilesets/terrain/tileset.json").read_text())
    tree["tilesets"][0]["wangsets"] = terrain["wangsets"]
    path.write_text(json.dumps(tree))
    trip = [path, tmp_path / "a/b/one.tmx", tmp_path / "two.tmj", tmp_path / "three.tmx"]
    for source, target in pairwise(trip):
        assert saisei("map", "convert", source, target).status == 0
    assert "../../sheet.png" in trip[1].read_text()
    assert exported(path, tmp_path) == exported(trip[3], tmp_path)
    assert exported(path, tmp_path) == exported(trip[2].rename(tmp_path / "two.json"), tmp_path)


def test_turned_hexagons_and_turned_tile_objects_match_but_for_their_edges(tmp_path):
    x, y = np.indices((64, 64))[::-1] % 32 * 8
    Image.fromarray(np.dstack([x, y, 255 - x]).astype(np.uint8)).save(tmp_path / "sheet.png")
    ids = np.zeros((4, 16), np.int64)
    ids[1::2, 1::2] = 1 | np.arange(16).reshape(2, 8) << 28
    tile = {"gid": 1 | 1 << 31, "x": 90, "y": 40, "width": 70, "height": 40, "rotation": 25}
    layers = [tile_layer(ids), layer("objectgroup", "Things", objects=[tile | {"visible": True}])]
    cell = {"tilewidth": 32, "tileheight": 32}
    path = write_map(
        tmp_path, layers, tileset=cell, orientation="hexagonal", hexsidelength=16, **cell
    )
    assert difference(picture_of(MapDocument(path)), rasterized(path, tmp_path))[0] < 2
