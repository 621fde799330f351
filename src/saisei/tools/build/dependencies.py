"""Works out which packages a build needs, from what its code imports."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import metadata
from importlib.util import find_spec
from typing import NamedTuple

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from saisei.tools.build.systems import System

# The engine imports or requires these, but never to play.
_FOR_DEVELOPING = {"rich", "watchfiles", "numba", "llvmlite", "saisei"}
_FOR_IMPORTERS = {  # large parts, each shipped only if one of these modules may be imported
    ("_ssl.*", "_hashlib.*"): {"ssl", "hashlib", "http", "urllib", "asyncio", "smtplib"},
    ("_sqlite3.*",): {"sqlite3", "dbm", "shelve"},
    ("_avif.*", "libavif*"): {"PIL"},
    ("pygame*/font.*", "*SDL2_ttf*", "pygame*/**/*freetype*"): {"pygame"},
    ("pygame*/**/libharfbuzz*", "pygame*/**/libbrotli*"): {"pygame"},
}


class Needs(NamedTuple):
    """Requirements, each for the installed version if there is one."""

    engines: set[str]
    games: set[str]
    loose: set[str]  # modules on the path that no package has installed
    unwanted: list[str]  # patterns of files


def needs_of(system: System, engine: Iterable[str], game: Iterable[str]) -> Needs:
    """Take the modules that the engine's shipped files import, and those that the game does."""
    owners, tops = _owners(), _tops(game) - {"saisei"}
    imported = {canonicalize_name(n) for top in _tops(engine) for n in owners.get(top, ())}
    declared = [*map(Requirement, metadata.requires("saisei") or ())]
    here = [*_applying(declared, system, "")]
    elsewhere = _names(each for each in declared if "extra" not in str(each.marker)) - _names(here)
    wanted = [*map(Requirement, imported - elsewhere), *(e for e in here if not installed(e.name))]
    engines = _with_requirements(wanted, system, _FOR_DEVELOPING)
    own = [Requirement(name) for top in tops for name in owners.get(top, ())]
    games = _with_requirements(own, system, {"saisei"}) - engines
    loose = loose_modules(tops)
    unwanted = [] if tops & {"tkinter", "turtle"} else ["_tkinter.*", "tkinter", "_imagingtk.*"]
    for patterns, importers in _FOR_IMPORTERS.items():
        if not (games or loose or tops & importers):
            unwanted += patterns
    return Needs(engines, games, loose, unwanted)


def loose_modules(imported: Iterable[str]) -> set[str]:
    """Return those that Python finds, and that neither it nor an installed package brings."""
    tops = _tops(imported) - sys.stdlib_module_names - _owners().keys() - {"saisei", "__main__"}
    return set(filter(find_spec, tops))


def installed(name: str) -> metadata.Distribution | None:
    """Return a package of this environment."""
    return next(iter(metadata.distributions(name=name)), None)


@cache
def _owners() -> Mapping[str, list[str]]:
    return metadata.packages_distributions()


def _tops(modules: Iterable[str]) -> set[str]:
    return {each.partition(".")[0] for each in modules}


def _names(requirements: Iterable[Requirement]) -> set[str]:
    return {canonicalize_name(each.name) for each in requirements}


def _applying(listed: Iterable[Requirement], system: System, extra: str) -> Iterator[Requirement]:
    facts = system.markers() | {"extra": extra}
    return (each for each in listed if not each.marker or each.marker.evaluate(facts))


def _with_requirements(waiting: list[Requirement], system: System, skipped: set[str]) -> set[str]:
    found, seen = set(), set()
    for requirement in waiting:
        name = canonicalize_name(requirement.name)
        if name in skipped:
            continue
        package = installed(name)
        found.add(f"{name}=={package.version}" if package else f"{name}{requirement.specifier}")
        for extra in ("", *requirement.extras):
            if package and (name, extra) not in seen:
                seen.add((name, extra))
                waiting += _applying(map(Requirement, package.requires or ()), system, extra)
    return found
