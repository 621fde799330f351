"""A bot that plays the main game through the same keys as a player."""

from math import ceil

from saisei import InputFrame, World, press
from saisei.games.tamenshi.play import Play
from saisei.games.tamenshi.scores import Scores
from saisei.games.tamenshi.strategy import best_column
from saisei.games.tamenshi.title import Title


def bot(world: World) -> InputFrame | None:
    scene = world.scene
    if world.tick % 4:
        return None
    if isinstance(scene, Play):
        well = scene.well
        if not well.tile or well.stale:
            return None
        way = best_column(well.board, well.tile) - well.column
        step = (way > 0) - (way < 0)
        if not step or (well.column + step, ceil(well.row)) in well.board:
            return press("drop")
        return press("move.right" if step > 0 else "move.left")
    if world.tick % 40:
        return None
    if isinstance(scene, Scores) and scene.entry:
        return press("confirm") if scene.entry.value else press(text="BOT")
    if isinstance(scene, Title):
        return press("move.up" if scene.menu.index else "confirm")
    return press("cancel")
