"""Writes small files in artists' formats, from their specifications."""

import json
import struct
import zlib

import numpy as np


def text(words):
    return struct.pack("<H", len(words.encode())) + words.encode()


def chunk(kind, *parts):
    body = b"".join(parts)
    return struct.pack("<IH", len(body) + 6, kind) + body


def layer(name="Layer", *, flags=1, kind=0, depth=0, blend=0, opacity=255):
    head = struct.pack("<HHH4xHB3x", flags, kind, depth, blend, opacity)
    return chunk(0x2004, head, text(name), bytes(4 if kind == 2 else 0))


def _cel(number, kind, *parts, at=(0, 0), opacity=255, z=0):
    return chunk(0x2005, struct.pack("<HhhBHh5x", number, *at, opacity, kind, z), *parts)


def cel(number, pixels, *, raw=False, **options):
    pixels = np.array(pixels, np.uint8)
    size, data = struct.pack("<HH", *pixels.shape[1::-1]), pixels.tobytes()
    return _cel(number, 0 if raw else 2, size, data if raw else zlib.compress(data), **options)


def linked_cel(number, frame, **options):
    return _cel(number, 1, struct.pack("<H", frame), **options)


def tile_cel(number, rows):
    rows = np.array(rows, "<u4")
    head = struct.pack("<3H4I10x", *rows.shape[::-1], 32, (1 << 29) - 1, 1 << 31, 1 << 30, 1 << 29)
    return _cel(number, 3, head, zlib.compress(rows.tobytes()))


def tileset(tiles):
    tiles = np.array(tiles, np.uint8)
    data = zlib.compress(tiles.tobytes())
    head = struct.pack("<IIIHHh14x", 0, 6, len(tiles), *tiles.shape[2:0:-1], 1)
    return chunk(0x2023, head, text("tiles"), struct.pack("<I", len(data)), data)


def palette(*colors):
    entries = (struct.pack("<H4B", 0, *each) for each in colors)
    return chunk(0x2019, struct.pack("<III8x", len(colors), 0, len(colors) - 1), *entries)


def tags(*entries):
    """Each is a name, a first and a last frame, a direction and a count of repeats."""
    parts = (struct.pack("<HHBH10x", *rest) + text(name) for name, *rest in entries)
    return chunk(0x2018, struct.pack("<H8x", len(entries)), *parts)


def slice_of(name, *keys):
    """Each key is a frame, a box, a middle and a pivot."""
    parts = (struct.pack("<IiiIIiiIIii", key[0], *key[1], *key[2], *key[3]) for key in keys)
    return chunk(0x2022, struct.pack("<II4x", len(keys), 3), text(name), *parts)


def aseprite(size, *frames, bits=32, flags=1, clear=0, durations=()):
    """Each frame is a list of chunks."""
    body = b""
    for chunks, duration in zip(frames, durations or [100] * len(frames), strict=True):
        data = b"".join(chunks)
        body += struct.pack("<IHHH2xI", len(data) + 16, 0xF1FA, len(chunks), duration, len(chunks))
        body += data
    fields = 128 + len(body), 0xA5E0, len(frames), *size, bits, flags, 100, clear
    return struct.pack("<IHHHHHIH8xB99x", *fields) + body


def png_chunk(kind, body, check=None):
    check = zlib.crc32(kind + body) if check is None else check
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", check)


def png(samples, bits, kind, *chunks):
    """Write one row of pixels, each a number or a colour."""
    row = "".join(f"{each:0{bits}b}" for each in np.ravel(samples))
    data = b"\0" + int(row + "0" * (-len(row) % 8), 2).to_bytes(-(-len(row) // 8))
    head = png_chunk(b"IHDR", struct.pack(">IIBB3x", len(samples), 1, bits, kind))
    rest = png_chunk(b"IDAT", zlib.compress(data)), png_chunk(b"IEND", b"")
    return b"".join([b"\x89PNG\r\n\x1a\n", head, *chunks, *rest])


def ldtk_layer(name, kind, cell=16, size=(64, 64), **fields):
    sizes = {"__cWid": size[0] // cell, "__cHei": size[1] // cell, "__gridSize": cell}
    return {"__identifier": name, "__type": kind, "__opacity": 1, "visible": True} | sizes | fields


def ldtk_level(name, *layers, size=(64, 64), **fields):
    head = {"identifier": name, "iid": f"{name}-iid", "pxWid": size[0], "pxHei": size[1]}
    return head | {"__bgColor": "#102030", "layerInstances": list(layers)} | fields


def write_ldtk(path, *levels, tileset=(), layers=(), entities=(), **fields):
    sheet = {"uid": 1, "identifier": "Sheet", "relPath": "sheet.png", "tileGridSize": 16}
    sheet |= {"pxWid": 64, "pxHei": 64, "padding": 0, "spacing": 0} | dict(tileset)
    definitions = {"tilesets": [sheet], "layers": list(layers), "entities": list(entities)}
    tree = {"jsonVersion": "1.5.3", "defs": definitions, "levels": list(levels), "worlds": []}
    path.write_text(json.dumps(tree | fields))
    return path
