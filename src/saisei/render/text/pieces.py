"""Cuts text into the pieces that a line is filled with, and gives each its glyphs and its width."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from saisei.render.text import scripts
from saisei.render.text.breaking import SPACES
from saisei.render.text.faces import rules
from saisei.render.text.family import Family
from saisei.render.text.glyphs import Cluster, Font, Key
from saisei.sim.picture.colors import Rgba
from saisei.sim.picture.markup import Span

LARGEST_SIZE = 1024
_BREAK = re.compile("\r\n|[\n\r\u2028\u2029]")
_LINES = re.compile("[^\n\r\u2028\u2029]+")
_SURROGATES = re.compile("[\ud800-\udfff]")
_LONGEST_GRAPHEME = 32


class Glyph(NamedTuple):
    text: Key  # a character with any marks that combine with it, or a shaped glyph's number
    face: Font
    size: float
    color: Rgba | None
    index_in_text: int  # of the character that it appears and moves with
    x: float
    y: float  # its baseline


class Piece(NamedTuple):
    """A character, a cluster or a word with its ruby: never split across lines."""

    text: str
    width: float
    glyphs: list[Glyph]
    start: int
    place: float = 0  # in a text that is not all left to right, this rises to the right


@lru_cache(maxsize=1 << 15)
def _advance(font: Font, size: float, text: str, following: str, smooth: bool) -> float:
    return font.advance(size, text, following, smooth)


@lru_cache(maxsize=1 << 12)
def _shaped(font: Font, size: float, word: str, smooth: bool) -> list[Cluster]:
    return font.shape(size, word, smooth)


def _plain_clusters(text: str, offset: int = 0) -> list[tuple[int, str]]:
    found: list[tuple[int, str]] = []
    for index, character in enumerate(text):
        kind = unicodedata.category(character)
        if _BREAK.match(character):
            if text[index : index + 2] != "\r\n":
                found.append((offset + index, "\n"))
        elif kind in ("Mn", "Me") and found and found[-1][1] != "\n":
            # Variation selectors are marks too, and most fonts would draw a box for one.
            if len(found[-1][1]) < 8 and "VARIATION" not in unicodedata.name(character, ""):
                found[-1] = found[-1][0], unicodedata.normalize("NFC", found[-1][1] + character)
        elif character == "\t":
            found += [(offset + index, " ")] * 4
        elif kind not in ("Cc", "Cf", "Cs") or character in SPACES or character == "\u2060":
            found.append((offset + index, character))
    return found


class Cutting:
    """One text being cut. A word is shaped whole, even where its colour changes."""

    def __init__(self, family: Family, spans: Sequence[Span], size: float) -> None:
        self._family, self._spans, self._size = family, spans, size
        self._starts = [0, *accumulate(len(each.text) for each in spans)]
        self._text = _SURROGATES.sub("\0", "".join(each.text for each in spans))

    def span_number(self, index: int) -> int:
        """Return the place of the span that holds a character."""
        return bisect_right(self._starts, index) - 1

    def size_of(self, span: Span) -> float:
        """Return a span's size, which glyphs are cached by."""
        return min(max(round(self._size * span.scale * 2) / 2, 1), LARGEST_SIZE)

    def pieces(self) -> list[Piece]:
        """Return them in the order of their characters."""
        text = self._text
        if text.isascii() or not (scripts.SHAPED.search(text) or scripts.REORDERED.search(text)):
            return list(self._plain(_plain_clusters(text)))
        found: list[Piece] = []
        done = 0
        for line in _LINES.finditer(text):
            found += self._plain(_plain_clusters(text[done : line.start()], done))
            found += self._line(line[0], line.start())
            done = line.end()
        return found + list(self._plain(_plain_clusters(text[done:], done)))

    def _plain(self, clusters: list[tuple[int, str]]) -> Iterator[Piece]:
        family, end = self._family, 0
        for (index, cluster), (_, following) in pairwise([*clusters, (0, "")]):
            if index >= end:
                number = self.span_number(index)
                span, end = self._spans[number], self._starts[number + 1]
                size = self.size_of(span)
            if cluster in ("\n", "\u200b", "\u2060", "\u3000"):
                yield Piece(cluster, size if cluster == "\u3000" else 0, [], index)
                continue
            font = family.font_for(cluster[0], False, span.bold, span.italic)
            kerned = following if following.isascii() and cluster.isascii() else ""
            width = _advance(font, size, cluster, kerned.strip(), family.smooth)
            glyph = Glyph(cluster, font, size, span.color, index, 0, 0)
            yield Piece(cluster, width, [] if cluster.isspace() else [glyph], index)

    def _line(self, line: str, offset: int) -> list[Piece]:
        starts = rules.grapheme_starts(line)
        graphemes = [(start, line[start:end]) for start, end in pairwise([*starts, len(line)])]
        places = None
        if scripts.REORDERED.search(line):
            places = rules.places_across(line, scripts.is_right_to_left(line))
            graphemes = _mirrored(graphemes, places)
        found: list[Piece] = []
        for style, members in groupby(
            graphemes, lambda each: self._style(offset + each[0], each[1])
        ):
            firsts, texts = zip(*members, strict=True)
            if style is None:
                found += self._plain(_plain_clusters("".join(texts), offset + firsts[0]))
            else:
                found += self._word(style[0], style[1], "".join(texts), offset + firsts[0])
        if places is None:
            return found
        return [each._replace(place=places[each.start - offset]) for each in found]

    def _style(self, index: int, grapheme: str) -> tuple[Font, float, object] | None:
        """Return what graphemes must share to be shaped together, or None for a plain one."""
        if not scripts.SHAPED.search(grapheme):
            return None
        number = self.span_number(index)
        span = self._spans[number]
        font = self._family.font_for(grapheme[:_LONGEST_GRAPHEME], True, span.bold, span.italic)
        # A digit or an emoji stands alone, since it may run the other way from its neighbours.
        kind = unicodedata.category(grapheme[0])
        script = unicodedata.name(grapheme[0], "").partition(" ")[0]
        return (
            font,
            self.size_of(span),
            (script, span.ruby and number) if kind[0] in "LM" else index,
        )

    def _word(self, font: Font, size: float, word: str, offset: int) -> Iterator[Piece]:
        clusters = _shaped(font, size, word, self._family.smooth)
        ends = [*(each.start for each in clusters[1:]), len(word)]
        for (start, width, glyphs), end in zip(clusters, ends, strict=False):
            index = offset + start
            color = self._spans[self.span_number(index)].color
            placed = [Glyph(key, font, size, color, index, x, y) for key, x, y in glyphs]
            yield Piece(word[start:end], width, placed, index)


def _mirrored(graphemes: list[tuple[int, str]], places: list[float]) -> list[tuple[int, str]]:
    """Turn the brackets that run from right to left. One opens as the text after it runs."""
    found = list(graphemes)
    for number, (start, text) in enumerate(graphemes):
        if text in scripts.MIRRORED and len(graphemes) > 1:
            looks_on = number == 0 or (text in "([{" and number + 1 < len(graphemes))
            neighbour = graphemes[number + 1 if looks_on else number - 1][0]
            if (places[neighbour] < places[start]) == looks_on:
                found[number] = start, scripts.MIRRORED[text]
    return found
