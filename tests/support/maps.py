"""Makes maps, and asks Tiled about them."""

import json
import os
import subprocess

import numpy as np
from PIL import Image

from saisei.kits.tilemap import MapDocument
from saisei.tools import map_pictures
from support import program


def write_sheet(path, size=(64, 64), seed=0, clear=False):
    """Noise, so that any wrong flip or shift shows. With `clear`, some pixels are transparent."""
    rng = np.random.default_rng(seed)
    pixels = rng.integers(0, 256, (size[1], size[0], 4), np.uint8)
    pixels[:, :, 3] = np.where(pixels[:, :, 3] < 60 * clear, 0, 255)
    Image.fromarray(pixels).save(path)


def tile_layer(rows, name="Ground", **fields):
    rows = np.array(rows, np.int64)
    size = {"height": rows.shape[0], "width": rows.shape[1], "data": rows.ravel().tolist()}
    return layer("tilelayer", name, **size | fields)


def layer(kind, name, **fields):
    return {"type": kind, "name": name, "opacity": 1, "visible": True, "x": 0, "y": 0} | fields


def properties(**values):
    kinds = {bool: "bool", int: "int", float: "float", str: "string"}
    return [{"name": k, "type": kinds[type(v)], "value": v} for k, v in values.items()]


def polygon(*points, **fields):
    return {"x": 0, "y": 0, "polygon": [{"x": x, "y": y} for x, y in points]} | fields


def write_map(folder, layers, *, tileset=(), name="map.json", **fields):
    """Write a map of 16-pixel cells, with a sheet of 16 tiles, and return its path."""
    if not (folder / "sheet.png").exists():
        write_sheet(folder / "sheet.png")
    cell = {"tilewidth": 16, "tileheight": 16}
    sheet = {"firstgid": 1, "name": "sheet", "image": "sheet.png", "columns": 4, "tilecount": 16}
    sheet |= {"imagewidth": 64, "imageheight": 64} | cell | dict(tileset)
    first = next((each for each in layers if each["type"] == "tilelayer"), {})
    tree = {"type": "map", "version": "1.8", "orientation": "orthogonal", "infinite": False} | cell
    tree |= {side: first.get(side, 8) for side in ("width", "height")}
    tree |= {"tilesets": [sheet], "layers": layers} | fields
    (folder / name).write_text(json.dumps(tree))
    return folder / name


def picture_of(document):
    return map_pictures.picture_of(document.map, document.path)


def as_tmx(path):
    MapDocument(path).save(path.with_suffix(".tmx"))
    return path.with_suffix(".tmx")


def _run(name, folder, *arguments):
    quiet = {"QT_QPA_PLATFORM": "offscreen", "HOME": str(folder), "XDG_RUNTIME_DIR": str(folder)}
    done = subprocess.run(
        [program(name), *map(str, arguments)], env=os.environ | quiet, capture_output=True
    )
    assert done.returncode == 0, done.stderr


def rasterized(path, folder):
    _run("tmxrasterizer", folder, path, folder / "tiled.png")
    return Image.open(folder / "tiled.png").convert("RGBA")


def exported(path, folder, kind="tmx"):
    """Return the text of Tiled's own export. It is written beside the map, for the same links."""
    target = path.with_name(f"export.{kind}")
    _run("tiled", folder, "--export-map", kind, path, target)
    return target.read_text("utf-8")


def difference(one, other):
    """Return the mean difference in levels, and the share of pixels that differ by over 8."""
    assert one.size == other.size
    levels = abs(np.asarray(one.convert("RGBa"), int) - np.asarray(other.convert("RGBa"), int))
    return levels.mean(), (levels.max(axis=2) > 8).mean()
