"""`saisei tipjar`."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from enum import StrEnum
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from saisei.errors import BadInputError

if TYPE_CHECKING:
    from saisei.tipjar.database import Database

app = typer.Typer()
tipjar = typer.Typer(no_args_is_help=True)
app.add_typer(tipjar, name="tipjar", help="Let readers applaud with one click of virtual money.")

DatabaseOption = Annotated[Path, typer.Option("--db", metavar="FILE", help="The database.")]
DEFAULT = Path("tipjar.db")


class Language(StrEnum):
    ENGLISH = "en"
    JAPANESE = "ja"


@contextmanager
def _reporting_trouble(db: Path) -> Iterator[None]:
    """The tip jar knows nothing of the engine, so its errors are translated here."""
    if not (find_spec("flask") and find_spec("waitress")):
        raise BadInputError('The tip jar needs an extra. Run: pip install "saisei[tipjar]"')
    import sqlite3

    from saisei.tipjar.items import TipJarError

    try:
        yield
    except TipJarError as error:
        raise BadInputError(str(error)) from None
    except sqlite3.Error as error:
        raise BadInputError(f"{db} cannot be used: {error}.") from None


@contextmanager
def _opened(db: Path, *, create: bool = False) -> Iterator["Database"]:
    with _reporting_trouble(db):
        from saisei.tipjar.database import Database

        with closing(Database(db, create=create)) as database:
            yield database


@tipjar.command()
def add(
    name: Annotated[str, typer.Argument(help="What readers see it called.")],
    page: Annotated[str, typer.Option(metavar="URL", help="Where the way back leads.")],
    base: Annotated[str, typer.Option(metavar="URL", help="The server's public address.")],
    markdown: Annotated[bool, typer.Option("--markdown", help="Print links, not a form.")] = False,
    language: Annotated[
        Language | None,
        typer.Option(case_sensitive=False, help="Of the snippet, and the pages that it leads to."),
    ] = None,
    update: Annotated[bool, typer.Option("--update", help="Change an item's addresses.")] = False,
    db: DatabaseOption = DEFAULT,
) -> None:
    """Create an item, and print the snippet for its page. Run it again to print it again."""
    with _reporting_trouble(db):
        from saisei.tipjar import items, snippets

        fields = items.checked_name(name), items.checked_url(page, "--page")
        base = items.checked_base(base)
    with _opened(db, create=True) as database:
        item = database.add(*fields, base, update=update)
    print((snippets.markdown if markdown else snippets.html)(item, language))


@tipjar.command()
def serve(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8080,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    rate: Annotated[int, typer.Option(min=1, max=10**9, help="Tips a minute a reader.")] = 60,
    proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="Believe X-Forwarded-For from here. May repeat."),
    ] = None,
    db: Annotated[
        Path | None, typer.Option("--db", metavar="FILE", help="The database, which `add` made.")
    ] = None,
) -> None:
    """Serve the pictures, the pages and the tips until stopped."""
    path = db or DEFAULT
    with _reporting_trouble(path):
        from saisei.tipjar import serving, web
        from saisei.tipjar.database import Database
        from saisei.tipjar.limiter import Limiter, Proxies

        trusted = Proxies(proxy or ())
        with serving.bind(host, port) as listener:
            # A name that was typed can be mistyped, so only the default is made here.
            database = Database(path, create=db is None)
            server = serving.server(web.application(database, Limiter(rate), trusted), listener)
            shown = f"[{host}]" if ":" in host else host
            print(f"Serving {path} at http://{shown}:{server.effective_port}/", flush=True)
            if not database.count():
                print("It has no items yet. `saisei tipjar add` makes one.", flush=True)
            server.run()


@tipjar.command("list")
def list_totals(db: DatabaseOption = DEFAULT) -> None:
    """Show the totals, largest first."""
    with _opened(db) as database:
        from saisei.tipjar.items import yen

        print(f"{'total':>14} {'tips':>10}  name")
        for item in database.ranking():
            print(f"{yen(item.total):>14} {item.tips:>10,}  {item.name}")


@tipjar.command()
def export(
    file: Annotated[Path | None, typer.Argument(help="A new file, or standard output.")] = None,
    tips: Annotated[bool, typer.Option("--tips", help="A row a tip, not an item.")] = False,
    db: DatabaseOption = DEFAULT,
) -> None:
    """Write the totals as CSV."""
    with _opened(db) as database:
        from saisei.tipjar.export import write_csv

        if file is None:
            return write_csv(database, sys.stdout, each_tip=tips)
        try:
            # Excel needs the byte order mark to see UTF-8.
            with file.open("x", encoding="utf-8-sig", newline="") as opened:
                write_csv(database, opened, each_tip=tips)
        except OSError as error:
            raise BadInputError(f"{file} cannot be made: {error.strerror}.") from None


@tipjar.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The new copy.")], db: DatabaseOption = DEFAULT
) -> None:
    """Copy the database, even while it is being served."""
    with _opened(db) as database:
        database.back_up(file)
    print(f"Copied {db} to {file}.")
