"""Finds the library that holds a game's kernel, or compiles one and keeps it."""

import os
import sys
import tempfile
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import xxhash

from saisei.errors import SaiseiError
from saisei.kernels import native, targets
from saisei.kernels.signatures import Signature
from saisei.sim.user_kernels import operations

NAME = "game"  # of each library's one entry
_VERSION = 1  # raise it when operations.py, saisei.maths or the compiler changes a result
_ADVICE = 'Run: pip install "saisei[kernels]"'
_WARNED: list[bool] = []


class Rewritten(NamedTuple):
    """A kernel's source, whose function `entry` takes the game's arguments and then `fault`."""

    source: str
    signature: Signature

    def entry(self, *, compiled: bool) -> Any:
        """Return the function, to run or to compile."""
        names = operations.namespace(compiled=compiled)
        exec(compile(self.source, __file__, "exec"), names)
        return names["entry"]

    def file_name(self, target: targets.Target) -> str:
        """Its library's name changes with anything that the kernel depends on."""
        spelt = f"{_VERSION} {self.source} {native.symbol_of(NAME, self.signature)}"
        return f"{xxhash.xxh3_64_hexdigest(spelt.encode())}-{target.path.name}"


class _Export(NamedTuple):
    name: str
    function: Any
    signature: Signature


def can_compile() -> bool:
    """Say whether the `kernels` extra is installed."""
    return all(map(find_spec, ("numba", "ziglang")))


def library_for(kernel: Rewritten, target: targets.Target) -> Path:
    """Return a library in the user's cache, compiling it unless it is there."""
    if sys.platform == "emscripten":
        raise SaiseiError(f"the build had no compiler for them. {_ADVICE}, and build again")
    import platformdirs  # which a browser lacks

    home = os.environ.get("SAISEI_CACHE") or platformdirs.user_cache_dir("saisei", appauthor=False)
    path = Path(home, "kernels", kernel.file_name(target)).absolute()
    if not path.is_file():
        if not can_compile():
            raise SaiseiError(f"compiling them needs an extra. {_ADVICE}")
        from saisei.kernels.compiler.linking import build_library

        parameters, results = kernel.signature
        data = build_library(_portable(kernel.source, tuple(parameters.items()), results), target)
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as work:
            Path(work, "made").write_bytes(data)
            os.replace(Path(work, "made"), path)
    return path


@cache
def _portable(source: str, parameters: Any, results: Any) -> list[str]:
    from saisei.kernels.compiler.portable import portable_modules

    signature = Signature(dict(parameters), results)
    entry = Rewritten(source, signature).entry(compiled=True)
    return portable_modules([_Export(NAME, entry, signature)])


def compiled(kernel: Rewritten) -> Callable[..., Any] | None:
    """Return what calls a kernel's library. Where there is none, warn once."""
    chosen = os.environ.get("SAISEI_KERNELS")
    if chosen == "python":
        return None
    usable = targets.runnable_targets()
    usable = [each for each in usable if each.name == chosen] or usable
    with warning_of_failure():
        if not usable:
            raise SaiseiError("there is no compiler for this system and processor.")
        path = targets.FOLDER / kernel.file_name(usable[0])  # where a build puts it
        path = path if path.is_file() else library_for(kernel, usable[0])
        return native.bind(native.open_library(path), NAME, kernel.signature)
    return None


@contextmanager
def warning_of_failure() -> Iterator[None]:
    """Leave a block in which no library can be had, and say why the first time."""
    try:
        yield
    except (SaiseiError, OSError, ImportError) as error:
        if not _WARNED:
            _WARNED.append(True)
            message = f"This game's kernels run as plain Python, far more slowly: {error}"
            warnings.warn(message, RuntimeWarning, stacklevel=1)
