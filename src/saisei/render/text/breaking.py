"""Fills lines, and breaks them where Unicode's rules allow."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from saisei.render.text.faces import rules

SPACES = frozenset(" \u3000\u200b")
# French puts a space inside its quotation marks and before : ; ! and ?. German has »this«.
_FRENCH_SPACE = re.compile(r"(?<=[«‹])(?<![\w.,!?…][«‹]) | (?=[»›](?!\w)|[:;!?](?!\w))")
_HANGUL = re.compile("[가-힣]")


@lru_cache(maxsize=1024)
def _chances(text: str) -> frozenset[int]:
    """Korean breaks at its spaces, as Latin does, and the tilde that Windows types is a dash."""
    tailored = _HANGUL.sub("a", _FRENCH_SPACE.sub("\xa0", text)).replace("～", "〜")
    return frozenset(rules.break_chances(tailored))


def _last_chance(texts: Sequence[str], start: int, overflowing: int) -> int:
    """Return the last piece up to this one that may begin a line, or `start` if none may.

    The rules are slow, so they see only the end of the line, and more of it if they must.
    """
    reach = 2 * rules.CONTEXT
    while True:
        first = max(start, overflowing - reach)
        near = texts[first : overflowing + rules.CONTEXT]
        chances, offsets = _chances("".join(near)), [0, *accumulate(map(len, near))]
        lowest = start if first == start else first + rules.CONTEXT // 2
        for piece in range(overflowing, lowest, -1):
            if offsets[piece - first] in chances:
                return piece
        if first == start:
            return start
        reach *= 4


def line_ends(texts: Sequence[str], widths: Sequence[float], room: float) -> list[int]:
    """Fill lines with pieces that cannot be split, and return where each line ends.

    Spaces may hang past the end. A word longer than a line breaks wherever it must.
    """
    ends, start, used = [], 0, 0.0
    for index, (text, width) in enumerate(zip(texts, widths, strict=True)):
        while used + width > room and index > start and text not in SPACES and text != "\n":
            chance = _last_chance(texts, start, index) if index > start + 1 else start
            start = chance if chance > start else index
            used = sum(widths[start:index])
            ends.append(start)
        used += width
        if text == "\n":
            start, used = index + 1, 0.0
            ends.append(start)
    return [*ends, len(texts)]
