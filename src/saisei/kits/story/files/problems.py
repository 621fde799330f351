"""Collects a story's mistakes, so that the writer sees all of them in one go."""

from collections.abc import Iterator, Sequence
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
        self.slips: list[str] = []  # which fail the check, but let the story be read
        self.doubts: list[str] = []  # which stop nothing

    def add(self, where: str, message: object) -> None:
        """Note one mistake. Past a point that nobody would read to, give up."""
        self.found.append(f"{where}: {message}")
        if len(self.found) == MOST_LISTED:
            raise AssetError(_listed(f"At least {MOST_LISTED} mistakes in the story", self.found))

    def slip(self, where: str, message: str) -> None:
        """Note a mistake that a reader would see, but that the story can be played with."""
        if len(self.slips) < MOST_LISTED:
            self.slips.append(f"{where}: {message}")

    def doubt(self, where: str, message: str) -> None:
        """Point out something that may well be meant."""
        if len(self.doubts) < MOST_LISTED:
            self.doubts.append(f"{where}: {message}")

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
        if self.found:
            raise refusal([*self.found, *self.slips], self.doubts)


def refusal(mistakes: Sequence[str], doubts: Sequence[str]) -> AssetError:
    """Return the error that lists these."""
    count = f"{len(mistakes)} mistakes" if len(mistakes) > 1 else "1 mistake"
    also = f"\n{_listed('Also worth a look', doubts)}" if doubts else ""
    return AssetError(_listed(f"{count} in the story", mistakes) + also)


def _listed(heading: str, lines: Sequence[str]) -> str:
    return "\n  ".join([f"{heading}:", *lines])
