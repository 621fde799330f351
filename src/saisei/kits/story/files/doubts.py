"""Points out what a story may not mean, once all of its files are known."""

import re
from collections.abc import Collection, Iterable

from saisei import SaiseiError, markup
from saisei.inner import suggestion
from saisei.kits.story.book import Book
from saisei.kits.story.cast import character_in
from saisei.kits.story.files.folder import Folder, folded, name_key
from saisei.kits.story.files.lines import PAUSE
from saisei.kits.story.files.problems import Mistake, Problems, quoted
from saisei.kits.story.steps import Call, Cue, Words

# An end, a value or a lone word. What the markup has read is gone by the time that this looks.
_LEFTOVER_TAG = re.compile(r"\[(?:/\w+|\w+=[^\[\]]*|(?P<word>[\w.]+))\]")
_TAGS = "[b]…[/b], [i]…[/i], [color=red]…[/color], [size=150%]…[/size] and [pause=0.5]"


def point_out(book: Book, folder: Folder, problems: Problems) -> None:
    """Look for portraits that would be mixed up, idle tags, and a @call that means a @visit."""
    cues, rows = [], {name_key(row.id) for row in book.rows}
    for scenario in book.files:
        for step, line in zip(scenario.steps, scenario.lines, strict=True):
            if isinstance(step, Cue) and step.name and step.command in ("show", "move", "hide"):
                cues.append((step, f"{scenario.file}, line {line}"))
            elif isinstance(step, Call) and not step.flag and name_key(step.name) not in rows:
                with problems.at(where := f"{scenario.file}, line {line}"):
                    if folder.find(f"{step.name}.txt") or step.name in scenario.labels:
                        problems.doubt(where, "@call runs Python. For a scenario, write @visit.")
        _doubt_tags(scenario.words, scenario.file, book.defaults, problems)
    for edition in book.editions.values():
        for scenario in book.files if edition.lines else ():
            own = (edition.lines[each.id] for each in scenario.words if each.id in edition.lines)
            _doubt_tags(own, f"{edition.folder}/{scenario.file}", book.defaults, problems)
    speakers = {each.speaker for scenario in book.files for each in scenario.words}
    _doubt_portraits(cues, book.characters, {*map(name_key, speakers)}, problems)


def _doubt_tags(
    lines: Iterable[Words], file: str, flags: Collection[str], problems: Problems
) -> None:
    for words in (each for each in lines if "[" in each.text):
        try:
            shown = str(markup(PAUSE.sub("", words.text)))  # this drops each [[ as well
        except SaiseiError:
            continue  # it has been reported
        for tag in _LEFTOVER_TAG.finditer(shown):
            where, word = f"{file}, line {words.line}", tag["word"]
            if word and folded(word) in flags:
                problems.doubt(
                    where, f"{tag[0]} is shown as it is. For the flag, write {{{word}}}."
                )
                break
            if word in (None, "b", "i"):
                problems.doubt(where, f"{quoted(tag[0])} is shown as it is. The tags are {_TAGS}.")
                break


def _doubt_portraits(
    cues: list[tuple[Cue, str]], characters: Collection[str], speakers: set[str], problems: Problems
) -> None:
    meant: dict[str, str] = {}  # the speaker that each character was first shown for
    shown = {character_in(cue, characters) for cue, _ in cues if cue.command == "show"}
    for cue, where in cues:
        who = character_in(cue, characters)
        if who not in shown:
            problems.doubt(where, f"No @show brings on {quoted(who)}.{suggestion(who, shown)}")
        elif cue.command == "show" and not cue.who:
            speaker = character_in(cue, speakers)
            if speaker in speakers and meant.setdefault(who, speaker) != speaker:
                problems.doubt(
                    where,
                    f"This takes the place of {quoted(meant[who])}, since both start with "
                    f"{quoted(who)}. List them in the setting `characters`, or add `as`.",
                )


def check_voices(book: Book) -> tuple[list[str], list[tuple[str, str]]]:
    """Return the mistakes in the voices, and the named ones that are missing, with their lines."""
    mistakes, missing, original = [], [], book.language_like("")
    for scenario in book.files:
        for words in scenario.words:
            for language in book.editions:
                own = book.translated(words, language)
                if not (own.voice or book.media.has_recordings):
                    continue
                where = f"{scenario.file}, line {words.line}"
                try:
                    if file := book.voice_file(words, language):
                        book.media.recording(file)
                    elif own.voice and (language == original or own.voice != words.voice):
                        missing.append((own.voice, where))
                except Mistake as error:
                    mistakes.append(f"{where}: {error}")
    return mistakes, missing
