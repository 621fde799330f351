"""Measures and decodes image files, with Pillow or in a browser.

A browser cannot do either at once. So a build for the web measures its images beforehand, and
decoding raises `NotArrivedError` until the browser has finished. Only drawing decodes.
"""

import io
import warnings
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
import xxhash
from numpy.typing import NDArray

from saisei.assets.library import Library
from saisei.browser import IN_BROWSER, bytes_for, bytes_from, page
from saisei.errors import AssetError

LONGEST_SIDE = 8192
MEASURES_FILE = "/saisei/measures.json"  # in a browser: a `Measure` for each image, by its path
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")


class NotArrivedError(Exception):
    """A browser is still fetching or decoding an image. A later frame will have it."""


class Measure(NamedTuple):
    size: tuple[int, int]  # as it is stored
    sideways: bool  # its metadata says to turn it by a quarter
    intact: bool = True


def measure_image(path: Path, *, verify: bool = False) -> Measure | None:
    """Return None for a file that is no image. With `verify`, look past its header for damage."""
    if IN_BROWSER:
        return _measures().get(str(path.resolve()))
    from PIL import ExifTags, Image

    failures = OSError, ValueError, SyntaxError, Image.DecompressionBombError
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            turn = image.getexif().get(ExifTags.Base.Orientation, 1) if "exif" in image.info else 1
            found = Measure(image.size, turn > 4)
            try:
                if verify:
                    image.verify()
            except failures:
                return found._replace(intact=False)
            return found
    except failures:
        return None


@cache
def _measures() -> dict[str, Measure]:
    return msgspec.json.decode(Path(MEASURES_FILE).read_bytes(), type=dict[str, Measure])


def read_image(library: Library, name: str) -> NDArray[np.uint8]:
    """Return one of a game's images, upright, as height × width × RGBA bytes."""
    if not IN_BROWSER:
        return decode_image(library.read(name), name)
    path = library.path(name)
    if (measure := measure_image(path)) and max(measure.size) > LONGEST_SIDE:
        raise _too_large(name, LONGEST_SIDE)
    return _decoded(page().pictures.ofFile(str(path.resolve())), name)


def decode_image(data: bytes, name: str, longest: int = LONGEST_SIDE) -> NDArray[np.uint8]:
    """Return an image file's pixels, as `read_image` does."""
    if IN_BROWSER:
        found = page().pictures.ofBytes(xxhash.xxh3_64_hexdigest(data), bytes_for(data))
        return _decoded(found, name)
    from PIL import Image, ImageOps

    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
        if max(image.size) > longest:
            raise _too_large(name, longest)
        upright = ImageOps.exif_transpose(image)
        if upright.mode == "I;16":  # converting would clip it to white
            upright = upright.point(lambda level: level / 257)
        return np.asarray(upright.convert("RGBA"))
    except Image.DecompressionBombError:
        raise _too_large(name, longest) from None
    except (OSError, ValueError, SyntaxError) as error:
        raise _damaged(name) from error


def _decoded(found: Any, name: str) -> NDArray[np.uint8]:
    if found == "waiting":
        raise NotArrivedError(name)
    if found == "damaged":
        raise _damaged(name)
    pixels: NDArray[np.uint8] = bytes_from(found.data).reshape(found.height, found.width, 4)
    return pixels


def _too_large(name: str, longest: int) -> AssetError:
    return AssetError(f"{name} is too large: the limit is {longest} pixels a side.")


def _damaged(name: str) -> AssetError:
    return AssetError(f"{name} is damaged, or is not a PNG, JPEG, GIF, BMP or WebP image.")
