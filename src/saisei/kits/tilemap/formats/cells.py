"""Tile data as Tiled encodes it: a list, CSV, or base64 that may be compressed."""

import base64
import gzip
import warnings
import zlib
from typing import Any

import numpy as np

from saisei.inner import zstd
from saisei.kits.tilemap.formats import schema
from saisei.kits.tilemap.formats.schema import MapError, Record, blaming, checked
from saisei.kits.tilemap.grid import CELL, SIDE, Grid, Ids, blocks_under, span_of

_LARGEST_ID = 0xFFFFFFFF


def inflate(data: bytes, compression: str, most: int) -> bytes:
    """Decompress, and stop one byte past `most`."""
    try:
        if compression == "zstd":
            return zstd.decompress_start(data, most + 1)
        if compression not in ("zlib", "gzip"):
            raise MapError(f"{compression!r} is not a compression. Use zlib, gzip or zstd")
        stream = zlib.decompressobj(zlib.MAX_WBITS | 32)  # either header
        result = stream.decompress(data, most + 1)
    except (zlib.error, zstd.ZstdError) as error:
        raise MapError(f"its {compression} data is damaged ({error})") from None
    if not stream.eof and len(result) <= most:
        raise MapError(f"its {compression} data is cut short")
    return result


def _from_base64(text: str, compression: str, count: int) -> Ids:
    try:
        data = base64.b64decode("".join(text.split()), validate=True)
    except ValueError as error:
        raise MapError(f"its base64 data is damaged or cut short ({error})") from None
    if compression:
        data = inflate(data, compression, count * 4)
    if len(data) > count * 4:
        raise MapError(f"its data holds more than the {count:,} tiles that it has room for")
    return np.frombuffer(data, CELL, len(data) // 4)


def _from_csv(text: str) -> Ids:
    try:
        with warnings.catch_warnings(action="error"):  # NumPy before 2.3 only warns
            return np.fromstring(text.strip(), np.int64, sep=",")
    except (ValueError, DeprecationWarning):
        wrong = next((each for each in text.split(",") if not each.strip().isdecimal()), text)
        cause = f"its CSV data holds {wrong.strip()[:20]!r} where a tile id and a comma belong"
        raise MapError(cause) from None


def _decode(data: Any, layer: schema.Layer, width: int, height: int) -> Ids:
    count = width * height
    if not isinstance(data, str):
        with blaming("data"):
            ids = np.array(checked(data, list[schema.Id]), np.int64)
    elif layer.encoding == "base64":
        ids = _from_base64(data, layer.compression, count)
    elif layer.encoding == "csv":
        ids = _from_csv(data)
    else:
        raise MapError(f"{layer.encoding!r} is not an encoding. Use csv or base64")
    if len(ids) != count:
        verdict = "is cut short" if len(ids) < count else "is too long"
        raise MapError(f"its data {verdict}: {len(ids):,} tiles for {width}×{height} cells")
    if count and not 0 <= ids.min() <= ids.max() <= _LARGEST_ID:
        raise MapError(f"{ids[(ids < 0) | (ids > _LARGEST_ID)][0]} is not a tile id")
    return ids.reshape(height, width)


class Unpacker:
    """Puts a `Grid` in place of each layer's encoded data, within one map's limit."""

    def __init__(self, infinite: bool) -> None:
        self._infinite = infinite
        self._room = schema.MOST_CELLS

    def unpack(self, layers: list[Record], depth: int = 0) -> None:
        """Change these layers, and those in groups, in place."""
        if depth > schema.DEEPEST:
            raise MapError(f"groups nest deeper than the limit of {schema.DEEPEST}")
        for record in layers:
            name = record.get("name", "") if isinstance(record, dict) else ""
            with blaming(f"layer {name!r}"):
                layer = checked(record, schema.Layer)
                if layer.type == "tilelayer":
                    record["data"] = self._grid(layer, record.get("data"))
                    record.pop("chunks", None)
                elif layer.type not in ("objectgroup", "imagelayer", "group"):
                    raise MapError(f"{layer.type!r} is not a type of layer")
            if layer.type == "group":
                self.unpack(layer.layers, depth + 1)

    def _grid(self, layer: schema.Layer, data: Any) -> Grid:
        grid = Grid()
        absent = not data if self._infinite else data is None
        whole = [] if absent else [schema.Chunk(0, 0, layer.width, layer.height, data)]
        for chunk in layer.chunks or whole:
            columns, rows = blocks_under((chunk.x, chunk.y, chunk.width, chunk.height))
            self._room -= max(1, len(columns)) * max(1, len(rows)) * SIDE * SIDE
            if self._room < 0:
                raise MapError(f"the map is too large: the limit is {schema.MOST_CELLS:,} cells")
            grid.write((chunk.x, chunk.y), _decode(chunk.data, layer, chunk.width, chunk.height))
        return grid


def _encode(ids: Ids, layer: Record) -> str | Ids:
    if layer.get("encoding") != "base64":
        return ids
    data = ids.tobytes()
    match layer.get("compression"):
        case "zlib":
            data = zlib.compress(data)
        case "gzip":
            data = gzip.compress(data, 6, mtime=0)
        case "zstd":
            data = zstd.compress(data)
    return base64.b64encode(data).decode()


def packed(layer: Record, infinite: bool, measured: bool = False) -> Record:
    """Undo `unpack`, in a copy. Data that is not base64 is left as rows, for a writer to spell.

    With `measured`, an infinite layer that states where its tiles lie is brought up to date.
    """
    if layer["type"] == "group" and "layers" in layer:
        return layer | {"layers": [packed(each, infinite, measured) for each in layer["layers"]]}
    if layer["type"] != "tilelayer":
        return layer
    grid: Grid = layer["data"]
    if not infinite:
        size = checked(layer, schema.Layer)
        return layer | {"data": _encode(grid.read((0, 0, size.width, size.height)), layer)}
    chunks = [
        {"x": x, "y": y, "width": SIDE, "height": SIDE, "data": _encode(ids, layer)}
        for (x, y), ids in grid.chunks()
    ]
    result = {key: value for key, value in layer.items() if key != "data"} | {"chunks": chunks}
    if measured and "startx" in layer and (span := span_of([grid])):
        result.update(zip(("startx", "starty", "width", "height"), span, strict=True))
    return result


def csv_rows(ids: Ids) -> str:
    """Spell rows of ids, one to a line."""
    return ",\n".join([",".join(map(str, row)) for row in ids.tolist() if row])
