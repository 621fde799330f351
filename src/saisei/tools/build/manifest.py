"""What a built game knows of itself."""

from pathlib import Path

import msgspec

INTERNAL = "_internal"  # the folder beside the program, with everything else in it
MANIFEST = "saisei-build.json"


class Manifest(msgspec.Struct):
    """Written and read by the same Saisei, so it needs no version."""

    name: str
    title: str
    game: str  # a bundled game's name, or a path inside the internal folder
    bundled: bool
    program: str


def is_build(folder: Path) -> bool:
    """Say whether `saisei build` made this folder."""
    return (folder / INTERNAL / MANIFEST).is_file() or any(folder.glob(f"*.app/*/{MANIFEST}"))
