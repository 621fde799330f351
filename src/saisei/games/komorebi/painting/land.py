"""The ground, the misty distance, and the light in the air."""

from typing import Any

import numpy as np

from saisei import Canvas, Random, Vec, maths, mix, picture
from saisei.games.komorebi.layout import GROUND_WIDTH, HORIZON, SIZE, path_y
from saisei.games.komorebi.painting.brush import Brush, curve, graded, noise, ramp
from saisei.games.komorebi.painting.plants import GREENS, MAPLE, frond

_MOSS = ("#3f7040", "#5f9142", "#8db349", "#bdcd62")
_EARTH = ("#8a8a52", "#b3a273", "#cdb98c")
_PAVING = ("#a9a698", "#cbc3ac", "#e2d6b8")
_MIST = ("#4e8c8c", "#7fb4a4", "#b0cfb4", "#cfdfd4")


@picture(GROUND_WIDTH, SIZE[1] - HORIZON)
def ground(canvas: Canvas) -> Any:
    rng, size = Random(2), canvas.size
    middle = np.array([path_y(x) for x in range(size[0])]) - HORIZON
    patches = noise(1, size, (14, 7)) * 0.55 + noise(2, size, (70, 34)) * 0.3
    patches += noise(3, size, (480, 150)) * 0.15
    off_path = np.abs(np.arange(size[1])[:, None] - middle) + patches * 36 - 80
    under = np.where(off_path[..., None] < 0, graded(_EARTH, patches), graded(_MOSS, patches))
    brush = Brush(size, fine=2, under=under, wraps=True)
    for row in range(-2, 3):
        x = rng.uniform(0, 40)
        end = x + size[0]
        while x < end - 20:
            width = min(rng.uniform(40, 84), end - x)
            if abs(row) < 2 or rng.random() < 0.7:
                _flagstone(brush, rng, x + width / 2, row * 23, width / 2 - 2)
            x += width
    for across, down, tone, lean in rng.uniforms(4 * 15000).reshape(-1, 4).tolist():
        x, y = across * size[0], down * size[1]
        if off_path[int(y), int(x)] > -3:
            color = ramp(_MOSS, float(patches[int(y), int(x)]) + tone * 0.45 - 0.2)
            tall = 3 + 7 * down
            brush.shape([(x - 1, y), (x + (lean - 0.5) * tall, y - tall), (x + 1, y)], color)
    for _ in range(420):
        place = rng.uniform(0, size[0]), rng.uniform(60, size[1])
        color = ramp(rng.choice([MAPLE, GREENS]), rng.uniform(0.45, 1))
        brush.leaf(place, rng.uniform(4, 8), rng.gauss(0, 30), color)
    for _ in range(46):
        center = Vec(rng.uniform(0, size[0]), rng.uniform(50, size[1]))
        if off_path[int(center.y), int(center.x)] > 12:
            color = rng.choice(["#fffef0", "#fffef0", "#c9d4ff", "#ffe680"])
            for _ in range(12):
                brush.oval(center + (rng.gauss(0, 16), rng.gauss(0, 5)), 1.5, 1.1, color)
    return brush.pixels()


def _flagstone(brush: Brush, rng: Random, x: float, offset: float, half: float) -> None:
    outline = []
    for angle in range(0, 360, 24):
        way = Vec.polar(angle + rng.uniform(-8, 8))
        across, down = way / (way.x**4 + way.y**4) ** 0.25 * rng.uniform(0.93, 1.04)
        edge = x + across * half - down * 3
        outline.append(Vec(edge, path_y(edge) - HORIZON + offset + down * 9.6))
    color = ramp(_PAVING, rng.random())
    for drop, shade in ((2, "#7c7c60"), (-0.6, mix(color, "white", 0.3)), (0.4, color)):
        brush.shape([point + (0, drop) for point in outline], shade)
    for _ in range(7):
        speck = outline[0].lerp(rng.choice(outline), rng.uniform(0.3, 0.9))
        brush.oval(speck, rng.uniform(1, 2.9), 0.7, mix(color, "#7c8468", rng.uniform(0.1, 0.3)))


def _thicket(brush: Brush, rng: Random, color: Any, girth: float, floor: float, count: int) -> None:
    """Paint a rank of distant trees and their undergrowth, all in one colour."""
    for n in range(count):
        x, lean = (n + rng.uniform(0, 0.8)) * 1280 / count, rng.uniform(-22, 22)
        width = girth * rng.uniform(0.6, 1.4)
        spine = curve((x, floor + 10), (x - lean, 90), (x + lean, -10))
        brush.stem(spine, width * 1.2, width * 0.7, color)
        for fork in (spine[4], spine[6]):
            way = rng.choice([-1, 1]) * rng.uniform(30, 60)
            limb = curve(fork, fork + (way * 0.8, -20), fork + (way, -90))
            brush.stem(limb, width * 0.35, 1, color)
        for _ in range(5):
            spray = Vec(x + rng.uniform(-60, 60), rng.uniform(0, 100))
            for _ in range(26):
                stalk = spray + (rng.gauss(0, 13), rng.gauss(0, 4))
                brush.leaf(stalk, 5 + girth * 0.2, rng.uniform(0, 180), color)
    for x in range(0, 1280, 2):
        top = floor - 9 * maths.sin(x * 2.25 + floor) - 7 * maths.sin(x * 0.84375 + girth * 20)
        brush.leaf((x, top + rng.uniform(0, 8)), 11, rng.gauss(-90, 45), color)
        brush.shape([(x - 1, top + 4), (x + 3, top + 4), (x + 3, 300), (x - 1, 300)], color)


@picture(1280, 226)
def far_woods(canvas: Canvas) -> Any:
    rng, size = Random(3), canvas.size
    glow = 0.12 + 0.72 * noise(5, size, (5, 2)) + 0.25 * np.sin(np.arange(size[1]) / 70)[:, None]
    brush = Brush(size, fine=2, under=graded(_MIST, glow), wraps=True)
    _thicket(brush, rng, "#8ebaa6", 7, 165, 26)
    _thicket(brush, rng, "#6aa090", 11, 182, 15)
    return brush.pixels(0.9)


@picture(1280, 280)
def near_woods(canvas: Canvas) -> Any:
    """The last rank, whose foot melts into the ground as mist."""
    brush = Brush(canvas.size, fine=2, wraps=True)
    _thicket(brush, Random(4), "#5f9c88", 19, 204, 8)
    pixels, rows = brush.pixels(0.5), np.arange(canvas.size[1])
    pixels[..., :3] = graded(("#24544e", "#3a7268", "#4f8a74", "#4c8460"), rows / 260)[:, None, :3]
    pixels[..., 3] = pixels[..., 3] * (0.5 + 0.5 * np.cos((rows - 224).clip(0) / 18))[:, None]
    return pixels


@picture(300, 440)
def shaft(canvas: Canvas, kind: int) -> Any:
    """A few slanting rays, to be added to what is behind them."""
    rows, columns = np.mgrid[:440, :300]
    side = (columns - 62 - rows * 0.38) / (36 + rows * 0.07)
    streaks = noise(kind, (256, 1), (9, 1))[0][(side.clip(-1, 1) * 127 + 128).astype(int)]
    fade = np.sin(np.pi * (rows / 440) ** 0.7) ** 1.5
    pixels = np.full((440, 300, 4), (255, 232, 160, 0), np.uint8)
    pixels[..., 3] = 130 * (1 - side**2).clip(0) ** 2 * streaks.clip(0, 1) * fade
    return pixels


@picture(14, 8)
def falling_leaf(canvas: Canvas, kind: int) -> Any:
    brush = Brush(canvas.size)
    brush.leaf((1, 4), 12, 0, (GREENS[3], MAPLE[3], GREENS[4])[kind])
    return brush.pixels()


@picture(360, 150)
def foreground(canvas: Canvas, kind: int) -> Any:
    """Ferns too near to be in focus."""
    rng, brush = Random(kind), Brush(canvas.size, fine=1)
    for n in range(6):
        lean = (n - 2.5) / 2.5 + rng.uniform(-0.1, 0.1)
        tip = 180 + lean * 145, 18 + lean * lean * 75 + rng.uniform(0, 30)
        spine = curve((180 + lean * 30, 165), (180 + lean * 60, tip[1] - 10), tip, 13)
        frond(brush, spine, 30, ("#081c1e", "#123630", "#24523a"), rng.uniform(0, 0.5))
    return brush.pixels(1.3)
