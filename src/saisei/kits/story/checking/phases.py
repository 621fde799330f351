"""Explores one phase from one set of flags. It sees only the flags that its rows touch."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

from saisei.kits.story.book import Row
from saisei.kits.story.checking.relevance import Names, Needs
from saisei.kits.story.checking.scouting import take_next
from saisei.kits.story.expressions import Flags, apply
from saisei.kits.story.steps import ENDLESS, MOST_TURNS, Choice, Request, answered, answers_to

Values: TypeAlias = tuple[Any, ...]
# None, an option's number, a Result, or a pair of trails of which the first came first.
Trail: TypeAlias = Any
PREVIOUS = "@previous"  # a flag for the row that ran last, kept only when the flow is drawn


class Result(NamedTuple):
    """What a call or a random pick gave, or what was typed."""

    value: int | str


class TooManyStates(Exception):
    """The search has used up its states."""


def ran(row: Row) -> str:
    """Name the flag that says that a row of several phases has run."""
    return "@ran " + row.id


@dataclass
class Tally:
    """What all phases of a search share."""

    most_states: int
    ceilings: dict[str, int]
    lasting: tuple[str, ...]  # the sys flags that anything reads
    numbers: dict[str, int]  # each row's place in the table
    flow: set[tuple[int, int]] | None  # pairs of rows that can follow each other
    states: int = 0
    reached: set[str] = field(default_factory=set)
    left: dict[Values, None] = field(default_factory=dict)  # what a game can leave in `lasting`
    variety: dict[str, set[Any]] = field(default_factory=dict)  # when the states ran out

    def spend(self, states: int) -> None:
        self.states += states
        if self.states > self.most_states:
            raise TooManyStates

    def note_variety(self, names: tuple[str, ...], states: Iterable[Values]) -> None:
        """Note the values that flags have taken, to tell the writer which ones are to blame."""
        for values in states:
            for name, value in zip(names, values, strict=True):
                self.variety.setdefault(name, set()).add(value)

    def values(self, names: tuple[str, ...], flags: Flags) -> Values:
        ceilings = self.ceilings
        return tuple([min(flags[n], ceilings[n]) if n in ceilings else flags[n] for n in names])


@dataclass
class Outcomes:
    """Where a phase leads from one state, with the first trail found for each."""

    exits: dict[Values, Trail] = field(default_factory=dict)
    endings: dict[str, Trail] = field(default_factory=dict)
    traps: list[Trail] = field(default_factory=list)  # loops with no way out


class Phase:
    """`inputs` are the flags that it takes from earlier phases, and `outputs` those it hands on."""

    def __init__(
        self,
        rows: list[Row],
        needs: dict[str, Needs],
        start: Flags,
        inputs: tuple[str, ...],
        outputs: tuple[str, ...],
        tally: Tally,
    ) -> None:
        self.rows, self.needs, self.start, self.tally = rows, needs, start, tally
        self.inputs, self.outputs = inputs, outputs
        self.known: dict[Values, Outcomes] = {}
        self._leaves = {
            row.id for row in rows if not needs[row.id].touches.isdisjoint(tally.lasting)
        }
        self._kept: Names = frozenset(outputs) | (frozenset(tally.lasting) & start.keys())
        self._marks = {row.id: ran(row) for row in rows if ran(row) in start}
        self._relevant: dict[tuple[Any, ...], tuple[int, tuple[str, ...]]] = {}

    def explore(self, given: Values, found: Outcomes) -> None:
        """Fill in `found`, which keeps what there is so far if the states run out."""
        # Fork 0 is the start. Each other is a choice or a call, in one state.
        forks: dict[tuple[Any, ...], int] = {}
        try:
            self._explore(given, found, forks)
        except TooManyStates:
            names = dict(self._relevant.values())
            for number, values in forks:
                self.tally.note_variety(names[number], [values])
            raise

    def _explore(self, given: Values, found: Outcomes, forks: dict[tuple[Any, ...], int]) -> None:
        flags = self.start | dict(zip(self.inputs, given, strict=True))
        pending = [row for row in self.rows if not flags.get(self._marks.get(row.id, ""))]
        trails: list[Trail] = [None]
        sources: list[list[int]] = [[]]
        escaping: list[int] = []
        queue: deque[tuple[int, Trail, Flags, list[Row], Row | None, int]]
        queue = deque([(0, None, flags, pending, None, 0)])
        while queue:
            source, trail, flags, pending, row, index = queue.popleft()
            stop = self._run(flags, pending, row, index, trail, found)
            if stop is None:
                escaping.append(source)
                continue
            row, index = stop
            key = self._key(flags, pending, row, index)
            if key not in forks:
                forks[key] = len(trails)
                trails.append(trail)
                sources.append([])
                for step, changed, target in self._answers(flags, row, index):
                    queue.append((forks[key], (trail, step), changed, pending[:], row, target))
            sources[forks[key]].append(source)
        found.traps += [trails[each] for each in _cut_off(sources, escaping)[:1]]

    def _answers(self, flags: Flags, row: Row, index: int) -> Iterator[tuple[Trail, Flags, int]]:
        step = row.scenario.steps[index]
        assert isinstance(step, Choice | Request)
        for answer in answers_to(step, flags):
            # A wide state takes more memory, so it counts for more.
            self.tally.spend(1 + (len(flags) + len(self.rows)) // 64)
            changed = flags.copy()
            target = answered(step, answer, index, changed)
            yield answer if type(step) is Choice else Result(answer), changed, target

    def _run(
        self,
        flags: Flags,
        pending: list[Row],
        row: Row | None,
        index: int,
        trail: Trail,
        found: Outcomes,
    ) -> tuple[Row, int] | None:
        """Play on to the next fork, or note how the phase ends and return None."""
        tally = self.tally
        while True:
            if row is None:
                if (row := take_next(pending, flags)) is None:
                    found.exits.setdefault(tally.values(self.outputs, flags), trail)
                    return None
                index = 0
                tally.reached.add(row.id)
                if tally.flow is not None:
                    tally.flow.add((flags[PREVIOUS], tally.numbers[row.id]))
                    flags[PREVIOUS] = tally.numbers[row.id]
            index = row.scenario.proceed(index, flags, silently=True)
            if index == ENDLESS:
                tally.spend(MOST_TURNS // 10)
                found.traps.append(trail)
                return None
            if index < len(row.scenario.steps):
                return row, index
            apply(row.effect, flags)
            if row.id in self._marks:
                flags[self._marks[row.id]] = 1
            if row.id in self._leaves:
                tally.left[tally.values(tally.lasting, flags)] = None
            if row.is_ending:
                found.endings.setdefault(row.id, trail)
                return None
            row = None

    def _key(self, flags: Flags, pending: list[Row], row: Row, index: int) -> tuple[Any, ...]:
        place = (row.id, index, *[each.id for each in pending])
        if place not in self._relevant:
            waiting = (self.needs[each.id].at_start for each in pending)
            names = self._kept.union(self.needs[row.id].at_step[index], *waiting)
            self._relevant[place] = len(self._relevant), tuple(names)
        number, relevant = self._relevant[place]
        return number, self.tally.values(relevant, flags)


def _cut_off(sources: list[list[int]], escaping: list[int]) -> list[int]:
    """Return the forks from which no way leads out of the phase, leaving out the start."""
    free = set(escaping)
    while escaping:
        for each in sources[escaping.pop()]:
            if each not in free:
                free.add(each)
                escaping.append(each)
    return [each for each in range(1, len(sources)) if each not in free]
