"""Han, fu and points for a closed hand, by the `mahjong` package's riichi rules."""

from collections.abc import Iterable
from typing import NamedTuple

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig, OptionalRules

from saisei import BadInputError
from saisei.inner import suggestion
from saisei.kits.mahjong.tiles import COPIES, FIRST_HONOUR, KINDS, TILES, Tally, Tiles, kind_of
from saisei.kits.mahjong.yaku import OUR_NAMES

WINDS = ("east", "south", "west", "north")
MOST_STICKS = 99
_EVENTS = {
    **{name: f"is_{name}" for name in ("ippatsu", "haitei", "houtei", "chankan", "tenhou")},
    "chiihou": "is_chiihou",
    "double_riichi": "is_daburu_riichi",
}
_NAMES = OUR_NAMES | {
    "daburu_riichi": "double_riichi",
    "daburu_kokushi": "kokushi",
    "daburu_chuuren_poutou": "chuuren",
    "suuankou_tanki": "suuankou",
    "aka_dora": "red_five",
}


class Score(NamedTuple):
    """A win's value. With no yaku the hand cannot win, and everything is 0."""

    han: int
    fu: int
    points: int  # all that the winner takes, with counters and riichi sticks
    payments: tuple[int, ...]  # the discarder's, or the three others' with the dealer's first
    yaku: dict[str, int]  # han by name, with dora


def score(
    hand: Tiles,
    winning_tile: str,
    *,
    tsumo: bool = False,
    riichi: bool = False,
    seat_wind: str = "south",
    round_wind: str = "east",
    dora_indicators: Tiles = "",
    ura_indicators: Tiles = "",
    events: Iterable[str] = (),
    counters: int = 0,
    riichi_sticks: int = 0,
) -> Score:
    """Score 14 tiles that include the winning tile, or 13 and that tile. East deals."""
    tally = Tally()
    names = tally.take_hand(hand, 13, 14)
    winner = kind_of(winning_tile)
    if len(names) == 13:
        names += tally.take(winning_tile, "The winning tile")
    if winner not in (KINDS[name] for name in names):
        raise BadInputError(f"The winning tile, {TILES[winner]}, is not among the hand's 14.")
    if not (0 <= counters <= MOST_STICKS and 0 <= riichi_sticks <= MOST_STICKS):
        raise BadInputError(f"Counters and riichi sticks run from 0 to {MOST_STICKS}.")
    config = HandConfig(
        is_tsumo=tsumo,
        is_riichi=riichi,
        player_wind=_wind(seat_wind),
        round_wind=_wind(round_wind),
        tsumi_number=counters,
        kyoutaku_number=riichi_sticks,
        options=OptionalRules(has_aka_dora=True, has_double_yakuman=False),
    )
    for event in [events] if isinstance(events, str) else events:
        if event not in _EVENTS:
            raise BadInputError(f"{event!r} is not an event. Use {', '.join(_EVENTS)}.")
        setattr(config, _EVENTS[event], True)
    result = HandCalculator.estimate_hand_value(
        [_numbered(name) for name in names],
        next(_numbered(name) for name in names if KINDS[name] == winner),
        dora_indicators=[_numbered(name) for name in tally.take(dora_indicators, "Dora")],
        ura_dora_indicators=[_numbered(name) for name in tally.take(ura_indicators, "Ura dora")],
        config=config,
    )
    if result.error == HandCalculator.ERR_NO_YAKU:
        return Score(0, 0, 0, (), {})
    if result.error == HandCalculator.ERR_HAND_NOT_WINNING:
        raise BadInputError("The hand is not complete, so it has no score.")
    if result.error:
        raise BadInputError(f"That situation cannot happen: {result.error.replace('_', ' ')}.")
    assert result.cost and result.yaku
    cost = result.cost
    payments = [cost["main"] + cost["main_bonus"]]
    payments += [cost["additional"] + cost["additional_bonus"]] * (2 if tsumo else 0)
    theirs = {id(yaku): name for name, yaku in vars(config.yaku).items()}
    yaku = {_NAMES.get(theirs[id(each)], theirs[id(each)]): each.han_closed for each in result.yaku}
    return Score(result.han or 0, result.fu or 0, cost["total"], tuple(payments), yaku)


def _numbered(name: str) -> int:
    """The package numbers the 136 tiles, and the first of each five is red."""
    return KINDS[name] * COPIES + (name[0] != "0")


def _wind(name: str) -> int:
    folded = name.strip().lower()
    for offset, wind in enumerate(WINDS):
        if folded in (wind, wind[0], TILES[FIRST_HONOUR + offset], "東南西北"[offset]):
            return FIRST_HONOUR + offset
    raise BadInputError(f"{name!r} is not east, south, west or north.{suggestion(name, WINDS)}")
