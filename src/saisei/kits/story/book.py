"""A story once it is read: its rows, flags, scenarios and settings. It never changes."""

from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from saisei.kits.story.expressions import Effect, Expression, Flags
from saisei.kits.story.files.media import Media, Recording
from saisei.kits.story.files.problems import Mistake
from saisei.kits.story.look import Look
from saisei.kits.story.steps import Request, Scenario, Words, conditions_in, effect_of

LASTING = "sys."  # flags that start with this last across games


class Row(NamedTuple):
    """An event or an ending."""

    id: str
    first: int
    last: int
    when: Expression | None
    effect: Effect
    is_ending: bool
    scenario: Scenario

    def conditions(self) -> Iterator[Expression]:
        """Yield all that the row and its scenario test."""
        if self.when:
            yield self.when
        for _, step in self.scenario.rules:
            yield from conditions_in(step)

    def assignments(self) -> Effect:
        """Return all that the row and its scenario may assign."""
        return (
            *(each for _, step in self.scenario.rules for each in effect_of(step)),
            *self.effect,
        )

    def reads(self) -> set[str]:
        """Return the flags that it uses. Adding to a flag is not a use of it."""
        used = (*self.conditions(), *(each.expression for each in self.assignments()))
        return {name for each in used for name in each.reads}

    def writes(self) -> set[str]:
        """Return the flags that it may change, apart from `choice`."""
        results = {each.flag for _, each in self.scenario.rules if isinstance(each, Request)}
        return results - {""} | {each.flag for each in self.assignments()}


class Lag(NamedTuple):
    """A line that a translation lacks, or has only for other words."""

    status: str  # "missing", "stale", or "unused" for a translation whose line is gone
    file: str
    line: int
    id: str
    text: str  # the original's, or an unused translation's
    former: str = ""  # a stale translation


@dataclass
class Edition:
    """The story in one language. A translation has only words, so all editions play alike."""

    settings: dict[str, str] = field(default_factory=dict)
    look: Look = field(default_factory=Look)
    lines: dict[str, Words] = field(default_factory=dict)  # by the original's id
    titles: dict[str, str] = field(default_factory=dict)  # by the original's file
    lags: list[Lag] = field(default_factory=list)
    # By the original's file: each translation that fits no line, with the line that it was for.
    leftovers: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    folder: str = ""


@dataclass(frozen=True, eq=False)
class Book:
    rows: tuple[Row, ...]
    defaults: Flags  # every flag that is declared or used, and `choice`
    shown: frozenset[str]  # the flags that the text shows
    editions: dict[str, Edition]  # the original comes first
    media: Media
    stamp: str  # a hash of the files
    notes: tuple[str, ...] = ()  # doubts that are not mistakes
    encodings: dict[str, str] = field(default_factory=dict)  # of each file that is not Unicode
    files: tuple[Scenario, ...] = ()  # each by itself
    characters: frozenset[str] = frozenset()  # as the setting lists them
    gallery: tuple[str, ...] = ()  # the names of pictures and music
    slips: tuple[str, ...] = ()  # mistakes that it can be played with

    @cached_property
    def by_id(self) -> dict[str, Row]:
        return {row.id: row for row in self.rows}

    @cached_property
    def openings(self) -> list[int]:
        """The phases in which a row starts. In any other, nothing can qualify that did not."""
        return sorted({row.first for row in self.rows})

    @cached_property
    def _active(self) -> dict[int, list[Row]]:
        active: dict[int, list[Row]] = {phase: [] for phase in self.openings}
        for row in self.rows:
            start, end = (bisect_right(self.openings, each) for each in (row.first - 1, row.last))
            for phase in self.openings[start:end]:
                active[phase].append(row)
        return active

    @cached_property
    def is_voiced(self) -> bool:
        lines = (words for scenario in self.files for words in scenario.words)
        voices = (self.voice(each, language) for each in lines for language in self.editions)
        return self.media.has_recordings and any(voices)

    def rows_in(self, phase: int) -> list[Row]:
        """Return the rows whose phase fits, in the table's order."""
        if phase in self._active:
            return self._active[phase]
        return [row for row in self.rows if row.first <= phase <= row.last]

    def phase_after(self, phase: int) -> int | None:
        """Return the next phase in which anything can happen."""
        index = bisect_right(self.openings, phase)
        return self.openings[index] if index < len(self.openings) else None

    def setting(self, name: str, language: str) -> str:
        """Return a setting in a language, or else the original's, or else ""."""
        own = self.editions[language].settings
        return own.get(name) or next(iter(self.editions.values())).settings.get(name, "")

    def look(self, language: str = "") -> Look:
        """Return how the story looks in a language."""
        return self.editions[self.language_like(language)].look

    def translated(self, words: Words, language: str) -> Words:
        """Return a line in this language, or else the original."""
        return self.editions[language].lines.get(words.id, words)

    def voice_file(self, words: Words, language: str) -> str | None:
        """Return the file in which a line is spoken in just this language."""
        name = self.translated(words, language).voice or words.voice or words.id
        return self.media.voice_file(name, language, list(self.editions)[1:])

    def voice(self, words: Words, language: str) -> Recording | None:
        """Return a line's voice in this language, or else the original's."""
        with suppress(Mistake):  # which the check reports
            file = self.voice_file(words, language)
            file = file or self.voice_file(words, self.language_like(""))
            return self.media.recording(file) if file else None
        return None

    def title_of(self, row: Row, language: str) -> str:
        """Return what `@title` calls a row, or ""."""
        return self.editions[language].titles.get(row.scenario.file) or row.scenario.title

    def language_like(self, wanted: str) -> str:
        """Return this language if the story has it, or else the original's."""
        return wanted if wanted in self.editions else next(iter(self.editions))
