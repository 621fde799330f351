"""Python for another system: conda-forge's packages, unpacked and never installed.

An install would write this machine's paths into the programs, and void their signatures on macOS.
"""

import asyncio
import os
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import msgspec

from saisei.errors import BadInputError
from saisei.tools.build.cache import cached
from saisei.tools.build.licences import Component
from saisei.tools.build.stripping import strip
from saisei.tools.build.systems import PYTHON, System
from saisei.tools.build.trimming import add_bytecode, remove, zip_modules

_OLDEST = {
    "windows": {"__win": "10"},
    "linux": {"__unix": "0", "__linux": "4.18", "__glibc": "2.28"},
    "macos": {"__unix": "0", "__osx": "11.0"},
}
# For terminals and compilers, or already on every Linux.
_UNFETCHED = ("ncurses", "readline", "ld_impl", "libgcc", "libgomp", "libpython", "_openmp", "pip")
_NEVER_PLAYED = (
    *("test", "idlelib", "lib2to3", "ensurepip", "turtledemo", "pydoc_data", "distutils", "venv"),
    *("curses", "config-*", "site-packages", "*.orig", "**/__pycache__"),
)
_NEVER_LOADED = (
    *("_test*", "*_test.*", "xx*", "_xx*", "*.ico", "*.pdb", "readline.*", "_curses*", "_msi.*"),
    *("_crypt.*", "nis.*", "_wmi.*", "_dbm.*", "_gdbm.*"),
)


class Package(msgspec.Struct):
    """One of conda-forge's. Its libraries and licence texts are in a folder of its name."""

    name: str
    version: str
    licence: str


def fetched_runtime(system: System, say: Callable[[str], None]) -> Path:
    """Return a folder with `python/`, which is laid out as in a build, and the other packages."""

    def make(folder: Path) -> None:
        try:
            packages = asyncio.run(_download(system, folder / "unpacked", say))
        except Exception as error:  # rattler's errors have no common base
            raise BadInputError(
                f"Python {PYTHON} for {system.name} is not in the cache, and could not be fetched "
                f"from conda-forge. The first build for a system needs the network.\n{error}"
            ) from None
        say(f"Preparing Python for {system.name}")
        for each in packages:
            _keep(system, folder / "unpacked" / each.name, folder / "packages" / each.name)
        _lay_out(system, folder / "unpacked" / "python", folder / "python")
        (folder / "packages.json").write_bytes(msgspec.json.encode(packages))
        shutil.rmtree(folder / "unpacked")

    return cached(system, "python", make)


def add_needed_libraries(system: System, runtime: Path, internal: Path) -> list[Component]:
    """Copy in each library whose name a program or library of the build holds, and its data."""
    offered = {each.name.lower(): each for each in runtime.glob("packages/*/libraries/*")}
    home = internal if system.name == "windows" else internal / "lib"
    used, waiting = {"python"}, [internal / system.interpreter, *_binaries(internal)]
    for binary in waiting:
        if system.name != "windows" and binary.is_relative_to(internal / system.packages):
            continue  # a wheel carries all that it needs, but for Windows's C runtime
        content = binary.read_bytes().lower()
        for name in [each for each in offered if each.encode() + b"\0" in content]:
            library = offered.pop(name)
            waiting.append(library)
            if not name.startswith("api-ms-"):  # Windows 10 and later have their own
                shutil.copy(library, home)
            used.add(library.parents[1].name)
    used |= {"ca-certificates"} if "openssl" in used else set()
    for data in (runtime / "packages" / name / "data" for name in used):
        if data.exists():
            shutil.copytree(data, internal / "data", dirs_exist_ok=True)
    packages = msgspec.json.decode((runtime / "packages.json").read_bytes(), type=list[Package])
    return [_component(each, runtime) for each in packages if each.name in used]


def _component(package: Package, runtime: Path) -> Component:
    found = (runtime / "packages" / package.name / "licences").rglob("*")
    name = "Python" if package.name == "python" else package.name
    return Component(name, package.version, [*filter(Path.is_file, found)], (package.licence,))


def _binaries(folder: Path) -> Iterator[Path]:
    return (each for each in folder.rglob("*.*") if _is_library(each) and each.is_file())


def _is_library(path: Path) -> bool:
    return not {".so", ".dll", ".pyd", ".dylib"}.isdisjoint(path.suffixes)


async def _download(system: System, folder: Path, say: Callable[[str], None]) -> list[Package]:
    import rattler
    from rattler.package_streaming import download_and_extract

    client = rattler.Client.from_config(rattler.Config.load_from_default_locations("pixi"))
    mirror = os.environ.get("CONDA_CHANNEL_ALIAS", "").rstrip("/")
    say(f"Looking up Python {PYTHON} for {system.name}")
    platforms: list[Any] = [system.conda, "noarch"]
    records = await rattler.solve(
        [f"{mirror}/conda-forge" if mirror else "conda-forge"],
        [f"python {PYTHON}.*"],
        gateway=rattler.Gateway(client=client),
        platforms=platforms,
        virtual_packages=[
            rattler.GenericVirtualPackage(
                rattler.PackageName(name), rattler.Version(version), rattler.BuildString("0")
            )
            for name, version in _OLDEST[system.name].items()
        ],
    )
    wanted = [each for each in records if not each.name.normalized.startswith(_UNFETCHED)]
    for number, each in enumerate(wanted, 1):
        name, size = each.name.normalized, (each.size or 0) / 1e6
        say(f"Fetching {name} {each.version}, {size:.1f} MB ({number} of {len(wanted)})")
        await download_and_extract(client, each.url, folder / name, each.sha256)
    return [Package(each.name.normalized, str(each.version), each.license or "") for each in wanted]


def _keep(system: System, unpacked: Path, kept: Path) -> None:
    """Links are followed by their hashes, since Windows may not have unpacked them."""
    (kept / "libraries").mkdir(parents=True)
    entries = msgspec.json.decode((unpacked / "info" / "paths.json").read_bytes())["paths"]
    real = {
        each.get("sha256"): each["_path"] for each in entries if each["path_type"] != "softlink"
    }
    for each in entries:
        path, source = Path(each["_path"]), real.get(each.get("sha256"))
        if source and _is_library(path) and path.parent.as_posix() in ("lib", "Library/bin", "."):
            strip(Path(shutil.copyfile(unpacked / source, kept / "libraries" / path.name)))
    if (unpacked / "info" / "licenses").exists():
        shutil.copytree(unpacked / "info" / "licenses", kept / "licences")
    home = unpacked / "Library" if system.name == "windows" else unpacked
    for data in (*home.glob("lib/tcl?.?"), *home.glob("lib/tk?.?"), *home.glob("ssl/cacert.pem")):
        (kept / "data").mkdir(exist_ok=True)
        shutil.move(data, kept / "data")


def _lay_out(system: System, unpacked: Path, python: Path) -> None:
    library = python / system.standard_library
    (python / system.interpreter).parent.mkdir(parents=True)
    library.parent.mkdir(exist_ok=True)
    shutil.move(unpacked / system.standard_library, library)
    if system.name == "windows":
        for name in ("python.exe", "pythonw.exe", "python3.dll", "DLLs"):
            shutil.move(unpacked / name, python)
    else:
        shutil.move(unpacked / "bin" / f"python{PYTHON}", python / system.interpreter)
    remove(library, _NEVER_PLAYED)
    remove(python / "DLLs" if system.name == "windows" else library / "lib-dynload", _NEVER_LOADED)
    add_bytecode(library, keep_source=False)
    archive = library.with_name(f"python{PYTHON.replace('.', '')}.zip")
    zip_modules(library, archive, ("os.pyc", "lib-dynload", "tkinter"))  # os marks Python's home
    for binary in (python / system.interpreter, *_binaries(python)):
        strip(binary)
