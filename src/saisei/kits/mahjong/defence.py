"""Reads a ready opponent's discards: which tiles are safe, and which waits remain."""

from collections.abc import Iterator
from math import comb
from typing import NamedTuple

from saisei.kits.mahjong.judging import ORPHANS
from saisei.kits.mahjong.tiles import (
    COPIES,
    FIRST_HONOUR,
    KINDS,
    TILES,
    Tally,
    Tiles,
    format_tiles,
)

# How much more often than by chance players end on each shape. A rule of thumb, not fitted.
_PREFERENCE = {
    "two-sided": 4.0,
    "pair": 1.5,
    "closed": 0.7,
    "edge": 0.7,
    "single": 1.0,
    "thirteen orphans": 0.02,
}


class Wait(NamedTuple):
    """A wait that the opponent could still have."""

    shape: str  # two-sided, closed, edge, pair, single or thirteen orphans
    held: str
    tiles: tuple[str, ...]
    ways: int  # of taking the held tiles from those unseen
    share: float  # a rough weight; all waits' shares add up to 1


class Danger(NamedTuple):
    """How a tile stands against the opponent."""

    tile: str
    safe: bool  # certain: no hand can win on this discard
    risk: float  # the summed shares of the waits on it
    reason: str


class Defence(NamedTuple):
    """All 34 tiles, safest first, and the remaining waits, likeliest first."""

    tiles: tuple[Danger, ...]
    waits: tuple[Wait, ...]

    @property
    def safe(self) -> tuple[str, ...]:
        """The tiles that cannot deal in."""
        return tuple(each.tile for each in self.tiles if each.safe)


class _Shape(NamedTuple):
    name: str
    held: tuple[int, ...]
    wins: tuple[int, ...]


def read_discards(discards: Tiles, *, hand: Tiles = "", seen: Tiles = "") -> Defence:
    """Read a ready opponent's discards, given your own `hand` and the other tiles `seen`."""
    tally = Tally()
    tally.take(hand)
    thrown = {KINDS[name] for name in tally.take(discards, "The opponent's discards")}
    tally.take(seen, "The tiles seen")
    unseen = [COPIES - count for count in tally.counts]
    shapes = list(_shapes())
    # Furiten: a hand that waits on one of its own discards cannot win on anyone's.
    ways = {each: 0 if thrown & {*each.wins} else _ways(each, unseen) for each in shapes}
    total = sum(_PREFERENCE[each.name] * count for each, count in ways.items())
    waits = [
        Wait(
            shape.name,
            format_tiles(TILES[kind] for kind in shape.held),
            tuple(TILES[kind] for kind in shape.wins),
            count,
            _PREFERENCE[shape.name] * count / total,
        )
        for shape, count in ways.items()
        if count
    ]
    waits.sort(key=lambda wait: -wait.share)
    dangers = []
    for kind, tile in enumerate(TILES):
        live = [wait for wait in waits if tile in wait.tiles]
        reason = "discarded by the opponent, who cannot win on it (furiten)"
        if kind not in thrown:
            dead = [each for each in shapes if kind in each.wins and not ways[each]]
            reason = "; ".join([*_ruled_out(dead, thrown, unseen), _remaining(live)])
        dangers.append(Danger(tile, not live, sum((wait.share for wait in live), 0.0), reason))
    return Defence(tuple(sorted(dangers, key=lambda each: each.risk)), tuple(waits))


def _shapes() -> Iterator[_Shape]:
    for kind in range(len(TILES)):
        yield _Shape("single", (kind,), (kind,))
        yield _Shape("pair", (kind, kind), (kind,))
        if kind in ORPHANS:
            yield _Shape("thirteen orphans", tuple(k for k in ORPHANS if k != kind), (kind,))
        number = kind % 9 + 1
        if kind < FIRST_HONOUR and number <= 7:
            yield _Shape("closed", (kind, kind + 2), (kind + 1,))
        if kind < FIRST_HONOUR and number <= 8:
            ends = (kind - 1,) * (number > 1) + (kind + 2,) * (number < 8)
            yield _Shape("two-sided" if len(ends) == 2 else "edge", (kind, kind + 1), ends)


def _ways(shape: _Shape, unseen: list[int]) -> int:
    free = [unseen[kind] for kind in shape.held]
    if shape.name == "thirteen orphans":
        return int(min(free) >= 1 and max(free) >= 2)
    if shape.name == "pair":
        return comb(free[0], 2)
    return free[0] if shape.name == "single" else free[0] * free[1]


def _ruled_out(dead: list[_Shape], thrown: set[int], unseen: list[int]) -> list[str]:
    reasons = []
    for shape in dead:
        held = format_tiles(TILES[kind] for kind in shape.held)
        if discarded := thrown & {*shape.wins}:
            reasons.append(f"not {held}, since {TILES[min(discarded)]} was discarded (suji)")
        elif shape.name in ("two-sided", "closed", "edge"):
            gone = next(kind for kind in shape.held if not unseen[kind])
            reasons.append(f"not {held}, since every {TILES[gone]} is in view (kabe)")
        elif shape.name == "pair":
            reasons.append(f"not a pair, since {COPIES - unseen[shape.held[0]]} are in view")
    return reasons


def _remaining(live: list[Wait]) -> str:
    described = [
        wait.shape if wait.shape == "thirteen orphans" else f"{wait.held} {wait.shape}"
        for wait in live
    ]
    return f"could be {', '.join(described)}" if live else "no wait on it is left"
