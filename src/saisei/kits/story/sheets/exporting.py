"""Writes the sheet for a translator, and the script for voice actors."""

from pathlib import Path

from saisei import AssetError
from saisei.inner import suggestion
from saisei.kits.story.book import Book
from saisei.kits.story.files.folder import folded
from saisei.kits.story.files.translations import speakers_names, title_id
from saisei.kits.story.player.speech import speech_of
from saisei.kits.story.sheets.cells import write_sheet

# The translation comes last, so that a comma with no quotes around it is noticed.
TRANSLATION_COLUMNS = {
    **{"id": 18, "file": 12, "line": 6, "kind": 10, "status": 9, "former": 24, "speaker": 12},
    **{"original": 55, "translated speaker": 18, "translation": 55},
}
_VOICE_COLUMNS = {"voice": 24, "recorded": 9, "file": 12, "line": 6, "speaker": 14, "text": 80}
_OWN_TABLES = ("events", "flags", "settings")


def language_among(known: list[str], wanted: str | None) -> str:
    """Return the language that was asked for, or the only one that could be meant."""
    if wanted is None and len(known) == 1:
        return known[0]
    if wanted is None and known:
        raise AssetError(f"Say which language it is: --language {' or '.join(known)}.")
    if wanted is None or folded(wanted) not in known:
        raise AssetError(
            f"The story has no such translation.{suggestion(wanted or '', known)} Add it after the "
            "original in the setting `languages`, as in `en, ja`."
        )
    return folded(wanted)


def write_translation(book: Book, wanted: str | None, out: Path, folder: Path) -> str:
    """Write every line with its translation so far, and return what to tell the writer."""
    language = language_among(list(book.editions)[1:], wanted)
    edition, rows = book.editions[language], []
    lags = {each.id: each for each in edition.lags}
    lines = [words for scenario in book.files for words in scenario.words]
    names = speakers_names((each, book.translated(each, language)) for each in lines)
    for scenario in book.files:
        if scenario.title and scenario.words:
            title = edition.titles.get(scenario.file, "")
            start = title_id(scenario), scenario.file, "", "title", "" if title else "missing"
            rows.append([*start, "", "", scenario.title, "", title])
        for words in scenario.words:
            own, lag = edition.lines.get(words.id), lags.get(words.id)
            kind = "option" if words.is_option else "speech" if words.speaker else "narration"
            rows.append(
                [
                    *(words.id, scenario.file, str(words.line), kind),
                    *((lag.status, lag.former) if lag else ("", "")),
                    *(words.speaker, words.text),
                    *((own.speaker, own.text) if own else (names.get(words.speaker, ""), "")),
                ]
            )
    _spare_the_story(out, folder)
    write_sheet(out, TRANSLATION_COLUMNS, rows)
    left = sum(not row[-1] for row in rows)
    return f"Wrote {len(rows):,} lines to {out}, of which {left:,} need translating."


def write_voice_script(book: Book, wanted: str | None, out: Path, folder: Path) -> str:
    """Write every line as it is read aloud, and return what to tell the writer."""
    language = language_among(list(book.editions), wanted or book.language_like(""))
    rows = []
    for scenario in book.files:
        for words in scenario.words:
            if not words.is_option:
                name = book.translated(words, language).voice or words.voice or words.id
                recorded = "yes" if book.voice_file(words, language) else "no"
                speaker, text, *_ = speech_of(book, language, words, {})
                rows.append([name, recorded, scenario.file, str(words.line), speaker, str(text)])
    _spare_the_story(out, folder)
    write_sheet(out, _VOICE_COLUMNS, rows)
    left = sum(row[1] == "no" for row in rows)
    return f"Wrote {len(rows):,} lines to {out}, of which {left:,} have no recording."


def _spare_the_story(out: Path, folder: Path) -> None:
    if folded(out.stem) in _OWN_TABLES and folder.resolve() in out.resolve().parents:
        raise AssetError(f"{out} would be one of the story's own tables. Give another name.")
