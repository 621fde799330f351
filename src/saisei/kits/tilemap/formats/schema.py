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
Id = Annotated[int, Meta(ge=0, le=0xFFFFFFFF)]
Hex = Annotated[str, Meta(pattern=r"^(#?([0-9a-fA-F]{2}){3,4})?\Z")]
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


class Property(Struct):
    name: str
    type: str = "string"
    value: Any = ""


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
    orientation: Literal["orthogonal", "isometric", "staggered", "hexagonal"] = "orthogonal"
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    staggeraxis: Literal["x", "y"] = "y"
    staggerindex: Literal["odd", "even"] = "odd"
    hexsidelength: Pixels = 0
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
    x: Annotated[float, Meta(ge=-8192, le=8192)] = 0
    y: Annotated[float, Meta(ge=-8192, le=8192)] = 0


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
    template: str = ""
    ellipse: bool = False
    point: bool = False
    polygon: list[Corner] | None = None
    polyline: list[Corner] | None = None
    text: Text | None = None


class Frame(Struct):
    tileid: Id
    duration: Id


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
    tiles: list[Tile] | dict[int, Tile] = []  # a dict before Tiled 1.2


class Template(Struct):
    object: dict[str, Any]
    tileset: Reference | None = None


def color_of(text: str) -> tuple[int, int, int, int]:
    """Read Tiled's #rrggbb or #aarrggbb. No text is white."""
    alpha, red, green, blue = bytes.fromhex(text.lstrip("#").rjust(8, "f"))
    return red, green, blue, alpha


def properties_of(described: Described) -> dict[str, Any]:
    """Return custom properties by name. A colour becomes a tuple, which a canvas takes."""
    if isinstance(described.properties, dict):
        return dict(described.properties)
    kinds: dict[str, Any] = {"int": int, "object": int, "float": float, "bool": bool, "color": Hex}
    values = {}
    for each in described.properties:
        with blaming(f"property {each.name!r}"):
            value = checked(each.value, kinds.get(each.type, Any))
        values[each.name] = (color_of(value) if value else None) if each.type == "color" else value
    return values
