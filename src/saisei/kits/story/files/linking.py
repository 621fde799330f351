"""Joins the files that a row leads to into one scenario.

Each visit gets its own copy of the steps that it can reach. So a place is still one number, and
neither a save nor the check needs a stack of visits.
"""

import zlib
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from saisei.kits.story.files.problems import Mistake
from saisei.kits.story.steps import Choice, Jump, Line, Question, Scenario, Step, Words, aimed

DEEPEST_VISIT = 30
# Where each @goto and @visit that the file could not aim leads, by its file, step and option.
Destinations: TypeAlias = Mapping[tuple[Scenario, int, int], tuple[Scenario, int]]


class _Spot(NamedTuple):
    visits: tuple[tuple[Scenario, int], ...]  # the @visit lines that are under way
    file: Scenario
    step: int  # or its length, for its end


def linked(first: Scenario, destinations: Destinations, most_steps: int) -> Scenario:
    """Return a scenario that starts with the steps of `first`, and holds all that they lead to."""
    leads: dict[_Spot, list[tuple[int | None, _Spot | None]]] = {}
    waiting = [_Spot((), first, step) for step in reversed(range(len(first.steps) + 1))]
    copies: dict[tuple[object, ...], int] = {}
    while waiting:
        if (spot := waiting.pop()) not in leads:
            copies.setdefault(spot[:2], len(copies))
            leads[spot] = list(_leads(spot, destinations))
            waiting += (following for _, following in leads[spot] if following)
            if len(leads) > most_steps:
                raise Mistake("Its jumps and visits lead to too many lines. Split it into rows.")
    order = sorted(leads, key=lambda spot: (copies[spot[:2]], spot.step))
    numbers: dict[_Spot | None, int] = {spot: number for number, spot in enumerate(order)}
    numbers[None] = len(order)
    words: list[Words] = []
    first_words: dict[Scenario, int] = {}
    steps, lines, marks = [], [], []
    for spot in order:
        _, file, index = spot
        if file not in first_words:
            first_words[file] = len(words)
            words += file.words
        is_end = index == len(file.steps)
        step = Jump(0) if is_end else _reworded(file.steps[index], first_words[file])
        for option, following in leads[spot]:
            if option is not None:
                step = aimed(step, option, numbers[following])
        steps.append(step)
        lines.append(0 if is_end else file.lines[index])
        mark = file.marks[4 * index : 4 * index + 4]
        marks.append(mark or zlib.crc32(file.file.encode(errors="replace")).to_bytes(4))
    return replace(first, steps=(*steps,), lines=(*lines,), words=(*words,), marks=b"".join(marks))


def _leads(spot: _Spot, destinations: Destinations) -> Iterator[tuple[int | None, _Spot | None]]:
    """Yield each way on: its option, or None for the next step, and its spot, or None to stop."""
    visits, file, index = spot
    if index == len(file.steps):
        yield 0, _returned(spot)
        return
    step = file.steps[index]
    if not isinstance(step, Jump) or step.unless:
        yield None, _Spot(visits, file, index + 1)
    if isinstance(step, Jump):
        yield 0, _target(spot, 0, step.target, destinations)
    elif isinstance(step, Choice):
        for option, each in enumerate(step.options):
            yield option, _target(spot, option, each.target, destinations)


def _target(spot: _Spot, option: int, target: int, destinations: Destinations) -> _Spot | None:
    visits, file, index = spot
    if not (leaving := file.exits.get((index, option))):
        return _Spot(visits, file, target)
    if leaving.command == "return":
        return _returned(spot)
    if not (destination := destinations.get((file, index, option))):
        return None
    if leaving.command == "visit":
        where = f"The @visit in {file.file}, line {leaving.line}"
        if (file, index) in visits:
            raise Mistake(f"{where} leads to itself before it returns. Use @return, or @goto.")
        if len(visits) == DEEPEST_VISIT:
            raise Mistake(f"{where} is nested too deeply: the limit is {DEEPEST_VISIT} levels.")
        visits = (*visits, (file, index))
    return _Spot(visits, *destination)


def _returned(spot: _Spot) -> _Spot | None:
    if not spot.visits:
        return None
    file, index = spot.visits[-1]
    return _Spot(spot.visits[:-1], file, index + 1)


def _reworded(step: Step, offset: int) -> Step:
    if isinstance(step, Line | Question):
        return step._replace(words=step.words + offset)
    if isinstance(step, Choice):
        return Choice(tuple(each._replace(words=each.words + offset) for each in step.options))
    return step
