"""Where Pyodide enters the engine."""

from pathlib import Path
from typing import TYPE_CHECKING

from saisei.importing import without_collections

if TYPE_CHECKING:
    from saisei.host.web.driver import Driver
    from saisei.sim.definition import Definition

STORY = "story:"  # before the folder of a story that has no Python


def definition_at(locator: str) -> "Definition":
    """Import the game that a build holds."""
    from saisei.finding import find_game
    from saisei.sim.definition import definition_of

    if locator.startswith(STORY):
        from saisei.kits.story.game import game_of_folder

        return definition_of(game_of_folder(Path(locator.removeprefix(STORY))))
    return definition_of(find_game(locator))


def start(locator: str) -> "Driver":
    """Start a game in a page."""
    with without_collections():
        from saisei.host.web.driver import Driver

        return Driver(lambda: definition_at(locator))
