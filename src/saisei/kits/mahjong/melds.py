"""Reads a clear: melds of one suit, with no pair."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from saisei import BadInputError
from saisei.kits.mahjong.tiles import FIRST_HONOUR, KINDS, TILES, Tally, Tiles, format_tiles
from saisei.kits.mahjong.yaku import HAN, Reading, without_contained

WINNING_MELDS = 4
_GREEN = {KINDS[name] for name in ("2s", "3s", "4s", "6s", "8s")}


class Melds(NamedTuple):
    """A clear's best reading. Fewer than four melds are no win, and have no yaku."""

    groups: tuple[str, ...]
    yaku: tuple[str, ...]
    han: int


def read_melds(tiles: Tiles) -> Melds:
    """Split one suit's tiles wholly into melds, by the reading that is worth most."""
    tally = Tally()
    names = tally.take(tiles)
    readings = list(_readings(tally.counts, 0)) if len({name[1] for name in names}) == 1 else []
    if not readings:
        raise BadInputError(f"{format_tiles(names)!r} is not a set of melds in one suit.")
    yaku, reading = max(
        ((_yaku_of(each), each) for each in readings), key=lambda pair: _han(pair[0])
    )
    groups = tuple(format_tiles(TILES[kind] for kind in meld) for meld in reading)
    return Melds(groups, yaku, _han(yaku))


def _han(yaku: tuple[str, ...]) -> int:
    return sum(HAN[name] for name in yaku)


def _readings(counts: list[int], start: int) -> Iterator[Reading]:
    low = next((kind for kind in range(start, len(TILES)) if counts[kind]), None)
    if low is None:
        yield []
        return
    # Whatever of the lowest tile is not in a triplet must start runs.
    for triplets in range(counts[low] // 3 + 1):
        runs, rest = counts[low] - 3 * triplets, counts.copy()
        if runs:
            if low >= FIRST_HONOUR or low % 9 > 6 or min(rest[low + 1 : low + 3]) < runs:
                continue
            rest[low + 1] -= runs
            rest[low + 2] -= runs
        melds = [[low] * 3] * triplets + [[low, low + 1, low + 2]] * runs
        yield from (melds + others for others in _readings(rest, low + 1))


def _yaku_of(melds: Reading) -> tuple[str, ...]:
    """The package's conditions expect four melds and a pair, so these are our own."""
    if len(melds) < WINNING_MELDS:
        return ()
    kinds = {kind for meld in melds for kind in meld}
    runs = Counter(meld[0] % 9 + 1 for meld in melds if meld[0] != meld[1])
    twins = sum(count // 2 for count in runs.values())
    outside = [meld[0] % 9 == 0 or meld[2] % 9 == 8 for meld in melds]
    met = {
        "chinitsu": min(kinds) < FIRST_HONOUR,
        "tsuuiisou": min(kinds) >= FIRST_HONOUR,
        "tanyao": not any(outside),
        "junchan": all(outside),
        "iipeikou": twins >= 1,
        "ryanpeikou": twins >= 2,
        "ittsu": {1, 4, 7} <= runs.keys(),
        "toitoi": not runs,
        "ryuuiisou": kinds <= _GREEN,
        "daisuushii": {*range(FIRST_HONOUR, FIRST_HONOUR + 4)} <= kinds,
        "daisangen": {*range(FIRST_HONOUR + 4, len(TILES))} <= kinds,
    }
    return without_contained([name for name, holds in met.items() if holds])
