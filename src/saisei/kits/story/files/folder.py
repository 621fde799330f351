"""A story's folder: its files by the names that a writer calls them, and their text."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from pathlib import Path

import xxhash

from saisei import AssetError
from saisei.inner import decode_text
from saisei.kits.story.files.problems import Mistake

LARGEST_FILE = 8 << 20
MOST_FILES, DEEPEST_FOLDER = 100_000, 4
# Any other would win too many short French and Japanese texts, so it needs a setting.
COMMON_PAGES = ("cp932", "cp1252", "cp1251", "cp1253", "cp1254", "cp949", "gb18030")


def folded(text: str) -> str:
    """Make full-width and half-width, capital and small letters alike."""
    return unicodedata.normalize("NFKC", text).casefold().strip()


def name_key(name: str) -> str:
    """Also make spaces and underscores alike, and drop the leading zeros that Excel drops."""
    return re.sub(r"^0+(?=\d)", "", re.sub(r"[\s_]+", " ", folded(name).replace("\\", "/")))


class Folder:
    """A name is only ever looked up among the files that are there, never opened as a path."""

    def __init__(self, path: Path) -> None:
        if not path.is_dir():
            raise AssetError(f"{path} is not a folder. Give the folder that holds events.csv.")
        self.path = path
        self.code_pages: Sequence[str] = COMMON_PAGES  # or those that the story's settings allow
        self.encodings: dict[str, str] = {}  # the code page of each file that is not Unicode
        self.hash = xxhash.xxh3_64()  # of all the text that has been read
        self._listings: dict[str, dict[str, list[str]]] = {}

    def find(self, name: str, inside: str = "") -> str | None:
        """Return a file or folder as it is really spelled, from the top or from a folder there."""
        if inside not in self._listings:
            listing = self._listings[inside] = {}
            for each in sorted(os.listdir(self.path / inside)):
                listing.setdefault(name_key(each), []).append(f"{inside}/{each}".lstrip("/"))
        found = self._listings[inside].get(name_key(name), [])
        if len(found) > 1:
            raise Mistake(f"It could mean {' or '.join(found)}. Rename one.")
        return found[0] if found else None

    def media(self, name: str, suffixes: Sequence[str]) -> str | None:
        """Return a picture or a sound in any folder, given with or without folder and suffix."""
        fitting = self.all_media(name, suffixes)
        if len(fitting) > 1:
            raise Mistake(f"{name} could mean {' or '.join(fitting)}. Write one of those in full.")
        return fitting[0] if fitting else None

    def all_media(self, name: str, suffixes: Sequence[str]) -> list[str]:
        """Return every picture or sound that a name could mean."""
        found = self._media.get(name_key(name), ())
        return [each for each in found if each.lower().endswith(tuple(suffixes))]

    def has_media(self, suffixes: tuple[str, ...]) -> bool:
        """Say whether there is any picture or sound of these kinds."""
        return any(each.lower().endswith(suffixes) for n in self._media.values() for each in n)

    def media_in(self, folder: str, suffixes: Sequence[str]) -> list[str]:
        """Return the pictures or sounds in the folders that have this name."""
        return self.all_media(f"{folder}/", suffixes)

    @cached_property
    def _media(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for file in islice(self._walk(), MOST_FILES):
            names = (file, file.rpartition("/")[2])
            keys = {name_key(form) for n in names for form in (n, os.path.splitext(n)[0])}
            for key in {*keys, *(name_key(f"{each}/") for each in file.split("/")[-2:-1])}:
                index.setdefault(key, []).append(file)
        return index

    def _walk(self) -> Iterator[str]:
        for top, folders, files in os.walk(self.path):
            parts = Path(top).relative_to(self.path).parts
            deeper = len(parts) < DEEPEST_FOLDER and "pyvenv.cfg" not in files
            folders[:] = sorted(each for each in folders if deeper and each[0] != ".")
            yield from ("/".join((*parts, n)) for n in sorted(files) if not n.endswith(".txt"))

    def data(self, file: str) -> bytes:
        """Return the bytes of a file that `find` or `media` gave."""
        path = self.path / file
        try:
            if not path.is_file():
                raise Mistake("It is not a file.")
            if path.stat().st_size > LARGEST_FILE:
                raise Mistake(f"It is too large: the limit is {LARGEST_FILE >> 20} MiB.")
            data = path.read_bytes()
        except OSError as error:
            raise Mistake(f"It cannot be read: {error.strerror}.") from None
        self.hash.update(data.replace(b"\r", b""))  # a checkout on Windows is the same story
        return data

    def text(self, file: str) -> str:
        """Return a file's text, in whichever encoding it was saved."""
        try:
            text, code_page = decode_text(self.data(file), self.code_pages)
        except UnicodeError:
            raise Mistake(
                "It is not text in an encoding that is known. Save it as UTF-8."
            ) from None
        if code_page:
            self.encodings[file] = code_page
        return text
