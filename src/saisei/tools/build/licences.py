"""Gathers the licences of what a build bundles."""

import os
import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path
from typing import NamedTuple

_LICENCE = re.compile(r"(licen[cs]e|copying|notice|lgpl)[\w.-]*(?<!\.py)(?<!\.pyc)", re.IGNORECASE)
_LIBRARY = re.compile(r".*\.(so(\.[\d.]+)?|dll|dylib)", re.IGNORECASE)
_INTRODUCTION = """\
This game includes the software below. Each one's licence is in the folder of its name. The
libraries are separate files under _internal, and can be replaced with other builds of them.
"""


class Component(NamedTuple):
    """Something bundled, and the files that give its terms."""

    name: str
    version: str
    texts: list[Path]
    notes: tuple[str, ...] = ()


def write_licences(sources: Iterable[Path], folder: Path) -> list[str]:
    """Fill the folder, and return the names of the components for which no text was found."""
    components = sorted(
        _components({*map(os.path.normpath, sources)}), key=lambda c: c.name.lower()
    )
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
    return [each.name for each in components if not each.texts]


def _components(sources: set[str]) -> Iterator[Component]:
    for distribution in {each.name: each for each in [*metadata.distributions()][::-1]}.values():
        files = {os.path.normpath(str(each.locate())) for each in distribution.files or ()}
        # Saisei may be installed as a link to its source. PyInstaller's part is the launcher.
        if (used := files & sources) or distribution.name.lower() in ("saisei", "pyinstaller"):
            sources -= used
            yield _packaged(distribution, files, used)
    homes = sysconfig.get_path("stdlib"), sys.base_prefix
    texts = [text for home in homes if (text := Path(home, "LICENSE.txt")).is_file()]
    yield Component("Python", platform.python_version(), texts[:1])
    for library in map(Path, sources):
        pythons = (
            library.name.lower().startswith(("libpython", "python")) or "cpython" in library.name
        )
        if _LIBRARY.fullmatch(library.name) and not pythons:
            yield Component(library.name, "", _systems_texts(library))


def _packaged(distribution: metadata.Distribution, files: set[str], used: set[str]) -> Component:
    about = distribution.metadata
    texts = [Path(each) for each in sorted(files) if _is_licence(Path(each))]
    terms = about.get_all("License-Expression") or about.get_all("License") or [""]
    addresses = about.get_all("Project-URL") or about.get_all("Home-page") or []
    notes = [terms[0].partition("\n")[0], *addresses[:4]]
    carried = (Path(each).name for each in used if re.search(r"[./\\](dy)?libs[/\\]", each))
    if names := sorted({re.split(r"[-.]", each)[0] for each in carried}):
        notes.append(f"It carries these libraries, under their own terms: {', '.join(names)}")
    return Component(distribution.name, distribution.version, texts, (*filter(None, notes),))


def _is_licence(path: Path) -> bool:
    declared = "licenses" in path.parts and any(each.endswith(".dist-info") for each in path.parts)
    return (declared or bool(_LICENCE.fullmatch(path.name))) and path.is_file()


def _systems_texts(library: Path) -> list[Path]:
    """Debian and its kin keep each package's terms in one place."""
    if not shutil.which("dpkg-query"):
        return []
    command = ["dpkg-query", "--search", f"*/{library.resolve().name}"]
    package = subprocess.run(command, capture_output=True, text=True).stdout.partition(":")[0]
    return [text] if (text := Path("/usr/share/doc", package, "copyright")).is_file() else []
