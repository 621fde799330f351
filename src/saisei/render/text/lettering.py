"""Turns text into stamps: one for a still paragraph, or one a glyph when they move."""

from collections.abc import Iterator
from functools import cache

import numpy as np

from saisei.assets.library import Library
from saisei.errors import AssetError
from saisei.render.caching import Cache, surface_bytes
from saisei.render.images import tinted
from saisei.render.raster import BLEND_PREMULTIPLIED, SRCALPHA, Rect, Surface, surface_from_bgra
from saisei.render.shapes import Stamp, bounds_of, shades
from saisei.render.sprites import NOTHING
from saisei.render.text.family import Family
from saisei.render.text.glyphs import Font, Key
from saisei.render.text.layout import Layout, lay_out
from saisei.render.text.pieces import LARGEST_SIZE
from saisei.sim.picture.colors import Rgba, rgba
from saisei.sim.picture.draw_list import Ink, Motion, Paragraph, Text
from saisei.sim.picture.recorder import FAR, whole

_LARGEST_BLOCK = 1 << 21  # in pixels; a larger paragraph is drawn a glyph at a time


def _stamp_bytes(stamp: Stamp) -> int:
    return surface_bytes(stamp[0])


class Lettering:
    """Keeps recent layouts, glyphs and paragraphs."""

    def __init__(self, assets: Library, font: str | None, smooth: bool) -> None:
        self._font = font
        self._family = cache(lambda names: Family(names, assets, smooth))
        self._layouts = Cache(self._layout, lambda made: 1024 + 200 * len(made.glyphs), 32)
        self._glyphs = Cache(self._glyph, _stamp_bytes, 32)
        self._blocks = Cache(self._block, _stamp_bytes, 32)
        self._faded: Cache[tuple[Surface, Rgba], Surface] = Cache(
            lambda key: tinted(*key), surface_bytes, 16
        )

    def stamps(self, text: Text, size: tuple[int, int]) -> list[Stamp]:
        """Return what to blit on a canvas of this size."""
        paragraph = text.paragraph
        sane = 1 <= paragraph.size <= LARGEST_SIZE and abs(paragraph.line_height) < FAR
        if not (sane and text.opacity > 0 and abs(text.x) < FAR and abs(text.y) < FAR):
            return []
        try:
            layout = self._layouts[paragraph]
            x = whole(text.x - layout.width * text.anchor[0])
            y = whole(text.y - layout.height * text.anchor[1])
            extent = (abs(layout.width) + paragraph.size) * (abs(layout.height) + paragraph.size)
            if text.motions is None and extent <= _LARGEST_BLOCK:
                surface, (left, top) = self._blocks[paragraph, text.ink, text.reveal]
                return [(self._with_opacity(surface, text.opacity), (x + left, y + top))]
            view = Rect((-x, -y), size).inflate(4 * paragraph.size, 4 * paragraph.size)
            letters = self._letters(layout, text.ink, text.reveal, text.motions, view)
            return [
                (self._with_opacity(surface, text.opacity * opacity), (x + left, y + top))
                for (surface, (left, top)), opacity in letters
            ]
        except OSError as error:  # FreeType reads a glyph only when it is first drawn
            name = paragraph.font or self._font or "default"
            raise AssetError(f"The font {name} is damaged: {error}.") from error

    def _with_opacity(self, surface: Surface, opacity: float) -> Surface:
        return surface if opacity >= 1 else self._faded[surface, rgba("white", opacity)]

    def _layout(self, paragraph: Paragraph) -> Layout:
        snapped = paragraph._replace(size=round(paragraph.size * 2) / 2)
        return lay_out(snapped, self._family(paragraph.font or self._font))

    def _letters(
        self,
        layout: Layout,
        ink: Ink,
        reveal: int | None,
        motions: tuple[Motion, ...] | None = None,
        view: Rect | None = None,
    ) -> Iterator[tuple[Stamp, float]]:
        # All the outlines come first, so that none covers its neighbour's face.
        for outline in (ink.outline, None) if ink.outline and ink.outline_width > 0 else (None,):
            stroke = min(ink.outline_width, 64) if outline else 0
            for glyph in layout.glyphs:
                if reveal is not None and glyph.index_in_text >= reveal:
                    continue
                across, down, opacity = motions[glyph.index_in_text] if motions else (0, 0, 1)
                x, y = whole(glyph.x + across), whole(glyph.y + down)
                if opacity > 0 and (view is None or view.collidepoint(x, y)):
                    color = outline or glyph.color or ink.color
                    surface, (left, top) = self._glyphs[*glyph[:3], color, stroke, layout.smooth]
                    yield (surface, (x + left, y + top)), opacity

    def _glyph(self, key: tuple[Key, Font, float, Rgba, float, bool]) -> Stamp:
        text, face, size, color, stroke, smooth = key
        cover, corner = face.cover(size, text, stroke, smooth)
        if not cover.size:
            return NOTHING, (0, 0)
        if cover.ndim == 3:
            tint = (255, 255, 255, color[3]) if face.keeps_color else color
            return tinted(surface_from_bgra(cover), tint), corner
        if not smooth:
            cover = np.where(cover > 96, 255, 0)
        return surface_from_bgra(shades(color).take(cover)), corner

    def _block(self, key: tuple[Paragraph, Ink, int | None]) -> Stamp:
        stamps = [stamp for stamp, _ in self._letters(self._layouts[key[0]], *key[1:])]
        if not stamps:
            return NOTHING, (0, 0)
        area = bounds_of(stamps)
        block = Surface(area.size, SRCALPHA)
        moved = [(surface, (x - area.x, y - area.y)) for surface, (x, y) in stamps]
        block.fblits(moved, BLEND_PREMULTIPLIED)
        return block, area.topleft
