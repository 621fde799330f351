"""Turns the XML of a map, a tileset or a template into the tree."""

from contextlib import suppress
from math import isfinite
from typing import Any
from xml.etree.ElementTree import Element, tostring

from saisei.kits.tilemap.formats import xml
from saisei.kits.tilemap.formats.schema import MapError, Record

_NUMBERS = frozenset(
    """id gid firstgid x y width height tilewidth tileheight hexsidelength nextlayerid nextobjectid
    compressionlevel parallaxoriginx parallaxoriginy opacity offsetx offsety parallaxx parallaxy
    rotation tilecount columns spacing margin probability tileid duration tile pixelsize skewx skewy
    """.split()  # noqa: SIM905
)
_FLAGS = frozenset(
    """infinite visible locked repeatx repeaty wrap bold italic underline strikeout kerning hflip
    vflip rotate preferuntransformed""".split()  # noqa: SIM905
)
_TRUTHS = {"0": False, "1": True, "false": False, "true": True}
# Keys that children fill. An attribute with such a name is none of Tiled's, and is set aside.
_FILLED = frozenset(
    {key for lists in xml.LISTS.values() for key in lists.values()}
    | {key for key, _ in xml.WRAPPERS.values()}
    | {tag for tags in xml.SINGLES.values() for tag in tags}
    | {*xml.IMAGE_KEYS.values(), *xml.MARKS, *xml.PATHS, "data", "chunks", "encoding"}
)


def _number(text: str) -> Any:
    """Text that is no number stays as it is, for the schema to refuse if the engine needs it."""
    for kind in (int, float):
        with suppress(ValueError, OverflowError):
            if isfinite(number := kind(text)):
                return number
    return text


def _value(name: str, text: str) -> Any:
    if name in _NUMBERS:
        return _number(text)
    if name in _FLAGS:
        return _TRUTHS.get(text.lower(), text)
    if name in ("wangid", "terrain") and "," in text:
        return [_number(each or "-1") for each in text.split(",")]
    return text


def _take_text(element: Element) -> str:
    text = "".join([element.text or "", *(child.tail or "" for child in element)])
    element.text = None
    for child in element:
        child.tail = None
    return text


def _take_children(element: Element, tag: str) -> list[Element]:
    taken = [child for child in element if child.tag == tag]
    element[:] = [child for child in element if child.tag != tag]
    return taken


def _keep_rest(record: Record, key: str, element: Element) -> None:
    if element.attrib or len(element) or (element.text or "").strip():
        element.tail = None
        record[key] = tostring(element, "unicode")


def record_of(element: Element) -> Record:
    """Take all that is known out of an element. What remains is kept as XML."""
    tag = element.tag
    names = [name for name in element.attrib if name not in _FILLED]
    record = {name: _value(name, element.attrib.pop(name)) for name in names}
    if tag == "imagelayer" and "offsetx" not in record:
        _move_old_offset(record)
    if tag in xml.LAYER_TYPES:
        record |= {key: value for key, value in xml.LAYER_DEFAULTS.items() if key not in record}
    if tag in ("map", "template", *xml.LAYER_TYPES):
        if "type" in record:
            element.set("type", record["type"])
        record["type"] = xml.LAYER_TYPES.get(tag, tag)
    if tag in ("map", "group", "objectgroup"):
        record |= {key: [] for key in xml.LISTS[tag].values()}
    if tag == "text":
        record["text"] = _take_text(element)
    element[:] = [child for child in element if not _take(child, tag, record)]
    if tag in ("property", "item"):
        _finish_property(record, element)
    _keep_rest(record, "@rest", element)
    return record


def _move_old_offset(layer: Record) -> None:
    """With no `offsetx`, Tiled takes an image's offset from `x` and `y`, as it once wrote it."""
    x, y = layer.pop("x", 0), layer.pop("y", 0)
    layer.pop("offsety", None)
    if x or y:
        layer |= {"offsetx": x, "offsety": y}


def _take(child: Element, parent: str, record: Record) -> bool:
    tag = child.tag
    if key := xml.LISTS.get(parent, {}).get(tag):
        record.setdefault(key, []).append(record_of(child))
        return True
    if tag in xml.SINGLES.get(parent, ()):
        record[tag] = record_of(child)
        return True
    if tag in xml.WRAPPERS:
        key, item = xml.WRAPPERS[tag]
        record.setdefault(key, []).extend(map(record_of, _take_children(child, item)))
    elif tag == "image" and "source" in child.attrib:
        for name, key in xml.IMAGE_KEYS.items():
            if name in child.attrib:
                text = child.attrib.pop(name)
                record[key] = "#" + text.lstrip("#") if name == "trans" else _value(name, text)
    elif tag == "data" and parent == "layer":
        _take_data(child, record)
    elif tag in xml.MARKS and parent == "object":
        record[tag] = True
    elif tag in xml.PATHS and parent == "object":
        pairs = (each.partition(",") for each in child.attrib.pop("points", "").split())
        record[tag] = [{"x": _number(x), "y": _number(y)} for x, _, y in pairs]
    else:
        return False
    _keep_rest(record, f"@{tag}", child)
    return True


def _take_data(data: Element, layer: Record) -> None:
    for name in ("encoding", "compression"):
        if name in data.attrib:
            layer[name] = data.attrib.pop(name).lower()

    def cells(element: Element) -> Any:
        if layer.get("encoding"):
            return _take_text(element).strip()
        return [_number(each.get("gid", "0")) for each in _take_children(element, "tile")]

    layer["chunks"] = [
        {name: _value(name, text) for name, text in chunk.items()} | {"data": cells(chunk)}
        for chunk in _take_children(data, "chunk")
    ]
    layer["data"] = cells(data)


def _finish_property(record: Record, element: Element) -> None:
    kind = record.setdefault("type", "string")
    if kind == "class":
        members = record["@members"] = record.pop("properties", [])
        record["value"] = {each.get("name", ""): each["value"] for each in members}
        return
    if kind == "list":
        record["value"] = [record_of(each) for each in _take_children(element, "item")]
        return
    text = record["value"] if "value" in record else _take_text(element)
    if kind in ("int", "float", "object"):
        text = _number(text or "0")
    record["value"] = _TRUTHS.get(text.lower() or "0", text) if kind == "bool" else text


def read(data: bytes, kind: str) -> Record:
    """Read a file whose root must be `kind`."""
    root = xml.parse(data.lstrip())
    if root.tag != kind:
        raise MapError(f"it is not a Tiled {kind}: it starts with <{root.tag}>")
    return record_of(root)
