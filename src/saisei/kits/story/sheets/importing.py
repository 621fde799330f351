"""Reads a translator's sheet, and writes that language's scenarios from it."""

import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from saisei import AssetError
from saisei.inner import write_atomically
from saisei.kits.story.book import Book
from saisei.kits.story.files import lines as forms
from saisei.kits.story.files.cells import code_pages_in
from saisei.kits.story.files.flags import unknown_flag
from saisei.kits.story.files.folder import Folder, folded
from saisei.kits.story.files.loading import load_book
from saisei.kits.story.files.problems import Mistake, Problems, quoted
from saisei.kits.story.files.tables import SUFFIXES, Record, read_records
from saisei.kits.story.files.translations import (
    likeness,
    parse_translation,
    speakers_names,
    title_id,
)
from saisei.kits.story.sheets.cells import unguarded
from saisei.kits.story.sheets.exporting import TRANSLATION_COLUMNS, language_among
from saisei.kits.story.steps import Scenario, Words

_REQUIRED = ("id", "original", "translation")
_ERROR_VALUE = re.compile(r"#(?:NAME\?|VALUE!|REF!|DIV/0!|N/A|NUM!|NULL!|ERROR!)|Err:\d+")
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?: \d\d:\d\d:\d\d)?|\d\d:\d\d:\d\d")
_SAME_LINE = 0.8  # a spreadsheet may have changed an original's quotation marks, but no more


def import_translation(folder: Path, sheet: Path, wanted: str | None) -> str:
    """Return what to tell the writer. With any mistake in the sheet, nothing is written."""
    book = load_book(folder)
    language = language_among(list(book.editions)[1:], wanted)
    if sheet.suffix.lower() not in SUFFIXES or not sheet.is_file():
        raise AssetError(f"{sheet} is not a sheet. Give an .xlsx, .csv or .tsv file.")
    problems, beside = Problems(), Folder(sheet.parent)
    beside.code_pages = (
        code_pages_in(book.editions[book.language_like("")].settings) or beside.code_pages
    )
    merging = _Merging(book, language, problems)
    with problems.at(sheet.name):
        optional = [each for each in TRANSLATION_COLUMNS if each not in _REQUIRED]
        for record in read_records(beside, sheet.name, _REQUIRED, optional, problems):
            merging.take(record)
    problems.raise_if_any()
    said = [f"Read {file} as {encoding}." for file, encoding in beside.encodings.items()]
    story, inside = Folder(folder), merging.edition.folder
    targets = {
        (story.find(inside) and story.find(each.file, inside)) or f"{inside}/{each.file}": each
        for each in book.files
        if each.file in merging.touched
    }
    for file, scenario in targets.items():
        data = "\n".join([*merging.text_of(scenario), ""]).lstrip("\n").encode()
        said += _replace(folder / file, data)
    total = f"Imported {merging.count:,} lines into {len(targets):,} files in {inside}/."
    return "\n".join([*problems.doubts, *said, total])


def _replace(path: Path, data: bytes) -> list[str]:
    """If the file has any line that the new one lacks, it is kept under another name."""
    old = path.read_bytes() if path.exists() else b""
    said = []
    if set(old.splitlines()) - set(data.splitlines()):
        names = (path.with_name(f"{path.name}.{number}.old") for number in count(1))
        write_atomically(kept := next(each for each in names if not each.exists()), old)
        said.append(f"The former {path.name} is kept as {kept.name}.")
    write_atomically(path, data)
    return said


class _Merging:
    """The translation so far, with the sheet's lines laid over it. Empty cells change nothing."""

    def __init__(self, book: Book, language: str, problems: Problems) -> None:
        self.book, self.problems, self.edition = book, problems, book.editions[language]
        self.originals = {n.id.casefold(): (each, n) for each in book.files for n in each.words}
        self.originals |= {
            title_id(each).casefold(): (each, Words("", each.title, False, 0))
            for each in book.files
            if each.title
        }
        self.lines, self.titles = dict(self.edition.lines), dict(self.edition.titles)
        self.leftovers = {file: list(each) for file, each in self.edition.leftovers.items()}
        self.rows: dict[str, int] = {}
        self.touched: set[str] = set()
        self.count = 0
        self._names: dict[str, str] | None = None

    def take(self, record: Record) -> None:
        name, was, text = (_text(record, column) for column in _REQUIRED)
        if not text:
            return
        with self.problems.at(record.where("id")):
            if not name:
                raise Mistake("A translation needs the id that `export` gave its row.")
            if (earlier := self.rows.setdefault(name.casefold(), record.number)) != record.number:
                raise Mistake(f"Row {earlier} has the id {quoted(name)} already.")
            scenario, original = self.originals.get(name.casefold(), (None, None))
            with self.problems.at(record.where("translation")):
                self._check(text, was)
            if scenario and original and self._is_for(original, scenario, was, record):
                self.touched.add(scenario.file)
                self.count += 1
                self._keep(scenario, original, _text(record, "translated speaker"), text, record)
            else:
                self._keep_as_stale(record, scenario, was, text)

    def _is_for(self, original: Words, scenario: Scenario, was: str, record: Record) -> bool:
        if folded(was).split() == folded(original.text).split():
            return True
        # Such an id is made from the words, so these cannot have changed since the export.
        if not re.fullmatch(rf"{re.escape(scenario.file[:-4])}_[0-9a-f]{{8}}(_\d+)?", original.id):
            return False
        if likeness(folded(was), folded(original.text)) < _SAME_LINE:
            advice = "Was one column sorted or shifted by itself, or saved in another encoding?"
            wrong = f"The line with this row's id is {quoted(original.text)}. {advice}"
            self.problems.add(record.where("original"), wrong)
        return True

    def _check(self, text: str, was: str) -> None:
        if text != was and (_ERROR_VALUE.fullmatch(text) or _DATE.fullmatch(text)):
            raise Mistake(
                f"The spreadsheet has made {quoted(text)} of what was typed. Format the column as "
                "Text, and type it again."
            )
        if "\ufffd" in text or ("??" not in was and text.count("?") > max(2, len(text) / 3)):
            raise Mistake(
                f"{quoted(text)} has lost its letters. Save the sheet as .xlsx, or as CSV UTF-8."
            )
        forms.check_markup(text)
        for flag in forms.shown_flags(text):
            if folded(flag) not in self.book.defaults and flag not in forms.shown_flags(was):
                raise Mistake(unknown_flag(flag, self.book.defaults))

    def _keep(
        self, scenario: Scenario, original: Words, speaker: str, text: str, record: Record
    ) -> None:
        if not original.id:
            self.titles[scenario.file] = text
            return
        former = self.lines.get(original.id)
        speaker = speaker or (former.speaker if former else "")
        words = Words(speaker if original.speaker else "", text, original.is_option, 0)
        words = words._replace(voice=former.voice if former else "")
        trial = words._replace(speaker=words.speaker or original.speaker)
        read = parse_translation(_spelled(trial), "", Problems()).lines
        if [each.like(original)[:3] for each in read] != [trial[:3]]:
            self.problems.add(
                record.where("translation"),
                f"This cannot be a line of a scenario. It has at most {forms.LONGEST_LINE:,} "
                "characters, an option has no arrow, and a name has no colon, comma or bracket.",
            )
        self.lines[original.id] = words

    def _keep_as_stale(
        self, record: Record, scenario: Scenario | None, was: str, text: str
    ) -> None:
        name = _text(record, "id")
        stem = re.fullmatch(r"(?i)(.+)_[0-9a-f]{8}(?:_\d+)?", name)
        file = _text(record, "file") or (f"{stem[1]}.txt" if stem else "")
        known = (each for each in self.book.files if folded(each.file) == folded(file))
        if not (scenario := scenario or next(known, None)) or not was:
            raise Mistake(f"No line has the id {quoted(name)}. Is this another story's sheet?")
        self.problems.doubt(
            record.where("id"), "Its line has changed since the export, or is gone."
        )
        if name.casefold() != title_id(scenario).casefold():
            speaker, is_option = _text(record, "speaker"), folded(_text(record, "kind")) == "option"
            old = Words(speaker, was, is_option, 0)
            new = Words(_text(record, "translated speaker") or speaker, text, is_option, 0)
            self.leftovers.setdefault(scenario.file, []).append((old.source, _spelled(new)))
            self.touched.add(scenario.file)

    def text_of(self, scenario: Scenario) -> Iterator[str]:
        """Yield a file's lines. Each translation stands below its original."""
        if self._names is None:
            known = (each for _, each in self.originals.values() if each.id in self.lines)
            self._names = speakers_names((each, self.lines[each.id]) for each in known)
        if title := self.titles.get(scenario.file):
            yield f"@title {title}"
        leftovers = list(dict.fromkeys(self.leftovers.get(scenario.file, [])))
        for original in scenario.words:
            if words := self.lines.get(original.id):
                if not words.speaker and original.id not in self.edition.lines:
                    words = words._replace(
                        speaker=self._names.get(original.speaker, original.speaker)
                    )
                yield from (
                    "",
                    f"@original {original.source}",
                    _spelled(words, bool(original.speaker)),
                )
        lacking = [each.source for each in scenario.words if each.id not in self.lines]
        for was, line in leftovers:
            # One that is like no untranslated line is only kept as a note.
            is_wanted = was and any(likeness(was, each) >= 0.5 for each in lacking[:200])
            yield from ("", f"@original {was}", line) if is_wanted else ("", f"# Unused: {line}")


def _text(record: Record, column: str) -> str:
    text = re.sub(r"\s*[\x00-\x1f]\s*", " ", record.text(column)).strip()
    return text if record.file.lower().endswith(".xlsx") else unguarded(text)


def _spelled(words: Words, replaces_speech: bool = False) -> str:
    is_narration = not (words.speaker or words.is_option)
    seems_other = words.text[:1] in f"@＠*＊#＃{forms.ESCAPES}" or re.search("[:：「]", words.text)
    escape = "\\" if is_narration and (seems_other or replaces_speech) else ""
    return escape + words.source + (f" [voice={words.voice}]" if words.voice else "")
