"""A line as it is shown: translated, with its flags filled in and its markup read."""

import re
from typing import NamedTuple

from saisei import Color, RichText, markup
from saisei.inner import Span, added_fields
from saisei.kits.story.book import Book
from saisei.kits.story.expressions import Flags
from saisei.kits.story.files.folder import folded
from saisei.kits.story.files.lines import PAUSE, SHOWN_FLAG, shown_flags, ticks_in
from saisei.kits.story.files.media import Recording
from saisei.kits.story.steps import Words

_HERE = "\x01"  # stands for a pause while the markup is read. No line or answer can hold it


class Pause(NamedTuple):
    after: int  # characters
    ticks: int | None  # None waits for the reader


@added_fields("pauses", "voice")
class Speech(NamedTuple):
    speaker: str = ""
    text: str | RichText = ""
    color: Color | None = None  # of the speaker's name
    pauses: tuple[Pause, ...] = ()
    voice: Recording | None = None


def speech_of(book: Book, language: str, original: Words, flags: Flags) -> Speech:
    """Return a line or an option. A flag's value is never read as markup."""
    words = book.translated(original, language)
    lengths: list[int | None] = []

    def mark(pause: re.Match[str]) -> str:
        if not pause["tag"]:
            return pause[0]
        lengths.append(ticks_in(pause["seconds"] or ""))
        return _HERE

    def value_of(name: re.Match[str]) -> str:
        return str(flags.get(folded(name[1] or ""), name[0]))

    spans, places = _without_marks(_marked_up(PAUSE.sub(mark, words.text), flags))
    is_plain = all(each == Span(each.text) for each in spans)
    return Speech(
        SHOWN_FLAG.sub(value_of, words.speaker),
        "".join(each.text for each in spans) if is_plain else RichText(spans),
        book.setting(f"color {folded(original.speaker)}", language) or None,
        tuple(map(Pause, places, lengths)),
        None if words.is_option else book.voice(original, language),
    )


def _marked_up(text: str, flags: Flags) -> RichText:
    # A keyword of `markup` cannot have the dot of a sys flag.
    keys = {n: n.replace(".", "ǀ") for n in shown_flags(text) if folded(n) in flags}
    template = SHOWN_FLAG.sub(lambda n: f"{{{keys[n[1]]}}}" if n[1] in keys else n[0], text)
    return markup(template, **{key: flags[folded(name)] for name, key in keys.items()})


def _without_marks(text: RichText) -> tuple[tuple[Span, ...], list[int]]:
    spans, places, length = [], [], 0
    for span in text.spans:
        *parts, last = span.text.split(_HERE)
        for part in parts:
            length += len(part)
            places.append(length)
        length += len(last)
        spans.append(span._replace(text=span.text.replace(_HERE, "")))
    return tuple(each for each in spans if each.text), places
