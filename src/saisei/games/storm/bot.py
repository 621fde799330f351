"""Plays the game: it tries each move against where the nearby bullets are heading."""

from functools import reduce
from operator import or_
from typing import Any

import numpy as np

from saisei import InputFrame, Vec, World, press
from saisei.games.storm.battle import Battle
from saisei.games.storm.menus import Title
from saisei.games.storm.scores import Result
from saisei.games.storm.ship import FOCUSED_SPEED, RADIUS, SPEED, START
from saisei.games.storm.stage import Stage

_WAYS = [Vec.polar(45 * each) for each in range(8)]
_MOVES = [(Vec(0, 0), True)] + [(way, focused) for focused in (True, False) for way in _WAYS]
_PACES = np.array([complex(*way) * (FOCUSED_SPEED if slow else SPEED) for way, slow in _MOVES])
_AHEAD = np.array([1.0, 2, 3, 5, 7, 10, 13, 17, 22])  # the ticks that it looks at
_URGENCY = 6000 / (2 + _AHEAD)
_SIGHT = 140


def bot(world: World) -> InputFrame | None:
    scene = world.scene
    if isinstance(scene, Stage):
        return reduce(or_, (_fly(scene.battle, player) for player in scene.battle.ships))
    if world.tick % 40 != 39:
        return None
    if isinstance(scene, Result) and scene.name and not scene.name.value:
        return press(text="BOT")
    return press("move.up" if isinstance(scene, Title) and scene.menu.index else "confirm")


def _goal(battle: Battle, ship: Vec) -> Vec:
    if battle.eye:
        return battle.eye
    if battle.boss:
        return Vec(battle.boss.position.x, START.y - 30)
    gifts = [Vec(x, y) for x, y in zip(battle.gifts.x, battle.gifts.y, strict=True) if y > 400]
    prey = [Vec(each.position.x, START.y) for each in battle.enemies if each.position.y < 400]
    return min(gifts or prey or [START], key=ship.distance_to)


def _threats(battle: Battle, ship: Vec) -> Any:
    """Return the x, y, vx, vy and radius of everything near the ship."""
    rows = [(*each.position, *each.velocity, each.radius) for each in battle.enemies]
    for row in range(len(battle.serpents.x)):
        rows += [(x, y, 0, 0, 7) for x, y in battle.serpents.path(row)[::3].tolist()]
    for beam in battle.beams:
        if beam.age > beam.warning - 30:
            way = Vec.polar(beam.angle)
            along = (ship - beam.origin).dot(way)
            sweep = way.rotated(90) * (along * beam.turn / 57.3)
            places = (beam.origin + way * (along + step) for step in range(-90, 91, 10))
            rows += [(*place, *sweep, beam.width / 2) for place in places]
    parts = [np.array(rows, np.float64).reshape(-1, 5).T]
    for swarm in battle.barrages:
        parts.append(np.array([swarm.x, swarm.y, swarm.vx, swarm.vy, swarm.radius])[:, swarm.alive])
    threats = np.hstack(parts)
    return threats[:, np.maximum(abs(threats[0] - ship.x), abs(threats[1] - ship.y)) < _SIGHT]


def _fly(battle: Battle, player: int) -> InputFrame:
    ship, field = battle.ships[player].position, battle.field.grown(-12)
    if battle.ships[player].doom:
        return press("fire", "bomb", player=player)
    goal = _goal(battle, ship)
    if len(battle.ships) > 1:
        goal += (48 * player - 24, 0)  # side by side
    held = np.minimum(_AHEAD, 10)  # it supposes that it moves for this long, and then waits
    x = np.clip(ship.x + _PACES.real[:, None] * held, field.x, field.right)
    y = np.clip(ship.y + _PACES.imag[:, None] * held, field.y, field.bottom)
    across, down = x[:, 3] - goal.x, y[:, 3] - goal.y
    cost = np.sqrt(across * across + down * down) * (3 if battle.eye else 0.6)
    threats = _threats(battle, ship)
    if threats.size:
        across = x[..., None] - (threats[0] + threats[2] * _AHEAD[:, None])
        down = y[..., None] - (threats[1] + threats[3] * _AHEAD[:, None])
        room = (np.sqrt(across * across + down * down) - threats[4]).min(axis=2) - RADIUS
        squeeze = np.maximum(1 - room / 14, 0)
        cost += (squeeze * squeeze * squeeze * _URGENCY).max(axis=1)
    way, slow = _MOVES[int(cost.argmin())]
    focused = slow and (bool(way) or battle.boss is not None)
    return press("fire", *["focus"] * focused, move=way, player=player)
