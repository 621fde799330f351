"""Ready-made screens. They run in a separate, unrecorded world while the game waits."""

from collections.abc import Callable

from saisei.sim.scene import Scene

SCREENS: dict[str, Callable[[], Scene]] = dict.fromkeys(
    ("pause", "save", "load", "replays", "settings", "keys"), Scene
)
