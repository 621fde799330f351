"""Turns the tree into TMX."""

import re
from typing import Any
from xml.etree.ElementTree import Element, SubElement, indent, tostring

import numpy as np

from saisei.kits.tilemap.formats import xml
from saisei.kits.tilemap.formats.cells import csv_rows
from saisei.kits.tilemap.formats.schema import MapError, Record, member_type

_LAYER_TAGS = {kind: tag for tag, kind in xml.LAYER_TYPES.items()}
_NAME = re.compile(r"[^\W\d][\w.:-]*")
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def _spelled(value: Any) -> str:
    if isinstance(value, list):
        return ",".join("" if each == -1 else str(each) for each in value)
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        return str(int(value))
    return str(value)


def _start(tag: str, fields: Record, key: str = "") -> Element:
    """Begin with whatever the reader set aside of this element."""
    rest = fields.pop(key or f"@{tag}", None)
    return xml.parse(rest) if isinstance(rest, str) else Element(tag)


def _listed(properties: Record) -> list[Record]:
    return [
        {"name": name, "type": member_type(value), "value": value}
        for name, value in properties.items()
    ]


def _element(tag: str, record: Record) -> Element:
    fields = dict(record)
    element = _start(tag, fields, "@rest")
    unknown, element[:] = element[:], []
    if tag in ("map", "tileset", *xml.LAYER_TYPES):
        fields.pop("type", None)
    if tag in xml.LAYER_TYPES:
        same = [key for key, value in xml.LAYER_DEFAULTS.items() if fields.get(key) == value]
        for key in (*same, "startx", "starty"):
            fields.pop(key, None)
    if tag == "imagelayer" and "offsety" in fields:
        fields.setdefault("offsetx", 0)  # without it, Tiled ignores offsety
    if tag == "text":
        element.text = fields.pop("text", "")
    if tag in ("property", "item"):
        if fields.get("type") == "list":
            element.extend(_element("item", each) for each in fields.pop("value", ()))
        _prepare_property(fields)
    if isinstance(fields.get("properties"), dict):
        fields["properties"] = _listed(fields["properties"])
    if isinstance(tiles := fields.get("tiles"), dict):
        fields["tiles"] = [{"id": number} | tile for number, tile in tiles.items()]
    _add_children(element, fields)
    for name, value in fields.items():
        plain = isinstance(value, str | int | float) or name in ("wangid", "terrain")
        if plain and _NAME.fullmatch(name):
            element.set(name, _spelled(value))
    element.extend(unknown)
    return element


def _prepare_property(fields: Record) -> None:
    if fields.get("type") == "string":
        del fields["type"]
    if isinstance(value := fields.get("value"), dict):
        fields["properties"] = fields.get("@members") or _listed(value)
    elif isinstance(value, bool):
        fields["value"] = str(value).lower()


def _add_children(element: Element, fields: Record) -> None:
    def add_wrapped(tag: str) -> None:
        key, item = xml.WRAPPERS[tag]
        if (items := fields.pop(key, [])) or f"@{tag}" in fields:
            element.append(_start(tag, fields))
            element[-1].extend(_element(item, each) for each in items)

    for tag in xml.SINGLES.get(element.tag, ()):
        if isinstance(fields.get(tag), dict):
            element.append(_element(tag, fields.pop(tag)))
    add_wrapped("properties")
    image = {name: fields.pop(key) for name, key in xml.IMAGE_KEYS.items() if key in fields}
    if "source" in image:
        if "trans" in image:
            image["trans"] = image["trans"].lstrip("#")
        element.append(_start("image", fields))
        element[-1].attrib |= {name: _spelled(value) for name, value in image.items()}
    add_wrapped("terraintypes")
    for tag, key in xml.LISTS.get(element.tag, {}).items():
        for each in fields.pop(key, ()):
            element.append(_element(_LAYER_TAGS[each["type"]] if key == "layers" else tag, each))
    add_wrapped("animation")
    add_wrapped("wangsets")
    if element.tag == "layer":
        element.append(_data(fields))
    if element.tag == "object":
        element.extend(_start(tag, fields) for tag in xml.MARKS if fields.pop(tag, False))
        for tag in xml.PATHS:
            if (points := fields.pop(tag, None)) is not None:
                pairs = (f"{_spelled(p.get('x', 0))},{_spelled(p.get('y', 0))}" for p in points)
                element.append(_start(tag, fields))
                element[-1].set("points", " ".join(pairs))


def _data(fields: Record) -> Element:
    def text(cells: Any) -> str:
        return f"\n{csv_rows(cells) if isinstance(cells, np.ndarray) else cells}\n"

    data, compression = _start("data", fields), fields.pop("compression", "")
    data.set("encoding", "base64" if fields.pop("encoding", "") == "base64" else "csv")
    if compression and data.get("encoding") == "base64":
        data.set("compression", compression)
    for chunk in fields.pop("chunks", ()):
        place = {name: str(value) for name, value in chunk.items() if name != "data"}
        SubElement(data, "chunk", place).text = text(chunk["data"])
    if "data" in fields:
        data.text = text(fields.pop("data"))
    return data


def write(tree: Record) -> str:
    """Return a map's text."""
    root = _element("map", tree)
    indent(root, " ")
    text = tostring(root, "unicode").replace(" />", "/>").replace("\r", "&#13;")
    if wrong := _FORBIDDEN.search(text):
        raise MapError(f"XML cannot hold the character {wrong[0]!r}. Save the map as JSON")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'
