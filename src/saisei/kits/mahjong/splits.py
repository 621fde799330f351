"""Every way to count one suit's tiles so that they split wholly into melds.

A set of such counts is one big integer with a bit for each, so that the search narrows thousands
of them with a single `&`.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from saisei.kits.mahjong.tiles import COPIES

NUMBERS = 9


class Splits(NamedTuple):
    """The splittable counts of one size. `between[number][low][high]` is those within bounds."""

    size: int
    between: list[list[list[int]]]


@cache
def splits_by_size(runs: bool) -> list[Splits]:
    """Return the tables from the largest size down to 6. Honours have no `runs`."""
    single = np.eye(NUMBERS, dtype=np.int8)
    melds = single * 3
    if runs:
        melds = np.concatenate([melds, single[:-2] + single[1:-1] + single[2:]])
    places = (COPIES + 1) ** np.arange(NUMBERS)
    tables: list[Splits] = []
    counts = melds
    while True:
        counts = (counts[:, None] + melds).reshape(-1, NUMBERS)
        counts = counts[counts.max(axis=1) <= COPIES]
        if not len(counts):
            return tables[::-1]
        counts = counts[np.unique(counts @ places, return_index=True)[1]]
        bounds = range(COPIES + 1)
        between = [
            [[_bits((low <= column) & (column <= high)) for high in bounds] for low in bounds]
            for column in counts.T.copy()
        ]
        tables.append(Splits(int(counts[0].sum()), between))


def _bits(chosen: np.ndarray) -> int:
    return int.from_bytes(np.packbits(chosen, bitorder="little").tobytes(), "little")
