"""Ranks the discards of a hand."""

from typing import NamedTuple

from saisei.kits.mahjong.judging import distance, improving
from saisei.kits.mahjong.tiles import COPIES, TILES, Tally, Tiles


class Discard(NamedTuple):
    """What throwing one tile leaves."""

    tile: str
    distance: int
    useful: tuple[str, ...]  # the draws that would bring the hand nearer, and can still come
    left: int  # how many such tiles are unseen


def rank_discards(hand: Tiles, *, seen: Tiles = "") -> list[Discard]:
    """Rank the discards from 14 tiles: nearest to ready first, then most useful tiles left.

    `seen` is every other tile in view. Among equals, the tile least likely to join a run leads.
    """
    tally = Tally()
    tally.take_hand(hand, 14)
    counts = tally.counts.copy()
    tally.take(seen, "The tiles seen")
    unseen = [COPIES - count for count in tally.counts]
    discards = []
    for thrown in (kind for kind, count in enumerate(counts) if count):
        kept = counts.copy()
        kept[thrown] -= 1
        away = distance(kept)
        useful = [kind for kind in improving(kept, away) if unseen[kind]]
        names = tuple(TILES[kind] for kind in useful)
        discards.append(Discard(TILES[thrown], away, names, sum(unseen[kind] for kind in useful)))
    return sorted(discards, key=lambda each: (each.distance, -each.left, _centrality(each.tile)))


def _centrality(tile: str) -> int:
    return 0 if tile[1] == "z" else 5 - abs(int(tile[0]) - 5)
