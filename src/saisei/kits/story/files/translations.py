"""Reads a translation's scenarios, and finds the original of each line."""

from bisect import bisect_left
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from saisei.kits.story.book import Edition, Lag
from saisei.kits.story.files import lines as forms
from saisei.kits.story.files.aligning import aligned
from saisei.kits.story.files.commands import parse_question
from saisei.kits.story.files.folder import folded
from saisei.kits.story.files.problems import Mistake, Problems
from saisei.kits.story.steps import Scenario, Words

_ALIKE = 0.5  # how much of a line must be left for an edit to count as one
_NEAR = 6  # untranslated lines on each side, with which a stale translation is compared


class Rendering(NamedTuple):
    """A translated line. Its original decides whether it starts with a speaker."""

    words: Words  # as if it were narration or an option
    original: str  # what the @original above it says, if there is one

    def like(self, original: Words | None) -> Words:
        """Return it as the kind of line that its original is, or else as the kind that it seems."""
        words = self.words
        if words.is_option:
            return words
        if original and not original.speaker:
            return words._replace(text=words.text[words.text[0] in forms.ESCAPES :])
        speaker, text = forms.speaker_and_text(words.text, None if original else ())
        return words._replace(speaker=speaker, text=text)

    @property
    def source(self) -> str:
        """The line as its file spells it."""
        return self.words.source + (f" [voice={self.words.voice}]" if self.words.voice else "")


class TranslatedFile(NamedTuple):
    file: str
    title: str
    lines: list[Rendering]


def parse_translation(text: str, file: str, problems: Problems) -> TranslatedFile:
    """Take the words alone. The original's commands may be kept or left out."""
    title = original = follows = ""
    found: list[Rendering] = []
    for number, line in forms.lines_in(text, file, problems):
        with problems.at(f"{file}, line {number}"):
            command, option = forms.COMMAND.fullmatch(line), forms.OPTION.fullmatch(line)
            name = folded(command[1]) if command else ""
            if command and name != "input":
                title = command[2] if name == "title" else title
                original = line[command.end(1) :].strip() if name == "original" else original
                follows = follows if name == "original" else line
                continue
            said, tags = forms.without_tags(option[2] if option else line)
            if option:
                said = forms.at_arrow(said)[0]
            elif command:
                said = "\\" + parse_question(forms.without_tags(command[2])[0])[1]
            if not said:
                raise Mistake("An option needs words.")
            forms.check_markup(said)
            words = Words("", said, bool(option), number, "", tags.get("voice", ""), follows)
            found.append(Rendering(words, original))
            original = follows = ""
    return TranslatedFile(file, title, found)


def translate(
    edition: Edition, files: Sequence[tuple[Scenario, TranslatedFile]], problems: Problems
) -> None:
    """Fill in an edition from its files, each with its original."""
    matches = [_Match(scenario, other) for scenario, other in files]
    names = speakers_names(pair for each in matches for pair in each.pairs())
    for match in matches:
        if match.guess(names):
            problems.doubt(
                match.other.file,
                f"It has other lines than {match.scenario.file}, so they are paired by their "
                "likeness. `saisei story export` shows the pairs, and `import` keeps them.",
            )
    names = speakers_names(pair for each in matches for pair in each.pairs())
    for match in matches:
        match.record(edition, names)


def lines_by_colons(files: Sequence[tuple[Scenario, TranslatedFile]]) -> dict[str, Words]:
    """Pair lines in their order, and let each say for itself whether it is speech."""
    found = {}
    for scenario, other in files:
        for old, (words, _) in zip(scenario.words, other.lines, strict=False):
            speaker, text = ("", words.text) if words.is_option else forms.at_colon(words.text)
            found[old.id] = words._replace(speaker=speaker, text=text)
    return found


def speakers_names(pairs: Iterable[tuple[Words, Words]]) -> dict[str, str]:
    """Return what each speaker is most often called in a translation."""
    counts = Counter(
        (old.speaker, new.speaker) for old, new in pairs if new.speaker not in ("", old.speaker)
    )
    return dict(pair for pair, _ in reversed(counts.most_common()))


def likeness(first: str, second: str) -> float:
    """Return how alike two lines are, from 0 to 1."""
    return SequenceMatcher(None, first[:300], second[:300], autojunk=False).ratio()


class _Match:
    """One file and its translation. Lines are known by their places."""

    def __init__(self, scenario: Scenario, other: TranslatedFile) -> None:
        self.scenario, self.other = scenario, other
        self.found: dict[int, int] = {}
        self.stale: dict[int, int] = {}
        kinds = [each.words.is_option for each in other.lines]
        if any(each.original for each in other.lines):
            self._follow_originals()
        elif kinds == [each.is_option for each in scenario.words]:
            self.found = {place: place for place in range(len(kinds))}

    def pairs(self) -> Iterable[tuple[Words, Words]]:
        for old, new in self.found.items():
            original = self.scenario.words[old]
            yield original, self.other.lines[new].like(original)

    def _follow_originals(self) -> None:
        places = [place for place, each in enumerate(self.other.lines) if each.original]
        olds = [each.source.strip() for each in self.scenario.words]
        news = [self.other.lines[place].original for place in places]
        changes = SequenceMatcher(None, olds, news).get_opcodes()
        moved: defaultdict[str, deque[int]] = defaultdict(deque)
        for change, start, end, new_start, new_end in changes:
            if change == "equal":
                self.found |= zip(range(start, end), places[new_start:new_end], strict=True)
            else:
                for new in range(new_start, new_end):
                    moved[news[new]].append(places[new])
        for old, source in enumerate(olds):
            if old not in self.found and moved[source]:
                self.found[old] = moved[source].popleft()
        # What is left was written for other words, most likely for some that stand near its place.
        taken = set(self.found.values())
        free = [old for old in range(len(olds)) if old not in self.found]
        for _, start, end, new_start, new_end in changes:
            for new in range(new_start, new_end):
                if free and places[new] not in taken:
                    middle = bisect_left(free, start + new - new_start)
                    near = free[max(0, middle - _NEAR) : middle + _NEAR]
                    scores = {old: likeness(olds[old], news[new]) for old in near}
                    if end - start == new_end - new_start == 1 and start in scores:
                        scores[start] = max(scores[start], _ALIKE)  # rewritten where it stood
                    if scores[best := max(near, key=scores.__getitem__)] >= _ALIKE:
                        self.stale[best] = places[new]
                        free.remove(best)

    def guess(self, names: dict[str, str]) -> bool:
        """Pair the lines that have no @original and are out of step. Say whether there were any."""
        taken = set(self.found.values())
        olds = [place for place in range(len(self.scenario.words)) if place not in self.found]
        news = [n for n, each in enumerate(self.other.lines) if not (each.original or n in taken)]
        originals = [self.scenario.words[place] for place in olds]
        others = [self.other.lines[place].like(None) for place in news]
        self.found |= {olds[old]: news[new] for old, new in aligned(originals, others, names)}
        return bool(olds and news)

    def record(self, edition: Edition, names: dict[str, str]) -> None:
        scenario, (file, title, lines) = self.scenario, self.other
        if title:
            edition.titles[scenario.file] = title
        elif scenario.title:
            edition.lags.append(
                Lag("missing", scenario.file, 0, title_id(scenario), scenario.title)
            )
        for place, old in enumerate(scenario.words):
            if place in self.found:
                rendering = lines[self.found[place]]
                words = rendering.like(old)
                if (
                    old.speaker
                    and not words.speaker
                    and rendering.words.text[0] not in forms.ESCAPES
                ):
                    words = words._replace(speaker=names.get(old.speaker, old.speaker))
                edition.lines[old.id] = words
            else:
                former = lines[self.stale[place]].like(old).text if place in self.stale else ""
                status = "stale" if former else "missing"
                edition.lags.append(
                    Lag(status, scenario.file, old.line, old.id, old.source, former)
                )
        used, stale = set(self.found.values()), set(self.stale.values())
        for place, each in enumerate(lines):
            if place not in used:
                edition.leftovers.setdefault(scenario.file, []).append((each.original, each.source))
                if place not in stale:
                    edition.lags.append(Lag("unused", file, each.words.line, "", each.words.source))


def title_id(scenario: Scenario) -> str:
    """Return the id by which a sheet knows a file's title."""
    return f"{scenario.file[:-4]}_title"
