"""What is on its way. The stage is already as it will be, so a rollback has only to drop these."""

from collections.abc import Collection
from typing import NamedTuple

from saisei import State
from saisei.kits.story.cast import character_in
from saisei.kits.story.player.stage import Portrait, Pose, Stage
from saisei.kits.story.steps import Cue

_CAMERA = ""  # in the place of a character
_USUAL_TICKS = {"camera": 60, "flash": 24}
_PORTRAIT_TICKS = 36


class Change(State):
    """The stage as it was, while an effect leads from it to the stage as it is."""

    old: Stage
    effect: str
    ticks: int
    age: int = 0


class Flash(NamedTuple):
    color: str
    ticks: int
    age: int = 0


class Move(NamedTuple):
    who: str
    start: Pose
    ticks: int
    age: int = 0
    leaving: Portrait | None = None  # where it ends up, if the stage no longer has it

    def towards(self, end: Pose) -> Pose:
        """Return where it is now. It starts and stops gently."""
        share = self.age / self.ticks
        eased = share * share * (3 - 2 * share)
        return Pose(*(a + (b - a) * eased for a, b in zip(self.start, end, strict=True)))


def ticks_of(cue: Cue) -> int:
    """Return how long a move or a flash takes."""
    return _USUAL_TICKS.get(cue.command, _PORTRAIT_TICKS) if cue.over is None else cue.over


def during(stage: Stage, moves: tuple[Move, ...]) -> Stage:
    """Return a stage as it looks while these moves are under way."""
    for move in moves:
        if move.who == _CAMERA:
            stage = stage._replace(camera=move.towards(stage.camera))
            continue
        portraits = stage.portraits
        if move.leaving and not stage.portrait(move.who):
            portraits = (*portraits, move.leaving)
        posed = (
            each._replace(own_pose=move.towards(each.pose)) if each.who == move.who else each
            for each in portraits
        )
        stage = stage._replace(portraits=tuple(posed))
    return stage


def moves_after(
    cue: Cue, stage: Stage, moves: tuple[Move, ...], characters: Collection[str]
) -> tuple[Move, ...]:
    """Return the moves that are under way once a command has been given on this stage."""
    if cue.command == "background":
        return ()
    if cue.command not in ("camera", "show", "move", "hide"):
        return moves
    now, who, ticks = during(stage, moves), character_in(cue, characters), ticks_of(cue)
    others = tuple(each for each in moves if each.who != who)
    started = []
    if cue.command == "camera":
        started = [Move(_CAMERA, now.camera, ticks)]
    elif cue.command == "move" and (standing := now.portrait(who)):
        started = [Move(who, standing.pose, ticks)]
    elif cue.command == "hide":
        others = tuple(each for each in moves if each.who == _CAMERA or who not in ("", each.who))
        for each in now.portraits:
            if cue.side and who in ("", each.who):
                gone = each._replace(own_pose=_beyond(each.pose, cue.side))
                started.append(Move(each.who, each.pose, ticks, leaving=gone))
    elif cue.side and (shown := stage.after(cue, characters).portrait(who)):
        started = [Move(who, _beyond(shown.pose, cue.side), ticks)]
    else:  # a new face does not stop its owner from walking, unless she is walking off
        return tuple(each for each in moves if not (each.leaving and each.who == who))
    return (*others, *(each for each in started if each.ticks))


def _beyond(pose: Pose, side: str) -> Pose:
    """Pictures' sizes stay out of the state, so this allows for a wide one."""
    if side in ("left", "right"):
        return pose._replace(x=-0.25 * pose.scale if side == "left" else 1 + 0.25 * pose.scale)
    return pose._replace(y=0.0 if side == "top" else 1 + pose.scale)
