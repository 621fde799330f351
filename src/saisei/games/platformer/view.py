"""Draws a level, and what is shown over it."""

from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from saisei import Canvas, Rect, Sheet, Vec, ease, maths, mix, picture
from saisei.kits.tilemap import TileMap

if TYPE_CHECKING:
    from saisei.games.platformer.stage import Stage

GREEN, BLUE, GOLD, CREAM, INK = "#8dffc4", "#7fd8ff", "#ffe066", "#fff4e0", "#2a1f3d"
SPARK_TICKS = 24
SHEET = Sheet("levels/tiles.png", 16, 16)
STANDING, LEAPING, COIN, HOURGLASS = SHEET[0, 3], SHEET[4, 3], SHEET[0, 2], SHEET[0, 4]
LEVER, PLATE, BARS, PLANK = SHEET[1, 4], SHEET[2, 4], SHEET[4, 4], SHEET[5, 4]
RUNNING = SHEET.animation([(1, 3), (2, 3), (3, 3), (2, 3)], ticks=5)
CRAWLING = SHEET.animation([(5, 3), (6, 3)], ticks=10)


@picture(48, 48)
def glow(canvas: Canvas) -> Any:
    distance = np.hypot(*(np.indices((48, 48)) - 23.5)) / 24
    return np.dstack([np.full((48, 48, 3), 255), np.clip(1 - distance, 0, 1) ** 2 * 255])


_FLIPS: tuple[tuple[Literal["", "x", "y", "xy"], ...], ...] = ("", "x"), ("y", "xy")


def draw_sky(canvas: Canvas, tilemap: TileMap) -> None:
    """Draw bands from the map's `sky` colour down to its background, and its sun or moon."""
    horizon, (width, height) = tilemap.background or "white", canvas.size
    for top in range(0, height, 18):
        canvas.rect((0, top, width, 18), mix(tilemap.properties["sky"], horizon, min(1, top / 340)))
    for star in range(tilemap.properties.get("stars", 0)):
        place = star * star * 7919 % width, star * 104729 % 290
        canvas.rect((*place, 2, 2), CREAM, opacity=0.9 - 0.2 * ((canvas.tick // 20 + star) % 4))
    sun = width * 0.74, tilemap.properties.get("sun", 100)
    for radius, opacity in ((74, 0.1), (54, 0.16), (36, 1)):
        canvas.circle(sun, radius, CREAM, opacity=opacity)


def label(
    canvas: Canvas,
    text: str,
    place: tuple[float, float],
    size: float,
    color: str = CREAM,
    opacity: float = 1,
) -> None:
    canvas.text(text, place, color, size=size, anchor="center", outline=INK, opacity=opacity)


def draw_stage(canvas: Canvas, stage: "Stage") -> None:
    draw_sky(canvas, stage.level.map)
    with canvas.camera(stage.camera):
        stage.level.draw(canvas, "Distance", "Scenery", "Fixtures")
        _draw_machines(canvas, stage)
        stage.level.draw(canvas, "Ground")
        for cell, left in stage.crumbling.items():
            canvas.rect(stage.level.map.cell_box(cell), INK, opacity=0.15 + 0.2 * (left // 3 % 2))
        _draw_creatures(canvas, stage)
        stage.level.draw(canvas, "Things")
        _draw_hourglasses(canvas, stage)
        for spark in stage.sparks:
            share = (stage.clock + stage.fallen + stage.cleared - spark.clock) / SPARK_TICKS
            if share < 1:
                for ray in range(8):
                    place = spark.position + Vec.polar(
                        ray * 45 + 20, spark.reach * ease("out_quad", share)
                    )
                    canvas.rect(Rect.around(place, *[3 - 2 * (share > 0.5)] * 2), spark.color)
    _draw_words(canvas, stage)


def _draw_machines(canvas: Canvas, stage: "Stage") -> None:
    levered = [lever.channel for lever in stage.levers]
    for gate in stage.gates:
        tint = GREEN if gate.channel in levered else BLUE
        with canvas.clip(gate.box):
            for step in range(0, int(gate.box.height), 16):
                canvas.image(BARS, (gate.box.x, gate.bars.bottom - step), "bottomleft", tint=tint)
    for lever in stage.levers:
        canvas.image(glow(), lever.box.center, tint=GREEN, opacity=0.3 if lever.on else 0.8)
        canvas.image(LEVER, lever.box.center, flip="x" if lever.on else "")
    for plate in stage.plates:
        if plate.on:
            canvas.image(glow(), plate.box.center + (0, 6), tint=BLUE)
        canvas.image(PLATE, plate.box.center + (0, 2 * plate.on))
    for ferry in stage.ferries:
        box = ferry.at(stage.clock).box
        for step in range(0, int(box.width), 16):
            canvas.image(PLANK, (box.x + step, box.y), "topleft")


def _draw_creatures(canvas: Canvas, stage: "Stage") -> None:
    def feet(box: Rect) -> Vec:
        return Vec(box.center.x, box.bottom)

    for beetle in stage.beetles:
        canvas.image(
            CRAWLING.at(stage.clock),
            feet(beetle.box),
            "bottom",
            flip="x" if beetle.speed < 0 else "",
        )
    if stage.echo:
        box, facing = stage.echo.at(stage.clock)
        frame = STANDING if box == stage.echo.at(stage.clock + 2)[0] else RUNNING.at(stage.clock)
        canvas.image(glow(), box.center, tint=BLUE, opacity=0.8)
        for additive in (False, True):
            style: dict[str, Any] = {"tint": "#50b4ff", "opacity": 0.7, "additive": additive}
            canvas.image(frame, feet(box), "bottom", flip="x" if facing < 0 else "", **style)
    fox = stage.fox
    frame = LEAPING if fox.airborne else RUNNING.at(stage.clock) if fox.velocity.x else STANDING
    hop = abs(maths.sin(stage.cleared * 9)) * 10
    flip = _FLIPS[stage.fallen > 0][fox.facing < 0]
    canvas.image(frame, feet(fox.box) - (0, hop), "bottom", flip=flip)


def _draw_hourglasses(canvas: Canvas, stage: "Stage") -> None:
    for each in stage.hourglasses:
        if each.id not in stage.memory.kept:
            place = each.box.center + (0, round(2 * maths.sin(stage.clock * 4)))
            canvas.image(glow(), place, tint=GREEN)
            canvas.image(HOURGLASS, place)


def _draw_words(canvas: Canvas, stage: "Stage") -> None:
    middle, found = canvas.bounds.center.x, stage.found
    if stage.fallen:
        canvas.rect(canvas.bounds, INK, opacity=min(stage.fallen, 20) / 40)
        label(canvas, f"Hold {canvas.key_name('rewind')} to rewind", (middle, 200), 40, GREEN)
        again = f"or press {canvas.key_name('restart')} to start the level again"
        label(canvas, again, (middle, 246), 18)
    elif stage.cleared:
        label(
            canvas,
            f"{len(found)} of {len(stage.hourglasses)} hourglasses",
            (middle, 170),
            40,
            GREEN,
        )
        label(
            canvas, f"in {stage.clock / 60:.1f} seconds, as far as anyone knows", (middle, 216), 18
        )
    elif stage.clock < 150:
        title = stage.level.map.properties["title"]
        label(canvas, title, (middle, 130), 44, opacity=min(1, (150 - stage.clock) / 30))
    for sign in stage.triggers.inside("hint")[:1]:
        box = Rect(middle - 330, 464, 660, 60)
        canvas.rect(box, INK, corner=10, opacity=0.88)
        canvas.text(sign.properties["text"], box.center, CREAM, size=18, anchor="center", width=630)
    canvas.rect((12, 12, 112 + 32 * len(stage.hourglasses), 44), INK, corner=10, opacity=0.6)
    for index, each in enumerate(stage.hourglasses):
        opacity = 1 if each.id in found else 0.25
        canvas.image(HOURGLASS, (36 + 32 * index, 33), scale=2, opacity=opacity)
    x = 46 + 32 * len(stage.hourglasses)
    canvas.image(COIN, (x, 34), scale=2)
    canvas.text(stage.coins, (x + 18, 34), GOLD, size=20, anchor="left")
