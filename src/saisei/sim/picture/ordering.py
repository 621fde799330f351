"""Puts commands in the order of their `z`. Equal ones keep the order of the calls."""

from array import array
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from operator import itemgetter
from typing import Any

import numpy as np

from saisei.sim.picture.draw_list import Command

_MANY = 500  # from here on, NumPy sorts them sooner


def back_to_front(commands: list[Command], depths: list[float]) -> Sequence[Command]:
    """Return the commands, sorted by the depth that each has in the other list."""
    if len(commands) < 2 or not any(depths):
        return commands
    return itemgetter(*_order(depths))(commands)  # type: ignore[no-any-return]


def _order(depths: list[float]) -> Any:
    if len(depths) >= _MANY:
        with suppress(TypeError, OverflowError):  # a z may be anything that sorts, as a pair does
            return stable_order(np.frombuffer(array("d", depths))).tolist()
    return sorted(range(len(depths)), key=depths.__getitem__)


def stable_order(values: Any) -> Any:
    """Do what a stable `argsort` does, with the unstable sorts that NumPy has in vector code."""
    order = values.argsort().astype(np.int64)
    ordered = values[order]
    rises = ordered[1:] != ordered[:-1]
    if rises.all():
        return order
    order[1:] |= rises.cumsum(dtype=np.int64) << 32
    order.sort()
    return order & 0xFFFFFFFF


def by_depth(commands: list[Command], depths: list[float]) -> dict[float, list[Command]]:
    """Return the commands of each depth."""
    levels: defaultdict[float, list[Command]] = defaultdict(list)
    for command, z in zip(commands, depths, strict=True):
        levels[z].append(command)
    return levels
