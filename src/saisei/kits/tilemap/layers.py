"""`MapLayer`, and the reading of a map's layers, objects and templates."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Protocol

from saisei import Library, Rect, Region, Vec
from saisei.inner import ANCHORS, WHITE, Flip, Rgba, beside
from saisei.kits.tilemap import images
from saisei.kits.tilemap.formats import files, schema
from saisei.kits.tilemap.formats.schema import MapError, Record, blaming, checked, properties_of
from saisei.kits.tilemap.grid import ID_BITS, Grid
from saisei.kits.tilemap.lattices import lattice_of
from saisei.kits.tilemap.objects import MapObject, object_of
from saisei.kits.tilemap.tilesets import TileIndex

_KINDS = {"tilelayer": "tiles", "objectgroup": "objects", "imagelayer": "image", "group": "group"}
_SHAPE_KEYS = ("capsule", "ellipse", "point", "polygon", "polyline", "text")


class Decal(NamedTuple):
    """A picture that lies in no cell. It is stretched over its box, unless it `repeats`."""

    image: Region
    box: Rect
    flip: Flip = ""
    opacity: float = 1
    repeats: bool = False
    border: tuple[int, int, int, int] | None = None  # of corners that keep their size


@dataclass(frozen=True, eq=False)
class MapLayer:
    """A layer of "tiles", "objects" or an "image", or a "group", as `kind` says.

    `visible`, `locked`, `opacity`, `tint`, `offset` and `parallax` include those of the groups
    around it, which `groups` names. `path` is its place in each of them, counting from the back.
    `problem` says why it cannot be drawn, such as a missing image, and is otherwise empty.
    """

    name: str = ""
    kind: str = "group"
    type: str = ""
    path: tuple[int, ...] = ()
    groups: tuple[str, ...] = ()
    visible: bool = True
    locked: bool = False
    opacity: float = 1
    tint: Rgba = WHITE
    offset: Vec = Vec(0, 0)  # noqa: RUF009
    parallax: Vec = Vec(1, 1)  # noqa: RUF009
    properties: dict[str, Any] = field(default_factory=dict)
    objects: tuple[MapObject, ...] = ()
    _head: schema.Layer = field(default_factory=schema.Layer)
    _grid: Grid | None = None
    _image: images.Found | None = None
    problem: str = ""
    # Only LDtk's layers use these.
    _cell: int = 0  # the side of its own cells
    _decals: tuple[Decal, ...] = ()
    _shows_grid: bool = True


class Reader(Protocol):
    """What a map is made from. `size` is in pixels, if that is not its cells'."""

    name: str
    tiles: TileIndex
    size: tuple[int, int] | None

    def read(self, head: schema.Map) -> tuple[MapLayer, ...]: ...


class LayerReader:
    """Reads the layers of one map. It keeps the files that they name, for the next reading."""

    def __init__(self, tree: Record, name: str, library: Library) -> None:
        head = checked(tree, schema.Map)
        self.name, self.library = name, library
        self.size: tuple[int, int] | None = None
        self.tiles = TileIndex(head.tilesets, name, library)
        self._anchor = "bottom" if head.orientation == "isometric" else "bottomleft"
        self._lattice = lattice_of(head)
        self._templates: dict[str, tuple[Record, dict[str, Any]]] = {}
        self._images: dict[tuple[str, str], images.Found] = {}

    def read(self, head: schema.Map) -> tuple[MapLayer, ...]:
        """Return every layer from back to front, with each group before its members."""
        self._lattice = lattice_of(head)
        layers = tuple(self._walk(head.layers, MapLayer()))
        for cause in self.tiles.unreadable.values():
            raise MapError(cause)
        return layers

    def _walk(self, records: list[Record], group: MapLayer) -> Iterator[MapLayer]:
        for index, record in enumerate(records):
            with blaming(f"layer {record.get('name', '')!r}"):
                layer = self._filled(_placed(checked(record, schema.Layer), index, group), record)
            yield layer
            if layer.kind == "group":
                yield from self._walk(layer._head.layers, layer)

    def _filled(self, layer: MapLayer, record: Record) -> MapLayer:
        head = layer._head
        if layer.kind == "tiles":
            grid: Grid = record["data"]
            for tile in grid.used():
                if not self.tiles[tile]:
                    raise MapError(f"tile id {tile}, at {next(grid.find(tile))}, is in no tileset")
            return replace(layer, _grid=grid, problem=self._problem(grid.used()))
        if layer.kind == "objects":
            objects = tuple(self._object(each, layer.offset) for each in head.objects)
            problem = self._problem([each.tile for each in objects if each.tile])
            return replace(layer, objects=objects, problem=problem)
        if layer.kind == "image" and head.image:
            key = beside(self.name, head.image), head.transparentcolor
            if key not in self._images:
                self._images[key] = images.find(self.library, *key)
            return replace(layer, _image=self._images[key], problem=self._images[key].problem)
        return layer

    def _problem(self, ids: list[int]) -> str:
        used = list(filter(None, map(self.tiles.__getitem__, ids)))
        for tile in used:
            if tile.id in tile.tileset._flaws:
                raise MapError(tile.problem)
        for tile in used:
            for each in (tile, *(self.tiles[frame] for frame, _ in tile.frames)):
                if each and each.problem and each.id not in each.tileset._flaws:
                    return each.problem
        return ""

    def _object(self, record: Any, offset: Vec) -> MapObject:
        with blaming(f"object {record.get('id', '') if isinstance(record, dict) else ''}".strip()):
            head = checked(record, schema.Object)
            properties, shift = properties_of(head), Vec(0, 0)
            if head.template:
                base, inherited = self._template(beside(self.name, head.template))
                if any(key in record for key in _SHAPE_KEYS):
                    base = {key: each for key, each in base.items() if key not in _SHAPE_KEYS}
                head, properties = checked(base | record, schema.Object), inherited | properties
            if head.gid:
                tile = self.tiles[head.gid]
                if not tile:
                    raise MapError(f"tile id {head.gid & ID_BITS} is in no tileset")
                head.type = head.type or head.kind or tile.type
                head.width, head.height = head.width or tile.size.x, head.height or tile.size.y
                properties = tile.properties | properties
                x, y = ANCHORS.get(tile.tileset._head.objectalignment) or ANCHORS[self._anchor]
                shift = Vec(-x * head.width, -y * head.height)
            return object_of(head, properties, self._lattice, offset, shift)

    def _template(self, name: str) -> tuple[Record, dict[str, Any]]:
        if name not in self._templates:
            with blaming(f"template {name!r}"):
                template = checked(files.read(self.library.read(name), "template"), schema.Template)
                base, head = template.object, checked(template.object, schema.Object)
                if head.gid and template.tileset:
                    file = beside(name, template.tileset.source)
                    first = self.tiles.first_id_of(file, self.library)
                    base = base | {"gid": head.gid - template.tileset.firstgid + first}
                self._templates[name] = base, properties_of(head)
        return self._templates[name]


def _placed(head: schema.Layer, index: int, group: MapLayer) -> MapLayer:
    pairs = zip(group.tint, schema.color_of(head.tintcolor), strict=True)
    red, green, blue, alpha = (round(one * other / 255) for one, other in pairs)
    tint = red, green, blue, alpha
    return MapLayer(
        name=head.name,
        kind=_KINDS[head.type],
        type=head.kind,
        path=(*group.path, index),
        groups=(*group.groups, group.name) if group.path else (),
        visible=group.visible and head.visible,
        locked=group.locked or head.locked,
        opacity=group.opacity * min(max(head.opacity, 0), 1),
        tint=WHITE if tint == WHITE else tint,
        offset=group.offset + (head.offsetx, head.offsety),
        parallax=Vec(group.parallax.x * head.parallaxx, group.parallax.y * head.parallaxy),
        properties=properties_of(head),
        _head=head,
    )
