"""Ready-made screens. They run in a separate, unrecorded world while the game waits."""

from collections.abc import Callable

from saisei.screens.files import LoadScreen, ReplaysScreen, SaveScreen
from saisei.screens.keys import KeysScreen
from saisei.screens.pause import PauseScreen
from saisei.screens.settings import SettingsScreen
from saisei.sim.world import Scene


def _online() -> Scene:
    from saisei.screens.online import OnlineScreen  # which most games never need

    return OnlineScreen()


SCREENS: dict[str, Callable[[], Scene]] = {
    "pause": PauseScreen,
    "save": SaveScreen,
    "load": LoadScreen,
    "replays": ReplaysScreen,
    "settings": SettingsScreen,
    "keys": KeysScreen,
    "online": _online,
}
