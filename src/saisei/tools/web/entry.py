"""Where Pyodide enters the engine."""

from typing import TYPE_CHECKING

from saisei.importing import without_collections

if TYPE_CHECKING:
    from saisei.host.web.driver import Driver
    from saisei.sim.definition import Definition


def definition_at(locator: str) -> "Definition":
    """Import the game that a build holds."""
    from saisei.finding import find_game
    from saisei.sim.definition import definition_of

    return definition_of(find_game(locator))


def start(locator: str) -> "Driver":
    """Start a game in a page."""
    with without_collections():
        from saisei.host.web.driver import Driver

        return Driver(lambda: definition_at(locator))
