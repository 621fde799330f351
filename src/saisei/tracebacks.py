"""Shows an error on the game's own lines, without the engine's."""

import importlib
import os
import traceback
from itertools import dropwhile

from saisei.errors import SaiseiError

_ENGINE = os.path.dirname(os.path.abspath(__file__)) + os.sep
_GAMES = _ENGINE + "games" + os.sep
_MAIN = os.path.join(_ENGINE, "cli", "__init__.py")
_IMPORTING = os.path.dirname(importlib.__file__)


def is_users(filename: str) -> bool:
    """Say whether a source file is outside the engine. The bundled games are."""
    if filename.startswith(_ENGINE):
        return filename.startswith(_GAMES)
    return not filename.startswith("<frozen ")


def users_traceback(error: BaseException) -> str:
    """Format an error. If no line of the game led to it, the engine's lines are kept."""
    report = traceback.TracebackException.from_exception(error)
    # What stands above the engine's first line only launched it, as the command line does.
    inside = [each.filename.startswith(_ENGINE) and each.filename != _MAIN for each in report.stack]
    first = inside.index(True) if any(inside) else 0
    own = [each for each in report.stack[first:] if is_users(each.filename)]
    own = list(dropwhile(lambda each: each.filename.startswith(_IMPORTING), own))
    if own or isinstance(error, SaiseiError | SyntaxError):
        report.stack[:] = own
    return "".join(report.format(chain=not isinstance(error, SaiseiError))).rstrip()
