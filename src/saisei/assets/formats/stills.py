"""Decodes a still image with Pillow, mending the two things that it gets wrong for a game.

Pillow refuses a picture whose metadata is long or broken, so all of that but the orientation is
cut out first. And it matches a PNG's transparent colour at 8 bits, whatever the file's depth.
"""

import io
import struct
import warnings
from typing import Any, NamedTuple

import numpy as np

from saisei.assets.formats.common import Pixels

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
_GREY, _COLOR = 0, 2  # the types of PNG that may name one colour as transparent
_MOST_PARTS = 1 << 20  # past this, the rest of a file is left as it is


class _Bare(NamedTuple):
    data: bytes
    exif: bytes = b""
    clear: bytes = b""  # the transparent colour, as the PNG has it


def _bare_png(data: bytes) -> _Bare:
    kept, place, exif, clear = [_PNG], len(_PNG), b"", b""
    for _ in range(_MOST_PARTS):
        size, kind = int.from_bytes(data[place : place + 4]), data[place + 4 : place + 8]
        if len(kind) < 4 or kind == b"IEND":
            break
        chunk, place = data[place : place + size + 12], place + size + 12
        if kind == b"eXIf":
            exif = chunk[8:-4]
        elif kind == b"tRNS" and data[25] in (_GREY, _COLOR):
            clear = chunk[8:-4]
        elif kind in (b"IHDR", b"PLTE", b"tRNS", b"IDAT"):
            kept.append(chunk)
    return _Bare(b"".join([*kept, data[place:]]), exif, clear)


def _bare_jpeg(data: bytes) -> _Bare:
    kept, place, exif = [data[:2]], 2, b""
    for _ in range(_MOST_PARTS):
        mark = data[place : place + 2]
        if not b"\xff\xc0" <= mark < b"\xff\xff" or mark == b"\xff\xda":  # the pixels start
            break
        end = place + 2 + int.from_bytes(data[place + 2 : place + 4])
        segment, place = data[place:end], end
        if mark == b"\xff\xe1" and segment[4:10] == b"Exif\0\0":
            exif = exif or segment[4:]
        # JFIF's and Adobe's segments say how the colours are stored.
        elif mark < b"\xff\xe0" or segment[4:9] in (b"JFIF\0", b"Adobe"):
            kept.append(segment)
    return _Bare(b"".join([*kept, data[place:]]), exif)


class Still:
    """An image whose header has been read. It raises `ValueError` for damage.

    Past Pillow's own limit of pixels, it raises `OverflowError`.
    """

    def __init__(self, data: bytes) -> None:
        self._bare = _Bare(data)
        if data.startswith(_PNG):
            self._bare = _bare_png(data)
        elif data.startswith(_JPEG):
            self._bare = _bare_jpeg(data)
        image = self._open()
        self.size: tuple[int, int] = image.size
        self.orientation = _orientation(self._bare.exif or image.info.get("exif", b""))

    def is_intact(self) -> bool:
        """Look past the header for damage, without decoding."""
        try:
            self._open().verify()
        except (OSError, ValueError, SyntaxError, IndexError):
            return False
        return True

    def pixels(self) -> Pixels:
        """Decode it, upright."""
        try:
            image = self._open()
            deep = np.asarray(image) if image.mode == "I;16" else None
            if deep is not None:  # converting would clip it to white
                image = image.point(lambda level: level / 257)
            pixels = np.array(image.convert("RGBA"))
            if self._bare.clear:
                pixels[self._is_clear(pixels, deep), 3] = 0
        except (OSError, SyntaxError) as error:
            raise ValueError(error) from error
        if self.orientation > 4:
            pixels = pixels.swapaxes(0, 1)
        across = -1 if self.orientation in (2, 3, 6, 7) else 1
        down = -1 if self.orientation in (3, 4, 7, 8) else 1
        return pixels[::down, ::across]

    def _open(self) -> Any:
        from PIL import Image

        try:
            with warnings.catch_warnings(action="ignore"):
                return Image.open(io.BytesIO(self._bare.data), formats=_FORMATS)
        except Image.DecompressionBombError as error:
            raise OverflowError(error) from error
        except (OSError, SyntaxError) as error:
            raise ValueError(error) from error

    def _is_clear(self, pixels: Pixels, deep_grey: Any) -> Any:
        bits, channels = self._bare.data[24], 1 if self._bare.data[25] == _GREY else 3
        if len(self._bare.clear) != 2 * channels:
            return np.zeros(pixels.shape[:2], bool)
        brightest = (1 << bits) - 1
        key = np.frombuffer(self._bare.clear, ">u2") & brightest
        if deep_grey is not None:
            return deep_grey == key[0]
        if bits < 16:
            return (pixels[..., :channels] == key * (255 // brightest)).all(axis=2)
        # Pillow keeps each sample's first byte. Told the other byte order, it gives the second.
        low = self._open()
        low.tile = [each._replace(args="RGB;16L") for each in low.tile]
        return ((pixels[..., :3] == key >> 8) & (np.asarray(low) == key & 255)).all(axis=2)


def _orientation(data: bytes) -> int:
    from PIL import ExifTags, Image

    exif = Image.Exif()
    try:
        with warnings.catch_warnings(action="ignore"):
            exif.load(data)
            found = exif.get(ExifTags.Base.Orientation, 1)
    except (OSError, ValueError, SyntaxError, TypeError, struct.error):
        return 1
    return int(found) if found in range(1, 9) else 1
