"""Writes the examples' files in the formats of Aseprite, TexturePacker, LDtk and Tiled."""

import json
import runpy
import struct
import zlib
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw

FOLDER = Path(__file__).with_name("art")
CAVE = """
####################
#..................#
#..................#
#.............######
#..................#
#.......####.......#
#..................#
###................#
####.......##......#
#####.....####....##
####################
"""


def chunk(kind: int, body: bytes) -> bytes:
    return struct.pack("<IH", len(body) + 6, kind) + body


def text(words: str) -> bytes:
    return struct.pack("<H", len(words)) + words.encode()


def cat_aseprite() -> bytes:
    sheet = runpy.run_path(str(FOLDER.with_name("make_art.py")))["cat_sheet"]()
    tags = (("stand", 0, 1, 0), ("walk", 2, 4, 2))  # the walk goes forth and back
    entries = b"".join(struct.pack("<HHBH10x", *rest, 0) + text(name) for name, *rest in tags)
    head = struct.pack("<II4x", 1, 0) + text("head") + struct.pack("<IiiII", 0, 8, 3, 8, 8)
    chunks = [
        chunk(0x2004, struct.pack("<HHH4xHB3x", 1, 0, 0, 0, 255) + text("Cat")),
        chunk(0x2018, struct.pack("<H8x", len(tags)) + entries),
        chunk(0x2022, head),
    ]
    frames = b""
    for cell, milliseconds in ((0, 1500), (1, 150), (2, 100), (0, 100), (3, 100)):
        pixels = zlib.compress(sheet.crop((16 * cell, 0, 16 * cell + 16, 16)).tobytes())
        chunks.append(chunk(0x2005, struct.pack("<HhhBH7xHH", 0, 0, 0, 255, 2, 16, 16) + pixels))
        body = b"".join(chunks)
        frames += struct.pack("<IHHH6x", len(body) + 16, 0xF1FA, len(chunks), milliseconds) + body
        chunks = []
    return struct.pack("<IHHHHHI110x", 128 + len(frames), 0xA5E0, 5, 16, 16, 32, 1) + frames


def coin(half_width: int) -> Image.Image:
    image = Image.new("RGBA", (24, 24))
    pen = ImageDraw.Draw(image)
    pen.ellipse((11 - half_width, 3, 12 + half_width, 20), "#ffcd75", "#c9772e")
    pen.line((11, 7, 11, 16), "#fff4c9")
    return image


def write_packed_coins() -> None:
    """Each frame is trimmed, and every other one turned, as a packer would."""
    sheet, frames, x = Image.new("RGBA", (96, 18)), {}, 0
    for number, half_width in enumerate((8, 6, 3, 1, 3, 6), 1):
        left, top, right, bottom = box = coin(half_width).getbbox()
        turned, size = number % 2 == 0, {"w": right - left, "h": bottom - top}
        part = coin(half_width).crop(box).rotate(-90 * turned, expand=True)
        sheet.paste(part, (x, 0))
        frames[f"spin_{number}.png"] = {
            "frame": {"x": x, "y": 0} | size,
            "rotated": turned,
            "trimmed": True,
            "spriteSourceSize": {"x": left, "y": top} | size,
            "sourceSize": {"w": 24, "h": 24},
        }
        x += part.width + 1
    sheet.save(FOLDER / "coins.png")
    write_json("coins.json", {"frames": frames, "meta": {"image": "coins.png"}})


def write_flame() -> None:
    frames = [Image.new("RGBA", (16, 24)) for _ in range(4)]
    for frame, lean in zip(frames, (-2, 0, 2, 0), strict=True):
        pen = ImageDraw.Draw(frame)
        pen.polygon(
            (2, 17, 5, 10, 8 + lean, 1 + abs(lean), 11, 10, 13, 17, 10, 23, 5, 23), "#ef7d57"
        )
        pen.polygon((5, 19, 8 - lean // 2, 11, 10, 19, 8, 23), "#ffcd75")
    options = {"duration": 120, "loop": 0, "disposal": 2}
    frames[0].save(FOLDER / "flame.gif", save_all=True, append_images=frames[1:], **options)


def write_cave() -> None:
    """An int-grid of walls, with tiles as rules would lay them, in two levels that mirror."""
    levels = []
    for name, other, step in (("West", "East", 1), ("East", "West", -1)):
        walls = np.array([[each == "#" for each in row[::step]] for row in CAVE.split()])
        tiles = [
            {"px": [16 * x, 16 * y], "src": [16 * int(y > 0 and not walls[y - 1, x]), 0], "f": 0}
            for y, x in np.argwhere(walls).tolist()
        ]
        way = {"entityIid": f"door-{other}", "levelIid": other}
        door = {"__identifier": "Door", "iid": f"door-{name}", "px": [160 + 88 * step, 160]}
        door |= {"width": 16, "height": 24, "__pivot": [0.5, 1]}
        door |= {"fieldInstances": [{"__identifier": "to", "__type": "EntityRef", "__value": way}]}
        grid = {"__cWid": 20, "__cHei": 11, "__gridSize": 16}
        things = {"__identifier": "Things", "__type": "Entities", "entityInstances": [door]}
        ground = {"__identifier": "Walls", "__type": "IntGrid", "__tilesetDefUid": 1}
        ground |= {"layerDefUid": 2, "intGridCsv": (walls.ravel() * 1).tolist()}
        layers = [things | grid, ground | grid | {"autoLayerTiles": tiles}]
        level = {"identifier": name, "iid": name, "pxWid": 320, "pxHei": 176}
        levels.append(level | {"__bgColor": "#1f2b3d", "layerInstances": layers})
    tileset = {"uid": 1, "identifier": "Hill", "relPath": "hill.png", "tileGridSize": 16}
    values = [{"value": 1, "identifier": "earth", "color": "#56b551"}]
    definitions = {
        "tilesets": [tileset | {"pxWid": 80, "pxHei": 16}],
        "layers": [{"uid": 2, "intGridValues": values}],
    }
    write_json("cave.ldtk", {"jsonVersion": "1.5.3", "defs": definitions, "levels": levels})


def write_shore() -> None:
    """An oblique map, whose tile n has land at the corners that are the bits of n."""
    y, x = (np.indices((16, 24)) + 0.5) / 16
    x += (y - 1) / 2  # into the skewed cell, whose tile is wider than it
    weights = x * (1 - y), x * y, (1 - x) * y, (1 - x) * (1 - y)
    inks = np.array([(43, 127, 196), (126, 196, 232), (232, 210, 138), (126, 200, 96)], np.uint8)
    sheet = np.zeros((4, 16, 4, 24, 4), np.uint8)
    for number in range(16):
        land = sum(weight * (number >> bit & 1) for bit, weight in enumerate(weights))
        tile = sheet[number // 4, :, number % 4]
        tile[..., :3], tile[..., 3] = inks[np.digitize(land, (0.3, 0.45, 0.7))], 255 * (x % 1 == x)
    Image.fromarray(sheet.reshape(64, 96, 4)).save(FOLDER / "shore.png")
    rows, columns = np.indices((10, 15))
    land = np.hypot(columns - 7, (rows - 4.5) * 1.5) + np.sin(columns * 2 + rows) < 5.2
    corners = land[:-1, 1:], land[1:, 1:], land[1:, :-1], land[:-1, :-1]
    cells = 1 + sum(each * 1 << bit for bit, each in enumerate(corners))
    members = [
        {"tileid": n, "wangid": [each for bit in range(4) for each in (0, 1 + (n >> bit & 1))]}
        for n in range(16)
    ]
    colors = [{"name": "Sea", "color": "#2b7fc4"}, {"name": "Land", "color": "#7ec860"}]
    wang_set = {"name": "Shore", "type": "corner", "colors": colors, "wangtiles": members}
    tileset = {"firstgid": 1, "name": "shore", "image": "shore.png", "wangsets": [wang_set]}
    loot = [{"type": "int", "value": 10}, {"type": "string", "value": "a key"}]
    wreck = {"id": 1, "name": "Marigold", "type": "wreck", "capsule": True, "opacity": 0.6}
    wreck |= {"x": 176, "y": 116, "width": 36, "height": 14}
    wreck |= {"properties": [{"name": "loot", "type": "list", "value": loot}]}
    size, shown = {"width": 14, "height": 9}, {"opacity": 1, "visible": True}
    layers = [
        {"type": "tilelayer", "name": "Ground", "data": cells.ravel().tolist()} | size | shown,
        {"type": "objectgroup", "name": "Things", "objects": [wreck]} | shown,
    ]
    head = {"type": "map", "orientation": "oblique", "skewx": -8, "tilewidth": 16, "tileheight": 16}
    tilesets = [tileset | {"tilewidth": 24, "tileheight": 16}]
    write_json("shore.tmj", head | size | {"tilesets": tilesets, "layers": layers})


def write_json(name: str, tree: Any) -> None:
    (FOLDER / name).write_text(json.dumps(tree) + "\n", newline="\n")


if __name__ == "__main__":
    (FOLDER / "cat.aseprite").write_bytes(cat_aseprite())
    write_packed_coins()
    write_flame()
    write_cave()
    write_shore()
