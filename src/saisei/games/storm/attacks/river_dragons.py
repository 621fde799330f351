"""Curved lasers wind outwards, and then turn on the ship."""

from saisei import Script, World, script, wait
from saisei.games.storm import looks, sounds
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss
from saisei.kits.danmaku import aimed, curve, fan, home_turning, ring


@script
def river_dragons(battle: Battle, world: World, boss: Boss) -> Script:
    while True:
        for way, color in ((1, looks.CYAN), (-1, looks.GREEN)):
            world.audio.play(sounds.BEAM)
            winding = [curve(3 * way, 40), curve(-2.6 * way, 40), home_turning(0.7, 40)]
            battle.serpents.fire(
                boss.position,
                aimed() * ring(battle.many(12)),
                speed=3.5 * battle.run.level.pace,
                motion=winding,
                color=color,
            )
            for _ in range(3):
                yield wait(36)
                scales = ring(battle.many(12)) * fan(3, 7)
                angle = world.rng.uniform(0, 360)
                battle.fire(boss.position, scales, speed=1.7, angle=angle, color=looks.VIOLET)
