"""Reads either format, and writes the one that a file's name asks for."""

import json
from collections.abc import Callable
from typing import Any

import numpy as np

from saisei.kits.tilemap.formats import cells, schema, tmx_reading, tmx_writing, xml
from saisei.kits.tilemap.formats.schema import MapError, Record, checked

_BEFORE_THE_FIRST_MARK = b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n"  # byte order marks, and space
_XML_ONLY = {"rest", "members", "image", "data", *xml.WRAPPERS, *xml.MARKS, *xml.PATHS}
JSON_SUFFIXES = (".json", ".tmj")


def is_xml(data: bytes) -> bool:
    """Tell the formats apart by their first character, since a file's name may say neither."""
    return data[:1024].lstrip(_BEFORE_THE_FIRST_MARK).startswith(b"<")


def read(data: bytes, kind: str) -> Record:
    """Read a "map", a "tileset" or a "template"."""
    if not data.strip():
        raise MapError("it is empty")
    if is_xml(data):
        return tmx_reading.read(data, kind)
    tree = read_json(data, "neither XML nor")
    if not isinstance(tree, dict) or tree.get("type", kind) != kind:
        raise MapError(f"it is not a Tiled {kind}")
    return tree


def read_json(data: bytes, verdict: str = "not") -> Any:
    """Read JSON in any of Unicode's encodings."""
    if not data.strip():
        raise MapError("it is empty")
    try:
        return json.loads(data)
    except (ValueError, RecursionError) as error:
        raise MapError(f"it is {verdict} whole JSON ({error})") from None


def read_map(data: bytes) -> Record:
    """Read a map, with a `Grid` as each tile layer's data."""
    tree = read(data, "map")
    head = checked(tree, schema.Map)
    cells.Unpacker(head.infinite).unpack(head.layers)
    return tree


def write_map(tree: Record, as_xml: bool) -> bytes:
    """Undo `read_map`."""
    head = checked(tree, schema.Map)
    tree = tree | {"layers": [cells.packed(each, head.infinite, True) for each in head.layers]}
    try:
        text = tmx_writing.write(tree) if as_xml else _json(tree) + "\n"
    except (TypeError, AttributeError, RecursionError) as error:
        raise MapError(f"it holds something that this format cannot ({error})") from None
    return text.encode(errors="backslashreplace")


def _json(value: Any, margin: str = "\n") -> str:
    """Indent as `json` would, but keep each row of tiles on one line."""
    inner = margin + " "
    if isinstance(value, np.ndarray):
        return "[" + inner + cells.csv_rows(value).replace("\n", inner) + margin + "]"
    if isinstance(value, dict) and value:
        items = (
            f"{_json(key)}: {_json(each, inner)}"
            for key, each in value.items()
            if not (key.startswith("@") and key[1:] in _XML_ONLY)
        )
        return "{" + inner + f",{inner}".join(items) + margin + "}"
    if isinstance(value, list) and any(isinstance(each, dict) for each in value):
        return "[" + inner + f",{inner}".join(_json(each, inner) for each in value) + margin + "]"
    return json.dumps(value, ensure_ascii=False)


def with_paths(value: Any, moved: Callable[[str], str]) -> Any:
    """Return a copy of a tree with each path in it changed, for a map in another folder."""
    if isinstance(value, list):
        return [with_paths(each, moved) for each in value]
    if not isinstance(value, dict):
        return value
    # A property's value is the user's own, and holds a path only if its type says so.
    paths = ("value",) if value.get("type") == "file" else ("source", "image", "template", "target")
    return {
        key: moved(each)
        if key in paths and each and isinstance(each, str)
        else each
        if key == "value" and value.get("type") != "list"
        else with_paths(each, moved)
        for key, each in value.items()
    }
