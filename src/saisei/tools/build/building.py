"""Makes the folder and its zip: Python, the libraries, the engine, the game and a program."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterable, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

import msgspec

from saisei.errors import BadInputError, SaiseiError
from saisei.plugins.loading import GROUP
from saisei.portability import command_line, replace
from saisei.sim.definition import Definition
from saisei.tools.build import engine
from saisei.tools.build.archive import is_archive_of_build, write_archive
from saisei.tools.build.contents import Contents, contents_of, is_bundled, is_story
from saisei.tools.build.dependencies import loose_modules, needs_of
from saisei.tools.build.imports import Uses, joined, uses, uses_of_package
from saisei.tools.build.kernels import kernel_files
from saisei.tools.build.licences import components_in, write_licences
from saisei.tools.build.manifest import MANIFEST, Manifest, is_build
from saisei.tools.build.packages import add_details, add_module, add_package
from saisei.tools.build.programs import write_program
from saisei.tools.build.runtime import add_needed_libraries, fetched_runtime
from saisei.tools.build.systems import System
from saisei.tools.build.trimming import add_bytecode, remove

_COMPRESSED_SOUNDS = (".ogg", ".oga", ".opus", ".mp3", ".flac")
_GAME_FILES = "game-files"  # not a name that Python could import
Say = Callable[[str], None]


class Built(NamedTuple):
    """What `saisei build --json` prints."""

    program: str
    megabytes: int
    files: list[str]  # the game's own
    numba: bool
    unlicensed: list[str]
    archive: str
    tried: bool  # it was started, which only its own system can do


def program_name(definition: Definition) -> str:
    """Return the game's name as a file's."""
    name = definition.name.removeprefix("story-") if is_story(definition) else definition.name
    return re.sub(r"[^\w-]+", "-", name).strip("-_") or "game"


def build(
    definition: Definition,
    system: System,
    out: Path,
    *,
    excluded: Sequence[str],
    numba: bool | None,
    say: Say,
) -> Built:
    """Make `out`, or replace the build that is there. After a failure it is as it was."""
    contents, name = contents_of(definition, excluded), program_name(definition)
    imported = _imported(definition, contents, numba)
    archive = Path(f"{os.path.abspath(out) if out.name in ('', '..') else out}.zip")
    if os.path.lexists(archive) and not (is_build(out) or is_archive_of_build(archive)):
        raise BadInputError(f"{archive} already exists, and is not a build. Try another --out")
    runtime = fetched_runtime(system, say)
    out.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".building-", dir=out.parent) as temporary:
        work = Path(temporary).absolute()
        made, internal = work / "made", work / "made" / system.internal(name)
        shutil.copytree(runtime / "python", internal)
        _add_libraries(system, contents, imported, internal, say)
        for path, data in kernel_files(definition, system.name, is_arm=system.is_arm).items():
            (internal / system.packages / path).write_bytes(data)
        for plugin in filter(None, (each.dist for each in _plugins(definition))):
            add_details(plugin, internal / system.packages)
        say("Adding the game and the licences")
        _add_game(definition, contents, internal, internal / system.packages)
        program = write_program(system, definition, name, made)
        components = add_needed_libraries(system, runtime, internal)
        components += components_in(internal / system.packages)
        unlicensed = write_licences(components, made / "licences")
        if system.is_here:
            say("Trying the built game")
            _try(program, work)
        say("Making the zip")
        write_archive(made, name, work / "made.zip")
        _put_in_place(work, out, archive)
    return Built(
        program=str(out / program.relative_to(made)),
        megabytes=round(sum(each.stat().st_size for each in out.rglob("*")) / 1e6),
        files=[each.relative_to(contents.folder).as_posix() for each in contents.files],
        numba="numba" in imported.modules,
        unlicensed=unlicensed,
        archive=str(archive),
        tried=system.is_here,
    )


def _plugins(definition: Definition) -> list[metadata.EntryPoint]:
    return [each for each in metadata.entry_points(group=GROUP) if each.name in definition.plugins]


def _imported(definition: Definition, contents: Contents, numba: bool | None) -> Uses:
    """Return what the game and its plugins import."""
    tops = {each.module.partition(".")[0] for each in _plugins(definition)}
    modules = {*joined([contents.uses, *map(uses_of_package, tops)]).modules, *tops}
    while loose := loose_modules(modules) - tops:  # nothing lists what these require
        tops |= loose
        modules |= joined(map(uses_of_package, loose)).modules
    compilers = {each for each in modules if each.partition(".")[0] in ("numba", "llvmlite")}
    if numba or (numba is None and compilers):
        if not find_spec("numba"):
            raise BadInputError('Numba is not installed. Run: pip install "saisei[kernels]"')
        modules |= {"numba", "saisei.tools.numba_extension"}
    else:
        modules -= compilers
    return Uses(frozenset(modules))


def _add_libraries(
    system: System, contents: Contents, imported: Uses, internal: Path, say: Say
) -> None:
    files = engine.engine_files(imported, system.name, is_arm=system.is_arm)
    packages = internal / system.packages
    engines = joined(uses(each, engine.FOLDER.parent) for each in files if each.suffix == ".py")
    # Only kits read text whose encoding is unknown.
    unused = set() if "saisei.inner.decode_text" in engines.modules else {"chardet"}
    if not any(each.suffix.lower() in _COMPRESSED_SOUNDS for each in contents.files):
        unused.add("soundfile")
    needs = needs_of(system, engines.modules - unused, imported.modules)
    packages.mkdir()
    for requirement in sorted(needs.engines | needs.games):
        add_package(system, requirement, packages, say, ours=requirement in needs.engines)
    for module in needs.loose:
        add_module(module, packages)
    remove(internal, [f"**/{each}" for each in needs.unwanted])
    _copy(files, engine.FOLDER.parent, packages)
    add_details(metadata.distribution("saisei"), packages)


def _add_game(definition: Definition, contents: Contents, internal: Path, packages: Path) -> None:
    bundled = is_bundled(definition)
    home = packages if bundled else internal / _GAME_FILES
    _copy(contents.files, contents.root, home)
    for folder in {packages, home}:
        add_bytecode(folder, keep_source=True)
    main = f"{_GAME_FILES}/{contents.main.relative_to(contents.root).as_posix()}"
    manifest = Manifest(
        name=definition.name,
        title=definition.title,
        game=definition.locator if bundled else main,
        bundled=bundled,
        program=program_name(definition),
    )
    (internal / MANIFEST).write_bytes(msgspec.json.encode(manifest))


def _copy(files: Iterable[Path], root: Path, home: Path) -> None:
    for source in files:
        target = home / source.relative_to(root)
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def _put_in_place(work: Path, out: Path, archive: Path) -> None:
    if is_build(out):
        replace(out, work / "replaced")
    elif out.is_dir():
        out.rmdir()
    try:
        replace(work / "made.zip", archive)
        replace(work / "made", out)
    except OSError:
        if (work / "replaced").exists():
            replace(work / "replaced", out)
        raise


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


def check_destination(out: Path, replacing: bool, command: Sequence[str]) -> None:
    """Refuse to write over anything but an empty folder, or if `replacing` an earlier build."""
    if is_build(out):
        if not replacing:
            fix = command_line([*command, "--out", str(out), "--replace"])
            raise BadInputError(f"{out} holds an earlier build. Run: {fix}")
    elif os.path.lexists(out) and not (out.is_dir() and not any(out.iterdir())):
        fix = command_line([*command, "--out", f"{out.absolute()}-built"])
        raise BadInputError(f"{out} already exists, and is not a build. Run: {fix}")
