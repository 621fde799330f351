"""What people have left in the grove."""

from typing import Any

from saisei import Canvas, Random, picture
from saisei.games.komorebi.painting.brush import Brush, Point, curve, noise, ramp
from saisei.games.komorebi.painting.plants import GREENS

STONE = ("#565c5c", "#8d9088", "#bfbca8", "#e6dfc6")
_VERMILION = ("#8e2a20", "#d8452a", "#ff7f48")


def _block(brush: Brush, x: float, outline: list[Point], colors: Any, tone: float = 0.6) -> None:
    """Paint a turned shape, lit from the left, from each step's half width and y."""
    for left, right, shade in ((-1, 1, -0.28), (-1, 0.45, 0), (-1, -0.6, 0.25)):
        points = [(x + left * half, y) for half, y in outline]
        points += [(x + right * half, y) for half, y in reversed(outline)]
        brush.shape(points, ramp(colors, tone + shade))


def _weathered(brush: Brush, size: tuple[int, int]) -> Any:
    pixels = brush.pixels()
    stains = noise(1, size, (size[0] // 3, size[1] // 3)) + noise(2, size, (size[0] // 9, 9))
    pixels[..., :3] = pixels[..., :3] * (0.84 + 0.08 * stains.clip(0, 2)[..., None])
    return pixels


@picture(240, 190)
def torii(canvas: Canvas) -> Any:
    brush = Brush(canvas.size)
    brush.shape([(24, 56), (216, 56), (216, 68), (24, 68)], _VERMILION[1])
    brush.shape([(24, 65), (216, 65), (216, 68), (24, 68)], _VERMILION[0])
    for x in (58.0, 182.0):
        _block(brush, x, [(7.5, 26), (9.5, 170)], _VERMILION)
        _block(brush, x, [(11, 166), (11.5, 186)], ("#1c1c24", "#55555e"))
        _block(brush, x, [(14, 184), (16, 190)], STONE)
    brush.stem(curve((16, 21), (120, 36), (224, 21)), 12, 12, _VERMILION[1])
    brush.stem(curve((18, 26), (120, 41), (222, 26)), 3, 3, _VERMILION[0])
    brush.stem(curve((4, 9), (120, 28), (236, 9)), 11, 11, "#2c2c36")
    brush.stem(curve((4, 4), (120, 23), (236, 4)), 2, 2, "#7a8484")
    for inset, color in ((0, "#e2b852"), (2, "#2c2c36")):
        _block(brush, 120, [(10 - inset, 30 + inset), (10 - inset, 60 - inset)], (color, color))
    brush.oval((120, 45), 3.5, 3.5, "#e2b852")
    rope = curve((66, 72), (120, 98), (174, 72), 20)
    brush.stem(rope, 4, 4, "#dcc080")
    for x, y in rope[4:-3:4]:
        brush.stem([(x, y), (x + 2, y + 7), (x - 2, y + 8), (x + 2, y + 18)], 3, 5, "#fffdf2")
    return _weathered(brush, canvas.size)


@picture(64, 108)
def lantern(canvas: Canvas) -> Any:
    rng, brush = Random(1), Brush(canvas.size)
    _block(brush, 32, [(21, 100), (22, 108)], STONE, 0.45)
    _block(brush, 32, [(8, 60), (7, 76), (10, 92), (16, 95), (16, 100)], STONE)
    _block(brush, 32, [(19, 52), (19, 57), (9, 64)], STONE)
    _block(brush, 32, [(12, 32), (12, 52)], STONE, 0.5)
    brush.shape([(26, 37), (37, 37), (37, 49), (26, 49)], "#3a3030")
    brush.oval((31.5, 44), 3, 4, "#ffd27a")
    _block(brush, 32, [(4, 13), (10, 21), (19, 27), (30, 27), (27, 33), (14, 35)], STONE)
    _block(brush, 32, [(0.5, 0), (5, 6), (5.5, 9), (3, 14)], STONE)
    for _ in range(60):
        x = rng.uniform(-20, 12)
        y = rng.choice([17 + abs(x) * 0.48, 17 + abs(x) * 0.48, 101]) + rng.uniform(0, 4)
        brush.oval((32 + x, y), 2.4, 1.4, ramp(GREENS, rng.uniform(0.35, 0.8)))
    return _weathered(brush, canvas.size)


@picture(36, 56)
def jizo(canvas: Canvas) -> Any:
    brush = Brush(canvas.size)
    _block(brush, 18, [(15, 50), (16, 56)], STONE, 0.45)
    _block(brush, 18, [(6, 20), (11, 26), (12.5, 38), (11, 50)], STONE)
    brush.shape([(8, 22), (28, 22), *curve((29, 26), (18, 50), (7, 26))], _VERMILION[1])
    brush.oval((18, 13), 10, 10, STONE[1])
    brush.oval((17, 12.3), 9, 9.2, STONE[2])
    for x, y in ((11.5, 13), (19.5, 13), (15.5, 18)):
        brush.stem(curve((x, y), (x + 2, y + 2), (x + 4, y), 4), 0.8, 0.8, STONE[0])
    return _weathered(brush, canvas.size)
