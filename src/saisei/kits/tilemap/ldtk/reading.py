"""Puts a level's layers together."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

import numpy as np

from saisei import Library, Rect, Region, Vec
from saisei.inner import beside, file_and_part
from saisei.kits.tilemap import images
from saisei.kits.tilemap.formats import schema as tiled
from saisei.kits.tilemap.formats.schema import MapError, Record, blaming
from saisei.kits.tilemap.grid import Grid
from saisei.kits.tilemap.layers import Decal, MapLayer
from saisei.kits.tilemap.ldtk import schema
from saisei.kits.tilemap.ldtk.entities import Entities
from saisei.kits.tilemap.ldtk.project import Project
from saisei.kits.tilemap.ldtk.stacking import sheets_of
from saisei.kits.tilemap.ldtk.tilesets import Tilesets


class LevelReader:
    """Gives a `TileMap` its head, as `tree`, and its tiles and layers."""

    def __init__(self, data: bytes, name: str, library: Library) -> None:
        file, part = file_and_part(name)
        self.name, self._library = name, library
        self._project = Project.of(data, file, library)
        self._level, self._layers = self._project.level(part)
        self._tilesets = Tilesets(self._project, library)
        self._entities = Entities(self._project, self._tilesets)
        self.tiles = self._tilesets.index
        self._values = {
            index: self._tilesets.of_values(layer, self._definition(layer))
            for index, layer in enumerate(self._layers)
            if layer.type == "IntGrid"
        }
        # The grid that a game collides with is the likeliest to be the one that it counts in.
        by_use = sorted(self._layers, key=lambda each: (each.type != "IntGrid", not each.tileset))
        self.tree = self._head(by_use[0].cell if by_use else self._project.cell)
        self.size: tuple[int, int] | None = self._level.px_wid, self._level.px_hei

    def _head(self, cell: int) -> Record:
        level, maps = self._level, self._project.maps
        neighbours: dict[str, list[str]] = {}
        for each in level.neighbours:
            if each.level_iid in maps:
                neighbours.setdefault(each.dir, []).append(maps[each.level_iid])
        properties = {
            "level": level.identifier,
            "levels": [f"{self._project.file}#{name}" for name in self._project.levels],
            "neighbours": neighbours,
            "world_position": Vec(level.world_x, level.world_y),
        }
        properties |= self._entities.properties(level.field_instances, cell, Vec(0, 0))
        return {
            "tilewidth": cell,
            "tileheight": cell,
            "width": ceil(level.px_wid / cell),
            "height": ceil(level.px_hei / cell),
            "backgroundcolor": level.color,
            "parallaxoriginx": level.px_wid / 2,
            "parallaxoriginy": level.px_hei / 2,
            "properties": properties,
        }

    def read(self, head: tiled.Map) -> tuple[MapLayer, ...]:
        """Return every layer from back to front."""
        found = list(self._backdrop())
        for place, (index, layer) in enumerate(reversed([*enumerate(self._layers)]), len(found)):
            with blaming(f"layer {layer.name!r}"):
                found += self._parts(layer, index, place)
        return tuple(found)

    def _definition(self, layer: schema.Layer) -> schema.LayerDefinition:
        return self._project.layers.get(layer.layer_def_uid) or schema.LayerDefinition(0)

    def _backdrop(self) -> Iterator[MapLayer]:
        level = self._level
        if not (level.bg_rel_path and level.backdrop):
            return
        found = images.find(self._library, beside(self._project.file, level.bg_rel_path))
        x, y, width, height = level.backdrop.crop_rect
        left, top = max(0, round(x)), max(0, round(y))
        size = min(round(width), found.size[0] - left), min(round(height), found.size[1] - top)
        across, down = level.backdrop.scale
        box = Rect(*level.backdrop.top_left_px, width * across, height * down)
        decal = Decal(Region(found.source, left, top, *size), box)
        if level.bg_pos == "Repeat":
            whole = Rect(0, 0, level.px_wid, level.px_hei)
            decal = Decal(Region(found.source, 0, 0, *found.size), whole, repeats=True)
        decals = (decal,) if min(size) > 0 else ()
        yield MapLayer("@background", "image", path=(0,), _decals=decals, problem=found.problem)

    def _parts(self, layer: schema.Layer, index: int, place: int) -> list[MapLayer]:
        definition = self._definition(layer)
        base = MapLayer(
            layer.name,
            "tiles",
            layer.type,
            path=(place,),
            visible=layer.visible,
            opacity=layer.opacity,
            offset=Vec(layer.x, layer.y),
            parallax=Vec(1 - definition.parallax_factor_x, 1 - definition.parallax_factor_y),
            _cell=layer.cell,
        )
        if layer.type == "Entities":
            pairs = [self._entities.read(each, layer) for each in layer.entity_instances]
            objects = tuple(placed for placed, _ in pairs)
            decals = tuple(decal for _, decal in pairs if decal)
            return [replace(base, kind="objects", objects=objects, _decals=decals)]
        parts = []
        if index in self._values:
            grid = _values_of(layer, self._values[index]._first)
            parts.append(replace(base, _grid=grid, _shows_grid=layer.tileset is None))
        if layer.tileset is not None and (image := self._tilesets.image(layer.tileset)):
            for sheet in sheets_of(layer, self._tilesets.of_sheet(layer, definition), image):
                decals = tuple(sheet.decals)
                problem = image.problem if sheet.cells or decals else ""
                parts.append(replace(base, _grid=sheet.grid(), _decals=decals, problem=problem))
        first, *above = parts or [replace(base, _grid=Grid())]
        return [first] + [
            replace(each, name=f"{layer.name}/{count}", path=(place, count), groups=(layer.name,))
            for count, each in enumerate(above, 1)
        ]


def _values_of(layer: schema.Layer, first: int) -> Grid:
    values, grid = np.array(layer.int_grid_csv, np.int64), Grid()
    if len(values) != layer.columns * layer.rows:
        raise MapError(f"it has {len(values):,} values for {layer.columns}×{layer.rows} cells")
    if len(values):
        grid.write((0, 0), np.where(values, values + first - 1, 0).reshape(layer.rows, -1))
    return grid
