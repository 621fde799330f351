"""For a game's own tests."""

from os import PathLike, fspath

from saisei.diagnostics.dropped import warn_of_dropped_calls
from saisei.finding import find_game
from saisei.game import Game
from saisei.sim.definition import definition_of
from saisei.tools.check import lockstep

__all__ = ["check"]


def check(game: Game | str | PathLike[str], *, ticks: int = 600, seed: int = 0) -> None:
    """Do what `saisei check` does, and raise `AssertionError` with whatever it finds.

    Other processes import the game, so its file must define it as `game`.
    """
    __tracebackhide__ = True
    definition = definition_of(game if isinstance(game, Game) else find_game(fspath(game)))
    warn_of_dropped_calls(definition)
    if failure := lockstep.check(definition, ticks, seed, lockstep.sources_for(definition)):
        source, finding = failure
        raise AssertionError(f"{definition.name} fails with {source} input, {finding}")
