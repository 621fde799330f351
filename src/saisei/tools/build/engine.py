"""Works out which parts of the engine a game needs."""

from pathlib import Path
from typing import NamedTuple

import saisei
from saisei.kernels.targets import TARGETS, runnable_targets
from saisei.tools.build.imports import Uses, module_name

FOLDER = Path(saisei.__file__).parent
_COMMANDS = ("play", "replay", "run")


class Parts(NamedTuple):
    """The kits that a game imports."""

    kits: list[str]

    @property
    def modules(self) -> list[str]:
        """What the engine imports by a computed name, which PyInstaller cannot see."""
        files = (file for kit in self.kits for file in (FOLDER / "kits" / kit).rglob("*.py"))
        commands = (f"saisei.cli.commands.{each}" for each in _COMMANDS)
        return ["saisei.public", *commands, *(module_name(each, FOLDER.parent) for each in files)]

    @property
    def data(self) -> list[Path]:
        """This system's libraries of kernels, and the kits' files that are not code."""
        files = (file for kit in self.kits for file in (FOLDER / "kits" / kit).rglob("*.*"))
        data = [each for each in files if each.suffix != ".py" and "__pycache__" not in each.parts]
        systems = {each.system for each in runnable_targets()}
        return data + [each.path for each in TARGETS if each.system in systems]


def parts_for(game: Uses) -> Parts:
    """Find the kits among a game's imports."""
    kits = sorted({each.split(".")[2] for each in game.modules if each.startswith("saisei.kits.")})
    return Parts([each for each in kits if (FOLDER / "kits" / each).is_dir()])
