"""Bolts strike across the field, one after another, and the last seeks the ship."""

from saisei import Script, Vec, World, script, wait
from saisei.games.storm import looks, sounds
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss
from saisei.games.storm.rules import FIELD
from saisei.kits.danmaku import again, coast, ring, stack, veer

ZIGZAG = [coast(22), veer(by=50), coast(22), veer(by=-50), again()]


@script
def forked_lightning(battle: Battle, world: World, boss: Boss) -> Script:
    while True:
        for way in (1, -1):
            bolts = 2 + battle.many(3)
            for bolt in range(bolts):
                across = ((bolt + world.rng.random()) / bolts - 0.5) * FIELD.width * way
                sky, slant = Vec(FIELD.center.x + across, -10), world.rng.uniform(80, 100)
                battle.beams.fire(sky, angle=slant, length=780, warning=65, ticks=24)
                yield wait(5)
            angle = boss.position.angle_to(battle.ship.position)
            battle.beams.fire(
                boss.position, angle=angle, width=28, warning=65, ticks=24, color=looks.GOLD
            )
            yield wait(45)
            world.audio.play(sounds.BEAM)
            battle.camera.shake(world, 3)
            for color in (looks.GOLD, looks.VIOLET):
                sparks = ring(battle.many(20)) * stack(3, 0.12)
                options = {"look": looks.NEEDLE, "color": color, "motion": ZIGZAG}
                battle.fire(
                    boss.position, sparks, speed=2.1, angle=world.rng.random() * 90, **options
                )
                yield wait(38)
