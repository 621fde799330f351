"""Names the cause of a crash, a hang or a death, so that the same bug gets the same name."""

import os
import re
import signal
import traceback
from traceback import FrameSummary

from saisei.diagnostics.tracebacks import is_users, users_traceback
from saisei.tools.playtest.messages import Failure, Phase

_DUMPED_FRAME = re.compile(r'File "(.*)", line (\d+) in (.*)')


def crash(error: BaseException, folder: str, phase: Phase) -> Failure:
    """Go by the error's type and the game's innermost line. A message varies with the values."""
    stack = traceback.extract_tb(error.__traceback__)
    frame = (_games_own(stack, folder) or stack)[-1]
    place = f"{_short(frame.filename, folder)}, line {frame.lineno}"
    cause = f"{type(error).__name__} in {frame.name} ({place})"
    return Failure("crash", cause, users_traceback(error), phase)


def death(status: int, dump: str, folder: str, timeout: float) -> Failure:
    """Explain a process's end, from its exit status and what `faulthandler` wrote."""
    # The main thread comes last, and a dump writes other alphabets as escapes.
    python_stacks = dump.partition("Current thread's C stack trace")[0]  # from Python 3.14
    found = _DUMPED_FRAME.findall(python_stacks.rpartition("(most recent call first)")[2])
    stack = [
        FrameSummary(_unescaped(file), int(line), _unescaped(name)) for file, line, name in found
    ]
    own = _games_own(stack[::-1], folder)
    detail = "".join(traceback.format_list(own)).rstrip()
    # A loop is caught on any of its lines, so go by the function that the engine called.
    where = f" in {own[0].name} ({_short(own[0].filename, folder)})" if own else ""
    if dump.startswith("Timeout"):
        return Failure("hang", f"Hang{where}", f"A tick took over {timeout:g} s.\n{detail}".strip())
    names = {-each.value: each.name for each in signal.Signals}
    how = f"Killed by {names[status]}" if status in names else f"Exit with status {status}"
    return Failure("killed", how + where, detail or "Its process ended with no Python error.")


def _games_own(stack: list[FrameSummary], folder: str) -> list[FrameSummary]:
    inside = [each for each in stack if each.filename.startswith(folder)]
    own = [each for each in inside if "site-packages" not in each.filename[len(folder) :]]
    return [each for each in own if is_users(each.filename)]


def _short(filename: str, folder: str) -> str:
    inner = filename[len(folder) :] if filename.startswith(folder) else os.path.basename(filename)
    return inner.replace(os.sep, "/")


def _unescaped(text: str) -> str:
    escape = r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U[0-9a-f]{8})"
    return re.sub(escape, lambda match: chr(int(match[1][1:], 16)), text)
