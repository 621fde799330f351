"""Starts a module of the engine in another process, and talks to it in lines."""

import os
import subprocess
import sys
from typing import IO

_CHILD = """
import sys
from saisei.importing import without_collections
with without_collections():
    from {} import main
main(*sys.argv[1:])
"""


def environment() -> dict[str, str]:
    """Return the variables with which a child imports what this process would."""
    return os.environ | {"PYTHONPATH": os.pathsep.join(sys.path), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


def start(module: str, *arguments: str, **variables: str) -> "subprocess.Popen[bytes]":
    """Run a module's `main` on these arguments, with pipes to and from it."""
    return subprocess.Popen(
        [sys.executable, "-P", "-c", _CHILD.format(module), *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=environment() | variables,
    )


def private_pipes() -> tuple[IO[bytes], IO[bytes]]:
    """In the child, take the pipes for messages alone: the game may print, or read."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "r+b") as nowhere:
        os.dup2(nowhere.fileno(), 0)
        os.dup2(nowhere.fileno(), 1)
    return pipes
