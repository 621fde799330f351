"""Keeps each game's books. State names a book by its `Source`, so a save holds none of it."""

import posixpath
from typing import NamedTuple
from weakref import WeakKeyDictionary

from saisei.assets.library import Library
from saisei.errors import AssetError
from saisei.kits.story.book import Book
from saisei.kits.story.files.loading import load_book
from saisei.sim.definition import Definition


class Source(NamedTuple):
    """A folder inside the game's own, and perhaps one scenario in it to play with no table."""

    folder: str
    only: str = ""


_BOOKS: WeakKeyDictionary[Library, dict[Source, Book]] = WeakKeyDictionary()


def book_of(game: Definition, source: Source) -> Book:
    """Read a book once. A reloaded game has a new library, and so reads it afresh."""
    books = _BOOKS.setdefault(game.assets, {})
    if source not in books:
        inner = posixpath.normpath(source.folder.replace("\\", "/"))
        if inner.split("/")[0] in ("", "..") or ":" in inner:
            raise AssetError(f"{inner} is outside the game's folder, {game.assets.folder}.")
        path, prefix = game.assets.folder / inner, "" if inner == "." else f"{inner}/"
        game.assets.opened.add(path)
        effects = game.factories["effects"]
        books[source] = load_book(path, prefix=prefix, only=source.only, effects=effects)
    return books[source]
