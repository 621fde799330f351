"""Strolls along the path, stops now and then, and in time tries every view."""

from saisei import InputFrame, Vec, World, maths, press
from saisei.games.komorebi.layout import path_y
from saisei.games.komorebi.walk import Walk

_KEYS = {1500: "compare", 3300: "compare", 3400: "depth", 3580: "depth"}
_KEYS |= {1740 + 220 * n: "filter" for n in range(7)}


def bot(world: World) -> InputFrame | None:
    """Return this tick's input."""
    walk = world.scene
    if not isinstance(walk, Walk):
        return None
    x, y = walk.girl.position
    aim = Vec(60, path_y(x + 60) + 22 * maths.sin(x * 0.6) - y).normalized()
    keys = [_KEYS[world.tick % 3600]] if world.tick % 3600 in _KEYS else []
    return press(*keys, move=aim * (0.75 if world.tick % 600 < 480 else 0))
