"""Unicode's rules for graphemes, line breaks and direction, as the browser applies them."""

import json

from saisei.browser import page

CONTEXT = 60  # characters on each side, in which the browser also looks for Thai words


def grapheme_starts(text: str) -> list[int]:
    """Return where each character begins, as a reader counts them."""
    return list(json.loads(page().painting.graphemeStarts(text)))


def break_chances(text: str) -> list[int]:
    """Return the characters before which a line may end."""
    return list(json.loads(page().painting.breakChances(text)))


def places_across(text: str, is_right_to_left: bool) -> list[float]:
    """Return for each grapheme's first character a number that rises from left to right."""
    return list(json.loads(page().painting.placesAcross(text, is_right_to_left)))
