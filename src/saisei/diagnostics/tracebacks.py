"""Shows an error on the game's own lines, without the engine's."""

import importlib
import os
import traceback
from itertools import dropwhile, pairwise
from types import FrameType

from saisei.diagnostics.hints import hint_for
from saisei.errors import ENGINE_FOLDER, SaiseiError

_GAMES = ENGINE_FOLDER + "games" + os.sep
_MAIN = os.path.join(ENGINE_FOLDER, "cli", "__init__.py")
_IMPORTING = os.path.dirname(importlib.__file__)


def is_users(filename: str) -> bool:
    """Say whether a source file is outside the engine. The bundled games are."""
    if filename.startswith(ENGINE_FOLDER):
        return filename.startswith(_GAMES)
    return not filename.startswith("<frozen ")


def users_traceback(error: BaseException) -> str:
    """Format an error. If no line of the game led to it, the engine's lines are kept."""
    report = traceback.TracebackException.from_exception(error)
    explained = any((each.line or "").startswith("raise ") for each in report.stack[-1:])
    # What stands above the engine's first line only launched it, as the command line does.
    inside = [
        each.filename.startswith(ENGINE_FOLDER) and each.filename != _MAIN for each in report.stack
    ]
    first = inside.index(True) if any(inside) else 0
    own = [each for each in report.stack[first:] if is_users(each.filename)]
    own = list(dropwhile(lambda each: each.filename.startswith(_IMPORTING), own))
    if own or isinstance(error, SaiseiError | SyntaxError):
        report.stack[:] = own
    if own and (hint := hint_for(error, None if explained else _entry(error))):
        report.__notes__ = [hint, *getattr(error, "__notes__", ())]
    return "".join(report.format(chain=not isinstance(error, SaiseiError))).rstrip()


def _entry(error: BaseException) -> FrameType | None:
    """Return the engine's frame that the game's last line called, if the error came from there."""
    entry = None
    for caller, called in pairwise(frame for frame, _ in traceback.walk_tb(error.__traceback__)):
        if is_users(called.f_code.co_filename):
            entry = None
        elif is_users(caller.f_code.co_filename):
            entry = called
    return entry
