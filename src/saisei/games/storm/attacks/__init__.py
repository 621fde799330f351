"""The bosses' attacks, one to a file. Each is a script that runs until the boss is beaten."""

from saisei import Script, Vec, World, script, tween, wait
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss
from saisei.games.storm.rules import FIELD

PERCH = Vec(FIELD.center.x, 180)


@script
def prowl(battle: Battle, world: World, boss: Boss, rest: int) -> Script:
    """Drift towards the ship's side of the field now and then."""
    while True:
        yield wait(rest)
        across = (battle.ship.position.x - PERCH.x) * 0.4 + world.rng.uniform(-70, 70)
        yield from tween(boss, 60, position=PERCH + (across, world.rng.uniform(-40, 10)))
