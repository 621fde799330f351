"""Gathers the licences of what a build bundles."""

import os
import re
import shutil
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_LICENCE = re.compile(r"(licen[cs]e|copying|notice|lgpl)[\w.-]*(?<!\.py)(?<!\.pyc)", re.IGNORECASE)
_PYGAMES = Path(__file__).with_name("pygame_licences")
_INTRODUCTION = """\
This game includes the software below. Each one's licence is in the folder of its name. The
libraries are separate files, and can be replaced with other builds of them.
"""


class Component(NamedTuple):
    """Something bundled, and the files that give its terms."""

    name: str
    version: str
    texts: list[Path]
    notes: tuple[str, ...] = ()


def write_licences(components: Iterable[Component], folder: Path) -> list[str]:
    """Fill the folder, and return the names of the components for which no text was found."""
    components = sorted(components, key=lambda each: each.name.lower())
    lines = [_INTRODUCTION]
    for each in components:
        missing = () if each.texts else ("No licence text was found for it.",)
        lines += [
            f"{each.name} {each.version}".strip(),
            *(f"    {n}" for n in each.notes + missing),
        ]
        common = os.path.commonpath([text.parent for text in each.texts] or [Path()])
        for text in each.texts:
            target = folder / each.name / text.relative_to(common)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(text, target)
    (folder / "README.txt").write_text("\n".join(lines) + "\n", "utf-8")
    # SQLite's "blessing" puts it in the public domain.
    return [each.name for each in components if not each.texts and "blessing" not in each.notes]


def components_in(packages: Path) -> Iterator[Component]:
    """Describe each package that is installed in a folder."""
    for package in metadata.distributions(path=[str(packages)]):
        about = package.metadata
        texts = sorted(filter(_is_licence, (packages / each for each in package.files or ())))
        terms = about.get_all("License-Expression") or about.get_all("License") or [""]
        addresses = about.get_all("Project-URL") or about.get_all("Home-page") or []
        notes = (*filter(None, [terms[0].partition("\n")[0], *addresses[:4]]),)
        if package.name == "pygame-ce":
            texts = [_PYGAMES / "LGPL-2.1.txt"]
            carried = ("libSDL2 and the other libraries inside pygame-ce",)
            yield Component("SDL", "and its codecs", sorted(_PYGAMES.iterdir()), carried)
        yield Component(package.name, package.version, texts, notes)


def _is_licence(path: Path) -> bool:
    declared = "licenses" in path.parts and any(each.endswith(".dist-info") for each in path.parts)
    return (declared or bool(_LICENCE.fullmatch(path.name))) and path.is_file()
