"""Finds a map's images. Only their sizes are read here: the renderer decodes them."""

from typing import Any, NamedTuple

import numpy as np

from saisei import AssetError, Canvas, Library, picture
from saisei.inner import ImageSource, measure_image, not_an_image, read_image
from saisei.kits.tilemap.formats.schema import color_of

LONGEST_SIDE = 8192


class Found(NamedTuple):
    """An image, or why it cannot be drawn. A map with a missing image can still be read."""

    source: ImageSource
    size: tuple[int, int]
    problem: str = ""


def _size(library: Library, name: str) -> tuple[int, int]:
    path = library.path(name)
    library.opened.add(path)
    found = measure_image(path, verify=True)
    if not (found and found.intact):
        raise not_an_image(name)
    if max(found.size) > LONGEST_SIDE:
        raise AssetError(f"{name} is too large: the limit is {LONGEST_SIDE} pixels a side.")
    return found.size[::-1] if found.sideways else found.size


def _keyed(canvas: Canvas, library: Library, name: str, key: tuple[int, ...]) -> Any:
    pixels = np.array(read_image(library, name))
    pixels[(pixels == key).all(axis=2)] = 0
    return pixels


def _filled(canvas: Canvas, color: str) -> None:
    canvas.clear(color_of(color))


def plain(color: str, size: tuple[int, int]) -> Found:
    """Return an image of one colour."""
    return Found(picture(*size)(_filled)(color), size)


def find(library: Library, name: str, clear: str = "", stated: tuple[int, int] = (0, 0)) -> Found:
    """Look for an image. `clear` is a colour that is to be transparent."""
    try:
        size = _size(library, name)
    except AssetError as error:
        return Found(name, stated, f"the image {error}")
    return Found(picture(*size)(_keyed)(library, name, color_of(clear)) if clear else name, size)
