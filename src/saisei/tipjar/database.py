"""The SQLite file: items, tips and the installation's secret."""

import os
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from importlib.resources import files
from pathlib import Path

from saisei.tipjar import items
from saisei.tipjar.items import AMOUNTS, Item, TipJarError

VERSION = 1
APPLICATION = int.from_bytes(b"Tips", "big")
DAY = 86400
_PATIENCE = 10  # seconds to wait for another process's write
_MISSING = "Check --db, or make one with `saisei tipjar add`."
_ITEMS = f"SELECT {', '.join(Item._fields)} FROM items"


class Database:
    """Safe to share between threads, each of which gets its own connection."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool = False) -> None:
        self.path = Path(path).absolute()
        self._threads = threading.local()
        # SQLite's own waiting sleeps and retries, which starves some writers under load.
        self._writing = threading.Lock()
        if create:
            with suppress(FileExistsError):
                _create_private(self.path)
        elif not self.path.exists():
            raise TipJarError(f"There is no database {self.path}. {_MISSING}")
        try:
            # Closed again, since a server may fork before it serves.
            with closing(self._connect()) as connection:
                if create:
                    _prepare(connection)
                self.secret = _secret(connection, self.path)
        except sqlite3.Error as error:
            raise TipJarError(f"{path} cannot be used as a tip jar: {error}.") from None

    def close(self) -> None:
        """Close this thread's connection."""
        if connection := vars(self._threads).pop("connection", None):
            connection.close()

    def add(self, name: str, page: str, base: str, *, update: bool = False) -> Item:
        """Make an item, or return the one that has this name. Its codes are made only here."""
        key = secrets.token_hex(6)
        codes = " ".join(items.signed(self.secret, key, amount) for amount in AMOUNTS)
        self._run(
            "INSERT INTO items (key, name, page, base, codes) VALUES (?, ?, ?, ?, ?) ON CONFLICT "
            "(name) DO UPDATE SET page = excluded.page, base = excluded.base WHERE ?",
            *(key, name, page, base, codes, update),
        )
        item = Item(*self._run(f"{_ITEMS} WHERE name = ?", name).fetchone())
        if (item.page, item.base) != (page, base):
            raise TipJarError(
                f"{name!r} is there already, with --page {item.page} --base {item.base}. "
                "Add --update to change them and keep its tips."
            )
        return item

    def tip(self, key: str, amount: int, time: float) -> None:
        """Record a tip. It is committed when this returns."""
        with self._writing:
            self._run("INSERT INTO tips VALUES (?, ?, ?)", key, amount, int(time))

    def item(self, key: str) -> Item | None:
        """Return the item with this key."""
        row = self._run(f"{_ITEMS} WHERE key = ?", key).fetchone()
        return Item(*row) if row else None

    def count(self) -> int:
        """Return how many items there are."""
        return int(self._run("SELECT count(*) FROM items").fetchone()[0])

    def ranking(self, skip: int = 0, count: int = -1, since: int | None = None) -> list[Item]:
        """Return items, the largest first: by their tips from the day `since` on, or by all."""
        recent = "(SELECT sum(days.total) FROM days WHERE item = key AND day >= ?)"
        order = f"ORDER BY {recent} DESC, total DESC, name LIMIT ? OFFSET ?"
        return [Item(*row) for row in self._run(f"{_ITEMS} {order}", since, count, skip)]

    def daily_totals(self, key: str, first_day: int) -> list[tuple[int, int]]:
        """Return an item's (day, total) for the days from this one on that had a tip."""
        query = "SELECT day, total FROM days WHERE item = ? AND day >= ?"
        return self._run(query, key, first_day).fetchall()

    def tips(self) -> Iterator[tuple[str, str, int]]:
        """Yield every tip's time, item and amount, oldest first."""
        return self._run(
            "SELECT strftime('%Y-%m-%dT%H:%M:%SZ', time, 'unixepoch'), name, amount "
            "FROM tips JOIN items ON item = key ORDER BY tips.rowid"
        )

    def back_up(self, target: Path) -> None:
        """Copy one moment's state to a new file, while tips go on arriving."""
        try:
            _create_private(target)
        except FileExistsError:
            raise TipJarError(f"{target} is there already. Give the copy a new name.") from None
        try:
            self._run("VACUUM INTO ?", str(target.absolute()))
        except BaseException:
            target.unlink()
            raise

    def _run(self, query: str, *values: object) -> sqlite3.Cursor:
        if not hasattr(self._threads, "connection"):
            self._threads.connection = self._connect()
        connection: sqlite3.Connection = self._threads.connection
        return connection.execute(query, values)

    def _connect(self) -> sqlite3.Connection:
        address = f"{self.path.as_uri()}?mode=rw"
        connection = sqlite3.connect(address, _PATIENCE, isolation_level=None, uri=True)
        try:
            # With a write-ahead log, this keeps a commit through anything short of a power cut.
            connection.executescript("PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection


def _create_private(path: Path) -> None:
    """The file will hold the secret, so only its owner may read it."""
    try:
        path.touch(0o600, exist_ok=False)
    except FileExistsError:
        raise
    except OSError as error:
        raise TipJarError(f"{path} cannot be written: {error.strerror}.") from None


def _prepare(connection: sqlite3.Connection) -> None:
    """Give an empty file its tables. Another program's database is left as it is."""
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
            # One by one, since executescript would end the transaction.
            schema = files("saisei.tipjar").joinpath("schema.sql").read_text("utf-8")
            for statement in schema.split("\n\n"):
                connection.execute(statement)
            connection.execute("INSERT INTO installation VALUES (?)", [secrets.token_bytes(32)])
            connection.execute(f"PRAGMA application_id = {APPLICATION}")
            connection.execute(f"PRAGMA user_version = {VERSION}")
    if _pragma(connection, "application_id") == APPLICATION:
        connection.execute("PRAGMA journal_mode = WAL")


def _secret(connection: sqlite3.Connection, path: Path) -> bytes:
    if _pragma(connection, "application_id") != APPLICATION:
        raise TipJarError(f"{path} is not a tip jar's database. Give --db another file.")
    if (version := _pragma(connection, "user_version")) > VERSION:
        raise TipJarError(
            f"{path} has schema version {version}, and this release knows {VERSION}. "
            "Upgrade Saisei."
        )
    return bytes(connection.execute("SELECT secret FROM installation").fetchone()[0])


def _pragma(connection: sqlite3.Connection, name: str) -> int:
    return int(connection.execute(f"PRAGMA {name}").fetchone()[0])
