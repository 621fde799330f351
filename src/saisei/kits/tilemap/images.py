"""Finds a map's images. Only their sizes are read here: the renderer decodes them."""

import io
import warnings
from typing import Any, NamedTuple

import numpy as np

from saisei import AssetError, Canvas, Library, picture
from saisei.inner import ImageSource
from saisei.kits.tilemap.formats.schema import color_of

LONGEST_SIDE = 8192


class Found(NamedTuple):
    """An image, or why it cannot be drawn. A map with a missing image can still be read."""

    source: ImageSource
    size: tuple[int, int]
    problem: str = ""


def _opened(library: Library, name: str, verify: bool = False) -> Any:
    from PIL import Image

    formats = "PNG", "JPEG", "GIF", "BMP", "WEBP"
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(library.read(name)), formats=formats)
        if verify:
            image.verify()
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise AssetError(f"{name} is damaged, or is not a {', '.join(formats)} image.") from None
    if max(image.size) > LONGEST_SIDE:
        raise AssetError(f"{name} is too large: the limit is {LONGEST_SIDE} pixels a side.")
    return image


def _keyed(canvas: Canvas, library: Library, name: str, key: tuple[int, ...]) -> Any:
    try:
        pixels = np.array(_opened(library, name).convert("RGBA"))
    except (OSError, ValueError, SyntaxError):
        raise AssetError(f"{name} is damaged.") from None
    pixels[(pixels == key).all(axis=2)] = 0
    return pixels


def find(library: Library, name: str, clear: str = "", stated: tuple[int, int] = (0, 0)) -> Found:
    """Look for an image. `clear` is a colour that is to be transparent."""
    try:
        size = _opened(library, name, verify=True).size
    except AssetError as error:
        return Found(name, stated, f"the image {error}")
    return Found(picture(*size)(_keyed)(library, name, color_of(clear)) if clear else name, size)
