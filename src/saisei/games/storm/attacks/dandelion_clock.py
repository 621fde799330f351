"""Seeds drift out, hang in the air, and burst."""

from saisei import Script, World, script, wait
from saisei.games.storm import looks
from saisei.games.storm.attacks import prowl
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss
from saisei.kits.danmaku import accelerate, aimed, fan, hold, ring, split, stack


@script
def dandelion_clock(battle: Battle, world: World, boss: Boss) -> Script:
    world.start(prowl(battle, world, boss, 150), owner=world.task)
    fluff, drift = ring(battle.many(15)), accelerate(1.6 * battle.run.level.pace, 70)
    while True:
        for color in (looks.GOLD, looks.GREEN):
            burst = split(fluff * stack(2, 0.5), speed=0.3, look=looks.RICE, motion=drift)
            battle.fire(
                boss.position,
                ring(7),
                speed=5.5,
                angle=world.rng.uniform(0, 360),
                motion=[accelerate(0, 55), hold(15), burst],
                look=looks.ORB,
                color=color,
            )
            yield wait(75)
            darts = aimed() * fan(3, 44) * stack(battle.many(4), 0.3)
            battle.fire(boss.position, darts, speed=2.2, look=looks.STAR, color=looks.ORANGE)
            yield wait(35)
