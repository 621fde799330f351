"""Makes the folder: freezes the engine, adds the game, and tries the result."""

import compileall
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from py_compile import PycInvalidationMode
from typing import NamedTuple

import msgspec

from saisei.errors import BadInputError, SaiseiError
from saisei.plugins.loading import GROUP
from saisei.portability import command_line
from saisei.sim.definition import Definition
from saisei.tools.build import engine
from saisei.tools.build.contents import Contents, contents_of, is_bundled
from saisei.tools.build.dependencies import unwanted_modules
from saisei.tools.build.freezing import Recipe, freeze
from saisei.tools.build.imports import joined, uses_of_package
from saisei.tools.build.licences import write_licences
from saisei.tools.build.manifest import INTERNAL, MANIFEST, Manifest, is_build

_GAME_FILES = "game-files"  # not a name that Python could import


class Built(NamedTuple):
    """What `saisei build --json` prints."""

    program: str
    megabytes: int
    files: list[str]  # the game's own
    numba: bool
    unlicensed: list[str]


def program_name(definition: Definition) -> str:
    """Return the game's name as a file's."""
    return re.sub(r"[^\w-]+", "-", definition.name).strip("-_") or "game"


def build(
    definition: Definition,
    out: Path,
    *,
    excluded: Sequence[str],
    numba: bool | None,
    say: Callable[[str], None],
) -> Built:
    """Make `out`, or replace the build that is there. After a failure it is as it was."""
    contents = contents_of(definition, excluded)
    plugins = (uses_of_package(each.module.partition(".")[0]) for each in _plugins(definition))
    uses = joined([contents.uses, *plugins])
    parts = engine.parts_for(uses)
    if numba is None:
        numba = any(each.partition(".")[0] == "numba" for each in uses.modules)
    if numba and not find_spec("numba"):
        raise BadInputError('Numba is not installed. Run: pip install "saisei[kernels]"')
    name = program_name(definition)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".building-", dir=out.parent) as work:
        say("Collecting Python and the libraries")
        sources = freeze(_recipe(definition, contents, parts, numba), Path(work).absolute())
        made = Path(work, "dist", name).absolute()
        say("Adding the game and the licences")
        _add_game(definition, contents, parts, made / INTERNAL)
        unlicensed = write_licences(sources, made / "licences")
        say("Trying the built game")
        program = name + (".exe" if sys.platform == "win32" else "")
        _try(made / program, Path(work).absolute())
        if is_build(out):
            out.rename(Path(work, "replaced"))
        elif out.is_dir():
            out.rmdir()
        made.rename(out)
    size = sum(each.lstat().st_size for each in out.rglob("*"))
    files = [each.relative_to(contents.folder).as_posix() for each in contents.files]
    return Built(str(out / program), round(size / 1e6), files, numba, unlicensed)


def _plugins(definition: Definition) -> list[metadata.EntryPoint]:
    return [each for each in metadata.entry_points(group=GROUP) if each.name in definition.plugins]


def _recipe(definition: Definition, contents: Contents, parts: engine.Parts, numba: bool) -> Recipe:
    points = _plugins(definition)
    modules = {*parts.modules, *contents.uses.modules, *(each.module for each in points)}
    if numba:
        modules |= {"numba", "saisei.tools.numba_extension"}
    return Recipe(
        program=program_name(definition),
        paths=[str(engine.FOLDER.parent)],
        modules=sorted(modules),
        excluded=unwanted_modules(modules) + ([] if numba else ["numba", "llvmlite"]),
        distributions=[each.dist.name for each in points if each.dist] + ["saisei"] * numba,
    )


def _add_game(
    definition: Definition, contents: Contents, parts: engine.Parts, internal: Path
) -> None:
    bundled = is_bundled(definition)
    home = internal if bundled else internal / _GAME_FILES
    copies = {each: home / each.relative_to(contents.root) for each in contents.files}
    copies |= {each: internal / each.relative_to(engine.FOLDER.parent) for each in parts.data}
    for source, target in copies.items():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)
    # Bytecode that goes by a hash survives a zip's dates, and a read-only folder could keep none.
    for folder in {internal / "saisei", home / contents.folder.relative_to(contents.root)}:
        mode = PycInvalidationMode.CHECKED_HASH
        compileall.compile_dir(folder, quiet=2, stripdir=internal, invalidation_mode=mode)
    main = copies[contents.main].relative_to(internal).as_posix()
    manifest = Manifest(
        name=definition.name,
        title=definition.title,
        game=definition.locator if bundled else main,
        bundled=bundled,
    )
    (internal / MANIFEST).write_bytes(msgspec.json.encode(manifest))


def _try(program: Path, work: Path) -> None:
    """Start the game and save it, so that a missing module shows here and not to a player."""
    command = [str(program), "run", "--ticks", "0", "--save", str(work / "trial.save")]
    command += ["--screenshot", str(work / "trial.png")]
    variables = os.environ | {"SAISEI_HOME": str(work / "home")}
    done = subprocess.run(command, cwd=work, env=variables, capture_output=True)
    if done.returncode:
        problem = done.stderr.decode(errors="replace").strip()
        advice = "\nAdd --numba" if re.search("named '(numba|llvmlite)", problem) else ""
        raise SaiseiError(f"The built game does not start.\n{problem}{advice}")


def check_destination(out: Path, replace: bool, command: Sequence[str]) -> None:
    """Refuse to write over anything but an empty folder, or with `replace` an earlier build."""
    if is_build(out):
        if not replace:
            fix = command_line([*command, "--out", str(out), "--replace"])
            raise BadInputError(f"{out} holds an earlier build. Run: {fix}")
    elif os.path.lexists(out) and not (out.is_dir() and not any(out.iterdir())):
        fix = command_line([*command, "--out", f"{out.absolute()}-built"])
        raise BadInputError(f"{out} already exists, and is not a build. Run: {fix}")
