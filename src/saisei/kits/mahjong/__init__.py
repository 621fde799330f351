"""Riichi mahjong: a judge, hints, and the search behind falling-tile puzzles."""

from saisei.kits.mahjong.defence import Danger, Defence, Wait, read_discards
from saisei.kits.mahjong.hints import Discard, rank_discards
from saisei.kits.mahjong.judging import Verdict, judge
from saisei.kits.mahjong.melds import Melds, read_melds
from saisei.kits.mahjong.scoring import Score, score
from saisei.kits.mahjong.search import largest_clear
from saisei.kits.mahjong.tiles import TILES, format_tiles, parse_tiles

__all__ = [
    "TILES",
    "Danger",
    "Defence",
    "Discard",
    "Melds",
    "Score",
    "Verdict",
    "Wait",
    "format_tiles",
    "judge",
    "largest_clear",
    "parse_tiles",
    "rank_discards",
    "read_discards",
    "read_melds",
    "score",
]
