"""The yaku that closed tiles decide alone. The `mahjong` package tests each condition."""

from collections.abc import Sequence
from functools import cache

from mahjong.hand_calculating.divider import HandDivider
from mahjong.hand_calculating.yaku import Yaku
from mahjong.hand_calculating.yaku_config import YakuConfig

YAKUMAN = 13

# Our name, the package's name, and han in a closed hand.
_TABLE = (
    ("tanyao", "tanyao", 1),
    ("iipeikou", "iipeiko", 1),
    ("haku", "haku", 1),
    ("hatsu", "hatsu", 1),
    ("chun", "chun", 1),
    ("chiitoitsu", "chiitoitsu", 2),
    ("sanshoku", "sanshoku", 2),
    ("sanshoku_doukou", "sanshoku_douko", 2),
    ("ittsu", "ittsu", 2),
    ("toitoi", "toitoi", 2),
    ("chanta", "chantai", 2),
    ("honroutou", "honroto", 2),
    ("shousangen", "shosangen", 2),
    ("ryanpeikou", "ryanpeiko", 3),
    ("junchan", "junchan", 3),
    ("honitsu", "honitsu", 3),
    ("chinitsu", "chinitsu", 6),
    ("daisangen", "daisangen", YAKUMAN),
    ("shousuushii", "shosuushi", YAKUMAN),
    ("daisuushii", "daisuushi", YAKUMAN),
    ("tsuuiisou", "tsuisou", YAKUMAN),
    ("chinroutou", "chinroto", YAKUMAN),
    ("ryuuiisou", "ryuisou", YAKUMAN),
    ("chuuren", "chuuren_poutou", YAKUMAN),
)
HAN = {ours: han for ours, _, han in _TABLE} | {"kokushi": YAKUMAN}
OUR_NAMES = {theirs: ours for ours, theirs, _ in _TABLE}
_CONTAINED = {"ryanpeikou": "iipeikou", "junchan": "chanta", "chinitsu": "honitsu"}

Reading = list[list[int]]


@cache
def _conditions() -> dict[str, Yaku]:
    config = YakuConfig()
    return {ours: getattr(config, theirs) for ours, theirs, _ in _TABLE}


def without_contained(names: Sequence[str]) -> tuple[str, ...]:
    """Drop each yaku that a higher one contains. A yakuman replaces all ordinary yaku."""
    limits = tuple(name for name in names if HAN[name] == YAKUMAN)
    replaced = {_CONTAINED.get(name) for name in names}
    return limits or tuple(name for name in names if name not in replaced)


def best_reading(counts: Sequence[int]) -> tuple[Reading, tuple[str, ...]]:
    """Return the groups and the yaku of the reading worth most han, or nothing if incomplete."""
    if YakuConfig().kokushi.is_condition_met(None, counts):
        return [[kind] * count for kind, count in enumerate(counts) if count], ("kokushi",)
    readings = [(each, _yaku_of(each)) for each in HandDivider.divide_hand(counts)]
    return max(readings, key=lambda each: sum(HAN[name] for name in each[1]), default=([], ()))


def _yaku_of(reading: Reading) -> tuple[str, ...]:
    return without_contained(
        [name for name, yaku in _conditions().items() if yaku.is_condition_met(reading)]
    )
