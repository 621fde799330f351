"""Says what a search found, to a writer and as JSON."""

from collections.abc import Iterator
from typing import Any

from saisei.kits.story.book import Book
from saisei.kits.story.checking.scouting import Route
from saisei.kits.story.checking.search import MOST_DEAD_ENDS, Findings
from saisei.kits.story.files.problems import quoted

_MOST_LAGS = 200
_LAGS = {"missing": "Untranslated", "stale": "Stale translation", "unused": "Unused translation"}


class Report:
    """A row that an incomplete search has not reached is `undecided`, never `unreachable`."""

    def __init__(self, book: Book, findings: Findings) -> None:
        self.book, self.findings = book, findings
        unseen = [row.id for row in book.rows if row.id not in findings.reached]
        self.unreachable, self.undecided = (unseen, []) if findings.complete else ([], unseen)
        self.endings = {r.id: findings.endings[r.id] for r in book.rows if r.id in findings.endings}
        flags = [name for name in book.defaults if name != "choice"]
        read = book.shown.union(*(row.reads() for row in book.rows))
        written = set().union(*(row.writes() for row in book.rows))
        self.never_read = [name for name in flags if name not in read]
        self.never_set = [name for name in flags if name not in written]

    @property
    def passed(self) -> bool:
        faults = self.unreachable or self.findings.dead_ends or self.book.media.missing
        return self.findings.complete and not faults

    def as_json(self) -> dict[str, Any]:
        """Return the report as plain data."""
        dead_ends = self.findings.dead_ends
        return {
            "passed": self.passed,
            "complete": self.findings.complete,
            "states": self.findings.states,
            "endings": {name: route.options for name, route in self.endings.items()},
            "unreachable": self.unreachable,
            "undecided": self.undecided,
            "dead_ends": [*map(list, dict.fromkeys(tuple(each.options) for each in dead_ends))],
            "routes": {
                "endings": {name: _whole(route) for name, route in self.endings.items()},
                "dead_ends": [*map(_whole, dead_ends)],
            },
            "never_read": self.never_read,
            "never_set": self.never_set,
            "missing": [name for name, _ in self.book.media.missing],
            "translations": {
                language: [each._asdict() for each in edition.lags]
                for language, edition in list(self.book.editions.items())[1:]
            },
            "variety": self.findings.variety,
            "notes": self.book.notes,
            "encodings": self.book.encodings,
        }

    def lines(self) -> Iterator[str]:
        """Yield the report for a writer."""
        findings = self.findings
        for name, route in self.endings.items():
            title = self.book.by_id[name].scenario.title
            yield f"Ending {name}{f' ({title})' if title else ''}: {_spoken(route)}"
        for name in self.unreachable:
            yield f"Unreachable {'ending' if self.book.by_id[name].is_ending else 'event'}: {name}"
        for route in findings.dead_ends:
            yield f"Dead end: {_spoken(route)}"
        if len(findings.dead_ends) == MOST_DEAD_ENDS:
            yield f"Only the first {MOST_DEAD_ENDS} dead ends are listed."
        for name, where in self.book.media.missing:
            yield f"Missing file: {name}, wanted by {where}"
        for what, names in (("never read", self.never_read), ("never set", self.never_set)):
            if names:
                yield f"Flags {what}: {', '.join(names)}"
        for file, encoding in self.book.encodings.items():
            yield f"Read {file} as {encoding}."
        yield from self.book.notes
        yield from self._lags()
        if not findings.complete:
            yield f"The search is incomplete: it stopped at {findings.states:,} states."
            if varied := [f"{name} ({count:,})" for name, count in findings.variety.items()]:
                more = f", and {len(varied) - 8} more" if len(varied) > 8 else ""
                yield f"These flags took the most values: {', '.join(varied[:8])}{more}."
            if self.undecided:
                yield f"Not reached so far: {', '.join(self.undecided)}"
            yield "There may be dead ends that it did not see. Raise --most-states to go further."
        elif self.passed:
            yield f"All {len(self.book.rows)} rows can be reached, and there is no dead end."
        else:
            yield "The story does not pass."

    def _lags(self) -> Iterator[str]:
        for language, edition in self.book.editions.items():
            for status, file, line, _, text, _ in edition.lags[:_MOST_LAGS]:
                where = f"{file}, line {line}" if line else f"{file}, its title"
                yield f"{_LAGS[status]} in {language}: {where}: {quoted(text)}"
            if (more := len(edition.lags) - _MOST_LAGS) > 0:
                yield f"And {more:,} more in {language}, which `saisei story export` lists."


def _whole(route: Route) -> dict[str, Any]:
    typed = {"typed": route.typed} if route.typed else {}
    return {"options": route.options, "results": route.results, "sys": route.lasting, **typed}


def _spoken(route: Route) -> str:
    text = f"options {', '.join(map(str, route.options))}" if route.options else "no options"
    if route.results:
        text += f"; the scenes, calls and random picks give {', '.join(map(str, route.results))}"
    if route.typed:
        text += f"; type {', '.join(map(quoted, route.typed))}"
    if route.lasting:
        left = ", ".join(f"{name} = {value}" for name, value in route.lasting.items())
        text += f"; after an earlier game has left {left}"
    return text
