"""What Tiled 1.12 added, and flaws in tiles that a map does not use."""

import json

import numpy as np
import pytest
from PIL import Image
from support.maps import as_tmx, layer, picture_of, tile_layer, write_map

from saisei import AssetError, Rect, SaiseiError
from saisei.kits.tilemap import Level, MapDocument

LISTS = """<map orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">
<properties>
 <property name="loot" type="list">
  <item type="int" value="10"/><item value="key"/><item type="bool" value="true"/>
  <item type="color" value="#ff102030"/><item>two
lines</item><item type="list"><item type="float" value="0.5"/></item><item type="list"/>
  <item type="class" propertytype="Chest"><properties>
   <property name="holds" type="list"><item type="int" value="1"/></property>
  </properties></item>
  <item type="file" value="a.png"/>
 </property>
 <property name="none" type="list"/>
</properties></map>"""
LOOT = [10, "key", True, (16, 32, 48, 255), "two\nlines", [0.5], [], {"holds": [1]}]


def test_lists_keep_their_items_through_either_format(tmp_path):
    (tmp_path / "a.tmx").write_text(LISTS)
    (tmp_path / "far").mkdir()
    document = MapDocument(tmp_path / "a.tmx")
    for name in ("b.tmx", "c.json", "d.tmx"):
        assert document.map.properties == {"loot": [*LOOT, "a.png"], "none": []}
        document.save(tmp_path / name)
        document = MapDocument(tmp_path / name)
    items = json.loads((tmp_path / "c.json").read_text())["properties"][0]["value"]
    assert items[:2] == [{"type": "int", "value": 10}, {"type": "string", "value": "key"}]
    document.save(tmp_path / "far" / "e.tmx")
    assert MapDocument(tmp_path / "far" / "e.tmx").map.properties["loot"] == [*LOOT, "../a.png"]


def test_a_capsule_has_round_ends_and_an_object_its_own_opacity(tmp_path):
    pill = {"id": 1, "x": 0, "y": 40, "width": 40, "height": 10, "capsule": True}
    tile = {"id": 2, "gid": 1, "x": 0, "y": 16, "opacity": 0.5}
    path = write_map(tmp_path, [layer("objectgroup", "Things", objects=[pill, tile], opacity=0.5)])
    for document in (MapDocument(path), MapDocument(as_tmx(path))):
        capsule, faint = document.map.objects()
        assert (capsule.shape, capsule.box, faint.opacity) == ("capsule", Rect(0, 40, 40, 10), 0.5)
        corner, shoulder = Rect(0, 40, 1, 1), Rect(6, 40, 1, 0.2)
        assert not capsule.overlaps(corner) and capsule.overlaps(shoulder)
        assert picture_of(document).getpixel((8, 8))[3] == 64


@pytest.mark.parametrize(("across", "down"), [(8, 0), (-6, 0), (0, 4), (5, -3)])
def test_an_oblique_map_shears_its_grid_and_keeps_its_tiles_upright(tmp_path, across, down):
    rows = np.arange(1, 13).reshape(3, 4)
    point = layer("objectgroup", "Things", objects=[{"x": 32, "y": 16, "point": True}])
    layers = [tile_layer(rows), point | {"visible": False}]
    path = write_map(tmp_path, layers, orientation="oblique", skewx=across, skewy=down)
    document = MapDocument(as_tmx(path))
    tiles, sheet = document.map, Image.open(tmp_path / "sheet.png")
    left, top = min(0, 3 * across), min(0, 4 * down)
    wanted = Image.new("RGBA", (64 + 3 * abs(across), 48 + 4 * abs(down)))
    for (y, x), tile in np.ndenumerate(rows - 1):
        part = sheet.crop((tile % 4 * 16, tile // 4 * 16, tile % 4 * 16 + 16, tile // 4 * 16 + 16))
        wanted.paste(part, (x * 16 + (y + 1) * across - left, y * 16 + x * down - top))
        assert tiles.cell_at(tiles.cell_box((x, y)).center) == (x, y)
    assert picture_of(document) == wanted
    assert tiles.objects()[0].position == (32 + across, 16 + 2 * down)
    landed = Level(map=tiles, solid=("Ground",)).move(Rect(32, -40, 0.01, 4), (0, 60))
    assert landed.box.bottom == pytest.approx(2 * down, abs=0.01)


@pytest.mark.parametrize(
    "flaw",
    [
        {"animation": [{"tileid": 99, "duration": 100}]},
        {"animation": [{"tileid": 0, "duration": -1}]},
        {"properties": [{"name": "a", "type": "int", "value": "many"}]},
        {"objectgroup": {"objects": [{"x": "left"}]}},
    ],
)
def test_a_flawed_tile_refuses_only_the_maps_that_use_it(tmp_path, flaw):
    tileset = {"tiles": [{"id": 1} | flaw]}
    document = MapDocument(write_map(tmp_path, [tile_layer([[1, 3]])], tileset=tileset))
    assert picture_of(document).getbbox() == (0, 0, 32, 16)
    assert document.map.tilesets[0].problems[0].startswith("tile 1")
    with pytest.raises(SaiseiError, match="tile 1"):
        Level(map=document.map)["Ground", 0, 0] = 2
    with pytest.raises(AssetError, match="layer 'Ground': tileset 'sheet': tile 1"):
        MapDocument(write_map(tmp_path, [tile_layer([[1, 2]])], tileset=tileset))
