"""Gets the compiling over with before the first shot."""

from functools import cache
from types import SimpleNamespace

from saisei.kits.danmaku.barrage import Barrage
from saisei.kits.danmaku.lasers import CurvedLasers
from saisei.kits.danmaku.motions import coast
from saisei.kits.danmaku.patterns import aimed, ring


@cache
def prepare() -> None:
    """Load the kernels of barrages, trails and lasers now, so that play never stops for one.

    The first call on a machine compiles them, which takes seconds. It changes no game's state.
    """
    bullets, lasers = Barrage(), CurvedLasers()
    for each in (bullets, lasers):
        each.fire((0, 0), aimed() * ring(2), motion=coast(1), life=[1, 9])
        each.step(target=(0, 9))
        each.hit((0, 0))
    bullets.pairs([SimpleNamespace(position=(0, 0), radius=1)])
    lasers._commands((0, 0), 1)
