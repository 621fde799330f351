"""A game's wall, level and score."""

from saisei import Random, State
from saisei.games.tamenshi.rules import Link
from saisei.kits.mahjong import TILES, parse_tiles

PREVIEW = 3
MELDS_A_LEVEL = 8
TICKS_A_ROW = (54, 48, 42, 36, 30, 24, 19, 15, 11, 8, 6, 4)
LAST_LEVEL = len(TICKS_A_ROW)
SUITS = "psmz"  # in the order that they join the wall
FULL_SET_LEVEL = 3  # each level brings one more suit


def worth(link: Link, position: int) -> int:
    """Return what a link scores at level 1. The first link of a chain has position 1."""
    sizes = [(len(clear.melds.groups), clear.melds.han) for clear in link.clears]
    return sum(50 * melds * melds + 300 * han for melds, han in sizes) * position


class Progress(State):
    first_level: int = 1
    score: int = 0
    melds: int = 0
    wins: int = 0
    longest_chain: int = 0
    wall: list[str] = []
    coming: list[str] = []
    suits: int = 0

    @property
    def level(self) -> int:
        return min(self.first_level + self.melds // MELDS_A_LEVEL, LAST_LEVEL)

    @property
    def finished(self) -> bool:
        return self.first_level + self.melds // MELDS_A_LEVEL > LAST_LEVEL

    def deal(self, rng: Random) -> str:
        """Take the next tile, and refill the preview from the wall."""
        # Two suits are fewer tiles than the well holds, so an empty wall also brings one in.
        while self.suits < len(SUITS) and (self.suits <= self.level or not self.wall):
            self.wall += [tile for tile in TILES if tile[1] == SUITS[self.suits]] * 4
            self.suits += 1
        while len(self.coming) <= PREVIEW:
            self.coming.append(self.wall.pop(rng.randrange(len(self.wall))))
        return self.coming.pop(0)

    def credit(self, link: Link, position: int) -> int:
        """Score a link, return its tiles to the wall, and give the points that it made."""
        points = worth(link, position) * self.level
        self.score += points
        self.longest_chain = max(self.longest_chain, position)
        for clear in link.clears:
            self.melds += len(clear.melds.groups)
            self.wins += bool(clear.melds.yaku)
            self.wall += parse_tiles(clear.melds.groups)
        return points
