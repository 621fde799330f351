"""`saisei new`: copies a template into a new folder."""

import os
import re
import shutil
from enum import StrEnum
from itertools import count
from pathlib import Path

from saisei.errors import BadInputError
from saisei.finding import game_names
from saisei.game import LONGEST_NAME
from saisei.portability import command_line

TEMPLATES = Path(__file__).parent / "templates"
_PLACEHOLDER = b"PROJECT"
_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d", re.IGNORECASE)  # no folder's name on Windows
_IGNORED = "__pycache__/\n.pytest_cache/\n/dist/\n/playtest/\n"
_README = """\
# {name}

A game made with Saisei. In this folder:

```sh
saisei play . --watch   # plays it, and takes in each edit. Hold Tab to rewind; F5 saves, F9 loads
pytest                  # runs test_game.py; get it with: pip install pytest
saisei playtest .       # looks for crashes over many seeds
saisei build .          # makes dist/{name}, which runs without Python
```
"""


class Template(StrEnum):
    BLANK = "blank"
    SHOOTER = "shooter"
    STORY = "story"
    PLATFORMER = "platformer"
    PHYSICS = "physics"
    SURVIVORS = "survivors"


def create(folder: Path, template: Template) -> None:
    """Make a project, whole or not at all."""
    if problem := _problem(folder):
        fix = command_line(["saisei", "new", str(_free_name(folder)), "--template", template])
        raise BadInputError(f"{problem} Run: {fix}")
    files = {"README.md": _README.format(name=folder.name), ".gitignore": _IGNORED}
    try:
        folder.mkdir(parents=True)
        try:
            for name, text in files.items():
                (folder / name).write_text(text, "utf-8")
            _copy(TEMPLATES / template, folder)
        except BaseException:
            shutil.rmtree(folder, ignore_errors=True)
            raise
    except OSError as error:
        fix = command_line(
            ["saisei", "new", str(Path.home() / folder.name), "--template", template]
        )
        raise BadInputError(f"{folder} cannot be made: {error.strerror}. Try: {fix}") from None


def _copy(template: Path, folder: Path) -> None:
    for source in template.rglob("*.*"):
        if "__pycache__" not in source.parts:
            target = folder / source.relative_to(template)
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(source.read_bytes().replace(_PLACEHOLDER, folder.name.encode()))


def _problem(folder: Path) -> str:
    name = folder.name
    if not re.fullmatch(r"\w[\w-]*", name) or _DEVICES.fullmatch(name):
        return f"{name!r} cannot name a game on every system: use letters, digits, - and _."
    if len(name) > LONGEST_NAME:
        return "That name is too long."
    if os.path.lexists(folder):
        return f"{folder} already exists, and nothing is ever overwritten."
    if {name, name.lower()} & {*game_names()}:
        return f"There is a game named {name} already, and `saisei play {name}` would play that."
    return ""


def _free_name(folder: Path) -> Path:
    stem = re.sub(r"\W+", "-", folder.name).strip("-")[: LONGEST_NAME - 4] or "my-game"
    names = (folder.parent / (f"{stem}-{number}" if number > 1 else stem) for number in count(1))
    return next(each for each in names if not _problem(each))
