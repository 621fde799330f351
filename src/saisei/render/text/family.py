"""A game's list of fonts, and for each character the one that draws it."""

from functools import lru_cache

from saisei.assets.library import Library
from saisei.render.text.bitmap_files import BITMAP_SUFFIXES, read_bitmap_font
from saisei.render.text.bitmaps import BitmapFont
from saisei.render.text.faces import OutlineFonts
from saisei.render.text.glyphs import Font, Imitation
from saisei.render.text.pixel_font import pixel_font

_CAPITALS = 0.72  # of the size, in a usual font


class Family:
    """The fonts that are named, in their order, and behind them the system's."""

    def __init__(self, names: str | None, assets: Library, smooth: bool = True) -> None:
        listed = [name.strip() for name in (names or "").split(",") if name.strip()]
        listed = listed or ([] if smooth else ["pixel"])
        self.smooth = smooth or "smooth" in map(str.casefold, listed)
        self._bitmaps: list[tuple[int, BitmapFont]] = []  # each with how many others are before it
        others: list[str] = []
        for name in listed:
            if name.casefold() == "pixel":
                self._bitmaps.append((len(others), pixel_font()))
            elif name.casefold().endswith(BITMAP_SUFFIXES):
                self._bitmaps.append((len(others), read_bitmap_font(assets, name)))
            else:
                others.append("default" if name.casefold() == "smooth" else name)
        self._outlines = OutlineFonts(
            [*others, "default"] if self._bitmaps and others else others, assets
        )
        self.font_for = lru_cache(1 << 14)(self._font_for)

    def capital_height(self, size: float) -> float:
        """Return the height of the first font's capitals."""
        first = self.font_for("H", False, False, False)
        return first.capital_height(size) if isinstance(first, BitmapFont) else _CAPITALS * size

    def _font_for(self, text: str, is_shaped: bool, bold: bool, italic: bool) -> Font:
        for earlier, font in self._bitmaps:
            if font.has(text) and not self._outlines.is_in_first(earlier, text[0]):
                return Imitation(font, bold, italic) if bold or italic else font
        return self._outlines.font_for(text, is_shaped, bold, italic)
