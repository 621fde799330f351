"""Works out which of the engine's files a game needs."""

from pathlib import Path

import saisei
from saisei.kernels import targets
from saisei.tools.build.imports import Uses, module_file, uses
from saisei.tools.build.kernels import targets_for

FOLDER = Path(saisei.__file__).parent
_ON_DEMAND = ("games", "kits", "tools", "tipjar", "cli/commands", "host/web", "kernels/compiler")
_ALWAYS = ("games", "cli.commands.play", "cli.commands.replay", "cli.commands.run")


def engine_files(game: Uses, system: str, *, is_arm: bool = False) -> list[Path]:
    """Return the core, the kits that a game imports, and the system's libraries of kernels."""
    apart = [targets.FOLDER, *(FOLDER / each for each in _ON_DEMAND)]
    files = [each for each in _files_in(FOLDER) if not any(map(each.is_relative_to, apart))]
    kits = {each.split(".")[2] for each in game.modules if each.startswith("saisei.kits.")}
    files += [file for kit in sorted(kits) for file in _files_in(FOLDER / "kits" / kit)]
    files += _files_in(FOLDER / "kernels" / "compiler") if "numba" in game.modules else []
    files += [each.path for each in targets_for(system, is_arm)]
    waiting = [*game.modules, *(f"saisei.{each}" for each in _ALWAYS)]
    waiting += [name for file in files for name in _followed(file)]
    found = set(files)
    for name in waiting:
        file = module_file(name, FOLDER.parent) if name.startswith("saisei.") else None
        if file and file not in found:
            found.add(file)
            waiting += [name.rpartition(".")[0], *_followed(file)]
    return sorted(found | {FOLDER / "kits" / "__init__.py"})


def _followed(file: Path) -> list[str]:
    """The core imports a kit or the compiler only when it is asked to."""
    names = uses(file, FOLDER.parent).modules if file.suffix == ".py" else ()
    return [each for each in names if not each.startswith(("saisei.kits", "saisei.kernels.comp"))]


def _files_in(folder: Path) -> list[Path]:
    found = folder.rglob("*.*")
    return [each for each in found if each.is_file() and "__pycache__" not in each.parts]
