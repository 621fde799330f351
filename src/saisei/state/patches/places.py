"""Finds the yield at which a saved script rested, in an outline of the edited script."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from saisei.state.patches.crossings import (
    AFTER,
    BEFORE,
    BESIDE,
    LostPlaceError,
    Sides,
    crossed,
    moved,
    no_sides,
    related,
)
from saisei.state.patches.outlines import WAIT, Line, Outline, Statement, line_of

UNCERTAIN = "the yield at which it rested cannot be found with certainty"
MOVED = "a line has moved past the yield at which it rested, and would be skipped or run twice"
SURROUNDINGS = "the if, for, with or except statements around its yield have changed"
_MOST_COMPARISONS = 2_000_000
_PAUSES = ("wait", "yield", "from")


class Place(NamedTuple):
    """Where a script carries on, and what the edit did on each side of that."""

    point: int
    changes: Sides
    doubtful: frozenset[str] = frozenset()  # locals whose saved values may mean something else now
    is_stale: bool = False  # whether it will not feel the whole edit until it starts again


class _View:
    """An outline as seen from one of its yields."""

    def __init__(self, outline: Outline, point: int, names: dict[str, str] | None = None) -> None:
        self.statements, self.point = outline.statements, point
        self.index = outline.places[point - 1]
        self.own = self.statements[self.index]
        self.headers = [self.statements[index] for index, _ in self.own.path]
        self._names = names

    def sides(self) -> Iterator[tuple[int, Statement]]:
        branches = dict(self.own.path)
        for index, each in enumerate(self.statements):
            beside = any(
                branches.get(header, branch) != branch and self.statements[header].kind == "choice"
                for header, branch in each.path
            )
            if index != self.index and not each.landmark:
                yield BESIDE if beside else BEFORE if index < self.index else AFTER, each

    def lines(self) -> Sides:
        counts = no_sides()
        for side, each in self.sides():
            counts[side].update((line_of(each), *each.called))
        if self.own.kind != "from":
            counts[BEFORE].update(self.own.called)
        return counts

    def named(self, statement: Statement) -> tuple[int, tuple[str, ...]]:
        """Return a statement's text with today's names for its locals."""
        names = self._names
        if names is None:
            return statement.line.text, statement.names
        return statement.line.text, tuple(names.get(each, f"{each}?") for each in statement.names)

    def named_lines(self) -> Sides:
        counts = no_sides()
        for side, each in self.sides():
            if each.kind != "wait":
                counts[side][self.named(each)] += 1
        return counts

    def surroundings(self) -> list[object]:
        """A loop's header is left out, since its items are saved and its test is made again."""
        pairs = zip(self.headers, self.own.path, strict=True)
        return [(branch, each.kind == "loop" or self.named(each)) for each, (_, branch) in pairs]

    def inside(self, depth: int) -> list[Statement]:
        """Return the block that holds the yield, in one of the statements around it."""
        step = self.own.path[depth : depth + 1]
        return [each for each in self.statements if each.path[depth : depth + 1] == step]

    def landmark(self) -> str:
        for each in reversed(self.statements[: self.index]):
            if each.landmark or each.kind in _PAUSES:
                return each.landmark
        return ""

    def pauses_beside(self) -> list[int]:
        """Count the yields that directly precede it, and those that directly follow."""
        counts = []
        for run in (self.statements[: self.index][::-1], self.statements[self.index + 1 :]):
            ends = (n for n, each in enumerate(run) if each.kind not in _PAUSES)
            counts.append(next(ends, len(run)))
        return counts


def find_place(old: Outline, point: int, new: Outline, names: dict[str, str]) -> Place:
    """Return the place in `new` that is certainly the same, or raise `LostPlaceError`."""
    was = _View(old, point, names)
    now = _same_yield(was, new)
    if (was.own.kind == "from") != (now.own.kind == "from"):
        raise LostPlaceError(UNCERTAIN)
    if was.surroundings() != now.surroundings():
        raise LostPlaceError(SURROUNDINGS)
    changes, named = (
        _changes(was.lines(), now.lines()),
        _changes(was.named_lines(), now.named_lines()),
    )
    if crossed(changes) or moved(named):
        raise LostPlaceError(MOVED)
    is_stale = _check_loops(was, now, changes)
    if was.named(was.own) != now.named(now.own):
        _check_edited_yield(was, now, changes)
        is_stale = True
    set_anew = _set_anew(was, now, named)
    doubtful = frozenset(_doubtful(was, named, set_anew))
    is_stale |= any(side == BEFORE and not each.path for side, each in set_anew)
    return Place(now.point, changes, doubtful, is_stale)


def _changes(old: Sides, new: Sides) -> Sides:
    changes = no_sides()
    for side, before, after in zip(changes, old, new, strict=True):
        side.update(after - before)
        side.subtract(before - after)
    return changes


def _same_yield(was: _View, new: Outline) -> _View:
    options = [_View(new, point) for point in range(1, len(new.places) + 1)]
    name = was.landmark()
    named = [each for each in options if each.landmark() == name] if name else []
    if len(named) == 1:
        return named[0]
    size = sum(1 + len(each.called) for each in new.statements)
    if len(options) * size > _MOST_COMPARISONS:
        options = [each for each in options if each.own.line.form == was.own.line.form]
    if not options or len(options) * size > _MOST_COMPARISONS:
        raise LostPlaceError(UNCERTAIN)
    lines = was.lines()
    costs = [_cost(was, lines, each) for each in options]
    least = min(costs)
    best = [each for each, cost in zip(options, costs, strict=True) if cost == least]
    if len(best) > 1:
        best = [each for each in best if _only_appended(was, each)]
    if len(best) != 1:
        raise LostPlaceError(UNCERTAIN)
    return best[0]


def _cost(was: _View, lines: Sides, now: _View) -> tuple[int, bool]:
    """Measure the smallest edit that would make `now` the same yield."""
    cost = 0
    for side in _changes(lines, now.lines()):
        # Waits often read alike, so the statements between them count for more.
        cost += sum(abs(count) * (1 if line == WAIT else 3) for line, count in side.items())
    one, other = line_of(was.own), line_of(now.own)
    if one != other:
        own = [1 if each == WAIT else 3 for each in (one, other)]
        cost += sum(own) - (one.form == other.form)
    cost += 3 * (was.surroundings() != now.surroundings())
    return cost, was.named(was.own) != now.named(now.own)


def _only_appended(was: _View, now: _View) -> bool:
    """Say whether the loop around the yield only gained lines at its end."""
    for depth, (one, other) in enumerate(zip(was.headers, now.headers, strict=False)):
        if one.kind == other.kind == "loop":
            old, new = was.inside(depth), now.inside(depth)
            same_offset = was.index - was.own.path[depth][0] == now.index - now.own.path[depth][0]
            kept = [*map(line_of, old)] == [*map(line_of, new[: len(old)])]
            if same_offset and kept and len(new) > len(old):
                return True
    return False


def _check_loops(was: _View, now: _View, changes: Sides) -> bool:
    """A header may be retuned, but not as part of unrolling. Return whether any was."""
    retuned = False
    for depth, (one, other) in enumerate(zip(was.headers, now.headers, strict=True)):
        if was.named(one) != now.named(other):
            retuned = True
            old, new = was.inside(depth), now.inside(depth)
            body = {line for each in old for line in (line_of(each), *each.called)}
            others = {line for side in changes for line in side} - {one.line, other.line}
            same = [each.line.form for each in old] == [each.line.form for each in new]
            copied = {line for side in changes for line, count in side.items() if count} & body
            edited = {each.line for each in (*old, *new) if not each.names[1:]}
            if not same or WAIT in copied or related(others - edited, body):
                raise LostPlaceError(SURROUNDINGS)
    return retuned


def _check_edited_yield(was: _View, now: _View, changes: Sides) -> None:
    """An edited yield must not be a neighbour of the old one, nor part of a split or a merger."""
    total: Counter[Line] = Counter()
    for side in changes:
        total.update(side)
    is_another = total[was.own.line] > 0 or total[now.own.line] < 0
    if is_another or was.pauses_beside() != now.pauses_beside():
        raise LostPlaceError(UNCERTAIN)


def _set_anew(was: _View, now: _View, named: Sides) -> list[tuple[int, Statement]]:
    """List the edited statements that change a local, and may have run. Names are today's."""
    loops = {index for index, _ in now.own.path if now.statements[index].kind == "loop"}
    return [
        (side, each)
        for side, each in now.sides()
        if each.writes and named[side][now.named(each)] > 0
        if side == BEFORE or not loops.isdisjoint(dict(each.path))
    ]


def _doubtful(was: _View, named: Sides, set_anew: list[tuple[int, Statement]]) -> Iterator[str]:
    """If both the setting and the reading of a local were edited, its meaning may have been."""
    gone = [(side, each) for side, each in was.sides() if named[side][was.named(each)] < 0]
    setters = {name for _, each in set_anew for name in each.writes}
    for side, each in gone:
        if side == BEFORE:
            today = dict(zip(each.names, was.named(each)[1], strict=True))
            setters.update(today.get(name, name) for name in each.writes)
    for name in setters:
        mentions = [(side, each) for side, each in gone if name in was.named(each)[1]]
        is_set_before = any(side == BEFORE and name in each.writes for side, each in set_anew)
        is_read_after = any(side != BEFORE for side, _ in mentions)
        in_a_loop = any(each.kind == "loop" for each in was.headers)
        if (is_read_after and is_set_before) or (
            len(mentions) > 1 and (is_read_after or in_a_loop)
        ):
            yield name
