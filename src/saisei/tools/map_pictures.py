"""Draws a whole map as Tiled's tmxrasterizer does."""

from math import ceil
from pathlib import Path
from typing import Any

from saisei.assets.library import Library
from saisei.errors import BadInputError
from saisei.kits.tilemap import TileMap
from saisei.render.software.painter import Painter
from saisei.sim.numbers.geometry import Rect
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.recorder import draw_list_of

MOST_PIXELS = 1 << 28
_PART = 2048  # pixels a side that are drawn at a time, so that the draw list stays short


def framed(tilemap: TileMap) -> Rect:
    """Return the map's pixels, with room for every layer's offset."""
    offsets = [layer.offset for layer in tilemap.layers if layer.kind != "group"] + [(0, 0)]
    left, top, right, bottom = (
        max(ceil(sign * offset[axis]) for offset in offsets) for sign in (-1, 1) for axis in (0, 1)
    )
    x, y, width, height = tilemap.bounds
    return Rect(x - left, y - top, width + left + right, height + top + bottom)


def picture_of(tilemap: TileMap, path: Path, scale: float = 1) -> Any:
    """Return a Pillow image of the map in a file, clear where it is empty, with no parallax."""
    from PIL import Image

    frame = framed(tilemap)
    width, height = int(frame.width * scale), int(frame.height * scale)
    if not 0 < width * height <= MOST_PIXELS:
        raise BadInputError(
            f"{path}: its picture would be {width:,}×{height:,} pixels, and the limit is "
            f"from 1 to {MOST_PIXELS:,} in all. Use --scale."
        )
    painter = Painter(Library(path.parent, confined=False), pixel_art=scale >= 2, font="smooth")
    image = Image.new("RGBA", (width, height))
    for top in range(0, height, _PART):
        for left in range(0, width, _PART):
            canvas = Canvas((min(_PART, width - left), min(_PART, height - top)))
            canvas.clear((0, 0, 0, 0))
            with canvas.moved((-frame.x * scale - left, -frame.y * scale - top), zoom=scale):
                tilemap.draw(canvas, outlines=True, parallax=False)
            pixels = painter._picture(draw_list_of(canvas)).get_buffer().raw
            image.paste(Image.frombytes("RGBA", canvas.size, pixels, "raw", "BGRa"), (left, top))
    return image
