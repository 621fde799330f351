"""Works out what each local of an edited function is called now."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from saisei.state.patches.outlines import Outline, Statement

Mention = tuple[int, tuple[int, ...]]


def renames(old: Outline, new: Outline) -> dict[str, str]:
    """Map each old name to today's. One whose heir is uncertain is left out."""
    before, after = _mentions(old), _mentions(new)
    pairs = _counterparts(old, new)
    found = {}
    for name, mentions in before.items():
        heirs = _heirs(name, pairs)
        if name in after and not mentions - after[name]:
            found[name] = name  # whatever was said of it is still said
        elif len(heirs) == 1:
            found[name] = heirs.pop()
        elif not heirs and (heir := _by_position(name, old, new, before, after)):
            found[name] = heir
    # A name that two could have means neither, unless one of them had it all along.
    claims = Counter(found.values())
    return {
        name: heir
        for name, heir in found.items()
        if claims[heir] == 1 or (name == heir and not before[name] - after[name])
    }


def _mentions(outline: Outline) -> dict[str, Counter[Mention]]:
    found: dict[str, Counter[Mention]] = {name: Counter() for name in outline.parameters}
    for each in outline.statements:
        for name in set(each.names):
            places = tuple(place for place, other in enumerate(each.names) if other == name)
            found.setdefault(name, Counter())[each.line.text, places] += 1
    return found


def _counterparts(old: Outline, new: Outline) -> list[list[tuple[Statement, Statement]]]:
    """Pair the statements that read alike: first the unique ones, then the repeated, in order."""
    groups: defaultdict[int, tuple[list[Statement], list[Statement]]]
    groups = defaultdict(lambda: ([], []))
    for side, outline in enumerate((old, new)):
        for each in outline.statements:
            groups[each.line.text][side].append(each)
    unique: list[Any] = []
    repeated: list[Any] = []
    for olds, news in groups.values():
        if len(olds) == len(news) == 1:
            unique.append((olds[0], news[0]))
        elif len(olds) == len(news):
            repeated += zip(olds, news, strict=True)
    return [unique, repeated]


def _heirs(name: str, tiers: list[list[tuple[Statement, Statement]]]) -> set[str]:
    """What sets a local says more of its value than what reads it."""
    for pairs in tiers:
        if heirs := _votes(name, pairs):
            setters = _votes(name, (pair for pair in pairs if name in pair[0].writes))
            return setters or heirs
    return set()


def _votes(name: str, pairs: Iterable[tuple[Statement, Statement]]) -> set[str]:
    places = (zip(old.names, new.names, strict=False) for old, new in pairs)
    return {heir for place in places for each, heir in place if each == name}


def _by_position(
    name: str,
    old: Outline,
    new: Outline,
    before: dict[str, Counter[Mention]],
    after: dict[str, Counter[Mention]],
) -> str:
    """With no statement to go by, a name keeps its meaning, and a parameter its position."""
    if name in after:
        return name
    if name in old.parameters and len(old.parameters) == len(new.parameters):
        heir = new.parameters[old.parameters.index(name)]
        return "" if heir in before else heir
    return ""
