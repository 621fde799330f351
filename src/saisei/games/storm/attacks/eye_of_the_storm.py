"""100,000 bullets wheel about one calm place, which wanders. Stay in it."""

from typing import Any

import numpy as np

from saisei import Look, Script, Vec, World, ease, maths, mix, script, tween
from saisei.games.storm import art, looks, sounds
from saisei.games.storm.battle import Battle
from saisei.games.storm.enemies import Boss
from saisei.games.storm.rules import SCREEN
from saisei.kits.danmaku import aimed, cos_sin, ring

BULLETS = 100_000
_CLOSING = 330  # the ticks in which the wall closes in
_GUST = Look(art.streak(), (13, 4), oriented=True)
_SHADES = ["#141c66", "#2338b8", "#2f6cf0", "#30c0ff", "#c8f8ff", "#ffffff"]


def _palette() -> Any:
    blends = [mix(_SHADES[step // 8], _SHADES[step // 8 + 1], step % 8 / 8) for step in range(40)]
    return np.array([255 << 24 | r << 16 | g << 8 | b for r, g, b, _ in blends], np.uint32)


def _wind(x: Any, y: Any, eye: Vec, drift: Vec, radius: float) -> tuple[Any, Any]:
    """Return velocities that circle the eye and sink towards its wall, but never cross it."""
    across, down = x - eye.x, y - eye.y
    distance = np.sqrt(across * across + down * down)
    outward, around = np.maximum((radius - distance) / 8, -0.35) / distance, 2.6 / distance
    return drift.x + across * outward + down * around, drift.y + down * outward - across * around


def _replenish(battle: Battle, world: World, count: int, drift: Vec, radius: float) -> None:
    """Add bullets outside the eye, thickest and brightest along three spiral arms."""
    assert battle.eye is not None
    eye, tries = battle.eye, 5 * count + 100
    x, y = world.rng.uniforms(tries, 0, SCREEN.width), world.rng.uniforms(tries, 0, SCREEN.height)
    distance = np.sqrt((x - eye.x) * (x - eye.x) + (y - eye.y) * (y - eye.y)) + 1
    cosine, sine = (x - eye.x) / distance, (y - eye.y) / distance
    twist = cos_sin(np.sqrt(distance) * -42 + world.tick * 2.2)
    arm = cosine * (4 * cosine * cosine - 3) * twist[0] - sine * (3 - 4 * sine * sine) * twist[1]
    chance = world.rng.uniforms(tries)
    kept = np.flatnonzero((distance > radius + 4) & (chance < 0.55 + 0.45 * arm))[:count]
    x, y, glow = x[kept], y[kept], 0.25 + 0.25 * arm[kept] + 55 / (distance[kept] - radius + 110)
    shade = np.minimum((glow * (0.55 + 0.6 * chance[kept]) * 40).astype(np.int64), 39)
    vx, vy = _wind(x, y, eye, drift, radius)
    life = world.rng.uniforms(len(kept), 50, 110).astype(np.int32)
    battle.gale.emit_many(x, y, vx=vx, vy=vy, life=life, look=_GUST, color=_PALETTE[shade])


_PALETTE = _palette()


@script
def eye_of_the_storm(battle: Battle, world: World, boss: Boss) -> Script:
    level, gale, age = battle.run.level, battle.gale, 0
    world.audio.loop("wind", sounds.WIND, fade=_CLOSING)
    world.start(tween(battle, 90, opening=1.0))
    world.start(tween(boss, 120, "in_back", position=Vec(SCREEN.center.x, -160)))
    battle.eye, calm = SCREEN.center, 60 + 45 / level.density
    try:
        while True:
            age += 1
            roaming = max(age - _CLOSING, 0) * level.pace
            eye = SCREEN.center + (250 * maths.sin(roaming * 0.33), 170 * maths.sin(roaming * 0.5))
            battle.eye, drift = eye, eye - battle.eye
            radius = maths.lerp(600, calm, ease("in_out_sine", age / _CLOSING))
            if age < _CLOSING and age % 20 == 0:  # show where the wall will stop
                across, down = cos_sin(np.arange(0, 360, 9) + age / 4)
                battle.glows.emit_many(
                    eye.x + across * calm, eye.y + down * calm, life=20, color=looks.CYAN
                )
            if age % 3 == 0:
                gale.vx, gale.vy = _wind(gale.x, gale.y, eye, drift, radius)
            share = ease("in_cubic", age / _CLOSING)
            # Some leave in each step, so there are a few more than are promised before it.
            missing = round((BULLETS + 2500) * share) - len(gale)
            _replenish(battle, world, min(max(missing, 0), 4000), drift, radius)
            if age > _CLOSING + 240 and age % battle.seldom(80) == 0:
                wall = eye + Vec.polar(world.rng.uniform(0, 360), radius + 90)
                battle.fire(wall, aimed() * ring(12), speed=1.4, life=260, color=looks.RED)
            yield
    finally:
        battle.eye, gale.vx, gale.vy = None, gale.vx * 5, gale.vy * 5  # it flies apart
        world.audio.stop("wind", fade=60)
