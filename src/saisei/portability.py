"""The few things that Windows does differently."""

import os
import re
import shlex
import sys
import time
from collections.abc import Iterable
from pathlib import Path

_LONGEST_PATH = 230  # Windows stops at 260, and a temporary file's name needs some
_PATIENCE = 1  # second


def command_line(words: Iterable[str]) -> str:
    """Return a command to paste into this system's shell: cmd or PowerShell on Windows."""
    if sys.platform != "win32":
        return shlex.join(words)
    return " ".join(each if re.fullmatch(r"[\w./\\:=-]+", each) else f'"{each}"' for each in words)


def link_to(file: str | Path, folder: str | Path) -> str:
    """Return a file's path as seen from a folder, or its whole path if it is on another drive."""
    try:
        return Path(os.path.relpath(file, folder)).as_posix()
    except ValueError:
        return Path(os.path.abspath(file)).as_posix()


def reachable(path: Path) -> Path:
    """Return a path in the form that Windows opens however long it is."""
    whole = os.path.abspath(path)
    if sys.platform != "win32" or len(whole) <= _LONGEST_PATH or whole.startswith("\\\\?\\"):
        return path
    return Path("\\\\?\\UNC" + whole[1:] if whole.startswith("\\\\") else "\\\\?\\" + whole)


def replace(source: str | Path, target: str | Path) -> None:
    """Do `os.replace`. On Windows, wait for a virus scanner that has either file open."""
    deadline = time.monotonic() + _PATIENCE
    while True:
        try:
            return os.replace(source, target)
        except PermissionError:
            if sys.platform != "win32" or time.monotonic() > deadline:
                raise
            time.sleep(0.02)


def allow_any_output() -> None:
    """Make redirected output UTF-8, where Windows would choose a code page and raise."""
    for stream in (sys.stdout, sys.stderr):
        if sys.platform == "win32" and hasattr(stream, "reconfigure"):
            encoding = None if "PYTHONIOENCODING" in os.environ else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
