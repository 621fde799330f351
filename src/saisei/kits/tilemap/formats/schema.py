"""The parts of the tree that the engine reads, with their types, defaults and limits."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

import msgspec
from msgspec import Meta, Struct

from saisei import AssetError

Record: TypeAlias = dict[str, Any]
LONGEST_SIDE = 1 << 16  # cells
FARTHEST_CELL = 1 << 24
MOST_CELLS = 1 << 26  # in all of a map's layers
MOST_TILES = 1 << 20  # in one tileset
DEEPEST = 64

Number = Annotated[float, Meta(ge=-1e12, le=1e12)]
Count = Annotated[int, Meta(ge=0, le=LONGEST_SIDE)]
Place = Annotated[int, Meta(ge=-FARTHEST_CELL, le=FARTHEST_CELL)]
Pixels = Annotated[int, Meta(ge=0, le=8192)]
Size = Annotated[int, Meta(ge=1, le=8192)]
Shift = Annotated[float, Meta(ge=-8192, le=8192)]
Id = Annotated[int, Meta(ge=0, le=0xFFFFFFFF)]
Hex = Annotated[str, Meta(pattern=r"^(#?([0-9a-fA-F]{2}){3,4})?\Z")]
Orientation = Literal["orthogonal", "isometric", "staggered", "hexagonal", "oblique"]
Shape = TypeVar("Shape")


class MapError(Exception):
    """A cause, before `blaming` has said where it is."""


@contextmanager
def blaming(place: str, error: type[Exception] = MapError) -> Iterator[None]:
    """Put a place, such as a layer's name, in front of whatever goes wrong."""
    try:
        yield
    except (MapError, AssetError, msgspec.ValidationError) as cause:
        text = str(cause).replace("`$.", "`").rstrip(".")
        raise error(f"{place}: {text}{'' if text.endswith('?') else '.'}") from None


def checked(record: Any, shape: type[Shape]) -> Shape:
    """Return the fields that a shape lists, or raise with the one that is wrong."""
    return msgspec.convert(record, shape, strict=False)


class Item(Struct):
    type: str = "string"
    value: Any = ""


class Property(Item, kw_only=True):
    name: str


class Described(Struct):
    name: str = ""
    type: str = ""
    kind: str = msgspec.field(default="", name="class")
    properties: list[Property] | dict[str, Any] = []  # a dict before Tiled 1.2


class Map(Described, kw_only=True):
    tilewidth: Size
    tileheight: Size
    width: Count = 0
    height: Count = 0
    orientation: Orientation = "orthogonal"
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    hexsidelength: Pixels = 0
    skewx: Shift = 0
    skewy: Shift = 0
    infinite: bool = False
    backgroundcolor: Hex = ""
    parallaxoriginx: Number = 0
    parallaxoriginy: Number = 0
    nextlayerid: Id = 1
    nextobjectid: Id = 1
    layers: list[Any] = []
    tilesets: list[Any] = []


class Chunk(Struct):
    x: Place
    y: Place
    width: Count
    height: Count
    data: Any


class Layer(Described):
    id: Id = 0
    visible: bool = True
    locked: bool = False
    opacity: Number = 1
    tintcolor: Hex = ""
    color: Hex = ""
    offsetx: Number = 0
    offsety: Number = 0
    parallaxx: Number = 1
    parallaxy: Number = 1
    width: Annotated[int, Meta(ge=0, le=4 * FARTHEST_CELL)] = 0
    height: Annotated[int, Meta(ge=0, le=4 * FARTHEST_CELL)] = 0
    encoding: str = ""
    compression: str = ""
    chunks: list[Chunk] | None = None
    draworder: str = "topdown"
    objects: list[Any] = []
    image: str = ""
    transparentcolor: Hex = ""
    repeatx: bool = False
    repeaty: bool = False
    layers: list[Any] = []


class Corner(Struct):
    x: Number = 0
    y: Number = 0


class Offset(Struct):
    x: Shift = 0
    y: Shift = 0


class Text(Struct):
    text: str = ""
    pixelsize: Annotated[float, Meta(gt=0, le=1000)] = 16
    color: Hex = "#000000"
    wrap: bool = False
    halign: str = "left"
    valign: str = "top"


class Object(Described):
    id: Id = 0
    gid: Id = 0
    x: Number = 0
    y: Number = 0
    width: Number = 0
    height: Number = 0
    rotation: Number = 0
    visible: bool = True
    opacity: Number = 1
    template: str = ""
    capsule: bool = False
    ellipse: bool = False
    point: bool = False
    polygon: list[Corner] | None = None
    polyline: list[Corner] | None = None
    text: Text | None = None


class Frame(Struct):
    tileid: Id
    duration: Id


class Numbered(Struct):
    id: Id = 0


class Tile(Described):
    id: Id = 0
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    x: Count = 0
    y: Count = 0
    width: Count = 0
    height: Count = 0
    animation: list[Frame] = []
    objectgroup: Layer | None = None
    color: Hex = msgspec.field(default="", name="@color")  # of a value of an LDtk int-grid


class Reference(Struct):
    firstgid: Annotated[int, Meta(ge=1, le=0x0FFFFFFF)]
    source: str = ""


class Tileset(Described, kw_only=True):
    tilewidth: Pixels
    tileheight: Pixels
    image: str = ""
    imagewidth: Count = 0
    imageheight: Count = 0
    transparentcolor: Hex = ""
    tilecount: Id = 0
    margin: Pixels = 0
    spacing: Pixels = 0
    tileoffset: Offset = msgspec.field(default_factory=Offset)
    objectalignment: str = "unspecified"
    tilerendersize: str = "tile"
    fillmode: str = "stretch"
    tiles: list[Any] | dict[int, Any] = []  # a dict before Tiled 1.2; each is checked alone
    wangsets: Any = None  # only the editor reads them


class Template(Struct):
    object: dict[str, Any]
    tileset: Reference | None = None


_KINDS: dict[str, Any] = {
    "int": int,
    "object": int,
    "float": float,
    "bool": bool,
    "color": Hex,
    "list": list[Item],
}


def color_of(text: str) -> tuple[int, int, int, int]:
    """Read Tiled's #rrggbb or #aarrggbb. No text is white."""
    alpha, red, green, blue = bytes.fromhex(text.lstrip("#").rjust(8, "f"))
    return red, green, blue, alpha


def properties_of(described: Described) -> dict[str, Any]:
    """Return custom properties by name. A colour becomes a tuple, which a canvas takes."""
    if isinstance(described.properties, dict):
        return dict(described.properties)
    values = {}
    for each in described.properties:
        with blaming(f"property {each.name!r}"):
            values[each.name] = _value_of(each, 0)
    return values


def _value_of(item: Item, depth: int) -> Any:
    if depth > DEEPEST:
        raise MapError(f"it nests deeper than the limit of {DEEPEST}")
    value = checked(item.value, _KINDS.get(item.type, Any))
    if item.type == "list":
        return [_value_of(each, depth + 1) for each in value]
    if item.type == "class" and isinstance(value, dict):
        members = {name: Item(member_type(each), each) for name, each in value.items()}
        return {name: _value_of(each, depth + 1) for name, each in members.items()}
    return (color_of(value) if value else None) if item.type == "color" else value


def member_type(value: Any) -> str:
    """Return the type of a class's member, which JSON leaves unsaid."""
    if isinstance(value, list) and all(isinstance(each, dict) for each in value):
        return "list"
    return {bool: "bool", int: "int", float: "float", dict: "class"}.get(type(value), "string")
