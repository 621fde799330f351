"""Two fountains rise, and come down as rain."""

from saisei import Script, World, maths, script, wait
from saisei.games.storm import looks
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss
from saisei.kits.danmaku import aimed, fall, ring, spray


@script
def cloudburst(battle: Battle, world: World, boss: Boss) -> Script:
    rain = fall((0, 0.045), fastest=2.9 * battle.run.level.pace)
    while True:
        for beat in range(24):
            sway = 22 + 20 * maths.sin(beat * 15)
            for side, color in ((-1, looks.CYAN), (1, looks.BLUE)):
                battle.bullets.fire(
                    boss.position + (70 * side, 10),
                    spray(world.rng, battle.many(3), 70, faster=0.9),
                    speed=2,
                    angle=270 + sway * side,
                    motion=rain,
                    look=looks.RICE,
                    color=color,
                )
            yield wait(5)
        bubbles = aimed() * ring(battle.many(26))
        battle.fire(boss.position, bubbles, speed=1.7, look=looks.BUBBLE, color=looks.GREEN)
