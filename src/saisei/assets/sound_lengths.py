"""How long a sound's file lasts.

In a browser the file may not have arrived, so a build for the web measures it beforehand.
"""

from functools import cache
from pathlib import Path

import msgspec

from saisei.browser import IN_BROWSER

LENGTHS_FILE = "/saisei/lengths.json"  # in a browser: each sound's seconds, by its path


def sound_seconds(path: Path) -> float | None:
    """Read it from the header, so that every machine agrees. Return None for what is no sound."""
    if IN_BROWSER:
        return _lengths().get(str(path.resolve()))
    from tinytag import TinyTag, TinyTagException

    try:
        return TinyTag.get(path, tags=False).duration
    except (TinyTagException, OSError):
        return None


@cache
def _lengths() -> dict[str, float]:
    return msgspec.json.decode(Path(LENGTHS_FILE).read_bytes(), type=dict[str, float])
