"""Unicode's rules for graphemes, line breaks and direction, from libraries loaded on use."""

import re
from importlib.util import find_spec
from unicodedata import bidirectional

CONTEXT = 12  # characters that the rules for breaking may need to see, on each side
_LONGEST_ORDERED = 32 * 32 * 32
_TAGS = re.compile("[\U000e0020-\U000e007f]{3}")
_PLAIN = dict.fromkeys(range(0xE0020, 0xE0080), "\u200b") | dict.fromkeys(b"\x1c\x1d\x1e\x85", " ")


def grapheme_starts(text: str) -> list[int]:
    """Return where each character begins, as a reader counts them."""
    from uniseg.graphemecluster import grapheme_cluster_boundaries

    return list(grapheme_cluster_boundaries(text))[:-1]


def break_chances(text: str) -> list[int]:
    """Return the characters before which a line may end."""
    from uniseg.linebreak import line_break_boundaries

    return list(line_break_boundaries(text))[:-1]


def places_across(text: str, is_right_to_left: bool) -> list[float]:
    """Return for each character of one long line a number that rises from left to right.

    The library only reorders text. So each character takes along its number, in three tags that
    the algorithm passes over.
    """
    places = [0.0] * len(text)
    if not find_spec("bidi"):  # as on Windows on ARM
        return places
    from bidi import get_display

    for first in range(0, len(text), _LONGEST_ORDERED):
        part = text[first : first + _LONGEST_ORDERED].translate(_PLAIN)
        # A mark's tags go with its letter even without it, and the library would move the mark.
        letters = ("" if bidirectional(each) == "NSM" else each for each in part)
        tagged = "".join(each + _tags_for(number) for number, each in enumerate(letters))
        mark, direction = ("\u200f", "R") if is_right_to_left else ("\u200e", "L")
        shown = get_display(tagged + mark, base_dir=direction)
        assert isinstance(shown, str)
        for place, tags in enumerate(_TAGS.findall(shown)):
            low, middle, high = (ord(each) & 31 for each in sorted(tags))
            number = first + (high << 10 | middle << 5 | low)
            places[number] = place + (-first if is_right_to_left else first)
    return places


def _tags_for(number: int) -> str:
    return "".join(chr(0xE0020 + 32 * digit + (number >> 5 * digit & 31)) for digit in range(3))
