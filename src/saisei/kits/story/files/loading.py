"""Puts a story's files together as a `Book`."""

import re
from collections.abc import Collection, Iterable
from itertools import zip_longest
from pathlib import Path

from saisei import AssetError
from saisei.inner import EFFECTS, suggestion
from saisei.kits.story.book import Book, Edition, Row
from saisei.kits.story.expressions import Effect, Flags, parse_condition, parse_effect
from saisei.kits.story.files import cells
from saisei.kits.story.files.commands import parse_call
from saisei.kits.story.files.folder import Folder, folded, name_key
from saisei.kits.story.files.media import Media
from saisei.kits.story.files.problems import Mistake, Problems, quoted
from saisei.kits.story.files.scenarios import parse_scenario
from saisei.kits.story.files.tables import Record, read_table, whole_number
from saisei.kits.story.steps import Call, Cue, Scenario, conditions_in, effect_of

MOST_SPANNED = 20_000_000
SHOWN_FLAG = re.compile(r"\{(\w{1,64})\}")


def load_book(
    path: Path, *, prefix: str = "", only: str = "", effects: Collection[str] = tuple(EFFECTS)
) -> Book:
    """Read a story's folder, or with `only`, one scenario in it as a story of one row.

    `prefix` leads from the game's folder to this one. Raise `AssetError` with every mistake.
    """
    try:
        return _Loader(Folder(path), prefix, effects).book(only)
    except OSError as error:
        raise AssetError(f"{error.filename} cannot be read: {error.strerror}.") from None


class _Loader:
    def __init__(self, folder: Folder, prefix: str, effects: Collection[str]) -> None:
        self.folder, self.effects = folder, effects
        self.problems = Problems()
        self.media = Media(folder, prefix, self.problems)
        self.declared: Flags | None = None
        self.used: set[str] = set()
        self.shown: set[str] = set()
        self.ids: dict[str, int] = {}

    def book(self, only: str) -> Book:
        # The settings are read twice, since they say how they themselves are encoded.
        if pages := cells.code_pages_in(cells.read_settings(self.folder, Problems())):
            self.folder.code_pages, self.folder.encodings = pages, {}
        settings = cells.read_settings(self.folder, self.problems)
        rows = self.lone_row(only) if only else self.rows()
        languages = cells.languages_in(settings) or ["en"]
        editions = {languages[0]: Edition(settings)}
        editions |= {each: self.translation(each, rows) for each in languages[1:]}
        for edition in editions.values():
            self.media.want_picture(
                edition.settings.get("background", ""), "settings", or_color=True
            )
            self.media.want_sound(edition.settings.get("music", ""), "settings")
        self.problems.raise_if_any()
        defaults = dict.fromkeys(sorted(self.used), 0) | (self.declared or {}) | {"choice": 0}
        shown, stamp = frozenset(self.shown), self.folder.hash.hexdigest()
        remarks = self.notes(), self.folder.encodings
        return Book((*rows,), defaults, shown, editions, self.media, stamp, *remarks)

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
        return [Row(stem, 1, 1, None, (), True, self.scenario(stem, name))]

    def rows(self) -> list[Row]:
        self.declared = cells.read_flags(self.folder, self.problems)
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
                row = row._replace(scenario=self.scenario(name, record.where("id")))
        with at(record.where("phase")):
            first, last = cells.parse_phase(record.text("phase"))
            row = row._replace(first=first, last=last)
        with at(record.where("when")):
            if record.text("when"):
                row = row._replace(when=(when := parse_condition(record.text("when"))))
                self.use(when.reads, (), record.where("when"))
        with at(record.where("set")):
            row = row._replace(effect=parse_effect(record.text("set")))
            self.use((), row.effect, record.where("set"))
        with at(record.where("kind")):
            row = row._replace(is_ending=cells.is_ending(record.text("kind")))
        with at(record.where("scene")):
            if record.text("scene"):
                call = parse_call(record.text("scene"))
                self.use(filter(None, [call.flag]), (), record.where("scene"))
                row = row._replace(scenario=Scenario(record.file, (call,), (0,), (), bytes(4)))
        return row

    def use(self, names: Iterable[str], effect: Effect, where: str) -> None:
        assigned = (name for each in effect for name in (each.flag, *each.expression.reads))
        for name in sorted({*names, *assigned}):
            self.used.add(name)
            if self.declared is not None and name not in self.declared and name != "choice":
                advice = suggestion(name, self.declared) or " Add it there."
                self.problems.add(where, f"The flag {name!r} is not in the flags table.{advice}")

    def parsed(self, stem: str, where: str, inside: str = "") -> Scenario | None:
        if not (file := self.folder.find(f"{stem}.txt", inside)):
            self.media.missing.append((f"{inside}/{stem}.txt".lstrip("/"), where))
            return None
        with self.problems.at(file):
            return parse_scenario(self.folder.text(file), file, self.problems)
        return None

    def scenario(self, stem: str, wanted_by: str) -> Scenario:
        scenario = self.parsed(stem, wanted_by)
        if scenario is None:  # a draft can still be played
            return parse_scenario(f"\\({stem}.txt is missing.)", f"{stem}.txt", Problems())
        for step, line in zip(scenario.steps, scenario.lines, strict=True):
            where = f"{scenario.file}, line {line}"
            if isinstance(step, Cue):
                self.cue(step, where)
            elif isinstance(step, Call):
                self.use(filter(None, [step.flag]), (), where)
            else:
                tested = (name for each in conditions_in(step) for name in each.reads)
                self.use(tested, effect_of(step), where)
        self.shown.update(
            folded(n) for each in scenario.words for n in SHOWN_FLAG.findall(each.text)
        )
        return scenario

    def cue(self, cue: Cue, where: str) -> None:
        if cue.command in ("background", "show"):
            self.media.want_picture(cue.name, where, or_color=cue.command == "background")
        elif cue.command in ("music", "sound"):
            self.media.want_sound(cue.name, where)
        if cue.effect not in ("", "none", *self.effects):
            advice = suggestion(cue.effect, self.effects) or f" Use {', '.join(self.effects)}."
            self.problems.add(where, f"There is no effect {quoted(cue.effect)}.{advice}")

    def translation(self, language: str, rows: list[Row]) -> Edition:
        inside = None
        with self.problems.at("settings"):
            inside = self.folder.find(language)
        if not inside or not (self.folder.path / inside).is_dir():
            self.media.missing.append((f"{language}/", "settings"))
            return Edition()
        edition = Edition(cells.read_settings(self.folder, self.problems, inside))
        for row in rows:
            with self.problems.at(f"{inside}/{row.id}.txt"):
                original = row.scenario
                if original.words and (other := self.parsed(row.id, "settings", inside)):
                    self.compare(original, other)
                    edition.scenarios[row.id] = other
        return edition

    def compare(self, original: Scenario, other: Scenario) -> None:
        for old, new in zip_longest(original.words, other.words):
            if not (old and new and old.is_option == new.is_option):
                where = f"{other.file}, line {new.line}" if new else f"{other.file}, at its end"
                there = f"line {old.line}" if old else "the end"
                advice = "A translation needs one line for each of its lines and options."
                return self.problems.add(
                    where, f"It parts from {there} of {original.file}. {advice}"
                )
