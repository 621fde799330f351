"""Keeps what builds have fetched and prepared, so that each thing is fetched once."""

import os
import tempfile
from collections.abc import Callable
from pathlib import Path

import filelock
import platformdirs

from saisei.portability import replace
from saisei.tools.build.systems import PYTHON, System

_LAYOUT = 1  # raise it when what is prepared changes


def cached(system: System, name: str, make: Callable[[Path], None]) -> Path:
    """Return a folder that `make` has filled, now or earlier. One that fails leaves nothing."""
    home = os.environ.get("SAISEI_CACHE") or platformdirs.user_cache_dir("saisei", appauthor=False)
    folder = Path(home, f"builds-{_LAYOUT}", f"{system.conda}-{PYTHON}", name).absolute()
    folder.parent.mkdir(parents=True, exist_ok=True)
    with filelock.FileLock(folder.parent / f".{name}.lock"):
        if not folder.exists():
            with tempfile.TemporaryDirectory(prefix=".fetching-", dir=folder.parent) as work:
                (made := Path(work, "made")).mkdir()
                make(made)
                replace(made, folder)
    return folder
