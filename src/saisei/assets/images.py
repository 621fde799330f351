"""Measures and decodes image files, with Pillow or in a browser.

A browser cannot do either at once. So a build for the web measures its images beforehand, and
decoding raises `NotArrivedError` until the browser has finished. Only drawing decodes.
"""

from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
import numpy as np
import xxhash
from numpy.typing import NDArray

from saisei.assets.formats.aseprite import Sprite, is_aseprite
from saisei.assets.formats.aseprite_frames import frame_of
from saisei.assets.formats.common import LONGEST_SIDE, FormatError, naming
from saisei.assets.formats.foreign import foreign_format
from saisei.assets.formats.gif import Gif, is_gif
from saisei.assets.formats.stills import Still
from saisei.assets.library import LARGEST_FILE, Library, cached, file_and_part
from saisei.browser import IN_BROWSER, bytes_for, bytes_from, page
from saisei.errors import AssetError

MEASURES_FILE = "/saisei/measures.json"  # in a browser: a `Measure` for each image, by its path
_ASEPRITE = (".aseprite", ".ase")


class NotArrivedError(Exception):
    """A browser is still fetching or decoding an image. A later frame will have it."""


class Measure(NamedTuple):
    size: tuple[int, int]  # as it is stored
    sideways: bool  # its metadata says to turn it by a quarter
    intact: bool = True


def measure_image(path: Path, *, verify: bool = False) -> Measure | None:
    """Return None for a file that is no image. With `verify`, look past its header for damage."""
    is_layered = path.suffix.lower() in _ASEPRITE
    if IN_BROWSER and not is_layered:
        return _measures().get(str(path.resolve()))
    try:
        with path.open("rb") as file:
            data = file.read(min(path.stat().st_size, LARGEST_FILE))
        if is_layered:
            sprite = Sprite(data) if is_aseprite(data) else None
            return Measure((sprite.width, sprite.height), False) if sprite else None
        still = Still(data)
    except (OSError, ValueError, OverflowError, FormatError):
        return None
    return Measure(still.size, still.orientation > 4, not verify or still.is_intact())


@cache
def _measures() -> dict[str, Measure]:
    return msgspec.json.decode(Path(MEASURES_FILE).read_bytes(), type=dict[str, Measure])


def read_image(library: Library, name: str) -> NDArray[np.uint8]:
    """Return one of a game's images, upright, as height × width × RGBA bytes.

    "hero.aseprite#3" is a frame of that file, and the name alone is its first.
    """
    file, part = file_and_part(name)
    if part or file.lower().endswith(_ASEPRITE):
        return _read_frame(library, file, part or "0")
    if not IN_BROWSER:
        return decode_image(library.read(name), name)
    path = library.path(name)
    if (measure := measure_image(path)) and max(measure.size) > LONGEST_SIDE:
        raise _too_large(name, LONGEST_SIDE)
    return _decoded(page().pictures.ofFile(str(path.resolve())), name)


def animated_file(library: Library, name: str) -> Sprite | Gif:
    """Return the parts of an Aseprite file or a GIF."""

    def parse() -> Sprite | Gif:
        data = library.read(name)
        with naming(name):
            if not (is_gif(data) or is_aseprite(data)):
                raise FormatError("it is damaged, or is neither an Aseprite file nor a GIF")
            return Gif(data) if is_gif(data) else Sprite(data)

    return cached(library, (Sprite, name), parse)


def _read_frame(library: Library, name: str, part: str) -> NDArray[np.uint8]:
    file = animated_file(library, name)
    if not (part.isdecimal() and len(part) < 9 and int(part) < len(file.durations)):
        raise AssetError(f"{name} has frames 0 to {len(file.durations) - 1}, and no {part!r}.")
    if isinstance(file, Sprite):
        with naming(name):
            return frame_of(file, int(part))
    if IN_BROWSER:  # ask ahead, so that the next frames are there when they are due
        for patch in file.patches[int(part) :][:8]:
            with suppress(NotArrivedError):
                decode_image(patch.file, name)
    return file.frame(int(part), lambda patch: decode_image(patch, name))


def decode_image(data: bytes, name: str, longest: int = LONGEST_SIDE) -> NDArray[np.uint8]:
    """Return an image file's pixels, as `read_image` does."""
    if IN_BROWSER:
        found = page().pictures.ofBytes(xxhash.xxh3_64_hexdigest(data), bytes_for(data))
        return _decoded(found, name)
    try:
        still = Still(data)
        if max(still.size) > longest:
            raise _too_large(name, longest)
        return still.pixels()
    except OverflowError:
        raise _too_large(name, longest) from None
    except ValueError as error:
        raise not_an_image(name, data) from error


def _decoded(found: Any, name: str) -> NDArray[np.uint8]:
    if found == "waiting":
        raise NotArrivedError(name)
    if found == "damaged":
        raise not_an_image(name)
    pixels: NDArray[np.uint8] = bytes_from(found.data).reshape(found.height, found.width, 4)
    return pixels


def _too_large(name: str, longest: int) -> AssetError:
    return AssetError(f"{name} is too large: the limit is {longest} pixels a side.")


def not_an_image(name: str, data: bytes = b"") -> AssetError:
    """Return the error for a file that cannot be decoded, with its format if that is known."""
    if kind := foreign_format(data, name):
        return AssetError(f"{name} is {kind}.")
    return AssetError(f"{name} is damaged, or is not a PNG, JPEG, GIF, BMP or WebP image.")
