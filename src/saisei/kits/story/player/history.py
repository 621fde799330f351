"""The moments that a reader has seen. They are the backlog, and the places to roll back to."""

from typing import NamedTuple

from saisei.inner import added_fields
from saisei.kits.story.book import Book
from saisei.kits.story.expressions import Flags
from saisei.kits.story.player.speech import Speech, speech_of
from saisei.kits.story.player.stage import Stage
from saisei.kits.story.progress import Place
from saisei.kits.story.steps import Choice, Line, Words

LONGEST_HISTORY = 250


@added_fields("draws")
class Moment(NamedTuple):
    """A line, choice or question as it came up. Moments share dicts, which must never change."""

    phase: int
    done: int  # how many rows had run
    choices: int
    place: Place
    flags: Flags
    lasting: Flags
    stage: Stage
    speech: Speech = Speech()  # the line, or the option that was picked
    option: int = 0
    draws: int = 0  # how many random picks had been made

    @property
    def is_line(self) -> bool:
        return self.place.kind == Line.__name__

    def original(self, book: Book) -> Words | None:
        """Return its line or its picked option, unless the files have changed since."""
        row = book.by_id.get(self.place.row)
        if row and row.scenario.marks == self.place.marks:
            step = row.scenario.steps[self.place.index]
            if isinstance(step, Line):
                return row.scenario.words[step.words]
            if isinstance(step, Choice) and 0 < self.option <= len(step.options):
                return row.scenario.words[step.options[self.option - 1].words]
        return None

    def worded(self, book: Book, language: str) -> Speech:
        """Return its words in a language."""
        if not (words := self.original(book)):
            return self.speech
        speech = speech_of(book, language, words, self.flags)
        return self.speech._replace(text=speech.text) if words.is_option else speech
