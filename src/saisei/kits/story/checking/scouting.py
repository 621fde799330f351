"""Plays a few games at random before the search, which can then leave many rows out.

A row that asks nothing and changes nothing that matters has one question to answer: can it run?
Once a game has shown that it can, neither it nor the flags that only it reads need to be tracked.
"""

from collections import Counter, defaultdict
from dataclasses import replace
from random import Random
from typing import NamedTuple

from saisei.kits.story.book import Book, Row
from saisei.kits.story.expressions import Flags, apply
from saisei.kits.story.steps import (
    ENDLESS,
    Choice,
    Jump,
    Question,
    Request,
    Set,
    answered,
    answers_to,
)

_MOST_ANSWERS = 10_000  # in one game, which may be caught in a loop


class Route(NamedTuple):
    """The options to pick, the results of calls and random picks, and what to type, in order."""

    options: list[int]
    results: list[int]
    lasting: Flags  # the sys flags that an earlier game must have changed
    typed: list[str]


class Playthrough(NamedTuple):
    """`ending` is "" at a dead end, and None for a game that was given up."""

    ending: str | None
    route: Route
    reached: set[str]


def play_at_random(book: Book, rng: Random) -> Playthrough:
    """Play the rules of a first game, with no text or pictures."""
    flags, route = book.defaults.copy(), Route([], [], {}, [])
    done: set[str] = set()
    answers = 0
    for phase in book.openings:
        pending = [row for row in book.rows_in(phase) if row.id not in done]
        while row := take_next(pending, flags):
            done.add(row.id)
            steps, index = row.scenario.steps, 0
            while (index := row.scenario.proceed(index, flags, silently=True)) < len(steps):
                answers += 1
                if index == ENDLESS or answers > _MOST_ANSWERS:
                    return Playthrough(None, route, done)
                step = steps[index]
                assert isinstance(step, Choice | Request)
                answer = rng.choice(answers_to(step, flags))
                if type(step) is Choice:
                    route.options.append(answer)
                else:
                    (route.typed if type(step) is Question else route.results).append(answer)
                index = answered(step, answer, index, flags)
            apply(row.effect, flags)
            if row.is_ending:
                return Playthrough(row.id, route, done)
    return Playthrough("", route, done)


def take_next(pending: list[Row], flags: Flags) -> Row | None:
    """Remove and return the first row whose `when` holds."""
    for place, row in enumerate(pending):
        if not row.when or row.when.value(flags):
            del pending[place]
            return row
    return None


def _runs_straight_through(row: Row) -> bool:
    rules = row.scenario.rules
    return all(type(s) is Set or (type(s) is Jump and s.target > index) for index, s in rules)


def without_settled(book: Book, reached: set[str]) -> Book:
    """Return the story less the reached rows that can make no difference to any other."""
    reads = {row.id: row.reads() for row in book.rows}
    readers = Counter(name for names in reads.values() for name in names)
    last = max(book.rows, key=lambda row: row.first)  # kept, so that there is a last phase
    settled = {
        row.id: row.writes()
        for row in book.rows
        if row.id in reached and not row.is_ending and row is not last
        if _runs_straight_through(row)
    }
    writers = defaultdict(list)
    for name, written in settled.items():
        for flag in written:
            writers[flag].append(name)
    waiting, dropped = list(settled), set()
    while waiting:
        name = waiting.pop()
        if name not in dropped and not any(readers[flag] for flag in settled[name]):
            dropped.add(name)
            for flag in reads[name]:
                readers[flag] -= 1
                waiting += [] if readers[flag] else writers[flag]
    return replace(book, rows=tuple(row for row in book.rows if row.id not in dropped))
