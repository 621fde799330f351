"""Where a line may break: between English words, and between Japanese characters with kinsoku."""

from collections.abc import Sequence
from unicodedata import east_asian_width

NEVER_FIRST = frozenset(
    "、。，．・：；？！゛゜ヽヾゝゞ々〻ー～〜゠…‥）〕］｝〉》」』】〙〗〟’”»｠％℃"
    "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶ｡｣､･ｧｨｩｪｫｬｭｮｯｰﾞﾟ‼⁇⁈⁉,.:;!?)]}%"
)
NEVER_LAST = frozenset("（〔［｛〈《「『【〘〖〝‘“«｟｢￥＄([{")
SPACES = frozenset(" \u3000\u200b")
_DASHES = frozenset("-‐–—")


def _is_wide(character: str) -> bool:
    # Korean is wide too, but is broken at its spaces.
    return east_asian_width(character) in "WFH" and not "가" <= character <= "힣"


def may_break(before: str, after: str) -> bool:
    """Say whether a line may end between two characters."""
    if after in SPACES or before in NEVER_LAST:
        return False
    if before in SPACES:
        return after not in NEVER_FIRST or after == "."  # as in ".5" or "...and"
    if after in NEVER_FIRST or (before == after and before in "―—"):
        return False
    return _is_wide(before) or _is_wide(after) or (before in _DASHES and after.isalpha())


def line_ends(texts: Sequence[str], widths: Sequence[float], room: float) -> list[int]:
    """Fill lines with pieces that cannot be split, and return where each line ends.

    Spaces may hang past the end. A word longer than a line breaks wherever it must.
    """
    ends, start, chance, used, since_chance = [], 0, 0, 0.0, 0.0
    for index, (text, width) in enumerate(zip(texts, widths, strict=True)):
        if index > start and may_break(texts[index - 1][-1], text[0]):
            chance, since_chance = index, 0.0
        while used + width > room and index > start and text not in SPACES and text != "\n":
            start, used = (chance, since_chance) if chance > start else (index, 0.0)
            since_chance = used
            ends.append(start)
        used, since_chance = used + width, since_chance + width
        if text == "\n":
            start, used, since_chance = index + 1, 0.0, 0.0
            ends.append(start)
    return [*ends, len(texts)]
