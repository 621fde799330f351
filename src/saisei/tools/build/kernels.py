"""In a built game: keeps compiled kernels among the player's files, and compiles them early."""

import importlib
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from saisei.assets.library import Library
from saisei.render.software.renderer import SoftwareRenderer
from saisei.sim.bulk.swarm import Swarm
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.sun import Sun
from saisei.timeline.profile import Profile
from saisei.tools.build.manifest import Manifest


def choose_cache(manifest: Manifest) -> Path:
    """Call this before Numba is imported. The game's own folder may be read-only."""
    folder = Profile(manifest.name).folder.absolute() / "kernels" / manifest.build
    with suppress(OSError):
        folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        folder = Path(tempfile.mkdtemp(prefix="saisei-kernels-"))
    os.environ["NUMBA_CACHE_DIR"] = str(folder)
    os.environ["NUMBA_CACHE_LOCATOR_CLASSES"] = "saisei.tools.build.locator.Locator"
    return folder


def compile_early(manifest: Manifest, cache: Path) -> None:
    """At the first launch, run the common kernels once, so that play does not stop for them."""
    if (done := cache / "ready").exists():
        return
    _use_the_engine(manifest)
    for kit in manifest.kits:
        if prepare := getattr(importlib.import_module(f"saisei.kits.{kit}"), "prepare", None):
            prepare()
    with suppress(OSError):
        done.touch()


def _use_the_engine(manifest: Manifest) -> None:
    swarm, canvas = Swarm(), Canvas((64, 64))
    if manifest.swarms:
        swarm.ring((32, 32), count=2, speed=1)
        swarm.step(canvas.bounds)
        swarm.hit((32, 32), radius=1)
        canvas.swarm(swarm)
    if manifest.sunlight:
        with canvas.sunlight(Sun()):
            with canvas.flat(9):
                canvas.circle((32, 16), 8, "white")
            with canvas.upright():
                canvas.circle((32, 40), 8, "white")
    SoftwareRenderer(Library(Path())).render(canvas._finish())
