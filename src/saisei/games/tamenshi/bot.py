"""A bot that plays the main game through the same keys as a player."""

from math import ceil

from saisei import InputFrame, World, press
from saisei.games.tamenshi.play import Play
from saisei.games.tamenshi.scores import Scores
from saisei.games.tamenshi.strategy import best_column
from saisei.games.tamenshi.title import Title
from saisei.games.tamenshi.versus import Versus
from saisei.games.tamenshi.well import Well


def bot(world: World) -> InputFrame | None:
    scene = world.scene
    if world.tick % 4:
        return None
    if isinstance(scene, Play):
        return press(*keys) if (keys := _keys_for(scene.well)) else None
    if isinstance(scene, Versus):
        return (
            None if world.tick % 8 else _both_sides(scene, world.tick)
        )  # it allows for input delay
    if world.tick % 40:
        return None
    if isinstance(scene, Scores) and scene.entry:
        return press("confirm") if scene.entry.value else press(text="BOT")
    if isinstance(scene, Title):
        return press("move.up" if scene.menu.index else "confirm")
    return press("cancel")


def _keys_for(well: Well) -> list[str]:
    if not well.tile or well.stale:
        return []
    way = best_column(well.board, well.tile) - well.column
    step = (way > 0) - (way < 0)
    if not step or (well.column + step, ceil(well.row)) in well.board:
        return ["drop"]
    return ["move.right" if step > 0 else "move.left"]


def _both_sides(versus: Versus, tick: int) -> InputFrame:
    first, second = (["drop"] if versus.is_over else _keys_for(n.well) for n in versus.sides)
    # The second is slower, or the two would mirror each other for ever.
    return press(*first) | press(*([] if tick % 16 else second), player=1)
