"""Finds a saved place in code that has since been edited, or admits that it cannot.

An outline lists a hash for each statement, in order. A place is certain when every best
alignment of the old outline with the new one puts it at the same statement.
"""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from saisei.state.scripts.scopes import SCOPES, yields_in
from saisei.state.scripts.source import fingerprint

LONGEST_OUTLINE = 4000
_BLOCK_FIELDS = ("body", "handlers", "cases", "orelse", "finalbody")


def outline(block: Sequence[ast.AST]) -> Iterator[tuple[int, ast.AST | None]]:
    """Yield a hash for each statement. A statement that holds yields is opened up."""
    for node in block:
        blocks = {name: getattr(node, name) for name in _BLOCK_FIELDS if getattr(node, name, None)}
        if isinstance(node, SCOPES) or not blocks or not yields_in(node):
            yield fingerprint(node), node
            continue
        header = [value for name, value in ast.iter_fields(node) if value and name not in blocks]
        yield fingerprint(type(node).__name__, header), node
        for name, inner in blocks.items():
            yield from outline(inner)
            yield fingerprint(type(node).__name__, name), None


def _scores(old: Sequence[int], new: Sequence[int], weights: Sequence[int]) -> NDArray[np.int16]:
    """Score the best alignment of each beginning of `old` with each beginning of `new`."""
    table = np.zeros((len(old) + 1, len(new) + 1), np.int16)
    others = np.array(new)
    for row, (token, weight) in enumerate(zip(old, weights, strict=True)):
        matched = table[row, :-1] + weight * (others == token)
        table[row + 1, 1:] = np.maximum.accumulate(np.maximum(table[row, 1:], matched))
    return table


def relocate(
    old: Sequence[int],
    old_places: Sequence[int],
    place: int,
    new: Sequence[int],
    new_places: Sequence[int],
) -> int | None:
    """Return where `old[place]` stands in `new`. The places are the indices of the yields."""
    if list(old) == list(new):
        return place
    if max(len(old), len(new)) > LONGEST_OUTLINE:
        return None
    # Yields often read alike, so the statements between them count for more.
    resting = set(old_places)
    weights = [1 if index in resting else 3 for index in range(len(old))]
    ahead = _scores(old, new, weights)
    behind = _scores(old[::-1], new[::-1], weights[::-1])[::-1, ::-1]
    best, others = ahead[-1, -1], np.array(new)

    def certain(index: int) -> int | None:
        through = ahead[index, :-1] + weights[index] + behind[index + 1, 1:]
        (options,) = np.nonzero((others == old[index]) & (through == best))
        optional = (ahead[index] + behind[index + 1] == best).any()
        return int(options[0]) if len(options) == 1 and not optional else None

    found = certain(place)
    if found is None:
        # The yield itself may have been edited: accept the only one between sure neighbours.
        pairs = [
            (index, match) for index in range(len(old)) if (match := certain(index)) is not None
        ]
        start = max((pair for pair in pairs if pair[0] < place), default=(-1, -1))
        end = min((pair for pair in pairs if pair[0] > place), default=(len(old), len(new)))
        rivals = [index for index in old_places if start[0] < index < end[0]]
        options = [index for index in new_places if start[1] < index < end[1]]
        if len(rivals) != 1 or len(options) != 1:
            return None
        found = options[0]
    return None if _crossed(old, place, new, found) else found


def _crossed(old: Sequence[int], place: int, new: Sequence[int], found: int) -> bool:
    """Say whether a statement moved past the yield, and so would be skipped or run twice."""
    old_counts, new_counts = Counter(old), Counter(new)
    sides = {token: np.sign(index - found) for index, token in enumerate(new)}
    return any(
        old_counts[token] == 1 == new_counts[token] and sides[token] != np.sign(index - place)
        for index, token in enumerate(old)
    )
