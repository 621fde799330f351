"""Keeps each game's books. State names a book by its `Source`, so a save holds none of it."""

import posixpath
from typing import NamedTuple

from saisei import AssetError
from saisei.inner import Definition, cached
from saisei.kits.story.book import Book
from saisei.kits.story.files.loading import load_book


class Source(NamedTuple):
    """A folder inside the game's own, and perhaps one scenario in it to play with no table."""

    folder: str
    only: str = ""


def book_of(game: Definition, source: Source) -> Book:
    """Read a book once. A reloaded game has a new library, and so reads it afresh."""

    def read() -> Book:
        inner = posixpath.normpath(source.folder.replace("\\", "/"))
        if inner.split("/")[0] in ("", "..") or ":" in inner:
            raise AssetError(f"{inner} is outside the game's folder, {game.assets.folder}.")
        path, prefix = game.assets.folder / inner, "" if inner == "." else f"{inner}/"
        game.assets.opened.add(path)
        effects = game.factories["effects"]
        return load_book(path, prefix=prefix, only=source.only, effects=effects)

    return cached(game.assets, (Book, source), read)
