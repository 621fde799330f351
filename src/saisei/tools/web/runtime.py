"""Fetches Pyodide and wheels for it, through npm and uv, and keeps them between builds."""

import json
import os
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Sequence
from importlib.util import find_spec
from pathlib import Path

import platformdirs
import xxhash

from saisei.errors import BadInputError, SaiseiError

PYODIDE = "314.0.8"
PYTHON, PLATFORM = "3.14", "wasm32-pyemscripten_2026_0"
CORE = ("numpy==2.6.0rc1", "msgspec==0.23.0", "xxhash==4.1.0")
_RUNNER = Path(__file__).with_name("node.mjs")


class NoWheelError(BadInputError):
    """uv found nothing that runs in a browser."""


def cache_folder() -> Path:
    """Return where downloads are kept."""
    root = os.environ.get("SAISEI_CACHE") or platformdirs.user_cache_dir("saisei", appauthor=False)
    return Path(root, f"pyodide-{PYODIDE}").absolute()


def kept(name: str, make: Callable[[Path], object]) -> Path:
    """Return a folder in the cache. `make` fills it, unless an earlier build has."""
    folder = cache_folder() / name
    if not folder.is_dir():
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as work:
            made = Path(work, name)
            made.mkdir()
            make(made)
            try:
                made.rename(folder)
            except OSError:
                if not folder.is_dir():  # or else another build has just made it
                    raise
    return folder


def pyodide_folder() -> Path:
    """Return npm's package."""

    def fetch(folder: Path) -> None:
        print(f"Fetching Pyodide {PYODIDE}...", file=sys.stderr)
        done = _run([_node_program("npm"), "pack", f"pyodide@{PYODIDE}"], folder)
        if done.returncode:
            raise BadInputError(f"npm could not fetch Pyodide.\n{done.stderr.strip()}")
        (archive,) = folder.glob("*.tgz")
        with tarfile.open(archive) as files:
            for member in files:
                if file := files.extractfile(member):
                    (folder / Path(member.name).name).write_bytes(file.read())
        archive.unlink()

    return kept("package", fetch)


def wheels_folder(requirements: Sequence[str]) -> Path:
    """Return a folder in which these are installed, with all that they require."""

    def fetch(folder: Path) -> None:
        if not find_spec("uv"):
            raise BadInputError('The web needs an extra. Run: pip install "saisei[build]"')
        print(f"Fetching {', '.join(requirements)} for the web...", file=sys.stderr)
        command = [sys.executable, "-m", "uv", "pip", "install", "--python", sys.executable]
        command += ["--python-platform", PLATFORM, "--python-version", PYTHON, "--link-mode=copy"]
        command += ["--only-binary", ":all:", "--target", str(folder), "--", *requirements]
        done = _run(command, folder)
        if done.returncode:
            kind = NoWheelError if "No solution found" in done.stderr else BadInputError
            raise kind(f"uv could not fetch the libraries.\n{done.stderr.strip()}")

    return kept(f"wheels-{xxhash.xxh3_64_hexdigest(' '.join(requirements).encode())}", fetch)


def run_in_pyodide(code: str, work: Path, packs: Sequence[Path] = (), **variables: str) -> None:
    """Run Python under Node.js, with no page. It sees the packs' files, and `work` as /work.

    If `work` holds standard.zip, that is its standard library.
    """
    command = [_node_program("node"), str(_RUNNER), str(pyodide_folder()), str(work.absolute())]
    done = _run(
        [*command, json.dumps(variables), code, *(str(each.absolute()) for each in packs)], work
    )
    if done.returncode:
        raise SaiseiError(f"Pyodide failed under Node.js.\n{done.stderr.strip()[-4000:]}")


def _node_program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise BadInputError(
            f"The web needs {name}, which fetches and runs Pyodide. Install Node.js 18 or later."
        )
    return path


def _run(command: Sequence[str], folder: Path) -> subprocess.CompletedProcess[str]:
    variables = os.environ | {"UV_COMPILE_BYTECODE": "0"}  # it would be this Python's
    return subprocess.run(
        command,
        cwd=folder,
        env=variables,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
