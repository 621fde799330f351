"""Runs for the exit. Before each move it tries it out, and takes the first that ends safely.

It cannot rewind, since that is the player's key, so it leaves the hourglasses alone.
"""

from saisei import InputFrame, World, press
from saisei.games.platformer.body import BOUNCE, Steering
from saisei.games.platformer.stage import Stage

_LOOKS_AHEAD, _LONGEST_FLIGHT = 5, 90  # ticks
_RUNS = (_LONGEST_FLIGHT, 28, 20, 12, 4)


def _ends_safely(stage: Stage, steering: Steering, running: int) -> bool:
    """Try a move in which the run ends after some ticks."""
    body = start = stage.fox
    beetles = [each for each in stage.beetles if abs(each.box.x - body.box.x) < 160]
    wells = [each.box for each in stage.level.map.objects("well")]
    for tick in range(1, _LONGEST_FLIGHT):
        steering = steering if tick <= running else steering._replace(run=0)
        body = stage.next_body(body, steering, stage.clock + tick)
        for beetle in list(beetles):
            box = beetle.box.moved((beetle.speed * tick, 0))
            if body.lands_on(box.grown(-1)):
                body = body.thrown(BOUNCE)
                beetles.remove(beetle)
            elif body.box.overlaps(box.grown(1)):
                return False
        if stage.is_deadly(body) or any(map(body.box.overlaps, wells)):
            return False
        if not body.airborne and (start.airborne or tick >= _LOOKS_AHEAD):
            return bool(start.airborne or body.velocity.x or not steering.run)
    return False


def bot(world: World) -> InputFrame:
    stage = world.scene
    if not isinstance(stage, Stage):
        return press(*["confirm"] * (world.tick % 30 == 29))
    if stage.fallen:
        return press(*["restart"] * (stage.fallen > 40))
    fox = stage.fox
    plans = [Steering(1), Steering(1, True), Steering(0), Steering(-1), Steering(0, True)]
    if fox.airborne:
        plans = [Steering(run, jump) for run in (1, 0, -1) for jump in (fox.leaping, False)]
    safe = (
        each
        for each in plans
        for running in (_RUNS if each.run and (each.jump or fox.airborne) else _RUNS[:1])
        if _ends_safely(stage, each, running)
    )
    plan = next(safe, plans[0])
    return press(*["jump"] * plan.jump, move=(plan.run, 0))
