"""Joined scripts and colour emoji, by HarfBuzz."""

import io
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from typing import Any

import numpy as np

from saisei.render.text.glyphs import NO_COVER, Cluster, Cover, Key, outlined

_FINE = 64  # HarfBuzz counts in whole numbers, so a pixel is this many
_BELOW_BASELINE = 0.21  # of a pictured emoji's height


@cache
def can_shape() -> bool:
    """HarfBuzz has no wheel for Windows on ARM, where letters are drawn one by one."""
    return find_spec("uharfbuzz") is not None


class Shaper:
    """One font file, at any size. One that HarfBuzz cannot read has no characters."""

    keeps_color = True

    def __init__(self, source: str | bytes, index: int = 0) -> None:
        import uharfbuzz as hb

        blob = hb.Blob(source) if isinstance(source, bytes) else hb.Blob.from_file_path(source)
        self._face = face = hb.Face(blob, index)
        self.has_color = bool(face.has_color_png or face.has_color_paint or face.has_color_layers)
        self._at = lru_cache(16)(self._open)

    def _open(self, size: float) -> Any:
        import uharfbuzz as hb

        font = hb.Font(self._face)
        font.scale = round(size * _FINE), round(size * _FINE)
        return font

    def has(self, text: str) -> bool:
        """Say whether it has every character of a grapheme that needs a glyph."""
        font = self._at(16)
        return all(font.get_nominal_glyph(ord(each)) for each in text if not _is_invisible(each))

    def advance(self, size: float, text: str, following: str, smooth: bool) -> float:
        return sum(each.width for each in self.shape(size, text, smooth))

    def shape(self, size: float, word: str, smooth: bool) -> list[Cluster]:
        import uharfbuzz as hb

        buffer = hb.Buffer()
        buffer.add_codepoints([*map(ord, word)])
        buffer.guess_segment_properties()
        hb.shape(self._at(size), buffer)
        found = []
        shaped = zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)
        for start, members in groupby(shaped, lambda pair: pair[0].cluster):
            pen, glyphs = 0, []
            for glyph, at in members:
                glyphs.append((glyph.codepoint, (pen + at.x_offset) / _FINE, -at.y_offset / _FINE))
                pen += at.x_advance
            found.append(Cluster(start, pen / _FINE, tuple(glyphs)))
        return sorted(found)

    def cover(self, size: float, key: Key, stroke: float, smooth: bool) -> Cover:
        import uharfbuzz as hb

        font, face = self._at(size), self._face
        if face.has_color_png and len(png := font.get_glyph_color_png(key)):
            return outlined(_pictured(png.data, font.get_glyph_h_advance(key) / _FINE), stroke)
        is_painted = self.has_color and (
            face.glyph_has_color_paint(key) or face.get_glyph_color_layers(key)
        )
        raster = hb.RasterPaint() if is_painted else hb.RasterDraw()
        raster.scale_factor = _FINE, _FINE
        if is_painted:  # a painting may reach past its first outline
            reach = round(size)
            raster.extents = hb.RasterExtents(-reach // 2, -reach // 2, 3 * reach, 2 * reach, 0)
            raster.paint_glyph(font, key)
        else:
            raster.draw_glyph(font, key)
        if not (image := raster.render()) or not (box := image.extents).width * box.height:
            return NO_COVER
        rows = np.frombuffer(image.buffer, np.uint8).reshape(box.height, box.stride)[::-1]
        pixels = rows[:, : 4 * box.width].reshape(box.height, -1, 4) if is_painted else rows
        return outlined(
            (pixels[:, : box.width], (box.x_origin, -box.y_origin - box.height)), stroke
        )


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def _pictured(png: bytes, width: float) -> Cover:
    from PIL import Image

    image = Image.open(io.BytesIO(png), formats=["PNG"]).convert("RGBA").convert("RGBa")
    size = max(1, round(width)), max(1, round(width * image.height / image.width))
    pixels = np.asarray(image.resize(size, Image.Resampling.HAMMING))
    return pixels[:, :, [2, 1, 0, 3]], (0, -round(size[1] * (1 - _BELOW_BASELINE)))
