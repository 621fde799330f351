"""The editor's changes that take more than one action."""

from pathlib import Path
from typing import Any

import numpy as np

from saisei import Action, BadInputError
from saisei.kits.tilemap import MapDocument, MapLayer
from saisei.portability import link_to

Record = dict[str, Any]
_TILESET_SUFFIXES = (".tsx", ".tsj", ".json", ".xml")


def siblings(document: MapDocument, group: tuple[int, ...]) -> int:
    """Count the layers directly in a group, or in the map."""
    return sum(layer.path[:-1] == group for layer in document.map.layers)


def adding_layer(
    document: MapDocument, kind: str, name: str, place: tuple[int, ...]
) -> list[Action]:
    """Put a new layer of "tiles" or "objects" at a path."""
    head, taken = document.record(), [layer.name for layer in document.map.layers]
    number = max(int(head.get("nextlayerid", 1)), len(taken) + 1)
    record: Record = {"id": number, "name": f"{name} {number}" if name in taken else name}
    if kind == "tiles":
        record |= {"type": "tilelayer"} | {side: head.get(side, 0) for side in ("width", "height")}
    else:
        record |= {"type": "objectgroup", "draworder": "topdown", "objects": []}
    record |= {"opacity": 1, "visible": True, "x": 0, "y": 0}
    return [
        document.assigning((), nextlayerid=number + 1),
        document.splicing(place[:-1], "layers", place[-1], 0, record),
    ]


def adding_object(document: MapDocument, layer: MapLayer, fields: Record) -> list[Action]:
    """Put an object with a new id in front of a layer's others."""
    highest = max((each.id for each in document.map.objects()), default=0)
    number = max(int(document.record().get("nextobjectid", 1)), highest + 1)
    plain = {"name": "", "type": "", "width": 0, "height": 0, "rotation": 0, "visible": True}
    record = {"id": number} | ({} if "template" in fields else plain) | fields | {"id": number}
    return [
        document.assigning((), nextobjectid=number + 1),
        document.splicing(layer.path, "objects", len(layer.objects), 0, record),
    ]


def adding_tileset(document: MapDocument, file: Path, tiles: list[Record] | None = None) -> Action:
    """Link Tiled's tileset file, or cut an image into tiles of the map's size."""
    from PIL import Image

    tilesets = document.map.tilesets
    link = link_to(file, document.path.parent)
    record: Record = {"firstgid": max((each.next_id for each in tilesets), default=1)}
    if file.suffix.lower() in _TILESET_SUFFIXES:
        return document.splicing((), "tilesets", len(tilesets), 0, record | {"source": link})
    try:
        with Image.open(file, formats=("PNG", "JPEG", "GIF", "BMP", "WEBP")) as image:
            width, height = image.size
    except (OSError, ValueError, Image.DecompressionBombError):
        raise BadInputError(f"{file} is missing, or is neither an image nor a tileset.") from None
    across, down = map(int, document.map.cell_size)
    if width < across or height < down:
        raise BadInputError(f"{file} is smaller than one tile of {across}×{down} pixels.")
    record |= {
        "name": file.stem,
        "tilewidth": across,
        "tileheight": down,
        "margin": 0,
        "spacing": 0,
    }
    record |= {"tilecount": (width // across) * (height // down), "columns": width // across}
    record |= {"image": link, "imagewidth": width, "imageheight": height}
    return document.splicing(
        (), "tilesets", len(tilesets), 0, record | ({"tiles": tiles} if tiles else {})
    )


def resizing(document: MapDocument, width: int, height: int) -> list[Action]:
    """Move a finite map's right and bottom edges, erasing what is cut off."""
    if not (0 < width <= 4096 and 0 < height <= 4096):
        raise BadInputError("A map is resized to between 1 and 4,096 cells a side.")
    actions = [document.assigning((), width=width, height=height)]
    for layer in document.map.layers:
        if layer.kind == "tiles":
            ys, xs = np.nonzero(document.tiles(layer.path, document.map.extent))
            cut = (xs >= width) | (ys >= height)
            actions.append(document.painting(layer.path, xs[cut], ys[cut], 0))
            actions.append(document.assigning(layer.path, width=width, height=height))
    return actions


def with_property(record: Record, name: str, text: str) -> list[Record] | None:
    """Return a record's properties with one set from typed text. No text removes it."""
    old = record.get("properties", [])
    if isinstance(old, dict):
        old = [{"name": key, "value": value} for key, value in old.items()]
    before: Record = next((each for each in old if each["name"] == name), {})
    kind, value = _typed(text)
    if before.get("type") in ("string", "color", "file"):
        kind, value = before["type"], text
    elif before.get("type") in ("float", "object") and kind == "int":
        kind = before["type"]
    new = [before | {"name": name, "type": kind, "value": value}] if text else []
    others = [each for each in old if each["name"] != name]
    return sorted(others + new, key=lambda each: each["name"]) or None


def _typed(text: str) -> tuple[str, Any]:
    if text.lower() in ("true", "false"):
        return "bool", text.lower() == "true"
    digits = text.removeprefix("-")
    if digits.isdecimal():
        return "int", int(text)
    return ("float", float(text)) if digits.replace(".", "", 1).isdecimal() else ("string", text)
