"""Judges a closed hand of 13 or 14 tiles."""

from typing import NamedTuple

from mahjong.shanten import Shanten

from saisei.kits.mahjong.tiles import COPIES, FIRST_HONOUR, TILES, Tally, Tiles, format_tiles
from saisei.kits.mahjong.yaku import best_reading

ORPHANS = (0, 8, 9, 17, 18, 26, *range(FIRST_HONOUR, len(TILES)))


class Verdict(NamedTuple):
    """What a hand's tiles decide alone."""

    hand: str  # sorted, in the short form
    complete: bool
    yaku: tuple[str, ...]
    waits: tuple[str, ...]  # of 13 tiles
    distance: int  # exchanges from ready (shanten): 0 is ready, and -1 complete
    groups: tuple[str, ...]  # the best reading of a complete hand


def judge(hand: Tiles) -> Verdict:
    """Judge 14 tiles for completeness and yaku, or 13 for their waits."""
    tally = Tally()
    names = tally.take_hand(hand, 13, 14)
    counts, written = tally.counts, format_tiles(names)
    away = distance(counts)
    if away < 0:
        reading, yaku = best_reading(counts)
        groups = tuple(format_tiles(TILES[kind] for kind in group) for group in reading)
        return Verdict(written, True, yaku, (), away, groups)
    waits = improving(counts, 0) if len(names) == 13 and not away else []
    return Verdict(written, False, (), tuple(TILES[kind] for kind in waits), away, ())


def distance(counts: list[int]) -> int:
    """Return how many exchanges the hand is from ready."""
    return Shanten.calculate_shanten(counts)


def improving(counts: list[int], away: int) -> list[int]:
    """Return the kinds that bring 13 tiles nearer than `away`. None is a fifth copy."""
    found = []
    for kind, held in enumerate(counts):
        if held < COPIES:
            drawn = counts.copy()
            drawn[kind] += 1
            if distance(drawn) < away:
                found.append(kind)
    return found
