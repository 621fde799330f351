"""Glyphs from the browser's canvas, which looks for a missing character in other fonts itself."""

import json
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from saisei.assets.library import Library
from saisei.browser import bytes_from, page
from saisei.errors import AssetError
from saisei.render.text.browser_rules import grapheme_starts
from saisei.render.text.fallbacks import FALLBACKS
from saisei.render.text.glyphs import Cluster, Cover, Font, Imitation, Key, outlined
from saisei.render.text.scripts import UNSPACED, is_emoji

FONT_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2")
DEFAULT_FONT = "/saisei/default-font"


class Face(NamedTuple):
    """A list of fonts as CSS spells it. The page names a font file by its path."""

    style: str
    families: str
    keeps_color: bool = False

    def _at(self, size: float) -> str:
        return f"{self.style} {size}px {self.families}"

    def advance(self, size: float, text: str, following: str, smooth: bool) -> float:
        """In whole pixels and with no kerning, as on the desktop, so that lines break alike."""
        return round(float(page().painting.advance(self._at(size), text)))

    def shape(self, size: float, word: str, smooth: bool) -> list[Cluster]:
        """The browser shapes only what it draws in one go, so a joined word is one glyph."""
        starts = grapheme_starts(word) if UNSPACED.match(word) else [0]
        parts = ((start, word[start:end]) for start, end in pairwise([*starts, len(word)]))
        return [
            Cluster(n, self.advance(size, text, "", smooth), ((text, 0, 0),)) for n, text in parts
        ]

    def cover(self, size: float, key: Key, stroke: float, smooth: bool) -> Cover:
        painting, is_picture = page().painting, self.keeps_color
        glyph = painting.glyph(
            self._at(size), key, 0.0 if is_picture else float(stroke), is_picture
        )
        pixels, corner = bytes_from(glyph.cover), (glyph.left, glyph.top)
        if not is_picture:
            cover = pixels.reshape(glyph.height, glyph.width)
            # With no hinting to keep them apart, strokes would run together at a lower threshold.
            return cover if smooth else cover * (cover > 140), corner
        rgba = pixels.reshape(glyph.height, glyph.width, 4)
        premultiplied = rgba[:, :, 2::-1] * rgba[:, :, 3:].astype(np.uint16) // 255
        return outlined(
            (np.dstack([premultiplied.astype(np.uint8), rgba[:, :, 3]]), corner), stroke
        )


class OutlineFonts:
    """The fonts that a game asked for, and behind them the browser's."""

    def __init__(self, names: list[str], assets: Library) -> None:
        self._names = [_family(name, assets) for name in (*names, "default")]
        # The default font is a bold one, so what stands in for it is too.
        self._bold = self._names[0] == DEFAULT_FONT or names[0].casefold().endswith(" bold")
        quoted = (json.dumps(each, ensure_ascii=False) for each in (*self._names, *FALLBACKS))
        self._families = ", ".join([*quoted, "sans-serif"])

    def is_in_first(self, count: int, character: str) -> bool:
        """A browser does not tell which characters a font has, so trust only a game's own file."""
        return any(each.startswith("/") for each in self._names[:count])

    def font_for(self, text: str, is_shaped: bool, bold: bool, italic: bool) -> Font:
        if is_shaped and is_emoji(text):
            return Face("normal", self._families, keeps_color=True)
        style = f"{'italic ' * italic}{'bold' if bold or self._bold else 'normal'}"
        face = Face(style, self._families)
        return Imitation(face, True, False) if bold and self._bold else face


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
