"""Five-petalled flowers swell from the boss, while loose petals flutter down."""

import numpy as np

from saisei import Script, Vec, World, script, wait
from saisei.games.storm import looks
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss
from saisei.games.storm.rules import FIELD
from saisei.kits.danmaku import Columns, Pattern, cos_sin, ring


def flutter(petals: Columns) -> None:
    petals.vx = 0.9 * cos_sin(petals.age * 2.5 + petals.y * 0.4)[0]


@script
def blossom_gale(battle: Battle, world: World, boss: Boss) -> Script:
    world.start(_loose_petals(battle, world), owner=world.task)
    count = 5 * battle.many(15)
    angles = np.arange(count) * 360 / count
    speeds = (1.5 + abs(cos_sin(angles * 2.5)[0])) * battle.run.level.pace
    while True:
        for color in (looks.PINK, looks.VIOLET, looks.RED):
            turned = angles + world.rng.uniform(0, 72)
            battle.bullets.emit_many(*boss.position, speed=speeds, angle=turned, color=color)
            battle.fire(boss.position, ring(5), speed=1.2, angle=turned[0], look=looks.STAR)
            yield wait(48)


@script
def _loose_petals(battle: Battle, world: World) -> Script:
    while True:
        start = Vec(world.rng.uniform(FIELD.x, FIELD.right), -10)
        battle.fire(start, Pattern(), speed=1.5, motion=flutter, look=looks.RICE, color="#ffa8d0")
        yield wait(battle.seldom(9))
