"""Puts a story's files together as a `Book`."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from pathlib import Path

from saisei import AssetError
from saisei.inner import EFFECTS, suggestion
from saisei.kits.story.book import Book, Edition, Row
from saisei.kits.story.expressions import Flags, parse_condition, parse_effect
from saisei.kits.story.files import cells
from saisei.kits.story.files.commands import parse_call
from saisei.kits.story.files.doubts import check_voices, point_out
from saisei.kits.story.files.flags import FlagUses
from saisei.kits.story.files.folder import Folder, name_key
from saisei.kits.story.files.lines import at_colon, speaker_and_text
from saisei.kits.story.files.looks import read_look
from saisei.kits.story.files.media import Media
from saisei.kits.story.files.problems import Mistake, Problems, quoted, refusal
from saisei.kits.story.files.reading import ScenarioFiles
from saisei.kits.story.files.tables import Record, read_table, whole_number
from saisei.kits.story.files.translations import (
    TranslatedFile,
    lines_by_colons,
    parse_translation,
    translate,
)
from saisei.kits.story.look import USUAL_SIZE, Look
from saisei.kits.story.steps import Scenario

MOST_SPANNED = 20_000_000


def load_book(
    path: Path,
    *,
    prefix: str = "",
    only: str = "",
    effects: Collection[str] = tuple(EFFECTS),
    media: Path | None = None,
    by_colons: bool = False,
) -> Book:
    """Read a story's folder, or with `only`, one scenario in it as a story of one row.

    Pictures and sounds are in `media`, if that is another folder, and `prefix` leads to them from
    the game's. With `by_colons`, a colon alone makes speech in any language, as replays of format 1
    expect. Raise `AssetError` with every mistake.
    """
    try:
        folder = media_folder = Folder(path)
        if media and media != path:
            media_folder = Folder(media)
            media_folder.hash = folder.hash
        return _Loader(folder, media_folder, prefix, effects, by_colons).book(only)
    except OSError as error:
        raise AssetError(f"{error.filename} cannot be read: {error.strerror}.") from None


def checked_book(path: Path) -> Book:
    """Read a story as the check does, which also opens each voice and forgives no slip."""
    book = load_book(path)
    mistakes, missing = check_voices(book)
    if book.slips or mistakes:
        raise refusal([*book.slips, *mistakes], book.notes)
    book.media.missing += missing
    return book


class _Loader:
    """Files are hashed in the order of reading, and replays hold the hash: keep that order."""

    def __init__(
        self, folder: Folder, media: Folder, prefix: str, effects: Collection[str], by_colons: bool
    ) -> None:
        self.folder, self.problems = folder, Problems()
        self.media = Media(media, prefix, self.problems)
        self.flags = FlagUses(self.problems)
        self.files = ScenarioFiles(folder, self.media, self.flags, effects, self.problems)
        self.ids: dict[str, int] = {}
        self.by_colons = by_colons

    def book(self, only: str) -> Book:
        # The settings are read twice, since they say how they themselves are encoded.
        if pages := cells.code_pages_in(cells.read_settings(self.folder, Problems())):
            self.folder.code_pages, self.folder.encodings = pages, {}
        settings = cells.read_settings(self.folder, self.problems)
        characters = frozenset(map(name_key, settings.listed("characters")))
        named = characters | {name_key(n[6:]) for n in settings if n.startswith("color ")}
        self.files.split = (
            at_colon if self.by_colons else partial(speaker_and_text, characters=named)
        )
        rows = self.lone_row(only) if only else self.rows()
        self.files.follow_jumps()
        defaults, files = self.flags.defaults(), tuple(self.files.read.values())
        self.check_words(files, defaults)
        editions = self.editions(settings, defaults)
        gallery = self.gallery(settings)
        self.problems.raise_if_any()
        book = Book(
            rows=tuple(row._replace(scenario=self.files.whole(row.scenario)) for row in rows),
            defaults=defaults,
            shown=frozenset(self.flags.shown),
            editions=editions,
            media=self.media,
            stamp=self.folder.hash.hexdigest(),
            encodings=self.folder.encodings,
            files=files,
            characters=characters,
            gallery=gallery,
            slips=tuple(self.problems.slips),
        )
        point_out(book, self.folder, self.problems)
        return replace(book, notes=self.notes())

    def notes(self) -> tuple[str, ...]:
        examples = {name: file for file, name in reversed(self.folder.encodings.items())}
        if len(examples) < 2:
            return (*self.problems.doubts,)
        guesses = ", ".join(f"{file} as {name}" for name, file in examples.items())
        advice = "Save the files as UTF-8, or give `languages` or `encoding` in settings.csv."
        return (*self.problems.doubts, f"Some text may be misread: {guesses}. {advice}")

    def lone_row(self, name: str) -> list[Row]:
        stem = re.sub(r"(?i)\.txt$", "", name)
        if not self.folder.find(f"{stem}.txt"):
            nearest = suggestion(name, (each.name for each in self.folder.path.glob("*.txt")))
            raise AssetError(f"{stem}.txt is missing from {self.folder.path}.{nearest}")
        return [Row(stem, 1, 1, None, (), True, self.files.scenario(stem, name))]

    def rows(self) -> list[Row]:
        self.flags.declared = cells.read_flags(self.folder, self.problems)
        known, optional = len(self.problems.found), ("when", "set", "kind", "scene")
        records = read_table(self.folder, "events", ("id", "phase"), optional, self.problems)
        if not records and len(self.problems.found) == known:
            lacking = "has no events.csv or events.xlsx" if records is None else "has no events"
            self.problems.add(str(self.folder.path), f"It {lacking}.")
        rows = [*map(self.row, records or ())]
        if sum(row.last - row.first for row in rows) > MOST_SPANNED:
            limit = f"the limit is {MOST_SPANNED:,} phases in all"
            self.problems.add("events", f"Too many rows have long ranges: {limit}.")
        return rows

    def row(self, record: Record) -> Row:
        name = whole_number(record.text("id"))
        row, at = Row(name, 1, 1, None, (), False, Scenario("")), self.problems.at
        with at(record.where("id")):
            if not re.fullmatch(r"[^\x00-\x1f/\\]{1,100}", name):
                raise Mistake("A row needs an id, which is also its file's name, such as 100.")
            if (earlier := self.ids.setdefault(name_key(name), record.number)) != record.number:
                raise Mistake(f"Row {earlier} has the id {quoted(name)} already.")
            if not record.text("scene"):
                row = row._replace(scenario=self.files.scenario(name, record.where("id")))
        with at(record.where("phase")):
            first, last = cells.parse_phase(record.text("phase"))
            row = row._replace(first=first, last=last)
        with at(record.where("when")):
            if record.text("when"):
                row = row._replace(when=(when := parse_condition(record.text("when"))))
                self.flags.test([when], record.where("when"))
        with at(record.where("set")):
            row = row._replace(effect=parse_effect(record.text("set")))
            self.flags.assign(row.effect, record.where("set"))
        with at(record.where("kind")):
            row = row._replace(is_ending=cells.is_ending(record.text("kind")))
        with at(record.where("scene")):
            if record.text("scene"):
                call = parse_call(record.text("scene"))
                self.flags.give(call.flag, record.where("scene"))
                row = row._replace(scenario=Scenario(record.file, (call,), (0,), (), bytes(4)))
        return row

    def check_words(self, files: tuple[Scenario, ...], defaults: Flags) -> None:
        places: dict[str, tuple[str, int]] = {}
        for scenario in files:
            self.flags.show(scenario.words, scenario.file, defaults)
            for words in scenario.words:
                file, line = places.setdefault(words.id.casefold(), (scenario.file, words.line))
                if (file, line) != (scenario.file, words.line):
                    taken = f"Line {line} of {file} has the id {quoted(words.id)} already."
                    self.problems.add(f"{scenario.file}, line {words.line}", taken)

    def editions(self, settings: cells.Settings, defaults: Flags) -> dict[str, Edition]:
        first, *others = cells.languages_in(settings) or ["en"]
        look = read_look(settings, Look(), self.media, self.problems)
        self.media.stage_height = (look.size or USUAL_SIZE)[1]
        editions = {first: Edition(settings, look)}
        editions |= {each: self.translation(each, look, defaults) for each in others}
        for edition in editions.values():
            background = edition.settings.get("background", "")
            self.media.want_picture(background, "settings", or_color=True)
            self.media.want_sound(edition.settings.get("music", ""), "settings")
        return editions

    def translation(self, language: str, look: Look, defaults: Flags) -> Edition:
        inside = None
        with self.problems.at("settings"):
            inside = self.folder.find(language)
        edition = Edition(look=look, folder=language)
        if inside and (self.folder.path / inside).is_dir():
            settings = cells.read_settings(self.folder, self.problems, inside)
            look = read_look(settings, look, self.media, self.problems)
            edition = Edition(settings, look, folder=inside)
        else:
            inside = None
            self.media.missing.append((f"{language}/", "settings"))
        pairs = []
        for scenario in self.files.read.values():
            other = TranslatedFile(f"{edition.folder}/{scenario.file}", "", [])
            with self.problems.at(other.file):
                if inside and scenario.words and (file := self.folder.find(scenario.file, inside)):
                    other = parse_translation(self.folder.text(file), file, self.problems)
            self.flags.show((each.words for each in other.lines), other.file, defaults)
            pairs += [(scenario, other)] if scenario.words else []
        translate(edition, pairs, self.problems)
        if self.by_colons:
            edition.lines |= lines_by_colons(pairs)
        return edition

    def gallery(self, settings: cells.Settings) -> tuple[str, ...]:
        names = tuple(dict.fromkeys(settings.listed("gallery")))
        for name in names:
            if self.media.picture(name) == ():
                self.media.want_sound(name, settings.cells["gallery"])
        return names
