"""Images as surfaces with premultiplied alpha, from files or from painters."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei.assets.formats.common import LONGEST_SIDE, overlap
from saisei.assets.images import read_image
from saisei.assets.library import Library
from saisei.errors import AssetError, SaiseiError
from saisei.render.caching import Cache, surface_bytes
from saisei.render.raster import BLEND_RGBA_MULT, Rect, Surface, pixels_of, surface_from_bgra
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.colors import WHITE, Rgba
from saisei.sim.picture.draw_list import DrawList
from saisei.sim.picture.pictures import (
    Cell,
    ImageSource,
    NineSlice,
    Packed,
    Picture,
    Region,
    Silhouette,
)
from saisei.sim.picture.recorder import draw_list_of
from saisei.sim.picture.sheets import Animation

__all__ = ["LONGEST_SIDE", "Images", "pixels_of", "premultiplied", "surface_from", "tinted"]


def surface_from(pixels: NDArray[Any]) -> Surface:
    """Make a surface of a height × width × 4 array of RGBA bytes, which must be premultiplied."""
    return surface_from_bgra(np.asarray(pixels, np.uint8).take([2, 1, 0, 3], axis=2))


def premultiplied(color: Rgba) -> Rgba:
    """Scale red, green and blue by alpha."""
    red, green, blue = ((part * color[3] + 127) // 255 for part in color[:3])
    return red, green, blue, color[3]


def tinted(surface: Surface, color: Rgba) -> Surface:
    """Return a surface multiplied by a colour."""
    if color != WHITE:
        surface = surface.copy()
        surface.fill(premultiplied(color), special_flags=BLEND_RGBA_MULT)
    return surface


class Images:
    """Decodes or paints each image once. `paint` draws a list on a clear surface."""

    def __init__(
        self,
        assets: Library,
        paint: Callable[[DrawList], Surface],
        pixel_art: bool = False,
    ) -> None:
        self.assets = assets
        self.pixel_art = pixel_art
        self._paint = paint
        self._files = Cache(self._decode, surface_bytes, 512)
        self._made = Cache(self._make, surface_bytes, 256)

    def surface(self, source: ImageSource) -> Surface:
        """Return an image at its own size."""
        return self._files[source] if isinstance(source, str) else self._made[source]

    def _make(self, source: ImageSource) -> Surface:
        if isinstance(source, Picture):
            return self._painted(source)
        if isinstance(source, NineSlice):
            return self._sliced(source)
        if isinstance(source, Region | Cell):
            return self._part(source)
        if isinstance(source, Packed):
            return self._unpacked(source)
        if isinstance(source, Silhouette):
            return surface_from(pixels_of(self.surface(source.source))[:, :, [3, 3, 3, 3]])
        fix = "Give a file's name, a Picture, a Region or a sheet's frame."
        if isinstance(source, Animation):
            fix = "Choose its frame with animation.at(canvas.tick)."
        elif hasattr(source, "__wrapped__"):
            fix = "Call it, with (), to get its Picture."
        raise SaiseiError(f"A {type(source).__name__} is not an image. {fix}")

    def _part(self, part: Region | Cell) -> Surface:
        sheet = self.surface(part.source)
        if isinstance(part, Cell):
            row, column = divmod(part.number, max(1, sheet.width // part.width))
            area = Rect(column * part.width, row * part.height, part.width, part.height)
            what = f"frame {part.number} of {part.width}×{part.height}"
        else:
            area, what = Rect(part[1:]), f"region {part[1:]}"
        if min(area.size) < 1 or not sheet.get_rect().contains(area):
            size = f"{sheet.width}×{sheet.height}"
            raise AssetError(f"{_name(part)} is {size} pixels, so it has no {what}.")
        return sheet.subsurface(area).copy()

    def _unpacked(self, frame: Packed) -> Surface:
        pixels = np.zeros((frame.height, frame.width, 4), np.uint8)
        if frame.source.width and frame.source.height:  # a clear frame is trimmed to nothing
            part = np.rot90(pixels_of(self._part(frame.source)), frame.turned)
            np.copyto(*overlap(pixels, frame.x, frame.y, part))
        return surface_from(pixels)

    def _sliced(self, panel: NineSlice) -> Surface:
        source, (left, top, right, bottom) = self.surface(panel.source), panel.border
        if min(panel.border) < 0 or left + right >= source.width or top + bottom >= source.height:
            size = f"{source.width}×{source.height}"
            raise AssetError(f"{_name(panel)} is {size} pixels: too small for {panel.border}.")
        if max(panel.width, panel.height) > LONGEST_SIDE:
            raise SaiseiError(f"A panel is at most {LONGEST_SIDE} pixels a side.")
        rows = _stretched(source.height, top, bottom, panel.height)
        columns = _stretched(source.width, left, right, panel.width)
        return surface_from(pixels_of(source).take(rows, 0).take(columns, 1))

    def _decode(self, name: str) -> Surface:
        return surface_from(read_image(self.assets, name)).premul_alpha()

    def _painted(self, picture: Picture) -> Surface:
        if not 0 < min(picture[2:]) <= max(picture[2:]) <= LONGEST_SIDE:
            raise SaiseiError(f"A picture is from 1 to {LONGEST_SIDE} pixels a side.")
        canvas = Canvas((picture.width, picture.height))
        canvas.clear((0, 0, 0, 0))
        pixels = picture.painter.__wrapped__(canvas, *picture.arguments)  # type: ignore[attr-defined]
        if pixels is None:
            return self._paint(draw_list_of(canvas))
        if np.shape(pixels) != (picture.height, picture.width, 4):
            raise SaiseiError(
                f"{picture.painter.__name__} returned an array of shape {np.shape(pixels)}. "
                f"Return ({picture.height}, {picture.width}, 4): height, width and RGBA."
            )
        return surface_from(pixels).premul_alpha()


def _stretched(length: int, first: int, last: int, wanted: int) -> Any:
    """For each pixel along a side of a panel, return the pixel of the image that it shows."""
    squeeze = min(1, wanted / max(1, first + last))
    places = [0, first * squeeze, wanted - last * squeeze, wanted]
    found = np.interp(np.arange(wanted) + 0.5, places, [0, first, length - last, length])
    return np.minimum(found.astype(np.intp), length - 1)


def _name(source: ImageSource) -> str:
    if isinstance(source, str):
        return source
    return source.painter.__name__ if isinstance(source, Picture) else _name(source.source)
