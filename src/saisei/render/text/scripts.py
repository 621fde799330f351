"""Which characters cannot be drawn one by one, from left to right."""

import re
from unicodedata import bidirectional

_EMOJI = (
    "\u231a\u231b\u23e9-\u23ec\u23f0\u23f3\u25fd\u25fe\u2614\u2615\u2648-\u2653\u267f\u2693\u26a1"
    "\u26aa\u26ab\u26bd\u26be\u26c4\u26c5\u26ce\u26d4\u26ea\u26f2\u26f3\u26f5\u26fa\u26fd\u2705"
    "\u270a\u270b\u2728\u274c\u274e\u2753-\u2755\u2757\u2795-\u2797\u27b0\u27bf\u2b1b\u2b1c\u2b50"
    "\u2b55\ufe0f\u20e3\U0001f004\U0001f0cf\U0001f18e\U0001f191-\U0001f19a"
    "\U0001f1e6-\U0001f251\U0001f300-\U0001f64f\U0001f680-\U0001f6ff\U0001f7e0-\U0001f7ff"
    "\U0001f90c-\U0001f9ff\U0001fa70-\U0001faff"
)
_RIGHT_TO_LEFT = "\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff"
_JOINED = "\u0900-\u109f\u1100-\u11ff\u1700-\u1cff\ua800-\uabff\U00011000-\U00011fff"

EMOJI = re.compile(f"[{_EMOJI}]")  # those that are pictures unless they are asked to be text
SHAPED = re.compile(f"[{_RIGHT_TO_LEFT}{_JOINED}{_EMOJI}]")
REORDERED = re.compile(f"[{_RIGHT_TO_LEFT}\u200f\u202b\u202e\u2067]")
UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff]")  # Thai, Lao, Burmese, Khmer
_PAIRS = "()[]{}<>«»‹›≤≥⟨⟩"
MIRRORED = {each: _PAIRS[place ^ 1] for place, each in enumerate(_PAIRS)}


def is_right_to_left(text: str) -> bool:
    """A paragraph runs as its first letter does."""
    strong = (each for each in map(bidirectional, text) if each in ("L", "R", "AL"))
    return next(strong, "L") != "L"


def is_emoji(grapheme: str) -> bool:
    """Say whether it is best drawn as a picture."""
    return bool(EMOJI.search(grapheme)) and "\ufe0e" not in grapheme
