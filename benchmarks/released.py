"""Runs one piece of code under today's Saisei and under the first release, in turns.

The release needs Numba, and this must be a git clone.
"""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

RELEASE = "adf1084"
ROOT = Path(__file__).parents[1]
_SERVE = """
import sys
for line in sys.stdin:
    print(*measure(), flush=True)
"""


@cache
def release_folder() -> Path:
    """Return where the release is unpacked. It stays there, along with Numba's cache."""
    folder = Path(tempfile.gettempdir(), f"saisei-{RELEASE}")
    if not folder.exists():
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder


def environment(root: Path) -> dict[str, str]:
    """Return the variables under which Python imports this tree's engine and benchmarks."""
    path = os.pathsep.join(str(root / each) for each in ("src", "benchmarks"))
    return os.environ | {"PYTHONPATH": path, "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


@contextmanager
def _process(code: str, root: Path) -> Iterator["subprocess.Popen[str]"]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "measured.py")
        path.write_text(code + _SERVE)
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([sys.executable, path], env=environment(root), **pipes) as process:
            yield process


def beside_the_release(
    code: str, rounds: int = 9, *, released_code: str | None = None
) -> list[tuple[float, float]]:
    """Return (today, released) for each figure that the code's `measure()` returns, as medians."""
    with ExitStack() as stack:
        sides = (code, ROOT), (released_code or code, release_folder())
        processes = [stack.enter_context(_process(*each)) for each in sides]
        samples: list[list[list[float]]] = [[], []]
        for _ in range(rounds + 1):  # the first warms up
            for process, found in zip(processes, samples, strict=True):
                print(file=process.stdin, flush=True)
                found.append([*map(float, process.stdout.readline().split())])
    medians = ([*map(statistics.median, zip(*each[1:], strict=True))] for each in samples)
    return [*zip(*medians, strict=True)]
