"""Finds fonts, and for each character the first that has it."""

import io
import os
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pygame

from saisei.assets.library import Library
from saisei.errors import AssetError, suggestion
from saisei.render.text.fallbacks import FALLBACKS
from saisei.render.text.glyphs import Cluster, Cover, Font, Imitation, Key, unshaped
from saisei.render.text.matching import installed_families, installed_font
from saisei.render.text.scripts import is_emoji
from saisei.render.text.shaping import Shaper, can_shape

if TYPE_CHECKING:
    from PIL.ImageFont import FreeTypeFont

_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
_EMOJI_FONTS = ("Segoe UI Emoji", "Apple Color Emoji", "Noto Color Emoji", "Twemoji")
_MOST_OTHERS = 200  # how many of the system's other fonts are searched after those
_UNASSIGNED = "\U0010ffff"


class Face:
    """One font file at any size, a character at a time, with FreeType's hinting."""

    keeps_color = False

    def __init__(self, source: str | bytes, index: int = 0, name: str = "") -> None:
        self._source, self._index = source, index
        self.name = name  # if it is installed
        self.at = lru_cache(16)(self._open)
        self._missing = self._looks(_UNASSIGNED)
        style = (self.at(24).getname()[1] or "").casefold()
        self.is_bold, self.is_italic = "bold" in style, "italic" in style or "oblique" in style

    @cached_property
    def shaper(self) -> Shaper:
        return Shaper(self._source, self._index)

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

    def shape(self, size: float, word: str, smooth: bool) -> list[Cluster]:
        return unshaped(self, size, word, smooth)

    def cover(self, size: float, key: Key, stroke: float, smooth: bool) -> Cover:
        mask, corner = self.at(size).getmask2(
            str(key), "L" if smooth else "1", stroke_width=stroke, anchor="ls", stroke_filled=True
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
        return Face(found.path, found.position, name) if found else None
    except OSError:
        return None  # a bitmap font, which has no other sizes


@cache
def _default_face() -> Face:
    return Face(os.fspath(Path(pygame.__file__).with_name("freesansbold.ttf")))


@cache
def _emoji_shapers() -> list[Shaper]:
    found = (installed_font(name) for name in _EMOJI_FONTS)
    return [Shaper(each.path, each.position) for each in found if each]


class OutlineFonts:
    """The fonts that a game asked for, and behind them the system's."""

    def __init__(self, names: list[str], assets: Library) -> None:
        self._named = [_named(name, assets) for name in names]
        if names and not any(self._named):
            files = [each.name for each in assets.folder.glob("*") if each.suffix in _SUFFIXES]
            nearest, listed = (
                suggestion(names[0], [*files, *installed_families()]),
                ", ".join(names),
            )
            raise AssetError(
                f"The font {listed!r} is not installed.{nearest} To carry on without it, name "
                f'another after it: "{listed}, default".'
            )
        self._faces = [*(each for each in self._named if isinstance(each, Face)), _default_face()]
        # The default font is a bold one.
        self._bold = self._faces[0] is _default_face() or "bold" in names[0].casefold()

    def is_in_first(self, count: int, character: str) -> bool:
        """Say whether one of the first few fonts that were named has a character."""
        return any(each and each.has(character) for each in self._named[:count])

    def font_for(self, text: str, is_shaped: bool, bold: bool, italic: bool) -> Font:
        """Return the first font that has a character or, for shaping, all of a grapheme."""
        is_shaped = is_shaped and can_shape()
        if is_shaped and is_emoji(text):
            own = (each.shaper if isinstance(each, Face) else each for each in self._named if each)
            for shaper in (*own, *_emoji_shapers()):
                if shaper.has_color and shaper.has(text):
                    return shaper
        face = self._first_with(text, is_shaped)
        if face.name and (bold or italic):
            own_face = _system_face(f"{face.name}{' italic' * italic}", bold or face.is_bold)
            if own_face and own_face.has(text[0]):
                bold = bold and (face.is_bold or not own_face.is_bold)
                face, italic = own_face, italic and not own_face.is_italic
        font: Font = face.shaper if is_shaped and face.shaper.has(text[0]) else face
        return Imitation(font, bold, italic) if bold or italic else font

    def _first_with(self, text: str, is_shaped: bool) -> Face:
        for wanted in dict.fromkeys([text, text[0]]):
            for face in self._candidates(is_shaped):
                if face.shaper.has(wanted) if is_shaped else face.has(text[0]):
                    return face
        return self._faces[0]

    def _candidates(self, is_shaped: bool) -> Iterator[Face]:
        # The default font has Hebrew letters, but no rules for placing their points.
        yield from (each for each in self._faces if not (is_shaped and each is _default_face()))
        for name in (*FALLBACKS, *installed_families()[:_MOST_OTHERS]):
            if face := _system_face(name, self._bold):
                yield face
        yield _default_face()


def _named(name: str, assets: Library) -> Face | Shaper | None:
    folded = name.casefold()
    if folded == "default":
        return _default_face()
    if not folded.endswith(_SUFFIXES):
        if face := _system_face(folded, False):
            return face
        found = installed_font(name)
        return _pictures(found.path) if found else None
    data = assets.read(name)
    try:
        return Face(data)
    except OSError as error:
        if shaper := _pictures(data):
            return shaper
        raise AssetError(f"{name} is damaged, or is not a TrueType or OpenType font.") from error


def _pictures(source: str | bytes) -> Shaper | None:
    """Open a font of pictured emoji, which FreeType cannot scale."""
    shaper = Shaper(source) if can_shape() else None
    return shaper if shaper and shaper.has_color else None
