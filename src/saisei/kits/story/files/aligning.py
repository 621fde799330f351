"""Pairs a translation's lines with the original's, when nothing says which belongs to which.

It takes the pairing of the least cost, as Gale and Church align sentences. A pair costs more the
less alike its two lines are in length, speaker, punctuation and the command above them.
"""

import re
from collections.abc import Mapping, Sequence
from math import inf, log
from typing import Any, NamedTuple
from unicodedata import east_asian_width

from saisei.kits.story.files.folder import folded
from saisei.kits.story.steps import Words

_GAP = 3.0  # for a run of lines with no translation, however long
_UNUSED = 6.0  # for each translated line with no original
_SLACK, _REACH = 12, 200  # how far to look behind and ahead, in lines
_SIGNS = re.compile(r"\{\w+\}|\d+|[?!؟]|\[\w")


class _Traits(NamedTuple):
    is_option: bool
    speaker: str
    length: float  # its logarithm
    signs: frozenset[str]
    follows: str


def _traits(words: Words) -> _Traits:
    text = re.sub("《[^》]*》|｜", "", words.text)
    length = sum(2.2 if east_asian_width(each) in "WF" else 1 for each in text)
    signs = frozenset(_SIGNS.findall(folded(text).replace("؟", "?")))
    return _Traits(words.is_option, words.speaker, log(length + 8), signs, words.follows)


def _cost(old: _Traits, new: _Traits, names: Mapping[str, str]) -> float:
    if old.is_option != new.is_option:
        return inf
    cost = 7 * (old.length - new.length) ** 2 + 0.8 * len(old.signs ^ new.signs)
    if bool(old.speaker) != bool(new.speaker):
        cost += 4
    elif new.speaker not in (old.speaker, names.get(old.speaker, new.speaker)):
        cost += 3
    if new.follows:
        cost += -1 if new.follows == old.follows else 3
    return min(cost, 2 * _UNUSED)


def aligned(
    originals: Sequence[Words], others: Sequence[Words], names: Mapping[str, str]
) -> list[tuple[int, int]]:
    """Return pairs of places in the two lists, in order. `names` are the speakers' known ones."""
    olds, news = [*map(_traits, originals)], [*map(_traits, others)]
    reach = min(max(len(olds) - len(news), 0) + _SLACK, _REACH)
    # For each count of originals that are used up: the least cost, and its pairs as a chain.
    ways: dict[int, tuple[float, Any]] = {0: (0, None)}
    for place, new in enumerate(news):
        best = min(ways, key=lambda used: ways[used][0])
        following: dict[int, tuple[float, Any]] = {}
        earlier: tuple[float, Any] = (inf, None)  # the best way that a gap can start from
        for used in range(max(min(ways), best - reach), min(best + reach, len(olds)) + 1):
            here = ways.get(used, (inf, None))
            if here[0] + _UNUSED < following.get(used, (inf,))[0]:
                following[used] = here[0] + _UNUSED, here[1]
            cost, chain = here if here[0] <= earlier[0] + _GAP else (earlier[0] + _GAP, earlier[1])
            if used < len(olds) and (cost := cost + _cost(olds[used], new, names)) < inf:
                following[used + 1] = cost, (chain, (used, place))
            earlier = here if here[0] < earlier[0] else earlier
        ways = following
    chain = ways[min(ways, key=lambda used: ways[used][0] + _GAP * (used < len(olds)))][1]
    pairs = []
    while chain:
        chain, pair = chain
        pairs.append(pair)
    return pairs[::-1]
