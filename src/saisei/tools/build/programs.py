"""Makes what a player starts: an .exe, an .app or a script. Each runs the build's own Python."""

import io
import plistlib
import re
import struct
import zipfile
from importlib import resources
from pathlib import Path

import pygame
from PIL import Image

from saisei.render.icon import icon_of
from saisei.sim.definition import Definition
from saisei.tools.build.manifest import INTERNAL
from saisei.tools.build.systems import System

_OPTIONS = "-I -B -X utf8"  # nothing of the player's own Python, and no writing to the folder
_SCRIPT = """\
#!/bin/sh
program=$(readlink -f -- "$0" 2>/dev/null) || program=$0
case $program in */*) ;; *) program=./$program ;; esac
exec "${{program%/*}}/{python}" {options} -m saisei.cli.built "$@"
"""
_ICON_SIDES = (16, 32, 48, 256)
_ICON, _ICON_GROUP = 3, 14  # Windows's kinds of resource


def write_program(system: System, definition: Definition, name: str, folder: Path) -> Path:
    """Write the program into a build's folder, and return the file to run."""
    if system.name == "windows":
        # A shell picks NAME.com before NAME.exe, so commands print and a double click is silent.
        _write_launcher(folder / f"{name}.com", "t64.exe", "python.exe", definition)
        return _write_launcher(folder / f"{name}.exe", "w64.exe", "pythonw.exe", definition)
    if system.name == "linux":
        _icon(definition, 256).save(folder / INTERNAL / "icon.png")
        return _write_script(folder / name, f"{INTERNAL}/{system.interpreter}")
    contents = folder / system.internal(name)
    (contents / "Resources").mkdir()
    _icon(definition, 512).save(contents / "Resources" / "icon.icns")
    (contents / "Info.plist").write_bytes(plistlib.dumps(_about(system, definition, name)))
    return _write_script(contents / "MacOS" / name, Path(system.interpreter).name)


def _icon(definition: Definition, side: int) -> Image.Image:
    pixels = pygame.image.tobytes(icon_of(definition, side), "RGBA")
    return Image.frombytes("RGBA", (side, side), pixels)


def _write_script(path: Path, python: str) -> Path:
    path.write_bytes(_SCRIPT.format(python=python, options=_OPTIONS).encode())
    path.chmod(0o755)
    return path


def _about(system: System, definition: Definition, name: str) -> dict[str, object]:
    in_ascii = re.sub("[^A-Za-z0-9]", lambda found: f"-{ord(found[0]):x}", name)
    return {
        "CFBundleDisplayName": definition.title,
        "CFBundleExecutable": name,
        "CFBundleIconFile": "icon.icns",
        "CFBundleIdentifier": f"games.saisei.{in_ascii}",
        "CFBundleInfoDictionaryVersion": "6.0",
        "CFBundleName": definition.title,
        "CFBundlePackageType": "APPL",
        "CFBundleShortVersionString": definition.version or "1.0",
        "LSApplicationCategoryType": "public.app-category.games",
        "LSArchitecturePriority": [system.machine],  # or a script would ask for Rosetta
        "LSMinimumSystemVersion": "11.0",
        "NSHighResolutionCapable": True,
    }


def _write_launcher(path: Path, launcher: str, python: str, definition: Definition) -> Path:
    """distlib's launcher, which pip uses too, runs the zip at its end with the line before it."""
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as script:
        script.writestr(zipfile.ZipInfo("__main__.py"), "from saisei.cli.built import main\nmain()")
    line = f"#!<launcher_dir>\\{INTERNAL}\\{python} {_OPTIONS}\r\n".encode()
    plain = resources.files("distlib").joinpath(launcher).read_bytes()
    path.write_bytes(_with_icon(plain, definition) + line + archive.getvalue())
    return path


def _with_icon(program: bytes, definition: Definition) -> bytes:
    """Add pictures to the end of the last section, and point the program's own icons at them."""
    import pefile

    parsed = pefile.PE(data=program)
    kinds = {each.id: each.directory.entries for each in parsed.DIRECTORY_ENTRY_RESOURCE.entries}
    last, header = parsed.sections[-1], parsed.OPTIONAL_HEADER
    added, group = b"", struct.pack("<3H", 0, 1, len(_ICON_SIDES))

    def place(resource: pefile.ResourceDirEntryData, data: bytes) -> bytes:
        entry = resource.directory.entries[0].data.struct
        entry.OffsetToData = last.VirtualAddress + last.SizeOfRawData + len(added)
        entry.Size = len(data)
        return data + bytes(-len(data) % header.FileAlignment)

    for side, resource in zip(_ICON_SIDES, kinds[_ICON], strict=False):
        _icon(definition, side).save(png := io.BytesIO(), "PNG")
        added += place(resource, png.getvalue())
        group += struct.pack(
            "<4B2HIH", side % 256, side % 256, 0, 0, 1, 32, png.tell(), resource.id
        )
    added += place(kinds[_ICON_GROUP][0], group)
    last.SizeOfRawData += len(added)
    last.Misc_VirtualSize = last.SizeOfRawData
    last.Characteristics &= ~pefile.SECTION_CHARACTERISTICS["IMAGE_SCN_MEM_DISCARDABLE"]
    end = last.VirtualAddress + last.SizeOfRawData
    header.SizeOfImage, header.CheckSum = end + -end % header.SectionAlignment, 0
    return bytes(parsed.write()) + added
