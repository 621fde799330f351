"""A player's files for one game: slots, kept replays and the store."""

import os
import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import msgspec
import xxhash

from saisei.browser import IN_BROWSER
from saisei.errors import BadInputError, LoadError
from saisei.portability import reachable
from saisei.sim.store import REPLAYS_KEY, SLOTS_KEY
from saisei.state.files import container
from saisei.timeline.saves import Header

LONGEST_NAME = 200  # bytes, as a file's name
_LONGEST_FOLDER = 64  # characters
_LONGEST_WRITE = 10  # seconds
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)")


class Entry(NamedTuple):
    """A slot or a kept replay. One that cannot be read has a `problem` and no header."""

    name: str
    path: Path
    header: Header | None
    problem: str = ""


def _file_name(name: str) -> str:
    """Escape whatever a file system could read as a path, a device or the same as another name."""

    def escaped(text: str) -> str:
        return "".join(f"%{byte:02X}" for byte in text.encode(errors="replace"))

    safe = re.sub(r"[^a-z0-9_-]+", lambda match: escaped(match[0]), name)
    if not 0 < len(safe) <= LONGEST_NAME:
        raise BadInputError(
            f"{name[:40]!r} cannot name a save or a replay: it is empty or too long."
        )
    return escaped(safe[0]) + safe[1:] if _DEVICES.fullmatch(safe) else safe


def _folder(home: Path, game: str) -> Path:
    """Escaping makes a Japanese name nine times as long, so its start and a hash stand for it.

    A folder under the longer name that the first release gave is still used.
    """
    digest = xxhash.xxh32_hexdigest(game.encode(errors="replace"))
    try:
        escaped = _file_name(game)
    except BadInputError:
        escaped = f"{_file_name(game[:15])}.{digest}"
    if len(escaped) <= _LONGEST_FOLDER or os.path.isdir(reachable(home / escaped)):
        return reachable(home / escaped)
    return reachable(home / f"{''.join(filter(str.isalnum, game))[:20]}-{digest}")


def _data_folder() -> str:
    import platformdirs

    return platformdirs.user_data_dir("saisei", appauthor=False)


class Profile:
    """Lives in the platform's data folder, or under SAISEI_HOME if that is set."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.folder = _folder(Path(os.environ.get("SAISEI_HOME") or _data_folder()), game)
        self.store: dict[str, bytes] = {}
        self.warning = ""
        self._store_path = self.folder / "store.saisei"
        self._unwritten: dict[str, bytes] = {}
        self._stamp: bytes = b""  # the end of the store's file, when it was last read or written
        self._is_newer = False
        self._read_store()
        container.clear_leftovers(self.folder, time.time() - _LONGEST_WRITE)

    def slot_path(self, name: str) -> Path:
        """Return where a slot's save is kept."""
        return reachable(self.folder / "slots" / f"{_file_name(name)}.save")

    def delete_slot(self, name: str) -> None:
        """Delete a slot's save, even a damaged one."""
        for path in (each.path for each in self.slots() if each.name == name):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise BadInputError(f"{path} cannot be deleted: {error.strerror}.") from error

    def replay_path(self, name: str) -> Path:
        """Return where a kept replay is."""
        return reachable(self.folder / "replays" / f"{_file_name(name)}.replay")

    def slots(self) -> list[Entry]:
        """List the saves, newest first, reading only their headers."""
        return _entries((self.folder / "slots").glob("*.save"), b"SAVE")

    def replays(self) -> list[Entry]:
        """List the kept replays, newest first, reading only their headers."""
        return _entries((self.folder / "replays").glob("*.replay"), b"PLAY")

    def visible_store(self) -> dict[str, bytes]:
        """Return what a world may see: the store, and the names of slots and replays."""
        listed = {SLOTS_KEY: self.slots(), REPLAYS_KEY: self.replays()}
        names = {key: [each.name for each in found if each.header] for key, found in listed.items()}
        entries = {key: value for key, value in self.store.items() if not key.startswith("@")}
        return entries | {key: msgspec.msgpack.encode(each) for key, each in names.items() if each}

    def put(self, key: str, value: bytes) -> None:
        """Change an entry of the store, or delete it if `value` is empty. `flush` writes it."""
        self._unwritten[key] = value
        self._merge()

    def flush(self) -> None:
        """Write the store if it has changed, keeping what another running copy wrote meanwhile."""
        if self._unwritten:
            with self._locked():
                self._read_if_changed()
                body = msgspec.msgpack.encode(self.store)
                container.write_atomically(
                    self._store_path, container.pack(b"KEEP", {"game": self.game}, body)
                )
                self._stamp = self._stamp_now()
            self._unwritten.clear()

    def refresh(self) -> bool:
        """Take in what another running copy has written, and say whether there was any."""
        self._read_if_changed()
        is_newer, self._is_newer = self._is_newer, False
        return is_newer

    @contextmanager
    def _locked(self) -> Iterator[None]:
        if IN_BROWSER:  # each tab has files of its own, which the page keeps in step
            yield
            return
        import filelock

        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            held = filelock.FileLock(self.folder / ".store.lock").acquire(_LONGEST_WRITE, 0.002)
        except OSError as error:
            cause = error.strerror or "another copy of the game holds it"
            raise BadInputError(f"{self._store_path} cannot be written: {cause}.") from error
        with held:
            yield

    def _stamp_now(self) -> bytes:
        """A file's time is too coarse to tell two quick writes apart, so its checksum is read."""
        with suppress(OSError), self._store_path.open("rb") as file:
            file.seek(-8, os.SEEK_END)
            return file.read()
        return b""

    def _read_if_changed(self) -> None:
        if self._stamp != self._stamp_now():
            self._read_store()
            self._merge()
            self._is_newer = True

    def _merge(self) -> None:
        for key, value in self._unwritten.items():
            self.store[key] = value
            if not value:
                del self.store[key]

    def _read_store(self) -> None:
        if not os.path.exists(self._store_path):
            return
        self._stamp = self._stamp_now()
        try:
            _, data = container.read(self._store_path, b"KEEP", dict)
            with container.blaming(self._store_path):
                self.store = msgspec.msgpack.decode(data, type=dict[str, bytes])
        except LoadError as error:
            # Set aside, never overwritten: it may be from a newer version, or be repairable.
            spare = self._store_path.with_suffix(f".unread-{self._store_path.stat().st_mtime_ns}")
            with suppress(OSError):
                self._store_path.rename(spare)
            self.warning = f"{error} It is kept as {spare.name}."


def _entries(paths: Iterable[Path], kind: bytes) -> list[Entry]:
    entries = []
    for path in sorted(map(reachable, paths)):
        try:
            entries.append(
                Entry(unquote(path.stem), path, container.read_header(path, kind, Header))
            )
        except LoadError as error:
            entries.append(Entry(unquote(path.stem), path, None, str(error)))
    return sorted(entries, key=_age)


def _age(entry: Entry) -> float:
    date = entry.header and entry.header.date
    return -date.timestamp() if date and date.tzinfo else 0
