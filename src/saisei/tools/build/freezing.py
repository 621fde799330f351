"""Runs PyInstaller, in a process of its own."""

import gc
import subprocess
import sys
from pathlib import Path
from typing import Any

import msgspec

from saisei.errors import SaiseiError
from saisei.tools import children
from saisei.tools.build.manifest import INTERNAL

# Every desktop has these, and an older copy of ours would stop its graphics driver from loading.
_SYSTEMS_OWN = ("libstdc++.", "libgcc_s.", "libX", "libxcb", "libbsd.", "libmd.")
_BULKY = {"numpy", "numba", "pygame", "PIL"}  # and with no script in them
_SPEC = "from saisei.tools.build.freezing import specify\nspecify(SPECPATH)\n"
_ENTRY = """\
import os
os.environ.update(TYPER_USE_RICH="0", PYGAME_HIDE_SUPPORT_PROMPT="1")
from saisei.cli.built import main
main()
"""


class Recipe(msgspec.Struct):
    """What to freeze, and what to leave out."""

    program: str
    paths: list[str]
    modules: list[str]
    excluded: list[str]
    distributions: list[str]  # whose metadata must be there, for their entry points


def freeze(recipe: Recipe, work: Path) -> list[Path]:
    """Make `work / "dist" / program`, and return the files on this machine that went into it."""
    (work / "recipe.json").write_bytes(msgspec.json.encode(recipe))
    (work / "game.spec").write_text(_SPEC)
    (work / "saisei_built_game.py").write_text(_ENTRY)
    options = ["--distpath", work / "dist", "--workpath", work / "work", "--log-level", "WARN"]
    done = subprocess.run(
        [sys.executable, "-P", "-m", "PyInstaller", *map(str, options), work / "game.spec"],
        env=children.environment() | {"PYINSTALLER_CONFIG_DIR": str(work / "cache")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    if done.returncode:
        ending = done.stdout.decode(errors="replace").strip().splitlines()[-12:]
        raise SaiseiError("\n".join(["PyInstaller failed:", *ending]))
    return [*map(Path, msgspec.json.decode((work / "sources.json").read_bytes()))]


def specify(folder: str) -> None:
    """This is the spec file's body, and runs inside PyInstaller."""
    from PyInstaller.building.api import COLLECT, EXE, PYZ
    from PyInstaller.building.build_main import Analysis
    from PyInstaller.utils.hooks import copy_metadata

    gc.disable()  # its graph of modules only grows, and collecting would be much of the time
    work = Path(folder)
    recipe = msgspec.json.decode((work / "recipe.json").read_bytes(), type=Recipe)
    found = Analysis(
        [str(work / "saisei_built_game.py")],
        pathex=recipe.paths,
        hiddenimports=recipe.modules,
        excludes=recipe.excluded,
        datas=[each for name in recipe.distributions for each in copy_metadata(name)],
        # Scripts are saved through their source.
        module_collection_mode=dict.fromkeys(["saisei", *_with_scripts(recipe.modules)], "py"),
    )
    binaries = [each for each in found.binaries if not each[0].startswith(_SYSTEMS_OWN)]
    # On Windows a double click shows no console, and a command line still gets its output.
    console: dict[str, Any] = {"hide_console": "hide-early"} if sys.platform == "win32" else {}
    program = EXE(
        PYZ(found.pure),
        found.scripts,
        [("X utf8", None, "OPTION")],
        exclude_binaries=True,
        name=recipe.program,
        contents_directory=INTERNAL,
        **console,
    )
    COLLECT(program, binaries, found.datas, name=recipe.program)
    entries = (*found.pure, *binaries, *found.datas)
    sources = [source for _, source, kind in entries if source and kind != "SYMLINK"]
    (work / "sources.json").write_bytes(msgspec.json.encode(sources))


def _with_scripts(modules: list[str]) -> set[str]:
    """A library that the game imports may have scripts of its own."""
    return {each.partition(".")[0] for each in modules} - sys.stdlib_module_names - _BULKY
