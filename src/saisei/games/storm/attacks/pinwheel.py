"""Curved arms that open like a flower, first one way and then the other."""

from saisei import Script, World, script, wait
from saisei.games.storm import looks
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss
from saisei.kits.danmaku import accelerate, aimed, fan, ring


@script
def pinwheel(battle: Battle, world: World, boss: Boss) -> Script:
    angle = world.rng.uniform(0, 360)
    arms = ring(battle.many(7), radius=40) * fan(3, 9)
    while True:
        for way, colors in ((1, [looks.PINK, looks.RED]), (-1, [looks.CYAN, looks.BLUE])):
            unfurl = accelerate(1.9 * battle.run.level.pace, 60, turn=way)
            for step in range(18):
                color = colors[step % 2]
                options = {"look": looks.RICE, "color": color, "motion": unfurl}
                battle.fire(boss.position, arms, speed=4, angle=angle, **options)
                angle += 5 * way
                yield wait(6)
            orbs = aimed() * ring(battle.many(12), radius=75)
            battle.fire(boss.position, orbs, speed=2.4, look=looks.ORB, color=looks.GOLD)
            yield wait(14)
