"""Finds fonts, and for each character the first that has it."""

import io
import os
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame
from numpy.typing import NDArray

from saisei.assets.library import Library
from saisei.errors import AssetError, suggestion
from saisei.render.text.matching import installed_families, installed_font

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".woff2")
# Tried first for a missing character. Japanese comes before Chinese, which draws kanji otherwise.
_FALLBACKS = (
    *("DejaVu Sans", "Segoe UI", "Segoe UI Symbol", "BIZ UDPGothic", "Hiragino Sans"),
    *("Yu Gothic", "Meiryo", "Noto Sans CJK JP", "Noto Sans JP", "IPAexGothic", "MS Gothic"),
    *("Microsoft YaHei", "PingFang SC", "Malgun Gothic", "Apple SD Gothic Neo", "Noto Sans"),
)
_MOST_OTHERS = 200  # how many of the system's other fonts are searched after those
_UNASSIGNED = "\U0010ffff"


class Face:
    """One font file, at any size."""

    def __init__(self, source: str | bytes, index: int = 0) -> None:
        self._source, self._index = source, index
        self.at = lru_cache(16)(self._open)
        self._missing = self._looks(_UNASSIGNED)

    def _open(self, size: float) -> "FreeTypeFont":
        from PIL import ImageFont

        file = io.BytesIO(self._source) if isinstance(self._source, bytes) else self._source
        # The basic engine is in every build of Pillow, so text is set alike on every system.
        return ImageFont.FreeTypeFont(file, size, self._index, layout_engine=ImageFont.Layout.BASIC)

    def _looks(self, character: str) -> tuple[float, bytes]:
        font = self.at(24)
        return font.getlength(character), bytes(font.getmask(character))

    def advance(self, size: float, text: str, following: str, smooth: bool) -> float:
        """Return how far the pen moves, with kerning."""
        font, mode = self.at(size), "L" if smooth else "1"
        return font.getlength(text + following, mode) - font.getlength(following, mode)

    def cover(
        self, size: float, text: str, stroke: float, smooth: bool
    ) -> tuple[NDArray[np.uint8], tuple[int, int]]:
        """Return how much of each pixel a glyph covers, and its corner from the pen."""
        mask, corner = self.at(size).getmask2(
            text, "L" if smooth else "1", stroke_width=stroke, anchor="ls", stroke_filled=True
        )
        data = bytes(mask) if min(mask.size) else b""
        return np.frombuffer(data, np.uint8).reshape(mask.size[::-1]), corner

    def has(self, character: str) -> bool:
        """Say whether it draws something other than its sign for a missing glyph."""
        return self._looks(character) != self._missing


@cache
def _system_face(name: str, bold: bool) -> Face | None:
    found = installed_font(name, bold)
    try:
        return Face(found.path, found.position) if found else None
    except OSError:
        return None  # a bitmap font, which has no other sizes


@cache
def _default_face() -> Face:
    return Face(os.fspath(Path(pygame.__file__).with_name("freesansbold.ttf")))


class Family:
    """The fonts that a game asked for, and behind them the system's."""

    def __init__(self, names: str | None, assets: Library) -> None:
        listed = [name.strip() for name in (names or "").split(",") if name.strip()]
        found = [_named(name, assets) for name in listed]
        self._faces = [face for face in found if face]
        if listed and not self._faces:
            files = [each.name for each in assets.folder.glob("*") if each.suffix in _SUFFIXES]
            nearest = suggestion(listed[0], [*files, *installed_families()])
            raise AssetError(
                f"The font {names!r} is not installed.{nearest} To carry on without it, name "
                f'another after it: "{names}, default".'
            )
        # The default font is a bold one.
        self._bold = (
            not listed or self._faces[0] is _default_face() or "bold" in listed[0].casefold()
        )
        self._faces.append(_default_face())
        self.face_for = lru_cache(1 << 14)(self._face_for)

    def _face_for(self, character: str) -> Face:
        return next((face for face in self._candidates() if face.has(character)), self._faces[0])

    def _candidates(self) -> Iterator[Face]:
        yield from self._faces
        for name in (*_FALLBACKS, *installed_families()[:_MOST_OTHERS]):
            if face := _system_face(name, self._bold):
                yield face


def _named(name: str, assets: Library) -> Face | None:
    folded = name.casefold()
    if folded == "default":
        return _default_face()
    if not folded.endswith(_SUFFIXES):
        return _system_face(folded, False)
    data = assets.read(name)
    try:
        return Face(data)
    except OSError as error:
        raise AssetError(f"{name} is damaged, or is not a TrueType or OpenType font.") from error
