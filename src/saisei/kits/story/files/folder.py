"""A story's folder: its files by the names that a writer calls them, and their text."""

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from pathlib import Path

import xxhash

from saisei.errors import AssetError
from saisei.kits.story.files.encodings import LARGEST_SAMPLE, UTF_16, Guess, decodes, guess_encoding
from saisei.kits.story.files.problems import Mistake

LARGEST_FILE = 8 << 20
MOST_FILES, DEEPEST_FOLDER = 100_000, 4
_TEXT_SUFFIXES = (".txt", ".csv", ".tsv")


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
        self.code_pages: Sequence[str] = ()  # those that the story's settings allow
        self.guesses: dict[str, str] = {}  # each code page that was chosen, and a file in it
        self.hash = xxhash.xxh3_64()  # of all the text that has been read
        self._listings: dict[str, dict[str, list[str]]] = {}
        self._shared_pages: dict[tuple[str, ...], Guess] = {}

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
        found = self._media.get(name_key(name), ())
        fitting = [each for each in found if each.lower().endswith(tuple(suffixes))]
        if len(fitting) > 1:
            raise Mistake(f"{name} could mean {' or '.join(fitting)}. Write one of those in full.")
        return fitting[0] if fitting else None

    @cached_property
    def _media(self) -> dict[str, list[str]]:
        index: dict[str, list[str]] = {}
        for file in islice(self._walk(), MOST_FILES):
            names = (file, file.rpartition("/")[2])
            for key in {name_key(form) for n in names for form in (n, os.path.splitext(n)[0])}:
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
        data = self._read(file)
        self.hash.update(data.replace(b"\r", b""))  # a checkout on Windows is the same story
        return data

    def _read(self, file: str) -> bytes:
        path = self.path / file
        try:
            if not path.is_file():
                raise Mistake("It is not a file.")
            if path.stat().st_size > LARGEST_FILE:
                raise Mistake(f"It is too large: the limit is {LARGEST_FILE >> 20} MiB.")
            return path.read_bytes()
        except OSError as error:
            raise Mistake(f"It cannot be read: {error.strerror}.") from None

    def text(self, file: str) -> str:
        """Return a file's text, in whichever encoding it was saved."""
        data = self.data(file)
        encoding, confidence = guess_encoding(data, self.code_pages)
        is_guess = encoding and not (encoding.startswith("utf") or data.isascii())
        if is_guess:
            shared = self._shared_page(file.rpartition("/")[0])
            if shared.confidence > confidence and decodes(data, shared.encoding):
                encoding = shared.encoding
        if not decodes(data, encoding):
            raise Mistake("It is not text in an encoding that is known. Save it as UTF-8.")
        if is_guess:
            self.guesses.setdefault(encoding, file)
        return data.decode(encoding).lstrip("\ufeff")

    def _shared_page(self, inside: str) -> Guess:
        """A short file says little of its code page, but its neighbours were saved alike."""
        key = (inside, *self.code_pages)
        if key not in self._shared_pages:
            sample = bytearray()
            for name in sorted(os.listdir(self.path / inside)):
                if len(sample) < LARGEST_SAMPLE and name.lower().endswith(_TEXT_SUFFIXES):
                    with suppress(Mistake):  # it is reported if the story wants that file
                        data = self._read(f"{inside}/{name}".lstrip("/"))
                        if not (decodes(data, "utf-8") or UTF_16.search(data)):
                            lines = data.splitlines(keepends=True)
                            sample += b"".join(n for n in lines if not n.isascii()) + b"\n"
            self._shared_pages[key] = guess_encoding(bytes(sample), self.code_pages)
        return self._shared_pages[key]
