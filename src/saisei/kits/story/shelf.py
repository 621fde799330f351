"""Keeps each game's books. State names a book by its `Source`, so a save holds none of it."""

import posixpath
from typing import NamedTuple

from saisei import AssetError
from saisei.inner import Definition, cached
from saisei.kits.story.book import Book
from saisei.kits.story.files.loading import load_book

EARLIER_TEXTS = "story texts"  # the factories that name the folder of an earlier version's texts
STORY_LOOK = "story look"  # the one that gives the look of a game that is a story


class Source(NamedTuple):
    """A folder inside the game's own, and perhaps one scenario in it to play with no table."""

    folder: str
    only: str = ""


def book_of(game: Definition, source: Source) -> Book:
    """Read a book once. A reloaded game has a new library, and so reads it afresh."""

    texts = game.factories.get(EARLIER_TEXTS, {}).get(source.folder)
    earlier = texts() if texts else ""

    def read() -> Book:
        inner = _inside(game, source.folder)
        path, prefix = game.assets.folder / inner, "" if inner == "." else f"{inner}/"
        game.assets.opened.add(path)
        effects = game.factories["effects"]
        folder = game.assets.folder / _inside(game, earlier) if earlier else path
        return load_book(
            folder,
            prefix=prefix,
            only=source.only,
            effects=effects,
            media=path,
            by_colons=game.is_first_format,
        )

    return cached(game.assets, (Book, source, earlier, game.is_first_format), read)


def _inside(game: Definition, folder: str) -> str:
    inner = posixpath.normpath(folder.replace("\\", "/"))
    if inner.split("/")[0] in ("", "..") or ":" in inner:
        raise AssetError(f"{inner} is outside the game's folder, {game.assets.folder}.")
    return inner
