"""Finds the installed packages that a game does not depend on."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import metadata

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

_FOR_DEVELOPING = {"rich", "watchfiles"}  # Saisei requires them, but not to play
_NEVER_PLAYED = {
    *("curses", "doctest", "pydoc_data", "readline", "tkinter", "zstandard.backend_cffi"),
    *("numba.testing", "numba.tests", "numpy.f2py", "numpy.testing", "zstandard._cffi"),
}


def unwanted_modules(imported: Iterable[str]) -> list[str]:
    """List what to keep out of a build, given the modules that the game imports.

    PyInstaller follows every optional import, and would take in half of a developer's tools.
    """
    owners = metadata.packages_distributions()
    tops = {each.partition(".")[0] for each in imported}
    needed = _required(["saisei"], _FOR_DEVELOPING)
    needed |= _required([name for top in tops - {"saisei"} for name in owners.get(top, ())], set())
    strangers = {
        top
        for top, names in owners.items()
        if top.isidentifier() and needed.isdisjoint(map(canonicalize_name, names))
    }
    strangers -= {"PyInstaller", *sys.stdlib_module_names}
    return sorted((strangers | _NEVER_PLAYED) - tops - {*imported})


def _required(names: list[str], skipped: set[str]) -> set[str]:
    waiting = [(str(canonicalize_name(name)), "") for name in names]
    for name, extra in waiting:
        with suppress(metadata.PackageNotFoundError):
            for each in map(Requirement, metadata.requires(name) or ()):
                other = canonicalize_name(each.name)
                if other not in skipped and (
                    not each.marker or each.marker.evaluate({"extra": extra})
                ):
                    waiting += {(other, extra) for extra in ("", *each.extras)} - {*waiting}
    return {name for name, _ in waiting}
