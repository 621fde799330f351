"""Glyphs from the browser's canvas, which looks for a missing character in other fonts itself."""

import json

import numpy as np
from numpy.typing import NDArray

from saisei.assets.library import Library
from saisei.browser import bytes_from, page
from saisei.errors import AssetError

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".woff", ".woff2")
DEFAULT_FONT = "/saisei/default-font"


class Face:
    """A list of fonts as CSS spells it. The page names a font file by its path."""

    def __init__(self, weight: str, families: str) -> None:
        self._weight, self._families = weight, families

    def _at(self, size: float) -> str:
        return f"{self._weight} {size}px {self._families}"

    def advance(self, size: float, text: str, following: str, smooth: bool) -> float:
        """In whole pixels and with no kerning, as on the desktop, so that lines break alike."""
        return round(float(page().painting.advance(self._at(size), text)))

    def cover(
        self, size: float, text: str, stroke: float, smooth: bool
    ) -> tuple[NDArray[np.uint8], tuple[int, int]]:
        glyph = page().painting.glyph(self._at(size), text, float(stroke))
        return bytes_from(glyph.cover).reshape(glyph.height, glyph.width), (glyph.left, glyph.top)


class Family:
    """The fonts that a game asked for, and behind them the browser's."""

    def __init__(self, names: str | None, assets: Library) -> None:
        listed = [name.strip() for name in (names or "").split(",") if name.strip()]
        families = [_family(name, assets) for name in (*listed, "default")]
        # The default font is a bold one, so what stands in for it is too.
        is_bold = families[0] == DEFAULT_FONT or listed[0].casefold().endswith(" bold")
        quoted = (json.dumps(each, ensure_ascii=False) for each in families)
        self._face = Face("bold" if is_bold else "normal", ", ".join([*quoted, "sans-serif"]))

    def face_for(self, character: str) -> Face:
        return self._face


def _family(name: str, assets: Library) -> str:
    folded = name.casefold()
    if folded == "default":
        return DEFAULT_FONT
    if not folded.endswith(FONT_SUFFIXES):
        return folded.removesuffix(" bold")
    path = str(assets.path(name).resolve())
    if not page().painting.hasFont(path):
        raise AssetError(f"{name} is damaged, or is not a font that this browser reads.")
    return path
