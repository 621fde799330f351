"""The zip of a build, as itch.io takes it."""

import stat
import zipfile
from pathlib import Path

from saisei.tools.build.manifest import MANIFEST

_PROGRAMS = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe", b"#!/b")


def write_archive(folder: Path, top: str, path: Path) -> None:
    """Programs are known by their first bytes, since Windows keeps no mark of what may be run."""
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in sorted(filter(Path.is_file, folder.rglob("*"))):
            archive.write(file, f"{top}/{file.relative_to(folder).as_posix()}")
            with file.open("rb") as opened:
                mode = 0o755 if opened.read(4) in _PROGRAMS else 0o644
            entry = archive.infolist()[-1]
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | mode) << 16  # as on Unix


def is_archive_of_build(path: Path) -> bool:
    """Say whether this is the zip of some build."""
    if path.suffix != ".zip" or not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return any(each.endswith(f"/{MANIFEST}") for each in archive.namelist())
