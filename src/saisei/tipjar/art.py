"""The jar, as pixel art in SVG paths. It fills as the total grows."""

import re
from functools import cache

_JAR = """
....oooooooooooo....
...ollllloolllllo...
...oLLLLLLLLLLLLo...
....oooooooooooo....
....oggggggggggo....
...oggggggggggggo...
..oggggggggggggggo..
.oggwwggggggggggggo.
.ogwggggggggggggggo.
.ogwggggggggggggggo.
.oggggoggggggoggggo.
.oggggoggggggoggggo.
.oggppggoggoggppggo.
.ogggggggoogggggggo.
.oggggggggggggggggo.
.oggggggggggggggggo.
.oggggggggggggggggo.
.oggggggggggggggggo.
.oggggggggggggggggo.
.oggggggggggggggggo.
.oggggggggggggggggo.
..oggggggggggggggo..
...oooooooooooooo...
"""
_COIN = """
.CCCC.
CcwccC
CcwccC
CccccC
CccccC
.CCCC.
"""
_COLORS = {
    **{"o": "#4a2c12", "l": "#f2736a", "L": "#cf4f52", "g": "#dff3f4"},
    **{"w": "#ffffff", "p": "#ffb0b8", "c": "#ffd75e", "C": "#e09a1b"},
}
_FLOOR, _FULLEST = 21, 7

Paths = list[tuple[str, str]]  # a colour, and the outline of every pixel that has it


def jar(total: int) -> Paths:
    """Return the jar, with a row of coins for each digit of the total."""
    return _filled(min(len(str(total)), _FULLEST) if total else 0)


def coin() -> Paths:
    """Return the coin that drops in."""
    return _paths(_COIN.split())


@cache
def _filled(level: int) -> Paths:
    rows = _JAR.split()
    for y in range(_FLOOR, _FLOOR - level, -1):
        coins = ("cccC" * 6)[y % 2 * 2 :]
        rows[y] = "".join(coins[x] if dot == "g" else dot for x, dot in enumerate(rows[y]))
    return _paths(rows)


def _paths(rows: list[str]) -> Paths:
    def outline(letter: str) -> str:
        runs = ((y, run) for y, row in enumerate(rows) for run in re.finditer(f"{letter}+", row))
        return "".join(f"M{run.start()} {y}h{len(run[0])}v1H{run.start()}z" for y, run in runs)

    return [(color, path) for letter, color in _COLORS.items() if (path := outline(letter))]
