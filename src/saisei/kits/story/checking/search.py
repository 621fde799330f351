"""Carries every distinct state through the phases, and then through the games that can follow.

Between phases a state holds only the flags that are already written and still to be read. A phase
is explored once for each mix of the flags that it touches, whatever the others are.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter
from random import Random
from typing import Any, NamedTuple

from saisei.kits.story.book import LASTING, Book
from saisei.kits.story.checking.phases import (
    PREVIOUS,
    Outcomes,
    Phase,
    Result,
    Tally,
    TooManyStates,
    Trail,
    Values,
    ran,
)
from saisei.kits.story.checking.relevance import ceilings, needs_of
from saisei.kits.story.checking.scouting import Route, play_at_random, without_settled

MOST_STATES, MOST_DEAD_ENDS = 2_000_000, 20
SCOUTS = 12
_SAMPLED = 50_000  # states, in which to look for the flags that made a search too large
START, DEAD_END = -1, -2  # in the flow, beside the rows' numbers


@dataclass
class Findings:
    """What a search found. Unless it is `complete`, there may be more."""

    complete: bool = False
    states: int = 0
    reached: set[str] = field(default_factory=set)
    endings: dict[str, Route] = field(default_factory=dict)
    dead_ends: list[Route] = field(default_factory=list)
    flow: set[tuple[int, int]] = field(default_factory=set)
    variety: dict[str, int] = field(default_factory=dict)  # each flag's values, if it is incomplete


class _Stage(NamedTuple):
    phase: Phase
    inputs: Callable[[Values], Values]
    passing: Callable[[Values], Values]  # the flags that the phase does not touch
    layout: tuple[str, ...]  # the flags of the states that enter it


def search(
    book: Book, *, most_states: int = MOST_STATES, with_flow: bool = False, scouts: int = SCOUTS
) -> Findings:
    """Explore every choice and every result, in a first game and in all that can come after."""
    rng = Random(0)
    games = [play_at_random(book, rng) for _ in range(scouts)]
    findings = Findings(reached=set().union(*(each.reached for each in games)))
    rest = book if with_flow else without_settled(book, findings.reached)
    _exhaust(rest, findings, most_states, with_flow)
    if not findings.complete:  # the scouts may have gone where the search did not get to
        findings.endings = {g.ending: g.route for g in games if g.ending} | findings.endings
        findings.dead_ends = findings.dead_ends or [g.route for g in games if g.ending == ""][:1]
    return findings


def _exhaust(book: Book, findings: Findings, most_states: int, with_flow: bool) -> None:
    read = {name for row in book.rows for name in row.reads()}
    tally = Tally(
        most_states,
        ceilings(book.rows),
        tuple(sorted(name for name in read if name.startswith(LASTING))),
        {row.id: number for number, row in enumerate(book.rows)},
        findings.flow if with_flow else None,
        reached=findings.reached,
    )
    stages, first = _plan(book, tally), tally.values(tally.lasting, book.defaults)
    tally.left[first] = None
    tried = 0
    try:
        while fresh := list(tally.left)[tried:]:
            tried += len(fresh)
            states: dict[Values, Trail] = {}
            for values in fresh:
                changed = zip(tally.lasting, values, first, strict=True)
                states[values] = {name: new for name, new, old in changed if new != old}
            for stage in stages:
                states = _cross(stage, states, findings, is_last=stage is stages[-1])
            states = {}
            tally.spend(len(stages) + tried // 64)
        findings.complete = True
    except TooManyStates:
        tally.note_variety(stage.layout, islice(states, _SAMPLED))
        tally.note_variety(tally.lasting, islice(tally.left, _SAMPLED))
        counts = {name: len(values) for name, values in sorted(tally.variety.items())}
        varied = (name for name in counts if name in book.defaults and counts[name] > 1)
        findings.variety = {n: counts[n] for n in sorted(varied, key=lambda n: -counts[n])}
    findings.states = min(tally.states, most_states)


def _picker(layout: Sequence[str], names: Sequence[str]) -> Callable[[Values], Values]:
    places = {name: index for index, name in enumerate(layout)}
    if len(names) > 1:
        return itemgetter(*(places[name] for name in names))
    return itemgetter(slice(places[names[0]], places[names[0]] + 1) if names else slice(0))


def _plan(book: Book, tally: Tally) -> list[_Stage]:
    needs = {row.id: needs_of(row) for row in book.rows}
    last_use: dict[str, float] = {}
    for row in book.rows:
        for name in (*needs[row.id].at_start, ran(row)):
            last_use[name] = max(last_use.get(name, 0), row.last)
    traced = (PREVIOUS,) if tally.flow is not None else ()
    last_use |= dict.fromkeys((*tally.lasting, *traced), float("inf"))
    stages, layout = [], tally.lasting
    for number in book.openings:
        rows, following = book.rows_in(number), book.phase_after(number) or float("inf")
        touched = set(traced).union(*(needs[row.id].touches for row in rows))
        touched.update(ran(row) for row in rows if row.first < number or row.last >= following)
        if not touched.isdisjoint(tally.lasting):
            touched.update(tally.lasting)  # a game leaves them all together
        # A row of several phases may end between two openings, and its flags with it.
        passing = [n for n in layout if n not in touched and last_use[n] >= following]
        inputs = tuple(name for name in layout if name in touched)
        outputs = tuple(sorted(name for name in touched if last_use.get(name, 0) >= following))
        start = {
            name: START if name == PREVIOUS else book.defaults.get(name, 0) for name in touched
        }
        phase = Phase(rows, needs, start, inputs, outputs, tally)
        stages.append(_Stage(phase, _picker(layout, inputs), _picker(layout, passing), layout))
        layout = (*passing, *outputs)
    return stages


def _cross(
    stage: _Stage, states: dict[Values, Trail], findings: Findings, *, is_last: bool
) -> dict[Values, Trail]:
    phase, inputs, passing, _ = stage
    groups: defaultdict[Values, dict[Values, Trail]] = defaultdict(dict)
    for state, trail in states.items():
        groups[inputs(state)][passing(state)] = trail
    after: defaultdict[Values, dict[Values, Trail]] = defaultdict(dict)
    for given, group in groups.items():
        rest, trail = next(iter(group.items()))
        if (outcomes := phase.known.get(given)) is None:
            outcomes = phase.known[given] = Outcomes()
            try:
                phase.explore(given, outcomes)
            finally:
                _note(phase, outcomes, trail, findings, is_last)
        phase.tally.spend(len(outcomes.exits) * len(group) * (1 + len(rest) // 64))
        for values, steps in outcomes.exits.items():
            if not group.keys() <= (merged := after[values]).keys():
                for rest, trail in group.items():
                    merged.setdefault(rest, trail if steps is None else (trail, steps))
    return {rest + values: trail for values, each in after.items() for rest, trail in each.items()}


def _note(phase: Phase, outcomes: Outcomes, trail: Trail, findings: Findings, last: bool) -> None:
    for name, steps in outcomes.endings.items():
        if name not in findings.endings:
            findings.endings[name] = _route((trail, steps))
    stops = [*outcomes.traps, *outcomes.exits.values()] if last else outcomes.traps
    for steps in stops:
        if len(findings.dead_ends) < MOST_DEAD_ENDS:
            findings.dead_ends.append(_route((trail, steps)))
    if last and PREVIOUS in phase.outputs:
        place = phase.outputs.index(PREVIOUS)
        findings.flow.update((values[place], DEAD_END) for values in outcomes.exits)


def _route(trail: Trail) -> Route:
    route = Route([], [], {}, [])
    waiting: list[Any] = [trail]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Result):
            if isinstance(part.value, str):
                route.typed.append(part.value)
            else:
                route.results.append(part.value)
        elif isinstance(part, tuple):
            waiting += reversed(part)
        elif isinstance(part, dict):
            route.lasting.update(part)
        elif part is not None:
            route.options.append(part)
    return route
