"""The errors that users see. Each message names the cause and, where there is one, the fix."""

import os
from collections.abc import Iterable
from difflib import get_close_matches

# Messages tell a game's own files from the engine's by this.
ENGINE_FOLDER = os.path.dirname(os.path.abspath(__file__)) + os.sep


class SaiseiError(Exception):
    """The base of Saisei's own errors."""


class BadInputError(SaiseiError):
    """A file or an argument is at fault. Commands print the message alone and exit with 2."""


class LoadError(BadInputError):
    """A save or a replay cannot be opened."""


class AssetError(BadInputError):
    """A picture, sound, font or data file is missing or damaged."""


class SaveError(SaiseiError):
    """The game's state holds something that cannot be saved."""


class ScriptError(SaiseiError):
    """A script is written in a way that could not be resumed."""


class RemovedError(SaiseiError):
    """A handle was used after its item left the pool."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """Return " Did you mean ...?" with the nearest known name, or "" when none is near."""
    by_folded = {candidate.casefold(): candidate for candidate in known}
    nearest = get_close_matches(name.casefold(), by_folded, n=1)
    return f" Did you mean {by_folded[nearest[0]]!r}?" if nearest else ""
