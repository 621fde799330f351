"""Balls of lightning fall towards the ship, through a lattice of sparks."""

from saisei import Script, World, script, wait
from saisei.games.storm import looks
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss
from saisei.kits.danmaku import accelerate, fan, home_gravity, ring, veer


@script
def saint_elmos_fire(battle: Battle, world: World, boss: Boss) -> Script:
    pace = battle.run.level.pace
    pull = home_gravity(0.09, 105, slowest=1.5, fastest=3.8 * pace)
    while True:
        balls = fan(battle.many(6), 220)
        battle.comets.fire(
            boss.position, balls, speed=3.4, angle=270, motion=pull, color=looks.CYAN
        )
        for _ in range(4):
            angle = world.rng.uniform(0, 360)
            for way, color in ((1, looks.VIOLET), (-1, looks.PINK)):
                cross = [accelerate(0, 35), veer(by=65 * way), accelerate(2 * pace, 40)]
                options = {"look": looks.RICE, "color": color, "motion": cross}
                battle.fire(boss.position, ring(battle.many(26)), speed=5, angle=angle, **options)
            yield wait(34)
