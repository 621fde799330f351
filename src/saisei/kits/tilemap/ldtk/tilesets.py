"""Gives ids to the values of a level's int-grids, and to the tiles of its tilesets."""

from typing import Any

from saisei import Library, Region
from saisei.inner import beside
from saisei.kits.tilemap import images
from saisei.kits.tilemap.formats.schema import MOST_TILES, MapError, Record, blaming
from saisei.kits.tilemap.ldtk import schema
from saisei.kits.tilemap.ldtk.project import Project
from saisei.kits.tilemap.tilesets import TileIndex, Tileset

MOST_TILESETS = 200
COLLIDING = ("solid", "one_way")


def _flags(*names: str | None) -> dict[str, Any]:
    """LDtk capitalises names by default, so "Solid" must mean what "solid" does."""
    flags = dict.fromkeys(filter(None, names), True)
    return flags | {name.lower(): True for name in flags if name.lower() in COLLIDING}


class Tilesets:
    """Each set starts at a round id, so that a cell's id outlives a larger image."""

    def __init__(self, project: Project, library: Library) -> None:
        self._project, self._library = project, library
        self.index = TileIndex([], project.file, library)
        self._sheets: dict[tuple[int, float, float], Tileset] = {}
        self._images: dict[int, images.Found] = {}

    def of_values(self, layer: schema.Layer, definition: schema.LayerDefinition) -> Tileset:
        """Return a tile for each value. In the first such set, a tile's id is its value."""
        groups = {each.uid: each.identifier for each in definition.int_grid_values_groups}
        values = {each: schema.Value(each) for each in set(layer.int_grid_csv) if each}
        values |= {each.value: each for each in definition.int_grid_values}
        tiles = [
            {
                "id": each.value - 1,
                "type": each.identifier or "",
                "@color": each.color or "#808080",
                "properties": _flags(groups.get(each.group_uid)) | {"value": each.value},
            }
            for each in values.values()
        ]
        size = {"tilewidth": layer.cell, "tileheight": layer.cell}
        return self._add({"name": layer.name, "tiles": tiles} | size)

    def of_sheet(self, layer: schema.Layer, definition: schema.LayerDefinition) -> Tileset:
        """Return a layer's tileset, with its tiles placed in their cells as the pivot says."""
        source = self._source(layer.tileset)
        spare = layer.cell - source.tile_grid_size
        key = source.uid, spare * definition.tile_pivot_x, spare * (definition.tile_pivot_y - 1)
        if key not in self._sheets:
            record = {
                "name": source.identifier,
                "image": source.rel_path or "",
                "imagewidth": source.px_wid,
                "imageheight": source.px_hei,
                "tilewidth": source.tile_grid_size,
                "tileheight": source.tile_grid_size,
                "margin": source.padding,
                "spacing": source.spacing,
                "tileoffset": {"x": key[1], "y": key[2]},
                "tiles": _details(source) if source.rel_path else [],
            }
            self._sheets[key] = self._add(record)
        return self._sheets[key]

    def image(self, uid: int | None) -> images.Found | None:
        """Return a tileset's image. LDtk's own icons come with the editor, so they have none."""
        source = self._source(uid)
        if source.rel_path and source.uid not in self._images:
            name = beside(self._project.file, source.rel_path)
            stated = source.px_wid, source.px_hei
            self._images[source.uid] = images.find(self._library, name, "", stated)
        return self._images.get(source.uid)

    def region(self, area: schema.TileArea) -> Region | None:
        """Return the part of a tileset that an entity or a field shows, if it can be drawn."""
        found = self.image(area.tileset_uid) if area.tileset_uid in self._project.tilesets else None
        if not found or found.problem:
            return None
        width, height = min(area.w, found.size[0] - area.x), min(area.h, found.size[1] - area.y)
        return (
            Region(found.source, area.x, area.y, width, height) if min(width, height) > 0 else None
        )

    def _source(self, uid: int | None) -> schema.Tileset:
        if uid not in self._project.tilesets:
            raise MapError(f"it uses tileset {uid}, which the project lacks")
        return self._project.tilesets[uid]

    def _add(self, record: Record) -> Tileset:
        count = len(self.index.tilesets)
        if count == MOST_TILESETS:
            raise MapError(f"the limit is {MOST_TILESETS} int-grids and tilesets in a level")
        with blaming(f"tileset {record['name']!r}"):
            tileset = Tileset(1 + count * MOST_TILES, record, self._project.file, self._library)
        self.index.include(tileset)
        return tileset


def _details(source: schema.Tileset) -> list[Record]:
    """LDtk's numbers count a last column that is only partly there, and a map's do not."""
    step = source.tile_grid_size + source.spacing
    counted = max(1, -(-(source.px_wid - 2 * source.padding) // step))
    whole = (source.px_wid - source.padding + source.spacing) // step
    tiles: dict[int, Record] = {}

    def details_of(number: int) -> Record:
        row, column = divmod(number, counted)
        fresh = {"id": row * whole + column, "properties": {}}
        return tiles.setdefault(number, fresh) if number >= 0 and column < whole else fresh

    for tagged in source.enum_tags:
        for tile in map(details_of, tagged.tile_ids):
            tile.setdefault("type", tagged.enum_value_id)
            tile["properties"] |= _flags(tagged.enum_value_id)
    for note in source.custom_data:
        details_of(note.tile_id)["properties"]["data"] = note.data
    return list(tiles.values())
