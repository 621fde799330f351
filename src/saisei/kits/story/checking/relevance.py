"""Works out which flags can still matter where. States that differ only in others are equal."""

from collections.abc import Iterable
from typing import NamedTuple

from saisei.kits.story.book import Row
from saisei.kits.story.expressions import COMPARISONS, Effect, Expression, Tree
from saisei.kits.story.steps import Choice, Jump, Request, Scenario, Set, Step

Names = frozenset[str]
_NONE: Names = frozenset()


class Needs(NamedTuple):
    """The flags that a row may read before it overwrites them."""

    at_start: Names
    at_step: list[Names]
    touches: Names  # all that it reads or writes


def _reads(expression: Expression | None) -> Names:
    return expression.reads if expression else _NONE


def _before(effect: Effect, needed: Names) -> Names:
    for flag, sign, expression in reversed(effect):
        needed = (needed if sign else needed - {flag}) | expression.reads
    return needed


def _following(step: Step, index: int) -> list[int]:
    if type(step) is Jump:
        return [step.target, index + 1] if step.unless else [step.target]
    if type(step) is Choice:
        # With no option on offer, the scenario goes on below the choice.
        skippable = all(each.condition for each in step.options)
        return [each.target for each in step.options] + [index + 1] * skippable
    return [index + 1]


def _needed(step: Step, index: int, later: list[Names]) -> Names:
    if type(step) is Set:
        return _before(step.effect, later[index + 1])
    if isinstance(step, Request):
        return later[index + 1] - {step.flag}
    if type(step) is Jump:
        return _reads(step.unless).union(*(later[each] for each in _following(step, index)))
    if type(step) is Choice:
        needed = later[index + 1] if all(each.condition for each in step.options) else _NONE
        for each in step.options:
            needed |= _before(each.effect, later[each.target]) - {"choice"} | _reads(each.condition)
        return needed
    return later[index + 1]


def _flow(scenario: Scenario, at_end: Names) -> list[Names]:
    steps = scenario.steps
    if not scenario.rules:
        return [at_end] * (len(steps) + 1)
    needed = [_NONE] * len(steps) + [at_end]
    sources: list[list[int]] = [[] for _ in needed]
    for index, step in enumerate(steps):
        for each in _following(step, index):
            sources[each].append(index)
    waiting = list(range(len(steps)))
    while waiting:
        index = waiting.pop()
        if (found := _needed(steps[index], index, needed)) != needed[index]:
            needed[index] = found
            waiting += sources[index]
    return needed


def needs_of(row: Row) -> Needs:
    """Follow a row backwards, from its `set` to its `when`."""
    at_step = _flow(row.scenario, _before(row.effect, _NONE))
    asks = {"choice"} if any(type(each) is Choice for _, each in row.scenario.rules) else set()
    return Needs(
        at_step[0] | _reads(row.when), at_step, frozenset(row.reads() | row.writes() | asks)
    )


def ceilings(rows: Iterable[Row]) -> dict[str, int]:
    """For each flag that only counts up and is only compared with numbers, a value past them all.

    Higher values behave as that one does, which makes `sys.games += 1` a finite story.
    """
    highest: dict[str, int] = {}
    counters: set[str] = set()
    exact: set[str] = set()

    def visit(tree: Tree, as_truth: bool) -> None:
        if isinstance(tree, str):
            exact.update(() if as_truth else (tree,))
        elif isinstance(tree, tuple):
            names = [each for each in tree[1:] if isinstance(each, str)]
            numbers = [each for each in tree[1:] if isinstance(each, int)]
            if tree[0] in COMPARISONS and names and numbers:
                highest[names[0]] = max(highest.get(names[0], 0), numbers[0])
            else:
                for each in tree[1:]:
                    visit(each, tree[0] in ("and", "or", "not"))

    for row in rows:
        for condition in row.conditions():
            visit(condition.tree, True)
        for flag, sign, (tree, _, _) in row.assignments():
            visit(tree, False)
            if sign:
                (counters if isinstance(tree, int) and sign * tree >= 0 else exact).add(flag)
    return {name: highest.get(name, 0) + 1 for name in counters - exact}
