"""What many tests share."""

import contextlib
import io
import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).parents[2]
KEEPSAKE = ROOT / "tests" / "fixtures" / "formats" / "keepsake.py"


def require(present, what):
    """Skip where something is missing, or fail if this is CI."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return present


def program(name):
    return require(shutil.which(name), f"the program {name}")


def shared(relative):
    """Return a path in the folder of public test files beside the checkout."""
    path = ROOT.parent / "shared" / relative
    require(path.exists(), f"../shared/{relative}")
    return path


class Outcome(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refused(self, *words):
        """Say whether this was bad input, reported with these words and no traceback."""
        clean = self.status == 2 and "Traceback" not in self.err
        return clean and all(str(word) in self.err for word in words)


def saisei(*arguments):
    """Run a command in this process, which is quick."""
    from saisei.cli import main

    out, err = io.StringIO(), io.StringIO()
    with (
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(err),
        pytest.raises(SystemExit) as stop,
    ):
        main([*map(str, arguments)])
    return Outcome(stop.value.code or 0, out.getvalue(), err.getvalue())


def saisei_process(*arguments, cwd=None, stdin="", **environment):
    """Run a command in a new process."""
    command = [sys.executable, "-m", "saisei", *map(str, arguments)]
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | environment, input=stdin, capture_output=True, text=True
    )
    return Outcome(done.returncode, done.stdout, done.stderr)


def eventually(condition, seconds=90):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value
