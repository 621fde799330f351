"""The `saisei` command. Exit status: 0 fine, 1 a check or the game failed, 2 bad input."""

import importlib
import os
import pkgutil
import sys
from collections.abc import Sequence

import typer

from saisei.cli import commands
from saisei.errors import BadInputError
from saisei.tracebacks import users_traceback


def build_app(arguments: Sequence[str]) -> typer.Typer:
    """Return the command line, with only the command that these arguments name, if they do."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)

    @app.callback()
    def saisei() -> None:
        """Saisei, a 2D game engine in which every game can be saved, replayed and rewound."""

    names = [each.name for each in pkgutil.iter_modules(commands.__path__)]
    for name in [each for each in arguments[:1] if each in names] or names:
        app.add_typer(importlib.import_module(f"{commands.__name__}.{name}").app)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    """Run a command, and exit with its status."""
    arguments = sys.argv[1:] if arguments is None else arguments
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        build_app(arguments)(args=list(arguments), prog_name="saisei")
    except BadInputError as error:
        print(f"saisei: {error}", file=sys.stderr)
        sys.exit(2)
    except Exception as error:
        print(users_traceback(error), file=sys.stderr)
        sys.exit(1)
