"""Takes an animated GIF apart into still ones, which Pillow and browsers can both decode."""

import struct
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from saisei.assets.formats.common import (
    MOST_FRAMES,
    FormatError,
    Pixels,
    Reader,
    check_size,
    overlap,
)

MOST_PIXELS = 1 << 30  # in all of its frames
_CLEARS, _RESTORES = 2, 3  # what becomes of a patch once its time is up


class Patch(NamedTuple):
    """What one frame draws over the last."""

    x: int
    y: int
    disposal: int
    file: bytes


def is_gif(data: bytes) -> bool:
    """Go by its signature."""
    return data[:6] in (b"GIF87a", b"GIF89a")


def _blocks(reader: Reader) -> bytes:
    start = reader.place
    while size := reader.take(1)[0]:
        reader.take(size)
    return bytes(reader.data[start : reader.place])


def _palette(reader: Reader, flags: int) -> bytes:
    return bytes(reader.take(6 << (flags & 7) if flags & 0x80 else 0))


class Gif:
    """`durations` has each frame's milliseconds, and `passes` is 0 if it plays for ever."""

    def __init__(self, data: bytes) -> None:
        reader = Reader(data)
        self.width, self.height, self._flags = reader.values("6xHHB2x")
        check_size(self.width, self.height)
        self._palette = _palette(reader, self._flags)
        self.durations: list[int] = []
        self.patches: list[Patch] = []
        self.passes = 1
        control = bytes(4)
        while reader.left and (mark := reader.take(1)[0]) != 0x3B:
            if mark == 0x2C:
                self._read_frame(reader, control)
                control = bytes(4)
            elif mark == 0x21:
                kind, body = reader.take(1)[0], _blocks(reader)
                if kind == 0xF9:
                    control = body[1:5].ljust(4, b"\0")
                elif kind == 0xFF and body[1:14] == b"NETSCAPE2.0\x03\x01":
                    repeats = int.from_bytes(body[14:16], "little")
                    self.passes = repeats + 1 if repeats else 0
            elif mark:
                raise FormatError(f"it is damaged after frame {len(self.patches)}")
        if not self.patches:
            raise FormatError("it has no frame")
        self._picture: Pixels | None = None  # what lies behind frame `_next`
        self._next = 0

    def _read_frame(self, reader: Reader, control: bytes) -> None:
        x, y, width, height, flags = reader.values("4HB")
        check_size(width, height)
        count, area = len(self.patches) + 1, max(self.width * self.height, width * height)
        if count > MOST_FRAMES or count * area > MOST_PIXELS:
            raise FormatError(f"the limit is {MOST_FRAMES:,} frames and {MOST_PIXELS:,} pixels")
        palette = _palette(reader, flags) or self._palette
        palette_flags = (flags if flags & 0x80 else self._flags) & 0x87
        parts = [
            struct.pack("<6sHHB2x", b"GIF89a", width, height, palette_flags),
            palette,
            bytes([0x21, 0xF9, 4, control[0] & 1, 0, 0, control[3], 0]),
            struct.pack("<B4HB", 0x2C, 0, 0, width, height, flags & 0x40),
            bytes(reader.take(1)) + _blocks(reader) + b";",
        ]
        self.patches.append(Patch(x, y, control[0] >> 2 & 7, b"".join(parts)))
        hundredths = int.from_bytes(control[1:3], "little")
        self.durations.append(10 * hundredths if hundredths > 1 else 100)  # as browsers play it

    def frame(self, number: int, decode: Callable[[bytes], Pixels]) -> Pixels:
        """Return a frame. It is quickest to ask for them in order."""
        if self._picture is None or number < self._next:
            self._picture, self._next = np.zeros((self.height, self.width, 4), np.uint8), 0
        for patch in self.patches[self._next : number + 1]:
            pixels, shown = decode(patch.file), self._picture.copy()
            target, source = overlap(shown, patch.x, patch.y, pixels)
            np.copyto(target, source, where=source[..., 3:] > 0)
            if patch.disposal != _RESTORES:
                self._picture[:] = shown
            if patch.disposal == _CLEARS:
                overlap(self._picture, patch.x, patch.y, pixels)[0][:] = 0
            self._next += 1
        return shown
