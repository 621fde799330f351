"""Gives each character of a paragraph its place."""

from collections.abc import Iterator
from itertools import groupby, pairwise
from math import inf
from operator import attrgetter
from typing import NamedTuple

from saisei.errors import SaiseiError
from saisei.render.text.breaking import SPACES, line_ends
from saisei.render.text.family import Family
from saisei.render.text.pieces import Cutting, Glyph, Piece
from saisei.sim.picture.draw_list import Paragraph
from saisei.sim.picture.markup import Span, spans_of

MOST_CHARACTERS = 100_000
RUBY_LINE_HEIGHT = 1.7


class Layout(NamedTuple):
    glyphs: list[Glyph]
    width: float
    height: float
    smooth: bool


def lay_out(paragraph: Paragraph, family: Family) -> Layout:
    """Break a paragraph into lines, and align them."""
    if len(paragraph.text) > MOST_CHARACTERS:
        raise SaiseiError(f"One text has {MOST_CHARACTERS:,} characters at most. Draw a part.")
    spans = spans_of(paragraph.text)
    cutting, has_ruby = Cutting(family, spans, paragraph.size), any(each.ruby for each in spans)
    pieces = list(_with_ruby(cutting, spans, family)) if has_ruby else cutting.pieces()
    room = inf if paragraph.width is None else paragraph.width
    ends = line_ends([each.text for each in pieces], [each.width for each in pieces], room)
    lines = [pieces[first:last] for first, last in pairwise([0, *ends])]
    for line in lines:
        while line and (line[-1].text == "\n" or (room < inf and line[-1].text in SPACES)):
            line.pop()
        line.sort(key=attrgetter("place"))
    widths = [sum(piece.width for piece in line) for line in lines]
    width = room if room < inf else max(widths)
    line_height = max(paragraph.line_height, RUBY_LINE_HEIGHT if has_ruby else 0)
    is_one_size = all(each.scale <= 1 for each in spans)
    glyphs, above = [], 0.0  # the sizes of the lines above, added up
    for line, used in zip(lines, widths, strict=True):
        size = paragraph.size
        if not is_one_size:
            size = max([size, *(each.size for piece in line for each in piece.glyphs)])
        # Capitals sit in the middle of the line, whatever the font says of its own height.
        x = (width - used) * paragraph.align
        y = (above + size / 2) * line_height + family.capital_height(size) / 2
        for piece in line:
            glyphs += [Glyph(*each[:5], each.x + x, each.y + y) for each in piece.glyphs]
            x += piece.width
        above += size
    return Layout(glyphs, width, above * line_height, family.smooth)


def _with_ruby(cutting: Cutting, spans: tuple[Span, ...], family: Family) -> Iterator[Piece]:
    for number, members in groupby(cutting.pieces(), lambda each: cutting.span_number(each.start)):
        span, base = spans[number], list(members)
        if not span.ruby:
            yield from base
            continue
        size, first = cutting.size_of(span), base[0]
        reading = Cutting(family, [Span(span.ruby, span.color)], size / 2).pieces()
        width = max(sum(piece.width for piece in row) for row in (base, reading))
        glyphs = list(_spread(base, width))
        for glyph in _spread(reading, width):
            index = first.start + glyph.index_in_text * len(span.text) // len(span.ruby)
            glyphs.append(glyph._replace(index_in_text=index, y=glyph.y - size))
        yield first._replace(text="".join(each.text for each in base), width=width, glyphs=glyphs)


def _spread(row: list[Piece], width: float) -> Iterator[Glyph]:
    """Space kana and kanji out over a width, with half a gap at each end. Centre other text."""
    spare = width - sum(piece.width for piece in row)
    gap = 0 if all(piece.text < "\u2e80" for piece in row) else spare / len(row)
    x = (spare - gap * (len(row) - 1)) / 2
    for piece in sorted(row, key=attrgetter("place")):
        yield from (glyph._replace(x=glyph.x + x) for glyph in piece.glyphs)
        x += piece.width + gap
