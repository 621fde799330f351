"""Drops land on a pond, and their rings come back off its banks."""

from saisei import Script, World, script, wait
from saisei.games.storm import looks
from saisei.games.storm.attacks import prowl
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss
from saisei.kits.danmaku import accelerate, bounce, fan, ring, split, stack


@script
def ripples(battle: Battle, world: World, boss: Boss) -> Script:
    world.start(prowl(battle, world, boss, 200), owner=world.task)
    pace, count = battle.run.level.pace, battle.many(30)
    echo = split(ring(count), speed=1.7 * pace, look=looks.BUBBLE, motion=bounce(), keep=True)
    wake = split(ring(count) * stack(2, 0.14), speed=1.2 * pace, look=looks.PEA)
    while True:
        for color in (looks.CYAN, looks.GREEN, looks.BLUE):
            battle.fire(
                boss.position,
                fan(2, world.rng.uniform(140, 220)),
                speed=world.rng.uniform(4, 7),
                motion=[accelerate(0, 45), echo, wake],
                look=looks.ORB,
                color=color,
            )
            yield wait(80)
