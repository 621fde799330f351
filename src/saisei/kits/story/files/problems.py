"""Collects a story's mistakes, so that the writer sees all of them in one go."""

from collections.abc import Iterator
from contextlib import contextmanager

from saisei import AssetError, SaiseiError

MOST_LISTED = 200


class Mistake(SaiseiError):
    """Something wrong in one cell or line. Whoever catches it knows where that is."""


def quoted(text: str) -> str:
    """Return a writer's text, short enough for a message and with no control characters."""
    return repr(text if len(text) <= 40 else text[:39] + "…")


class Problems:
    """Mistakes, each with its file and its cell or line."""

    def __init__(self) -> None:
        self.found: list[str] = []
        self.doubts: list[str] = []  # which stop nothing

    def add(self, where: str, message: object) -> None:
        """Note one mistake. Past a point that nobody would read to, give up."""
        self.found.append(f"{where}: {message}")
        if len(self.found) == MOST_LISTED:
            raise AssetError(self._listed(f"At least {MOST_LISTED} mistakes"))

    @contextmanager
    def at(self, where: str) -> Iterator[None]:
        """Note a mistake that a block raises, and carry on after the block."""
        try:
            yield
        except AssetError:
            raise
        except SaiseiError as error:
            self.add(where, error)

    def raise_if_any(self) -> None:
        """End a load that found mistakes."""
        if count := len(self.found):
            raise AssetError(self._listed(f"{count} mistakes" if count > 1 else "1 mistake"))

    def _listed(self, heading: str) -> str:
        return "\n  ".join([f"{heading} in the story:", *self.found])
