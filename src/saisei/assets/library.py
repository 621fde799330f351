"""Finds and reads the files in a game's folder, the same way on every system."""

import os
import posixpath
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self, TypeVar

import xxhash

from saisei.errors import AssetError, suggestion
from saisei.state.base import External

LARGEST_FILE = 256 << 20
_WITH_PART = re.compile(r"(?i)(.*\.(?:aseprite|ase|gif|ldtk))#([^/\\]*)")


class Asset(External):
    """The base of a parsed file, such as a map. It must never change once it is made."""

    @classmethod
    def parse(cls, data: bytes, name: str, library: "Library") -> Self:
        """Make the value from a file's bytes. Raise `AssetError`, with `name`, if they are bad."""
        raise NotImplementedError(f"{cls.__name__} needs a class method parse.")


Loaded = TypeVar("Loaded", bound=Asset)
Made = TypeVar("Made")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def file_and_part(name: str) -> tuple[str, str]:
    """Split the name of one frame or level in a file, such as "world.ldtk#Cave"."""
    found = _WITH_PART.fullmatch(name) if "#" in name else None
    return (found[1], found[2]) if found else (name, "")


def beside(file: str, relative: str) -> str:
    """Return the name of a file that another refers to."""
    folder = posixpath.dirname(file.replace("\\", "/"))
    return posixpath.normpath(posixpath.join(folder, relative.replace("\\", "/")))


class Library:
    """One game's folder. Names ignore letter case, and may use either kind of slash.

    A tool's library is not `confined`: the files that a user opens may refer to any folder.
    """

    def __init__(self, folder: Path, *, confined: bool = True) -> None:
        self.folder = folder
        self.confined = confined
        self.opened: set[Path] = set()
        self._made: dict[object, Any] = {}

    def path(self, name: str) -> Path:
        """Return the file that a name means, or raise `AssetError` with the nearest name."""
        name = file_and_part(name)[0]
        parts = posixpath.normpath(name.replace("\\", "/")).split("/")
        if self.confined and (parts[0] in ("", "..") or ":" in parts[0]):
            raise AssetError(f"{name} is outside the game's folder. Move it into {self.folder}.")
        found = self.folder
        for depth, part in enumerate(parts):
            if not self.confined and os.path.exists(exact := found / (part or "/")):
                found = exact / "/" if part.endswith(":") else exact
                continue
            entries = sorted(os.listdir(found)) if found.is_dir() else []
            matches = [each for each in entries if _folded(each) == _folded(part)]
            if not matches:
                nearby = ("/".join([*parts[:depth], each, *parts[depth + 1 :]]) for each in entries)
                raise AssetError(f"{name} is missing from {self.folder}.{suggestion(name, nearby)}")
            if len(matches) > 1:
                raise AssetError(
                    f"{name} could mean {' or '.join(matches)}, which are one file on Windows and "
                    "macOS. Rename one."
                )
            found /= matches[0]
        if not found.is_file():
            raise AssetError(f"{name} is not a file.")
        return found

    def read(self, name: str) -> bytes:
        """Return a file's bytes."""
        try:
            path = self.path(name)
            self.opened.add(path)
            if path.stat().st_size > LARGEST_FILE:
                raise AssetError(f"{name} is too large: the limit is {LARGEST_FILE >> 20} MiB.")
            return path.read_bytes()
        except OSError as error:
            raise AssetError(f"{name} cannot be read: {error.strerror}.") from error

    def load(self, kind: type[Loaded], name: str) -> Loaded:
        """Parse a file once, and return the same value from then on."""

        def parse() -> Loaded:
            data = self.read(name)
            value = kind.parse(data, name, self)
            object.__setattr__(value, "__origin__", (name, xxhash.xxh3_64_hexdigest(data)))
            return value

        return cached(self, (kind, name), parse)


def cached(library: Library, key: object, make: Callable[[], Made]) -> Made:
    """Make something from a game's files once. A reloaded game has a new library, and so none."""
    if key not in library._made:
        library._made[key] = make()
    return library._made[key]  # type: ignore[no-any-return]
