"""Chooses the game's own files that go into a build."""

import os
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from saisei.errors import BadInputError
from saisei.finding import MAIN_FILES
from saisei.sim.definition import Definition
from saisei.tools.build.archive import is_archive_of_build
from saisei.tools.build.imports import Uses, module_file, uses
from saisei.tools.build.manifest import is_build

MOST_FILES, MOST_BYTES = 50_000, 8 << 30
_NEVER = ("__pycache__", "node_modules", "*.pyc", "*.egg-info", "*~", "test_*.py", "conftest.py")
_NOT_AT_THE_TOP = ("build", "dist", "playtest", "tests")


class Contents(NamedTuple):
    """`root` is where its imports start, and `folder` is the outermost that is the game's."""

    root: Path
    folder: Path
    main: Path  # what `find_game` takes: a file, or a story's folder
    files: list[Path]
    uses: Uses  # `modules` has only those from outside the game


def contents_of(definition: Definition, excluded: Sequence[str]) -> Contents:
    """Take every asset. Of a lone file's neighbours in Python, take only those that it imports."""
    main = Path(definition.catalog.main["__file__"]).absolute()
    if is_story(definition):
        return _contents_of_story(definition.assets.folder, excluded)
    root = folder = main.parent
    while (root / "__init__.py").is_file():
        root, folder = root.parent, root
    if is_bundled(definition):
        folder = main.parent
    found = list(_within_limits(folder, _walk(folder, excluded)))
    code = {each for each in found if each.suffix == ".py"}
    loaded = {Path(each["__file__"]) for each in definition.catalog.modules("game").values()}
    if folder == root and main.name not in MAIN_FILES:
        waiting = [main, *(loaded & code)]
    else:
        waiting = [*{main} | code]
    modules: set[str] = set()
    for file in waiting:
        own = uses(file, root)
        for module in own.modules - modules:
            modules.add(module)
            if (neighbour := module_file(module, root)) in code and neighbour not in waiting:
                waiting.append(neighbour)
    tops = {each.relative_to(root).parts[0].removesuffix(".py") for each in waiting} - {"saisei"}
    outside = frozenset(each for each in modules if each.partition(".")[0] not in tops)
    files = sorted({*waiting, *(each for each in found if each not in code)})
    return Contents(root, folder, main, files, Uses(outside))


def _contents_of_story(folder: Path, excluded: Sequence[str]) -> Contents:
    """Its name comes from its folder's, or from the one above if that is called `story`."""
    root = folder.parents[1 if folder.name.lower() == "story" else 0]
    files = _within_limits(folder, _walk(folder, excluded))
    return Contents(root, folder, folder, sorted(files), Uses(frozenset({"saisei.kits.story"})))


def is_story(definition: Definition) -> bool:
    """Say whether this is a story's folder, with no Python."""
    return "__name__" not in definition.catalog.main


def is_bundled(definition: Definition) -> bool:
    """Say whether the game comes with Saisei."""
    return bool(definition.catalog.main.get("__name__", "").startswith("saisei.games."))


def _walk(top: Path, excluded: Sequence[str]) -> Iterator[Path]:
    patterns = [each.replace("\\", "/").removeprefix("./").rstrip("/").lower() for each in excluded]

    def wanted(path: Path) -> bool:
        spellings = path.name.lower(), path.relative_to(top).as_posix().lower()
        return not (
            path.name.startswith(".")
            or any(fnmatchcase(text, each) for each in (*_NEVER, *patterns) for text in spellings)
            or is_archive_of_build(path)
            or (path.parent == top and path.name in _NOT_AT_THE_TOP)
        )

    def is_games(folder: Path) -> bool:
        loops = folder.is_symlink() and any(map(folder.samefile, folder.parents))
        return not (loops or is_build(folder) or (folder / "pyvenv.cfg").exists())

    for name, folders, files in os.walk(top, followlinks=True):
        here = Path(name)
        folders[:] = [each for each in folders if wanted(here / each) and is_games(here / each)]
        yield from (
            here / each for each in files if wanted(here / each) and (here / each).is_file()
        )


def _within_limits(folder: Path, files: Iterator[Path]) -> Iterator[Path]:
    size = 0
    for count, file in enumerate(files, 1):
        size += file.stat().st_size
        if count > MOST_FILES or size > MOST_BYTES:
            raise BadInputError(
                f"{folder} holds over {MOST_FILES:,} files or {MOST_BYTES >> 30} GiB, and all of "
                "a game's folder is shipped. Move the game into a folder of its own, or add "
                "--exclude PATTERN"
            )
        yield file
