"""Spokes of light sweep round, and the ship must turn with them."""

from saisei import Script, World, script, wait
from saisei.games.storm import looks, sounds
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss
from saisei.kits.danmaku import aimed, ring, spiral

SPOKES = 8


@script
def thunder_wheel(battle: Battle, world: World, boss: Boss) -> Script:
    while True:
        for way, color in ((1, looks.GOLD), (-1, looks.RED)):
            # The ship starts midway between two spokes.
            start = boss.position.angle_to(battle.ship.position) + 180 / SPOKES
            for spoke in range(SPOKES):
                angle, turn = start + spoke * 360 / SPOKES, 0.14 * way
                battle.beams.fire(
                    boss.position,
                    angle=angle,
                    turn=turn,
                    warning=55,
                    ticks=150,
                    length=700,
                    color=color,
                )
            stars = ring(battle.many(7), radius=50) * spiral(24, -8.5 * way, every=8)
            battle.fire(
                boss.position,
                stars,
                speed=2.1,
                look=looks.STAR,
                color=[looks.CYAN, looks.BLUE, looks.VIOLET],
            )
            yield wait(55)
            world.audio.play(sounds.BEAM)
            for _ in range(3):
                orbs = aimed() * ring(battle.many(14), radius=90)
                battle.fire(boss.position, orbs, speed=1.5, look=looks.ORB, color=color)
                yield wait(55)
