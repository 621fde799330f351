"""Gives each character of a paragraph its place."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from math import inf
from typing import NamedTuple

from saisei.errors import SaiseiError
from saisei.render.text.breaking import SPACES, line_ends
from saisei.render.text.faces import Face, Family
from saisei.sim.picture.colors import Rgba
from saisei.sim.picture.draw_list import Paragraph
from saisei.sim.picture.markup import Span, spans_of

MOST_CHARACTERS = 100_000
RUBY_LINE_HEIGHT = 1.7
_BREAK = re.compile("\r\n|[\n\r\u2028\u2029]")


class Glyph(NamedTuple):
    text: str  # a character, with any marks that combine with it
    face: Face
    size: float
    color: Rgba | None
    index_in_text: int  # of the character that it appears and moves with
    x: float
    y: float  # its baseline


class Layout(NamedTuple):
    glyphs: list[Glyph]
    width: float
    height: float


class _Piece(NamedTuple):
    """A character, or a word with its ruby: never split across lines."""

    text: str
    width: float
    glyphs: list[Glyph]


@lru_cache(maxsize=1 << 15)
def _advance(face: Face, size: float, text: str, following: str, smooth: bool) -> float:
    return face.advance(size, text, following, smooth)


def _clusters(text: str) -> list[tuple[int, str]]:
    found: list[tuple[int, str]] = []
    for index, character in enumerate(text):
        kind = unicodedata.category(character)
        if _BREAK.match(character):
            if text[index : index + 2] != "\r\n":
                found.append((index, "\n"))
        elif kind in ("Mn", "Me") and found and found[-1][1] != "\n":
            # Variation selectors are marks too, and most fonts would draw a box for one.
            if len(found[-1][1]) < 8 and "VARIATION" not in unicodedata.name(character, ""):
                found[-1] = found[-1][0], unicodedata.normalize("NFC", found[-1][1] + character)
        elif character == "\t":
            found += [(index, " ")] * 4
        elif kind not in ("Cc", "Cf", "Cs") or character in SPACES:
            found.append((index, character))
    return found


class Typesetter:
    """Sets paragraphs in one family."""

    def __init__(self, family: Family, smooth: bool) -> None:
        self._family, self._smooth = family, smooth

    def layout(self, paragraph: Paragraph) -> Layout:
        """Break a paragraph into lines, and align them."""
        if len(paragraph.text) > MOST_CHARACTERS:
            raise SaiseiError(f"One text has {MOST_CHARACTERS:,} characters at most. Draw a part.")
        spans, size = spans_of(paragraph.text), paragraph.size
        pieces, start = [], 0
        for span in spans:
            row = list(self._pieces(span.text, size, span.color, start))
            pieces += [self._with_ruby(row, span, size, start)] if span.ruby and row else row
            start += len(span.text)
        room = inf if paragraph.width is None else paragraph.width
        ends = line_ends([each.text for each in pieces], [each.width for each in pieces], room)
        lines = [pieces[first:last] for first, last in pairwise([0, *ends])]
        if room < inf:
            for line in lines:
                while line and (line[-1].text in SPACES or line[-1].text == "\n"):
                    line.pop()
        widths = [sum(piece.width for piece in line) for line in lines]
        width = room if room < inf else max(widths)
        has_ruby = any(span.ruby for span in spans)
        pitch = size * max(paragraph.line_height, RUBY_LINE_HEIGHT if has_ruby else 0)
        glyphs = []
        for number, (line, used) in enumerate(zip(lines, widths, strict=True)):
            # Capitals sit in the middle of the line, whatever the font says of its own height.
            x, y = (width - used) * paragraph.align, (number + 0.5) * pitch + 0.36 * size
            for piece in line:
                glyphs += [Glyph(*each[:5], each.x + x, each.y + y) for each in piece.glyphs]
                x += piece.width
        return Layout(glyphs, width, len(lines) * pitch)

    def _pieces(self, text: str, size: float, color: Rgba | None, start: int) -> Iterator[_Piece]:
        for (index, cluster), (_, following) in pairwise([*_clusters(text), (0, "")]):
            if cluster in ("\n", "\u200b", "\u3000"):
                yield _Piece(cluster, size if cluster == "\u3000" else 0, [])
                continue
            face = self._family.face_for(cluster[0])
            kerned = following if following.isascii() and cluster.isascii() else ""
            width = _advance(face, size, cluster, kerned.strip(), self._smooth)
            glyph = Glyph(cluster, face, size, color, start + index, 0, 0)
            yield _Piece(cluster, width, [] if cluster.isspace() else [glyph])

    def _with_ruby(self, base: list[_Piece], span: Span, size: float, start: int) -> _Piece:
        reading = list(self._pieces(span.ruby, max(1, size / 2), span.color, 0))
        width = max(sum(piece.width for piece in row) for row in (base, reading))
        glyphs = list(_spread(base, width))
        for glyph in _spread(reading, width):
            index = start + glyph.index_in_text * len(span.text) // len(span.ruby)
            glyphs.append(glyph._replace(index_in_text=index, y=-size))
        return _Piece("".join(piece.text for piece in base), width, glyphs)


def _spread(row: list[_Piece], width: float) -> Iterator[Glyph]:
    """Space kana and kanji out over a width, with half a gap at each end. Centre other text."""
    spare = width - sum(piece.width for piece in row)
    gap = 0 if all(piece.text.isascii() for piece in row) else spare / len(row)
    x = (spare - gap * (len(row) - 1)) / 2
    for piece in row:
        yield from (glyph._replace(x=x) for glyph in piece.glyphs)
        x += piece.width + gap
