"""Slots and kept replays as the ready-made screens show them."""

import io
from typing import Any

import numpy as np

from saisei.screens.services import Card
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.pictures import Picture, picture
from saisei.timeline.profile import Entry

_LARGEST_THUMBNAIL = 512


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
    from PIL import Image

    try:
        image = Image.open(io.BytesIO(png), formats=("PNG",))
        if max(image.size) > longest:
            return None
        pixels = np.asarray(image.convert("RGBA"))
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        return None

    def paint(canvas: Canvas) -> Any:
        return pixels

    return picture(*image.size)(paint)()
