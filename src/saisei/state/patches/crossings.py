"""Tells whether an edit moved a line from one side of a paused script's yield to another."""

from collections import Counter
from collections.abc import Iterable
from itertools import permutations
from typing import Any

from saisei.state.patches.outlines import WAIT, Line

# What has run, what is still to run, and the other branches of an `if` around the yield.
BEFORE, AFTER, BESIDE = range(3)
Sides = tuple[Counter[Any], Counter[Any], Counter[Any]]


class LostPlaceError(Exception):
    """An edit left no certain way to carry on."""


def no_sides() -> Sides:
    """Return three empty counts."""
    return Counter(), Counter(), Counter()


def summed(changes: Iterable[Sides]) -> Sides:
    """Add up the changes to several scripts. A line that was added counts 1, and one removed -1."""
    total = no_sides()
    for each in changes:
        for side, counts in zip(total, each, strict=True):
            side.update(counts)
    return total


def moved(changes: Sides) -> bool:
    """Say whether the very same line left one side and joined another."""
    return any(
        count < 0 < other[line]
        for one, other in permutations(changes, 2)
        for line, count in one.items()
    )


def crossed(changes: Sides) -> bool:
    """Say whether a line went past the yield, as it was or with a change."""
    if moved(changes):
        return True
    (left_before, joined_before), (left_after, joined_after) = map(_unexplained, changes[:2])
    pairs = (left_before, joined_after), (left_after, joined_before)
    return any(related(left, joined) for left, joined in pairs)


def related(ones: Iterable[Line], others: Iterable[Line]) -> bool:
    """Say whether any of some lines could be one of the others, rewritten."""
    return not _traits(ones).isdisjoint(_traits(others))


def _traits(lines: Iterable[Line]) -> set[int]:
    return {trait for each in lines if each != WAIT for trait in (~each.form, *each.marks)}


def _unexplained(side: Counter[Line]) -> tuple[list[Line], list[Line]]:
    """Return the lines that left and joined a side, but for those edited where they stood."""
    left, joined = [*(-side).elements()], [*(+side).elements()]
    spare: dict[int, list[Line]] = {}
    for each in joined:
        spare.setdefault(each.form, []).append(each)
    left = [each for each in left if not (spare.get(each.form) and spare[each.form].pop())]
    return left, [each for group in spare.values() for each in group]
