"""Draws a total as a PNG, in a pixel font of our own."""

import io
from functools import lru_cache

from PIL import Image, ImageDraw

from saisei.tipjar.items import yen

SCALE = 3
_CHARACTERS = "0123456789¥,"
_SHEET = """
.###. ..#.. .###. ####. ...#. ##### ..##. ##### .###. .###. #.....# ..
#...# .##.. #...# ....# ..##. #.... .#... ....# #...# #...# .#...#. ..
#...# ..#.. ....# ....# .#.#. ####. #.... ...#. #...# #...# ..#.#.. ..
#...# ..#.. ..##. .###. #..#. ....# ####. ...#. .###. .#### .#####. ..
#...# ..#.. .#... ....# ##### ....# #...# ..#.. #...# ....# ...#... ..
#...# ..#.. #.... ....# ...#. #...# #...# ..#.. #...# ...#. .#####. ..
.###. .###. ##### ####. ...#. .###. .###. ..#.. .###. .##.. ...#... .#
..... ..... ..... ..... ..... ..... ..... ..... ..... ..... ....... #.
"""
_ROWS = [line.split() for line in _SHEET.strip().splitlines()]
GLYPHS = dict(zip(_CHARACTERS, zip(*_ROWS, strict=True), strict=True))
MARGIN, HEIGHT = (4, 3), 13
CLEAR, PAPER, RIM, INK = range(4)
_PALETTE = bytes.fromhex("000000 fff4d6 e9a820 4a2c12")


@lru_cache(maxsize=1024)
def png(total: int) -> bytes:
    """Return the picture. It has its own background, so it reads on light and dark pages."""
    glyphs = [GLYPHS[each] for each in yen(total)]
    width = sum(len(glyph[0]) + 1 for glyph in glyphs) - 1 + 2 * MARGIN[0]
    picture = Image.new("P", (width, HEIGHT), CLEAR)
    picture.putpalette(_PALETTE)
    pen = ImageDraw.Draw(picture)
    pen.rounded_rectangle((0, 0, width - 1, HEIGHT - 1), 2, PAPER, RIM)
    left, top = MARGIN
    for glyph in glyphs:
        for y, row in enumerate(glyph):
            pen.point([(left + x, top + y) for x, dot in enumerate(row) if dot == "#"], INK)
        left += len(glyph[0]) + 1
    enlarged = picture.resize((width * SCALE, HEIGHT * SCALE), Image.Resampling.NEAREST)
    file = io.BytesIO()
    enlarged.save(file, "PNG", transparency=CLEAR)
    return file.getvalue()
