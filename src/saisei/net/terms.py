"""What two copies of a game must share to play together, and what to say when they do not."""

import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import msgspec
import xxhash

from saisei.browser import IN_BROWSER
from saisei.net.packets import printable
from saisei.sim.definition import SIMULATION_VERSION, Definition
from saisei.state.snapshots.snapshot import CHECKSUM_VERSION

_MOST_FILES, _MOST_LOOKED_AT = 4000, 20_000
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".ogg", ".mp3", ".wav", ".flac")
_DATA = (".tmx", ".tsx", ".tx", ".tmj", ".tsj", ".ldtk", ".ldtkl", ".xml", ".story", ".xlsx")
_NEVER = (".py", ".pyc", ".replay", ".save", ".saisei", ".log", ".zip")
_NOT_THE_GAMES = ("__pycache__", "node_modules", "build", "dist", "playtest", "tests", "venv")
_LARGEST_MEDIA, _LARGEST_DATA = 8 << 20, 32 << 20  # past these, only the size is compared

Digest = tuple[int, int]  # a size, and a hash or 0


class Terms(msgspec.Struct, tag=True):
    """A file that only one side has counts if the code names it, unlike a stray screenshot."""

    name: str
    settings: dict[str, str]
    code: dict[str, Digest]
    assets: dict[str, Digest]
    named: list[str]  # of the assets


def terms_of(definition: Definition) -> Terms:
    """Describe a game the same way from source, in a build and in a browser."""
    modules = definition.catalog.modules("game")
    paths = {name: Path(each.get("__file__") or "") for name, each in modules.items()}
    sources = {name: _text_of(path) for name, path in paths.items() if path.suffix == ".py"}
    sources = {name: text for name, text in sources.items() if text}
    code = b" ".join(sources.values()).decode(errors="replace").lower()
    words, quoted = set(re.findall(r"\w+", code)), set(re.split("[\"']", code))
    folder = definition.assets.folder
    files = islice(_files_in(folder), _MOST_LOOKED_AT)
    chosen = islice((each for each in files if _is_asset(each, words)), _MOST_FILES)
    assets = {each.relative_to(folder).as_posix().lower(): each for each in chosen}
    settings = {
        "version": definition.version,
        "size": definition.size,
        "players": (definition.players - definition.late_players, definition.players),
        "actions": (sorted(definition.actions.buttons), sorted(definition.actions.directions)),
        "timer": definition.timer,
        "plugins": definition.plugins,
        "Saisei": (SIMULATION_VERSION, CHECKSUM_VERSION),
    }
    return Terms(
        definition.name,
        {name: str(value) for name, value in settings.items()},
        {name: _digest(text) for name, text in sources.items()},
        {name: _digest_of_file(path) for name, path in assets.items()},
        [name for name in assets if name in quoted],
    )


def mismatch(ours: Terms, theirs: Terms) -> str:
    """Say what differs, or return "" if the two can play together."""
    if ours.name != theirs.name:
        return printable(f"The games differ in name: {ours.name!r} and {theirs.name[:60]!r}.")
    settings = [name for name, value in ours.settings.items() if theirs.settings.get(name) != value]
    modules = _differing(ours.code, theirs.code)
    missing = {*ours.named, *theirs.named} - (ours.assets.keys() & theirs.assets.keys())
    lists = {
        "settings": settings,
        "code": [f"{each.replace('.', '/')}.py" if each else "the main file" for each in modules],
        "assets": _differing(ours.assets, theirs.assets) + sorted(missing),
    }
    found = [f"{kind} ({_some(names)})" for kind, names in lists.items() if names]
    return printable(f"The games differ in {' and '.join(found)}.") if found else ""


def _some(names: list[str]) -> str:
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if names[3:] else "")


def _differing(ours: dict[str, Digest], theirs: dict[str, Digest]) -> list[str]:
    def differs(one: Digest, other: Digest) -> bool:
        return one[0] != other[0] or bool(one[1] and other[1] and one[1] != other[1])

    return sorted(name for name in ours.keys() & theirs.keys() if differs(ours[name], theirs[name]))


def _files_in(top: Path) -> Iterator[Path]:
    for folder, folders, files in os.walk(top):
        folders[:] = sorted(n for n in folders if n[0] != "." and n not in _NOT_THE_GAMES)
        yield from (Path(folder, each) for each in sorted(files) if each[0] != ".")


def _is_asset(path: Path, words: set[str]) -> bool:
    """Any other kind of file, such as a table, counts if the code mentions its kind."""
    suffix = path.suffix.lower()
    is_wanted = suffix in (*_MEDIA, *_DATA) or (suffix[1:] in words and suffix not in _NEVER)
    return is_wanted and path.is_file()


def _text_of(path: Path) -> bytes:
    """Git gives the same file other line endings on Windows."""
    try:
        return path.read_bytes().replace(b"\r\n", b"\n")
    except OSError:
        return b""


def _digest(data: bytes) -> Digest:
    return len(data), xxhash.xxh3_64_intdigest(data)


def _digest_of_file(path: Path) -> Digest:
    size = path.stat().st_size
    if path.suffix.lower() not in _MEDIA:
        return _digest(_text_of(path)) if size <= _LARGEST_DATA else (size, 0)
    # A page may not have downloaded it yet, and reading it would wait for that.
    if size > _LARGEST_MEDIA or IN_BROWSER:
        return size, 0
    return size, _digest(_text_of(path))[1]
