"""Makes fetched files small and quick to start, with no tool of the target's."""

import compileall
import os
import shutil
import warnings
import zipfile
from collections.abc import Collection, Iterable
from importlib.util import cache_from_source
from pathlib import Path
from py_compile import PycInvalidationMode


def remove(folder: Path, patterns: Iterable[str]) -> None:
    """Delete the files and folders that match."""
    for pattern in patterns:
        for path in sorted(folder.glob(pattern), reverse=True):
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()


def add_bytecode(folder: Path, *, keep_source: bool) -> None:
    """Compile ahead, since a folder may be read-only, and by hash, since a zip changes dates."""
    with warnings.catch_warnings(action="ignore"):
        for file in folder.rglob("*.py"):
            if not os.path.exists(cache_from_source(str(file), optimization="")):
                compileall.compile_file(
                    file,
                    quiet=2,
                    legacy=not keep_source,
                    optimize=0,
                    stripdir=folder,
                    invalidation_mode=PycInvalidationMode.CHECKED_HASH,
                )
    if not keep_source:
        remove(folder, ["**/*.py"])


def zip_modules(folder: Path, archive: Path, left_out: Collection[str]) -> None:
    """Move a folder's modules into a zip that Python imports from, which is a third of the size."""
    tops = [each for each in sorted(folder.iterdir()) if each.name not in left_out]
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as modules:
        for file in (each for top in tops for each in (top, *sorted(top.rglob("*")))):
            modules.write(file, file.relative_to(folder))
    remove(folder, [each.name for each in tops])
