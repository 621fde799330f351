"""Safe XML, and the tables that say how Tiled's elements match its JSON."""

from typing import NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from saisei.kits.tilemap.formats.schema import DEEPEST, MapError

LAYER_TYPES = {"layer": "tilelayer"} | {tag: tag for tag in ("objectgroup", "imagelayer", "group")}
# By parent: the children that are gathered in a list, and its key.
LISTS: dict[str, dict[str, str]] = {
    "map": {"tileset": "tilesets"} | dict.fromkeys(LAYER_TYPES, "layers"),
    "group": dict.fromkeys(LAYER_TYPES, "layers"),
    "objectgroup": {"object": "objects"},
    "tileset": {"tile": "tiles"},
    "wangset": {"wangcolor": "colors", "wangtile": "wangtiles"},
}
# By parent: the children of which there is one, under its own name.
SINGLES: dict[str, tuple[str, ...]] = {
    "map": ("editorsettings",),
    "editorsettings": ("chunksize", "export"),
    "tileset": ("tileoffset", "grid", "transformations"),
    "tile": ("objectgroup",),
    "object": ("text",),
    "template": ("tileset", "object"),
}
# Elements that only wrap a list: its key, and its items' tag.
WRAPPERS = {
    "properties": ("properties", "property"),
    "terraintypes": ("terrains", "terrain"),
    "animation": ("animation", "frame"),
    "wangsets": ("wangsets", "wangset"),
}
IMAGE_KEYS = {
    "source": "image",
    "trans": "transparentcolor",
    "width": "imagewidth",
    "height": "imageheight",
}
MARKS, PATHS = ("ellipse", "point", "capsule"), ("polygon", "polyline")
# What Tiled's JSON reader needs spelled out, and its XML leaves out.
LAYER_DEFAULTS = {"opacity": 1, "visible": True, "x": 0, "y": 0}


def parse(data: bytes | str) -> Element:
    """Return a tree with its comments. Expat opens no file or address, whatever a DOCTYPE says."""
    builder, parser = TreeBuilder(insert_comments=True), expat.ParserCreate()
    opened: list[str] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        opened.append(f"layer {attributes.get('name', '')!r}: " if tag in LAYER_TYPES else "")
        if len(opened) > DEEPEST:
            raise MapError(f"elements nest deeper than the limit of {DEEPEST}")
        builder.start(tag, attributes)

    def end(tag: str) -> None:
        opened.pop()
        builder.end(tag)

    def refuse_entity(name: str, *details: object) -> NoReturn:
        raise MapError(f"entities such as &{name}; are never expanded. Write the value itself")

    parser.buffer_text = parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.CommentHandler = builder.data, builder.comment
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        parser.Parse(data, True)
    except (expat.ExpatError, LookupError, ValueError) as error:
        layer = "".join([each for each in opened if each][-1:])
        raise MapError(f"{layer}its XML is damaged or cut short ({error})") from None
    return builder.close()
