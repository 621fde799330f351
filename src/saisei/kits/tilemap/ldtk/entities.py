"""Turns entities into objects, and their fields into properties."""

from typing import Any

import xxhash

from saisei import Rect, Region, Vec
from saisei.inner import beside
from saisei.kits.tilemap.formats import schema as tiled
from saisei.kits.tilemap.formats.schema import blaming, checked, color_of
from saisei.kits.tilemap.layers import Decal
from saisei.kits.tilemap.ldtk import schema
from saisei.kits.tilemap.ldtk.project import Project
from saisei.kits.tilemap.ldtk.tilesets import COLLIDING, Tilesets
from saisei.kits.tilemap.objects import MapObject, object_of

_PLAIN: dict[str, Any] = {"Int": int, "Float": float, "Bool": bool}


class Entities:
    """Reads those of one level."""

    def __init__(self, project: Project, tilesets: Tilesets) -> None:
        self._project, self._tilesets = project, tilesets

    def properties(self, fields: list[schema.Field], cell: int, offset: Vec) -> dict[str, Any]:
        """Return fields by name. A point is the middle of a cell of this size."""
        values = {}
        for each in fields:
            with blaming(f"field {each.name!r}"):
                kind = each.type.removeprefix("Array<").removesuffix(">")
                if kind == each.type:
                    values[each.name] = self._value(kind, each.value, cell, offset)
                else:
                    items = checked(each.value or [], list[Any])
                    values[each.name] = [self._value(kind, item, cell, offset) for item in items]
        return values

    def _value(self, kind: str, value: Any, cell: int, offset: Vec) -> Any:
        if value is None:
            return None
        if kind == "Color":
            return color_of(checked(value, tiled.Hex))
        if kind == "Point":
            point = checked(value, schema.GridPoint)
            return Vec(point.cx + 0.5, point.cy + 0.5) * cell + offset
        if kind == "Tile":
            return self._tilesets.region(checked(value, schema.TileArea))
        if kind == "FilePath":
            return beside(self._project.file, checked(value, str))
        if kind == "EntityRef":
            target = checked(value, schema.Reference)
            return {"map": self._project.maps.get(target.level_iid, ""), "name": target.entity_iid}
        return checked(value, _PLAIN.get(kind, Any))

    def read(self, entity: schema.Entity, layer: schema.Layer) -> tuple[MapObject, Decal | None]:
        """Return an entity as an object, and the picture that LDtk shows for it."""
        offset, size = Vec(layer.x, layer.y), Vec(entity.width, entity.height)
        image = self._tilesets.region(entity.tile) if entity.tile else None
        properties: dict[str, Any] = {"tags": entity.tags, "image": image}
        properties |= {tag.lower(): True for tag in entity.tags if tag.lower() in COLLIDING}
        with blaming(f"entity {entity.type!r}"):
            properties |= self.properties(entity.field_instances, layer.cell, offset)
        record = tiled.Object(
            # From LDtk's own id, so that a save's triggers outlive edits to the level.
            id=xxhash.xxh3_64_intdigest(entity.iid.encode()) >> 16 if entity.iid else 0,
            name=entity.iid,
            type=entity.type,
            x=entity.px[0] + offset.x,
            y=entity.px[1] + offset.y,
            width=size.x,
            height=size.y,
        )
        shift = -size.x * entity.pivot[0], -size.y * entity.pivot[1]
        placed = object_of(record, properties, shift=shift)
        if not (image and size.x and size.y):
            return placed, None
        look = self._project.entities.get(entity.def_uid) or schema.EntityDefinition(0)
        return placed, _decal(image, placed.box.moved(-offset), entity.pivot, look)


def _decal(
    image: Region, box: Rect, pivot: tuple[float, float], look: schema.EntityDefinition
) -> Decal:
    mode, opacity = look.tile_render_mode, look.tile_opacity
    if mode == "NineSlice" and len(look.nine_slice_borders) == 4:
        top, right, bottom, left = look.nine_slice_borders
        if left + right < image.width and top + bottom < image.height:
            return Decal(image, box, opacity=opacity, border=(left, top, right, bottom))
    if mode in ("Stretch", "Repeat", "NineSlice"):
        return Decal(image, box, opacity=opacity, repeats=mode == "Repeat")
    scales = box.width / image.width, box.height / image.height
    scale = {"Cover": max(scales), "FitInside": min(scales)}.get(mode, 1)
    if mode in ("Cover", "FullSizeCropped"):
        width = max(1, min(image.width, round(box.width / scale)))
        height = max(1, min(image.height, round(box.height / scale)))
        x, y = round((image.width - width) * pivot[0]), round((image.height - height) * pivot[1])
        image = Region(image.source, image.x + x, image.y + y, width, height)
    size = Vec(image.width, image.height) * scale
    corner = box.x + (box.width - size.x) * pivot[0], box.y + (box.height - size.y) * pivot[1]
    return Decal(image, Rect(*corner, *size), opacity=opacity)
