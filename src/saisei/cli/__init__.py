"""The `saisei` command. Exit status: 0 fine, 1 a check or the game failed, 2 bad input."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence

import typer

from saisei.cli import commands
from saisei.diagnostics.tracebacks import users_traceback
from saisei.errors import BadInputError
from saisei.importing import without_collections
from saisei.plugins import Entry
from saisei.plugins.loading import installed, warn
from saisei.portability import allow_any_output


def build_app(arguments: Sequence[str]) -> typer.Typer:
    """Return the command line, with only the command that these arguments name, if they do."""
    app = typer.Typer(
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,  # the boxed help shows flags as if they took a value
    )

    @app.callback()
    def saisei() -> None:
        """Saisei, a 2D game engine in which every game can be saved, replayed and rewound."""

    names = [each.name for each in pkgutil.iter_modules(commands.__path__)]
    if arguments and arguments[0] in names:
        entries = [Entry("commands", arguments[0])]  # no plugin can slow or break these
    else:
        entries = installed("commands", {"built-in": names, "plugins": (), "last": ()})
    for entry in entries:
        if entry.factory:
            app.add_typer(_plugins_command(entry))
        else:
            app.add_typer(importlib.import_module(f"{commands.__name__}.{entry.name}").app)
    return app


def _plugins_command(entry: Entry) -> typer.Typer:
    app = typer.Typer()
    assert entry.factory
    app.command(entry.name)(entry.factory)
    try:
        typer.main.get_command(app)
    except Exception as error:
        warn(f"The plugin {entry.plugin!r} has a broken command, {entry.name!r}. {error}")
        return typer.Typer()
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, and exit with its status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    allow_any_output()
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        with without_collections():
            app = build_app(arguments)
        app(args=list(arguments), prog_name="saisei")
    except BadInputError as error:
        print(f"saisei: {error}", file=sys.stderr)
        sys.exit(2)
    except Exception as error:
        print(users_traceback(error), file=sys.stderr)
        sys.exit(1)
