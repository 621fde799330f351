"""Finds an installed font by the family, weight and style that its own file gives."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

REGULAR, BOLD = 400, 700
# Longer words come first, since "semibold" contains "bold". W0 to W9 are Hiragino's weights.
_WEIGHTS = {
    **{"extralight": 200, "ultralight": 200, "semilight": 350, "demilight": 350},
    **{"semibold": 600, "demibold": 600, "extrabold": 800, "ultrabold": 800},
    **{"thin": 100, "light": 300, "medium": 500, "bold": 700, "heavy": 900, "black": 900},
    **{f"w{number}": number * 100 for number in range(10)},
}
_SLANTS = re.compile("italic|oblique")
_PLAIN = re.compile("regular|normal|book|roman")
_SUFFIXES = (".ttf", ".otf", ".ttc", ".otc")
_INSTANCE = 1 << 16  # FreeType numbers a variable font's named styles in an index's upper half


class Installed(NamedTuple):
    """One face of a font file."""

    path: str
    position: int = 0  # in its file, as FreeType and HarfBuzz count
    family: str = ""
    style: str = ""


class _Style(NamedTuple):
    weight: int | None
    slanted: bool
    rest: str  # such as "condensed"


def installed_font(name: str, bold: bool = False) -> Installed | None:
    """Return the face for a name such as "Yu Gothic" or "DejaVu Sans Bold Oblique"."""
    return best_face(_installed(), name, bold) or best_face(_by_other_names(), name, bold)


def installed_families() -> list[str]:
    """List the installed fonts' families."""
    return sorted(faces[0].family for faces in _installed().values())


def families_in(files: Iterable[Path]) -> dict[str, list[Installed]]:
    """Return the faces in these files, by their family's simplified name."""
    families: dict[str, list[Installed]] = {}
    for file in files:
        for face in _faces_in(str(file)):
            families.setdefault(_simple(face.family), []).append(face)
    return families


def best_face(families: dict[str, list[Installed]], name: str, bold: bool) -> Installed | None:
    """Take as much of the name as can be for the family, and the rest for the style."""
    wanted = _simple(name)
    for length in range(len(wanted), 0, -1):
        style = _style(wanted[length:])
        faces = families.get(wanted[:length], [])
        if style.rest:
            faces = [each for each in faces if _style(each.style).rest == style.rest]
        if faces:
            return min(faces, key=lambda face: _distance(_style(face.style), style, bold))
    return None


def _distance(found: _Style, wanted: _Style, bold: bool) -> tuple[bool, bool, int, int]:
    weight = REGULAR if found.weight is None else found.weight
    goal = (BOLD if bold else REGULAR) if wanted.weight is None else wanted.weight
    # Of two that are as near, the heavier reads better on a screen.
    return found.rest != wanted.rest, found.slanted != wanted.slanted, abs(weight - goal), -weight


def _style(words: str) -> _Style:
    rest, slants = _SLANTS.subn("", _simple(words))
    word = next((each for each in _WEIGHTS if each in rest), "")
    rest, plain = _PLAIN.subn("", rest.replace(word, ""))
    return _Style(_WEIGHTS.get(word, REGULAR if plain else None), bool(slants), rest)


def _simple(name: str) -> str:
    return "".join(filter(str.isalnum, name.lower()))


@cache
def _installed() -> dict[str, list[Installed]]:
    files = (file for folder in _folders() for file in sorted(folder.rglob("*.*")))
    return families_in(each for each in files if each.suffix.lower() in _SUFFIXES)


def _folders() -> list[Path]:
    home = Path(os.path.expanduser("~"))
    if sys.platform == "win32":
        own = Path(os.environ.get("LOCALAPPDATA", home), "Microsoft", "Windows", "Fonts")
        return [own, Path(os.environ.get("WINDIR", "C:/Windows"), "Fonts")]
    if sys.platform == "darwin":
        downloaded = Path("/System/Library").glob("Assets*/com_apple_MobileAsset_Font*")
        libraries = home / "Library", Path("/Library"), Path("/System/Library")
        return [*(each / "Fonts" for each in libraries), *downloaded]
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    data = os.environ.get("XDG_DATA_HOME") or home / ".local" / "share"
    return [home / ".fonts", *(Path(each, "fonts") for each in (data, *shared))]


def _faces_in(path: str) -> Iterator[Installed]:
    from PIL.ImageFont import FreeTypeFont, Layout

    for first in count():
        for position in count(first, _INSTANCE):
            try:
                family, style = FreeTypeFont(path, 17, position, "", Layout.BASIC).getname()
            except OSError:  # past the last, or a damaged font, or one of bitmaps
                break
            yield Installed(path, position, family or "", style or "")
        if position == first:
            return


@cache
def _by_other_names() -> dict[str, list[Installed]]:
    """A font also answers to its file's name, and to all the names that fontconfig has for it."""
    families: dict[str, list[Installed]] = {}
    for face in (each for faces in _installed().values() for each in faces):
        families.setdefault(_simple(Path(face.path).stem), []).append(face)
    if shutil.which("fc-list"):
        command = ["fc-list", "--format", "%{file}\t%{index}\t%{family}\t%{style[0]}\n"]
        listed = os.fsdecode(subprocess.run(command, capture_output=True).stdout)
        for path, position, names, style in re.findall(r"(.*)\t(\d+)\t(.*)\t(.*)", listed):
            for name in names.split(","):
                face = Installed(path, int(position), name, style)
                families.setdefault(_simple(name), []).append(face)
    return families
