"""The moments that a reader has seen. They are the backlog, and the places to roll back to."""

from typing import NamedTuple

from saisei.kits.story.book import Book
from saisei.kits.story.expressions import Flags
from saisei.kits.story.files.folder import folded
from saisei.kits.story.files.loading import SHOWN_FLAG
from saisei.kits.story.player.message import Speech, rich
from saisei.kits.story.player.stage import Stage
from saisei.kits.story.progress import Place
from saisei.kits.story.steps import Choice, Line

LONGEST_HISTORY = 250


class Moment(NamedTuple):
    """A line or a choice as it came up. Moments share their dicts, which must never change."""

    phase: int
    done: int  # how many rows had run
    choices: int
    place: Place
    flags: Flags
    lasting: Flags
    stage: Stage
    speech: Speech = Speech()  # the line, or the option that was picked
    option: int = 0

    @property
    def is_line(self) -> bool:
        return self.place.kind == Line.__name__

    def worded(self, book: Book, language: str) -> Speech:
        """Return its words in a language. Those of an edited scenario stay as they were read."""
        row = book.by_id.get(self.place.row)
        if row and row.scenario.marks == self.place.marks:
            step = row.scenario.steps[self.place.index]
            if isinstance(step, Line):
                return speech_of(book, language, row.id, step.words, self.flags)
            if isinstance(step, Choice) and 0 < self.option <= len(step.options):
                words = step.options[self.option - 1].words
                picked = speech_of(book, language, row.id, words, self.flags)
                return self.speech._replace(text=picked.text)
        return self.speech


def speech_of(book: Book, language: str, row: str, number: int, flags: Flags) -> Speech:
    """Return a line or an option, translated and with its flags filled in."""
    original = book.by_id[row].scenario.words[number]
    words = book.translated(book.by_id[row], language).words[number]
    values = {n: flags[folded(n)] for n in SHOWN_FLAG.findall(words.text) if folded(n) in flags}
    color = book.setting(f"color {folded(original.speaker)}", language)
    return Speech(words.speaker, rich(words.text, values), color or None)
