"""Marks tiles as solid, one-way or open, in the map itself, so that a game collides as a trial."""

from typing import Any

import numpy as np

from saisei import Action, Canvas, Rect
from saisei.kits.tilemap import MapDocument, Tile, Tileset
from saisei.tools.editor import changes, looks
from saisei.tools.editor.editing import EditingState

LABELS = {"solid": "Solid", "one_way": "One-way", "open": "Open"}
_COLORS = {"solid": "#ff6b6b", "one_way": looks.WARM}


def chosen_tiles(editing: EditingState) -> list[Tile]:
    """Return the brush's tiles."""
    found = map(editing.map.tile, np.unique(editing.stamp[:64, :64]).tolist())
    return list({tile.id: tile for tile in found if tile}.values())


def mark(editing: EditingState, kind: str) -> None:
    """Say how the brush's tiles collide, wherever they are in the map."""
    tiles, document = chosen_tiles(editing), editing.document
    if not tiles:
        return editing.say("Choose some tiles first")
    editing.workspace.begin_drag()
    for index, tileset in enumerate(editing.map.tilesets):
        if own := [each for each in tiles if each.tileset.ids == tileset.ids]:
            editing.workspace.do(_marking(document, index, tileset, own, kind))
    editing.workspace.end_drag()
    count = f"{len(tiles)} tile{'s' * (len(tiles) > 1)}"
    editing.say(editing.workspace.message or f"Marked {count} as {LABELS[kind].lower()}")


def _marking(
    document: MapDocument, index: int, tileset: Tileset, tiles: list[Tile], kind: str
) -> Action:
    record = document.record((), index)
    by_number = {each.id - record["firstgid"]: each for each in tiles}
    if "source" in record:  # the tileset's own file is shared with other maps, and is Tiled's
        name = f"collision:{tileset.name}"
        words = str(document.map.properties.get(name, "")).replace(",", " ").split()
        marks = {number: word for number, _, word in (each.partition("=") for each in words)}
        marks |= {str(number): kind for number in by_number}
        text = ", ".join(f"{number}={word}" for number, word in marks.items())
        return document.assigning(
            (), properties=changes.with_property(document.record(), name, text)
        )
    listed: Any = record.get("tiles", [])
    if isinstance(listed, dict):  # as it was before Tiled 1.2
        listed = [each | {"id": number} for number, each in listed.items()]
    details = {int(each.get("id", 0)): each for each in listed}
    for number, tile in by_number.items():
        own = details.setdefault(number, {"id": number})
        one_way = "true" if kind == "one_way" else "false" * (tile.type.lower() == "one_way")
        for name, text in (("solid", str(kind != "open")), ("one_way", one_way)):
            own["properties"] = changes.with_property(own, name, text) or []
    record["tiles"] = [details[number] for number in sorted(details)]
    return document.splicing((), "tilesets", index, 1, record)


def draw_mark(canvas: Canvas, box: Rect, kind: str) -> None:
    """Show how a tile of the palette collides."""
    if kind in _COLORS:
        badge = Rect(box.right - 11, box.y + 3, 8, 8 if kind == "solid" else 3)
        canvas.rect(badge.grown(1), "black")
        canvas.rect(badge, _COLORS[kind])
