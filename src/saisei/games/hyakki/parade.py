"""Brings on the yōkai, hour by hour, and moves them."""

from typing import Any

import numpy as np

from saisei import Flow, Members, Rect, Script, Vec, World, maths, script, wait
from saisei.games.hyakki import art, sounds
from saisei.games.hyakki.field import Field, Yokai
from saisei.games.hyakki.rules import BREEDS, HOUR, HOURS, PEAK, SCREEN, TILE
from saisei.kits.danmaku import cos_sin

_WINGS = 420  # how far outside the screen they gather
_LEFT_BEHIND = 1100


def hour_of(field: Field) -> int:
    return min(field.clock // HOUR, len(HOURS) - 1)


def march(world: World, field: Field, view: Rect) -> None:
    """Keep up the parade's numbers, and send it after the hero."""
    parade, flow = field.parade, field.level.flow(field.position)
    if field.clock % 30 == 0:
        far = np.maximum(abs(parade.x - field.position.x), abs(parade.y - field.position.y))
        parade.remove((far > _LEFT_BEHIND) & ~parade["is_great"])
    if field.clock % 5 == 0:
        _gather(world, field, flow, view)
    if field.clock % 50 == 0:
        _spit(world, field)
    parade.follow(flow, parade["speed"], agility=0.2)
    parade.separate()
    parade.step(field.level)
    if field.clock % 6 == 0:
        parade.flip = parade.vx < 0


def _gather(world: World, field: Field, flow: Flow, view: Rect) -> None:
    hour = HOURS[hour_of(field)]
    wanted = min(round(maths.lerp(hour.fewest, hour.most, field.clock % HOUR / HOUR)), PEAK)
    tries = 2 * min(wanted - len(field.parade), 2 + wanted // 60)
    if tries <= 0:
        return
    wings = view.grown(_WINGS if wanted > 1000 else 120)
    x = world.rng.uniforms(4 * tries, wings.left, wings.right).clip(
        0, flow.distances.shape[1] * TILE - 1
    )
    y = world.rng.uniforms(4 * tries, wings.top, wings.bottom).clip(
        0, flow.distances.shape[0] * TILE - 1
    )
    is_unseen = (abs(x - view.center.x) > view.width / 2 + 12) | (
        abs(y - view.center.y) > view.height / 2 + 12
    )
    has_way = flow.distances[(y // TILE).astype(np.intp), (x // TILE).astype(np.intp)] < np.inf
    rows = np.flatnonzero(is_unseen & has_way)[: tries // 2]
    summon(world, field, world.rng.choice(hour.breeds), x[rows], y[rows])


def _spit(world: World, field: Field) -> None:
    """Lanterns spit fire from afar, so that no hero can stand still behind a wall of blades."""
    near = field.parade.in_circle(field.position, 300)
    lanterns = near[near["look"] == field.parade.look_number(art.walk("lantern", 1))]
    for _ in range(min(hour_of(field), len(lanterns))):
        lantern = lanterns[world.rng.randrange(len(lanterns))]
        if lantern.position.distance_to(field.position) > 110:
            lantern.flash, aim = 10, lantern.position.angle_to(field.position)
            field.curses.emit(lantern.position, speed=1.9, angle=aim, life=220)


def summon(world: World, field: Field, name: str, x: Any, y: Any) -> Members[Yokai]:
    """Add some of one breed. They grow tougher and heavier as the night goes on."""
    breed, count, hours = BREEDS[name], np.size(x), field.clock / HOUR
    return field.parade.add_many(
        x,
        y,
        look=art.walk(name, breed.times),
        phase=world.rng.uniforms(count, 0, 32),
        speed=world.rng.uniforms(count, 0.85, 1.15) * breed.speed,
        health=breed.health * (1 + hours * (0.3 + 0.15 * hours)),
        harm=breed.harm,
        worth=breed.worth,
        radius=breed.radius,
        mass=breed.mass * (1 + 0.5 * hours),
        is_great=breed.times > 1,
    )


@script
def surprises(world: World, field: Field) -> Script:
    """Each hour has an ambush and an oni. The last has the giant."""
    while hour_of(field) < len(HOURS) - 1:
        yield wait(HOUR // 3 - field.clock % (HOUR // 3))
        if field.clock % HOUR >= HOUR * 2 // 3:
            oni = summon(world, field, "oni", *_offstage(world, field))[0]
            oni.health *= 1 + hour_of(field)
            world.start(charge(world, field, oni), owner=oni)
        elif field.clock % HOUR >= HOUR // 3:
            _ambush(world, field)
    field.boss = summon(world, field, "gashadokuro", *_offstage(world, field))[0]
    field.boss_health = field.boss.health
    world.audio.music(sounds.GIANT, fade=60, volume=0.6)
    world.start(rage(world, field, field.boss), owner=field.boss)


def _offstage(world: World, field: Field) -> Vec:
    place = field.position + Vec.polar(world.rng.uniform(0, 360), SCREEN.width * 0.6)
    return field.level.map.bounds.grown(-3 * TILE).clamp(place)


def _ambush(world: World, field: Field) -> None:
    count = 30 + 50 * hour_of(field)
    if world.rng.random() < 0.5:
        across, down = cos_sin(np.arange(2.0 * count) * 180 / count)
        summon(
            world, field, "lantern", field.position.x + across * 560, field.position.y + down * 560
        )
    else:
        x, y = (world.rng.uniforms(count, each - 50, each + 50) for each in _offstage(world, field))
        summon(world, field, "tengu", x, y)
    world.audio.play(sounds.OMEN)


@script
def charge(world: World, field: Field, oni: Yokai) -> Script:
    """It stops and swells for a moment, which is the time to step aside."""
    pace = oni.speed
    while True:
        yield wait(150)
        if oni.position.distance_to(field.position) < 240 and field.level.sees(oni, field.position):
            aim = (field.position - oni.position).normalized()
            oni.speed, oni.scale, oni.tint = 0, 1.25, "#ffd040"
            world.audio.play(sounds.ROAR)
            yield wait(40)
            field.parade.knock(oni, oni.position - aim, 40 * oni.mass)
            oni.speed, oni.scale, oni.tint = pace, 1, "white"


@script
def rage(world: World, field: Field, giant: Yokai) -> Script:
    while True:
        is_desperate = giant.health < field.boss_health / 2
        world.audio.play(sounds.ROAR)
        for _ in range(5 if is_desperate else 3):
            mouth, aim = giant.position - (0, 40), world.rng.uniform(0, 360)
            field.curses.ring(mouth, count=22, speed=1.7, angle=aim, life=420)
            yield wait(36)
        yield wait(70)
        for _ in range(8):
            mouth = giant.position - (0, 40)
            count, aim = 5 if is_desperate else 3, mouth.angle_to(field.position)
            field.curses.ring(
                mouth, count=count, speed=3, angle=aim, spread=50, life=240, color="gold"
            )
            yield wait(12)
        x, y = (world.rng.uniforms(120, each - 60, each + 60) for each in giant.position)
        summon(world, field, "tengu" if is_desperate else "skeleton", x, y)
        giant.speed = 1.3 if is_desperate else giant.speed
        yield wait(110)
