"""Works out which kits and libraries a game imports, and refuses those that no browser runs."""

import ast
import sys
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

from saisei.errors import BadInputError
from saisei.plugins.loading import GROUP
from saisei.sim.definition import Definition
from saisei.tools.build.contents import Contents
from saisei.tools.build.imports import module_file, uses, uses_of_package
from saisei.tools.web import runtime
from saisei.tools.web.libraries import ENGINE, SELDOM_IMPORTED, standard_modules

_ALWAYS_THERE = {"saisei", "numpy", "msgspec", "xxhash", "js", "pyodide", *sys.stdlib_module_names}
_FRUGAL = {"chardet", "mahjong"}  # these import none of `SELDOM_IMPORTED`
_IMPORT_ERRORS = {"ImportError", "ModuleNotFoundError"}
_REMEDY = "Do without it, or put its import under `try` and `except ImportError`."


class Needs(NamedTuple):
    kits: list[str]
    requirements: list[str]
    whole_python: bool  # it may import some of `SELDOM_IMPORTED`


def needs_of(definition: Definition, contents: Contents, is_story: bool) -> Needs:
    """A script that the game never imports, such as one that paints its art, may need anything."""
    importers = dict(_imports(definition, contents))
    for point in metadata.entry_points(group=GROUP):
        if point.name in definition.plugins:
            top = point.module.partition(".")[0]
            own = (each for each in uses_of_package(top).modules if each.startswith("saisei."))
            importers |= dict.fromkeys([top, *own], f"The plugin {point.name!r}")
    kits = {each.split(".")[2] for each in importers if each.startswith("saisei.kits.")}
    kits = {each for each in kits if (ENGINE / "kits" / each).is_dir()} | {*["story"] * is_story}
    tops = {name.partition(".")[0]: importer for name, importer in importers.items()}
    tops = dict.fromkeys(_libraries_of(kits, contents.files), "One of its kits") | tops
    for top in sorted((tops.keys() & sys.stdlib_module_names) - standard_modules()):
        raise BadInputError(f"{tops[top]} imports {top}, which Python lacks on the web. {_REMEDY}")
    wanted = {top: tops[top] for top in sorted(tops.keys() - _ALWAYS_THERE)}
    is_whole = bool(wanted.keys() - _FRUGAL) or any(
        f"{name}.".startswith(f"{each}.") for name in importers for each in SELDOM_IMPORTED
    )
    return Needs(sorted(kits), _requirements(wanted) if wanted else [], is_whole)


def _libraries_of(kits: set[str], files: list[Path]) -> Iterator[str]:
    """A kit imports some of its libraries only to read a file of a certain kind."""
    code = (each.read_bytes() for each in files if each.suffix == ".py")
    if "story" in kits or ("danmaku" in kits and any(b"BulletML" in each for each in code)):
        yield "chardet"
    if "story" in kits and any(each.suffix.lower() == ".xlsx" for each in files):
        yield "python_calamine"
    if "mahjong" in kits:
        yield "mahjong"


def _imports(definition: Definition, contents: Contents) -> Iterator[tuple[str, str]]:
    """Give each module from outside the game that it cannot do without, and who imports that."""
    loaded = (Path(each["__file__"]) for each in definition.catalog.modules("game").values())
    own = set(contents.files)
    files = [each for each in dict.fromkeys([contents.main, *loaded]) if each in own]
    for file in files:
        tree = ast.parse(file.read_bytes())
        optional = set(_optional(tree))
        for name in sorted({*uses(file, contents.root).modules, *_parts_of_numpy(tree)}):
            top = name.partition(".")[0]
            if (neighbour := module_file(name, contents.root)) in own:
                files += [neighbour] if neighbour and neighbour not in files else []
            elif top == "saisei" or not (top in optional or _is_own(top, contents)):
                yield name, file.relative_to(contents.root).as_posix()


def _is_own(top: str, contents: Contents) -> bool:
    return bool(module_file(top, contents.root)) or (contents.root / top).is_dir()


def _parts_of_numpy(tree: ast.AST) -> Iterator[str]:
    """NumPy imports a part such as `np.random` when that is first named."""
    imports = (
        each for node in ast.walk(tree) if isinstance(node, ast.Import) for each in node.names
    )
    spellings = {each.asname or "numpy" for each in imports if each.name.split(".")[0] == "numpy"}
    for node in ast.walk(tree):
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in spellings:
            yield f"numpy.{node.attr}"


def _optional(tree: ast.AST) -> Iterator[str]:
    """Give the packages that a file imports under `except ImportError`."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Try):
            caught = (each for handler in node.handlers for each in ast.walk(handler.type or node))
            if any(getattr(each, "id", "") in _IMPORT_ERRORS for each in caught):
                yield from _packages_in(node.body)


def _packages_in(statements: Iterable[ast.stmt]) -> Iterator[str]:
    for node in statements:
        if isinstance(node, ast.Import):
            yield from (each.name.partition(".")[0] for each in node.names)
        elif isinstance(node, ast.ImportFrom) and node.module:
            yield node.module.partition(".")[0]


def _requirements(importers: dict[str, str]) -> list[str]:
    owners = metadata.packages_distributions()
    return sorted({_requirement(top, owners.get(top, []), by) for top, by in importers.items()})


def _requirement(top: str, owners: list[str], importer: str) -> str:
    """Ask for the version that is installed, or failing that for any."""
    if not owners:
        raise BadInputError(f"{importer} imports {top}, which no installed package provides.")
    for requirement in (f"{owners[0]}=={metadata.version(owners[0])}", owners[0]):
        try:
            runtime.wheels_folder([*runtime.CORE, requirement])
        except runtime.NoWheelError:
            continue
        return requirement
    raise BadInputError(
        f"{importer} imports {top}, but {owners[0]} has no wheel for the web, or requires a "
        f"package that has none. {_REMEDY}"
    )
