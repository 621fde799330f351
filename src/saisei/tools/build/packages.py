"""Puts Python packages into a build: pure ones from this environment, and others as wheels."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path, PurePath

from packaging.requirements import Requirement

from saisei.errors import BadInputError
from saisei.tools.build.cache import cached
from saisei.tools.build.dependencies import installed
from saisei.tools.build.stripping import strip, thin
from saisei.tools.build.systems import PYTHON, System
from saisei.tools.build.trimming import add_bytecode, remove

_NEVER_PLAYED = ("bin", "include", ".lock", "**/__pycache__", "**/*.pyi", "*-info/sboms")
_NEVER_PLAYED_OF_OURS = (  # the engine's own dependencies
    "uniseg/docs",
    *("**/tests", "**/*.h", "**/*.a", "**/*.lib", "**/*.pxd", "**/*.pyx", "**/*.c"),
    *("numpy/f2py", "numpy/distutils", "numpy/_core/_simd.*", "numpy/_core/include"),
    *("pygame/examples", "pygame/docs", "pydantic/v1", "zstandard/*cffi*"),
)
_NEWEST_MACOS = "14.0"  # some packages have no wheels for older ones


class _NoWheelError(BadInputError):
    """The registry answered, and has nothing that fits."""


def add_package(
    system: System, requirement: str, target: Path, say: Callable[[str], None], *, ours: bool
) -> None:
    """Copy a package into `target`. The game's own keep their source, which scripts may need."""
    package = installed(Requirement(requirement).name)

    def make(folder: Path) -> None:
        if package and _is_pure(package):
            _copy_installed(package, folder)
        else:
            say(f"Fetching {requirement} for {system.name}")
            _fetch(system, requirement, folder, alone=package is not None)
        _prepare(system, folder, ours)

    if package and package.read_text("direct_url.json") and _is_pure(package):
        return _copy_installed(package, target)  # from a folder, so it changes without a version
    try:
        name = re.sub(r"[^\w.]+", "-", requirement) + ("" if ours else "-source")
        shutil.copytree(cached(system, name, make), target, dirs_exist_ok=True)
    except _NoWheelError:
        if not (package and system.is_here):
            raise
        _copy_installed(package, target)


def add_module(name: str, target: Path) -> None:
    """Copy a module or a package from wherever Python finds it."""
    found = find_spec(name)
    for folder in (found and found.submodule_search_locations) or ():
        junk = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(folder, target / name, ignore=junk, dirs_exist_ok=True)
    if found and found.origin and not found.submodule_search_locations:
        shutil.copy(found.origin, target)


def add_details(package: metadata.Distribution, target: Path) -> None:
    """Copy a package's name, entry points and licence, without its code."""
    _copy_files(package, target, lambda file: file.parts[0].endswith(".dist-info"))


def _copy_files(
    package: metadata.Distribution, target: Path, is_wanted: Callable[[PurePath], bool]
) -> None:
    for file in filter(is_wanted, package.files or ()):
        source = Path(str(package.locate_file(file)))
        # direct_url.json tells of the author's own folders.
        if source.is_file() and file.name != "direct_url.json" and "__pycache__" not in file.parts:
            (target / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, target / file)


def _is_pure(package: metadata.Distribution) -> bool:
    return "-none-any" in (package.read_text("WHEEL") or "-none-any")


def _copy_installed(package: metadata.Distribution, target: Path) -> None:
    """An editable install has only a link to its code, which is found as a loose module."""

    def is_own(file: PurePath) -> bool:
        return file.suffix != ".pth" and not file.parts[0].startswith(("..", "__editable__"))

    _copy_files(package, target, is_own)
    for name in (package.read_text("top_level.txt") or "").split():
        if name.isidentifier() and not (target / name).exists():
            add_module(name, target)


def _fetch(system: System, requirement: str, folder: Path, *, alone: bool) -> None:
    from uv import find_uv_bin

    command = [find_uv_bin(), "pip", "install", "--quiet", "--only-binary", ":all:", requirement]
    command += ["--python-platform", system.wheels, "--python-version", PYTHON, "--color", "never"]
    command += ["--python", sys.executable, "--target", str(folder), "--link-mode", "copy"]
    command += ["--no-deps"] if alone else []
    for macos in ("11.0", _NEWEST_MACOS) if system.name == "macos" else ("",):
        variables = os.environ | {"UV_COMPILE_BYTECODE": "0", "MACOSX_DEPLOYMENT_TARGET": macos}
        done = subprocess.run(command, env=variables, capture_output=True)
        if not done.returncode:
            return
    problem = done.stderr.decode(errors="replace").strip()
    if "No solution found" in problem and "network" not in problem:
        raise _NoWheelError(
            f"{requirement} has no wheel for {system.name} and Python {PYTHON}. Install a version "
            f"that has one, or do without it.\n{problem}"
        )
    raise BadInputError(
        f"{requirement} for {system.name} is not in the cache, and could not be fetched. The "
        f"first build for a system needs the network.\n{problem}"
    )


def _prepare(system: System, folder: Path, ours: bool) -> None:
    remove(folder, _NEVER_PLAYED)
    if ours:
        remove(folder, _NEVER_PLAYED_OF_OURS)
        for library in (*folder.rglob("*.so*"), *folder.rglob("*.dylib")):
            strip(library)
            thin(library, system.machine)
    add_bytecode(folder, keep_source=not ours)
