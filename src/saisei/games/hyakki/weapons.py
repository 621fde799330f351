"""Each weapon is a script that runs all night, and grows with its rank."""

from typing import Any

import numpy as np

from saisei import Look, Rect, Script, Vec, World, script, wait
from saisei.games.hyakki import sounds
from saisei.games.hyakki.field import Field
from saisei.games.hyakki.rules import SCREEN, TOP_RANK
from saisei.kits.danmaku import cos_sin

_GLINT = Look("glow", 18, additive=True)


@script
def ofuda(world: World, field: Field) -> Script:
    while True:
        rank = field.rank("Ofuda")
        if target := field.parade.nearest(field.position, within=320):
            count, spread = (24, 360) if rank > TOP_RANK else (1 + rank, 7 * rank)
            aim, life = field.position.angle_to(target.position), round(36 * field.reach)
            options = {"life": life, "radius": 4 + rank}
            field.charms.ring(
                field.position, count=count, speed=6, angle=aim, spread=spread, **options
            )
            world.audio.play(sounds.THROW)
        yield wait(field.pause(48 - 3 * rank))


@script
def katana(world: World, field: Field) -> Script:
    while True:
        _sweep(field, field.rank("Katana"))
        world.audio.play(sounds.SLASH)
        yield wait(field.pause(52 - 3 * field.rank("Katana")))


def _sweep(field: Field, rank: int) -> None:
    reach, is_round = (52 + 11 * rank) * field.reach, rank > TOP_RANK
    near, (x, y), facing = (
        field.parade.in_circle(field.position, reach),
        field.position,
        field.facing,
    )
    ahead = (near["x"] - x) * facing.x + (near["y"] - y) * facing.y
    field.strike("Katana", near if is_round else near[ahead > -14], 8 + 9 * rank, knock=4)
    angles = facing.angle + np.arange(-180.0, 180.0, 2) * (1 if is_round else 0.5)
    across, down = cos_sin(angles)
    for share, color in ((1, "#90a8c0"), (0.92, "#24407c"), (0.84, "#101c40")):
        place = x + across * reach * share, y + down * reach * share
        field.sparks.emit_many(
            *place, speed=1, angle=angles + 90, life=11, look=_GLINT, color=color
        )


@script
def foxfire(world: World, field: Field) -> Script:
    while True:
        rank = field.rank("Foxfire")
        count = 9 if rank > TOP_RANK else 1 + rank
        across, down = cos_sin(field.clock * 3.5 + np.arange(count + 0.0) * 360 / count)
        reach = (34 + 6 * rank) * field.reach
        x, y = field.position.x + across * reach, field.position.y + down * reach
        field.flames.clear()
        field.flames.emit_many(x, y, radius=(10 + 2 * rank) * field.reach)
        field.sparks.emit_many(x, y, vy=-0.4, life=12, color="#e0501c", look=_GLINT)
        if field.clock % 3 == 0:
            field.strike("Foxfire", field.flames.pairs(field.parade).second, 3 + rank, knock=0.8)
        yield


@script
def temple_bell(world: World, field: Field) -> Script:
    while True:
        rank = field.rank("Temple bell")
        reach = (66 + 14 * rank) * field.reach
        hit = field.parade.in_circle(field.position, reach)
        field.strike("Temple bell", hit, 3 + 5 * rank, knock=4 + rank)
        field.curses.remove(field.curses.in_circle(field.position, reach))
        for life, color in ((14, "#ffd070"), (18, "#8a5a20")):
            ring: dict[str, Any] = {
                "count": 200,
                "speed": reach / life,
                "life": life + 4,
                "look": _GLINT,
            }
            field.sparks.ring(field.position, color=color, **ring)
        world.audio.play(sounds.BELL)
        yield wait(field.pause(75 if rank > TOP_RANK else 150))


@script
def thunder(world: World, field: Field) -> Script:
    while True:
        rank = field.rank("Thunder")
        for _ in range(14 if rank > TOP_RANK else 1 + rank):
            _bolt(world, field, rank)
            yield wait(4)
        yield wait(field.pause(90))


def _bolt(world: World, field: Field, rank: int) -> None:
    if not (seen := field.parade.in_box(Rect.around(field.position, 480, SCREEN.height * 0.7))):
        return
    spot, reach = seen[world.rng.randrange(len(seen))].position, (20 + 6 * rank) * field.reach
    field.strike("Thunder", field.parade.in_circle(spot, reach), 14 + 12 * rank)
    field.sparks.ring(spot, count=30, speed=reach / 10, life=12, look=_GLINT, color="#b8a0ff")
    for _ in range(5):
        above = spot + (world.rng.uniform(-18, 18), -40)
        field.trace(spot, above, "#fff6b0", 12)
        spot = above
    world.audio.play(sounds.THUNDER, pitch=world.rng.uniform(-3, 3))


@script
def sacred_bow(world: World, field: Field) -> Script:
    while True:
        _loose(world, field, field.rank("Sacred bow"))
        yield wait(field.pause(100 - 7 * field.rank("Sacred bow")))


def _loose(world: World, field: Field, rank: int) -> None:
    if not (seen := field.parade.in_circle(field.position, 340)):
        return
    aim = field.position.angle_to(seen[int(seen["health"].argmax())].position)
    width, rays = (4 + 2 * rank) * field.reach, 6 if rank > TOP_RANK else 1 + rank // 4
    for ray in range(rays):
        end = field.position + Vec.polar(aim + ray * 360 / rays, 480)
        field.strike(
            "Sacred bow", field.parade.along(field.position, end, radius=width), 14 + 14 * rank
        )
        field.trace(field.position, end, "#ff7a6a", 14 + 4 * rank)
    world.audio.play(sounds.ARROW)


SCRIPTS = {
    "Ofuda": ofuda,
    "Katana": katana,
    "Foxfire": foxfire,
    "Temple bell": temple_bell,
    "Thunder": thunder,
    "Sacred bow": sacred_bow,
}
