"""Slots and kept replays as the ready-made screens show them."""

import struct
from typing import Any

from saisei.assets.images import NotArrivedError, decode_image
from saisei.errors import AssetError
from saisei.screens.services import Card
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.pictures import Picture, picture
from saisei.timeline.profile import Entry

_LARGEST_THUMBNAIL = 512
_HEADER = struct.Struct(">4s12xII")  # a PNG's signature and size


def card_of(entry: Entry) -> Card:
    """Describe a file from its header."""
    header = entry.header
    if header is None:
        return Card(entry.name, "Damaged, or from a newer version", readable=False)
    minutes, seconds = divmod(int(min(1e9, max(0, header.seconds))), 60)
    date = f"{header.date:%Y-%m-%d %H:%M}    " if header.date else ""
    played = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return Card(entry.name, date + played, decoded_picture(header.thumbnail, _LARGEST_THUMBNAIL))


def decoded_picture(png: bytes, longest: int) -> Picture | None:
    """Return a PNG as a picture, or None if it is damaged or has a longer side than this."""
    if len(png) < _HEADER.size:
        return None
    signature, width, height = _HEADER.unpack_from(png)
    if signature != b"\x89PNG" or max(width, height) > longest:
        return None
    try:
        decode_image(png, "A thumbnail")
    except AssetError:
        return None
    except NotArrivedError:
        pass  # a browser decodes it meanwhile

    def paint(canvas: Canvas) -> Any:
        try:
            return decode_image(png, "A thumbnail")
        except AssetError:
            return None

    return picture(width, height)(paint)()
