"""The parts of LDtk's JSON that the engine reads, with their types, defaults and limits."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct, field

from saisei.kits.tilemap.formats.schema import Count, Hex, Number, Pixels, Place, Size

Length = Annotated[int, Meta(ge=0, le=1 << 24)]
Share = Annotated[float, Meta(ge=0, le=1)]


class Field(Struct):
    name: str = field(name="__identifier")
    type: str = field(name="__type")
    value: Any = field(name="__value", default=None)


class GridPoint(Struct):
    cx: Place
    cy: Place


class Reference(Struct, rename="camel"):
    entity_iid: str
    level_iid: str


class TileArea(Struct, rename="camel"):
    tileset_uid: int
    x: Pixels = 0
    y: Pixels = 0
    w: Pixels = 0
    h: Pixels = 0


class Entity(Struct, rename="camel"):
    type: str = field(name="__identifier")
    px: tuple[Number, Number]
    iid: str = ""
    def_uid: int = -1
    width: Length = 0
    height: Length = 0
    pivot: tuple[Number, Number] = field(name="__pivot", default=(0, 0))
    tags: list[str] = field(name="__tags", default=[])
    tile: TileArea | None = field(name="__tile", default=None)
    field_instances: list[Field] = []


class PlacedTile(Struct, gc=False):
    px: tuple[Place, Place]
    src: tuple[Pixels, Pixels]
    f: Annotated[int, Meta(ge=0, le=3)] = 0
    a: Share = 1


class Layer(Struct, rename="camel"):
    name: str = field(name="__identifier")
    type: Literal["IntGrid", "Entities", "Tiles", "AutoLayer"] = field(name="__type")
    columns: Count = field(name="__cWid")
    rows: Count = field(name="__cHei")
    cell: Size = field(name="__gridSize")
    opacity: Share = field(name="__opacity", default=1)
    x: Number = field(name="__pxTotalOffsetX", default=0)
    y: Number = field(name="__pxTotalOffsetY", default=0)
    tileset: int | None = field(name="__tilesetDefUid", default=None)
    layer_def_uid: int = -1
    visible: bool = True
    int_grid_csv: list[Count] = []
    auto_layer_tiles: list[PlacedTile] = []
    grid_tiles: list[PlacedTile] = []
    entity_instances: list[Entity] = []


class Backdrop(Struct, rename="camel"):
    crop_rect: tuple[Number, Number, Number, Number]
    scale: tuple[Number, Number]
    top_left_px: tuple[Number, Number]


class Neighbour(Struct, rename="camel"):
    dir: str
    level_iid: str = ""


class Level(Struct, rename="camel"):
    identifier: str
    px_wid: Length
    px_hei: Length
    iid: str = ""
    world_x: Number = 0
    world_y: Number = 0
    color: Hex = field(name="__bgColor", default="")
    bg_rel_path: str | None = None
    bg_pos: str | None = None
    backdrop: Backdrop | None = field(name="__bgPos", default=None)
    neighbours: list[Neighbour] = field(name="__neighbours", default=[])
    external_rel_path: str | None = None
    field_instances: list[Field] = []
    layer_instances: list[Any] | None = None  # checked only in the level that is opened


class World(Struct):
    identifier: str
    levels: list[Level]


class Value(Struct, rename="camel"):
    value: Annotated[int, Meta(ge=1, le=1 << 16)]
    identifier: str | None = None
    color: Hex = ""
    group_uid: int = 0


class ValueGroup(Struct):
    uid: int
    identifier: str | None = None


class LayerDefinition(Struct, rename="camel"):
    uid: int
    int_grid_values: list[Value] = []
    int_grid_values_groups: list[ValueGroup] = []
    parallax_factor_x: Number = 0
    parallax_factor_y: Number = 0
    tile_pivot_x: Share = 0
    tile_pivot_y: Share = 0


class EntityDefinition(Struct, rename="camel"):
    uid: int
    tile_render_mode: str = "FitInside"
    tile_opacity: Share = 1
    nine_slice_borders: list[Pixels] = []


class Tagged(Struct, rename="camel"):
    enum_value_id: str
    tile_ids: list[int]


class Note(Struct, rename="camel"):
    tile_id: int
    data: str


class Tileset(Struct, rename="camel"):
    uid: int
    identifier: str
    tile_grid_size: Size
    px_wid: Count = 0
    px_hei: Count = 0
    rel_path: str | None = None  # None for LDtk's own icons
    padding: Pixels = 0
    spacing: Pixels = 0
    enum_tags: list[Tagged] = []
    custom_data: list[Note] = []


class Definitions(Struct):
    layers: list[LayerDefinition] = []
    entities: list[EntityDefinition] = []
    tilesets: list[Tileset] = []


class Project(Struct, rename="camel"):
    defs: Definitions
    levels: list[Level] = []
    worlds: list[World] = []
    default_grid_size: Size = 16
