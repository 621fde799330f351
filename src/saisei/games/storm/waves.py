"""The enemies on the way to each boss."""

from saisei import Script, Vec, World, all_of, first_of, script, tween, until, wait
from saisei.games.storm import looks
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Enemy
from saisei.games.storm.rules import FIELD
from saisei.kits.danmaku import (
    accelerate,
    aim,
    aimed,
    curve,
    fan,
    hold,
    home_turning,
    line,
    ring,
    spiral,
    stack,
)

LEFT, RIGHT = -1, 1


def _above(across: float) -> Vec:
    """Return a place just out of sight, from -1 at the left edge to 1 at the right."""
    return Vec(FIELD.center.x + across * FIELD.width / 2, -45)


@script
def swoop(battle: Battle, world: World, side: int, color: str, shots: int = 1) -> Script:
    """A file of darts that dives in, and curls away to the far side."""
    for _ in range(8):
        dart = Enemy(hull="dart", color=color, position=_above(0.75 * side), velocity=Vec(0, 3.4))
        battle.enemies.add(dart)
        world.start(_dive(battle, dart, side, shots), owner=dart)
        yield wait(13)


@script
def _dive(battle: Battle, dart: Enemy, side: int, shots: int) -> Script:
    yield wait(45)
    dart.turn = 1.5 * side
    yield wait(20)
    volley = aimed() * fan(battle.many(shots), 16 * shots)
    battle.fire(dart.position, volley, speed=2.8, color=dart.color)
    yield wait(48)
    dart.turn = 0


@script
def shower(battle: Battle, world: World, color: str, count: int) -> Script:
    """Darts that drop at random, and each leave a ring behind."""
    for _ in range(count):
        across = world.rng.uniform(-0.85, 0.85)
        pace = Vec(-across * 0.6, 2.4)
        dart = Enemy(hull="dart", color=color, position=_above(across), velocity=pace)
        battle.enemies.add(dart)
        world.start(_scatter(battle, dart), owner=dart)
        yield wait(16)


@script
def _scatter(battle: Battle, dart: Enemy) -> Script:
    yield wait(55)
    volley = aimed() * ring(battle.many(9))
    battle.fire(dart.position, volley, speed=2, look=looks.PEA, color=dart.color)


@script
def visit(battle: Battle, world: World, hull: str, color: str, gun: str, *places: float) -> Script:
    """Craft that come down, fire one of the GUNS, and go back up."""
    for across in places:
        enemy = Enemy(hull=hull, color=color, position=_above(across))
        battle.enemies.add(enemy)
        world.start(_stay(battle, world, enemy, gun, 190 - 70 * abs(across)), owner=enemy)
        yield wait(18)


@script
def _stay(battle: Battle, world: World, enemy: Enemy, gun: str, depth: float) -> Script:
    yield from tween(enemy, 45, "out_cubic", position=Vec(enemy.position.x, depth))
    yield from GUNS[gun](battle, world, enemy)
    enemy.velocity = Vec(0, -2)


@script
def _fans(battle: Battle, world: World, enemy: Enemy) -> Script:
    for _ in range(3):
        volley = aimed() * fan(battle.many(5), 64) * stack(3, 0.35)
        battle.fire(enemy.position, volley, speed=2.1, look=looks.RICE, color=enemy.color)
        yield wait(65)


@script
def _rings(battle: Battle, world: World, enemy: Enemy) -> Script:
    for way in (1, -1, 1):
        volley, bend = aimed() * ring(battle.many(22)), curve(0.5 * way, 90)
        battle.fire(enemy.position, volley, speed=2, motion=bend, color=enemy.color)
        yield wait(60)


@script
def _flower(battle: Battle, world: World, enemy: Enemy) -> Script:
    for step in range(26):
        for way, color in ((1, enemy.color), (-1, looks.GOLD)):
            petals, angle = ring(battle.many(7), radius=30), 90 + step * 7.5 * way
            battle.fire(enemy.position, petals, speed=2, angle=angle, look=looks.RICE, color=color)
        yield wait(11)


@script
def _curtain(battle: Battle, world: World, enemy: Enemy) -> Script:
    for _ in range(4):
        volley, gather = aimed() * line(battle.many(5), 130), accelerate(4.2, 70)
        options = {"look": looks.NEEDLE, "color": enemy.color}
        battle.fire(enemy.position, volley, speed=0.6, motion=gather, **options)
        yield wait(45)


@script
def _ambush(battle: Battle, world: World, enemy: Enemy) -> Script:
    pounce = [accelerate(0, 40), hold(20), aim(), accelerate(3.4, 50)]
    for _ in range(3):
        coil = spiral(battle.many(16), 360 / battle.many(16), every=1)
        battle.fire(enemy.position, coil, speed=4, motion=pounce, look=looks.STAR, color=looks.GOLD)
        yield wait(85)


@script
def _beam(battle: Battle, world: World, enemy: Enemy) -> Script:
    for _ in range(2):
        angle = enemy.position.angle_to(battle.ship.position)
        battle.beams.fire(enemy.position, angle=angle, warning=60, ticks=25, color=enemy.color)
        yield wait(60)
        battle.fire(enemy.position, ring(battle.many(14)), speed=1.8, color=enemy.color)
        yield wait(50)


@script
def _comets(battle: Battle, world: World, enemy: Enemy) -> Script:
    for _ in range(3):
        pair, chase = fan(battle.many(2), 150), home_turning(1.6, 80)
        battle.comets.fire(enemy.position, pair, speed=3, motion=chase, color=enemy.color)
        yield wait(70)


GUNS = {
    "fans": _fans,
    "rings": _rings,
    "flower": _flower,
    "curtain": _curtain,
    "ambush": _ambush,
    "beam": _beam,
    "comets": _comets,
}


@script
def lull(battle: Battle, ticks: int) -> Script:
    """Wait this long, or less for a player who clears the sky."""
    yield first_of(wait(ticks), until(lambda: not battle.enemies))
    yield wait(20)


@script
def pincer(battle: Battle, world: World, color: str) -> Script:
    """Two files of darts that cross."""
    yield all_of(swoop(battle, world, LEFT, color, 3), swoop(battle, world, RIGHT, color, 3))


@script
def dusk_front(battle: Battle, world: World) -> Script:
    for side in (LEFT, RIGHT):
        yield from swoop(battle, world, side, looks.ORANGE)
        yield wait(40)
    yield from visit(battle, world, "kite", looks.PINK, "fans", -0.5, 0.5)
    yield from lull(battle, 200)
    yield from shower(battle, world, looks.CYAN, 12)
    yield from visit(battle, world, "galleon", looks.RED, "flower", 0)
    yield from lull(battle, 380)
    yield from pincer(battle, world, looks.ORANGE)
    yield wait(80)
    yield from visit(battle, world, "kite", looks.VIOLET, "rings", -0.65, 0, 0.65)
    yield from lull(battle, 240)
    for side in (RIGHT, LEFT):
        yield from swoop(battle, world, side, looks.GREEN, 3)
    yield from shower(battle, world, looks.CYAN, 12)
    yield from visit(battle, world, "galleon", looks.PINK, "flower", -0.5, 0.5)


@script
def rain_wall(battle: Battle, world: World) -> Script:
    yield from visit(battle, world, "kite", looks.CYAN, "curtain", -0.7, 0.7, -0.25, 0.25)
    yield from lull(battle, 200)
    for side in (RIGHT, LEFT, RIGHT):
        yield from swoop(battle, world, side, looks.GREEN, 3)
    yield from visit(battle, world, "galleon", looks.BLUE, "ambush", -0.45, 0.45)
    yield from lull(battle, 330)
    yield from shower(battle, world, looks.PINK, 20)
    yield from visit(battle, world, "kite", looks.ORANGE, "comets", -0.6, 0.6, 0)
    yield from lull(battle, 200)
    yield from pincer(battle, world, looks.GOLD)
    yield from visit(battle, world, "galleon", looks.CYAN, "flower", 0)
    yield from visit(battle, world, "kite", looks.VIOLET, "curtain", -0.75, 0.75)


@script
def eyewall(battle: Battle, world: World) -> Script:
    yield from visit(battle, world, "kite", looks.CYAN, "beam", -0.8, 0.8, -0.3, 0.3)
    yield from lull(battle, 200)
    for color in (looks.RED, looks.GOLD):
        yield from pincer(battle, world, color)
        yield wait(50)
    yield from visit(battle, world, "galleon", looks.VIOLET, "flower", -0.5, 0.5)
    yield from lull(battle, 280)
    yield from shower(battle, world, looks.GREEN, 16)
    yield from visit(battle, world, "kite", looks.PINK, "rings", -0.7, 0.7)
    yield from visit(battle, world, "kite", looks.ORANGE, "comets", -0.25, 0.25)
    yield from lull(battle, 240)
    yield from visit(battle, world, "galleon", looks.RED, "ambush", 0)
    yield from visit(battle, world, "kite", looks.CYAN, "beam", -0.7, 0.7)
