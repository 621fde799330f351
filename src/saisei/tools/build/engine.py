"""Works out which parts of the engine a game needs, and whether one of them needs Numba."""

import importlib
from pathlib import Path
from typing import NamedTuple

import saisei
from saisei.tools.build.imports import Uses, module_file, module_name, uses

FOLDER = Path(saisei.__file__).parent
_COMMANDS = ("play", "replay", "run")
# Every game imports the renderers, which load a kernel only for sunlight or for these layers.
_SIMULATION = ("saisei.sim.", "saisei.kits.", "saisei.assets.", "saisei.screens.")


class Parts(NamedTuple):
    """`reached` are the modules behind the names that the game uses."""

    kits: list[str]
    reached: set[str]
    sunlight: bool  # the one call of a canvas that runs a kernel by itself

    @property
    def needs_numba(self) -> bool:
        """Whether anything that it uses can run a kernel."""
        return self.sunlight or "numba" in self.reached

    @property
    def modules(self) -> list[str]:
        """What the engine imports by a computed name, which PyInstaller cannot see."""
        files = (file for kit in self.kits for file in (FOLDER / "kits" / kit).rglob("*.py"))
        commands = (f"saisei.cli.commands.{each}" for each in _COMMANDS)
        return ["saisei.public", *commands, *(module_name(each, FOLDER.parent) for each in files)]

    @property
    def data(self) -> list[Path]:
        """The kits' files that are not code."""
        files = (file for kit in self.kits for file in (FOLDER / "kits" / kit).rglob("*.*"))
        return [each for each in files if each.suffix != ".py" and "__pycache__" not in each.parts]


def parts_for(game: Uses) -> Parts:
    """Follow each public name that appears in the game to all that its module imports."""
    kits = sorted({each.split(".")[2] for each in game.modules if each.startswith("saisei.kits.")})
    kits = [each for each in kits if (FOLDER / "kits" / each).is_dir()]
    fronts = ["saisei.public", *(f"saisei.kits.{each}" for each in kits)]
    waiting = [each for each in game.modules if each not in fronts]
    for front in map(importlib.import_module, fronts):
        for name in game.names.intersection(front.__all__):
            waiting.append(getattr(getattr(front, name), "__module__", ""))
    reached: set[str] = set()
    for module in waiting:
        if module not in reached:
            reached.add(module)
            if module.startswith(_SIMULATION) and (file := module_file(module, FOLDER.parent)):
                waiting += (
                    each for each in uses(file, FOLDER.parent).modules if each not in fronts
                )
    if any(each.startswith("numba.") for each in reached):
        reached.add("numba")
    return Parts(kits, reached, "sunlight" in game.names)
