"""Names the engine's own code in a save, by something other than the path of its file.

A name is a family and a qualified name: ("core", "World"), or ("danmaku", "Layer"). So a class can
move between the files of its family. It cannot be renamed, since checksums hash its name.
"""

CORE = "core"

# The packages whose dataclasses, methods and scripts a file may name.
SIMULATION = ("saisei.sim.", "saisei.screens.", "saisei.kits.", "saisei.state.scripts.cursors")

# Version 1 wrote a module's path in the place of a family. Its paths all begin like one of these.
_RELEASED = {
    "saisei.kits.danmaku.": "danmaku",
    "saisei.kits.mahjong.": "mahjong",
    "saisei.kits.story.": "story",
    "saisei.kits.tilemap.": "tilemap",
}


def family_of(module: str) -> str:
    """Return the family of one of today's modules. Each kit, game and tool is one."""
    _, package, *inner = module.split(".")
    if package == "kits" and inner:
        return inner[0]
    return f"{package}.{inner[0]}" if package in ("games", "tools") and inner else CORE


def saved_family(written: str) -> str:
    """Return the family that a file means, whichever version wrote it."""
    if not written.startswith("saisei."):
        return written
    released = (family for start, family in _RELEASED.items() if written.startswith(start))
    return next(released, None) or family_of(written)
