"""Trees, bushes and grass, in the colours that they have in full sun."""

from math import sqrt
from typing import Any

import numpy as np

from saisei import Canvas, Random, Vec, maths, picture
from saisei.games.komorebi.painting.brush import Brush, curve, graded, noise, ramp

GREENS = ("#1a4638", "#35703e", "#69a23c", "#a5c84a", "#dbe678")
MAPLE = ("#6e2a22", "#b2402a", "#e06a2e", "#f2a23f", "#fbd873")
BARK = ("#2f2a2c", "#55443a", "#82684c", "#b3946a", "#dcc391")
_BLOOMS = (
    ("#4660c0", "#7b9cf0", "#cfe0ff"),
    ("#7a54b8", "#b48ae6", "#f0dcff"),
    ("#4a80c8", "#8cc4f2", "#f0faff"),
)


@picture(270, 170)
def bough(canvas: Canvas, kind: int) -> Any:
    """Sprays of leaves, with the gaps that make the flecks of light."""
    rng, brush, colors = Random(kind), Brush(canvas.size, fine=2), MAPLE if kind > 3 else GREENS
    sprays = [Vec.polar(n * 137.5 + kind * 50, sqrt((n + 0.5) / 16)) for n in range(16)]
    centers = [Vec(135 + x * 104 + rng.uniform(-7, 7), 82 + y * 58) for x, y in sprays]
    for center in centers[::2]:
        brush.stem(curve((135, 50), (center.x, 60), center), 3, 0.8, BARK[1])
    for center in sorted(centers, key=lambda center: -center.y):
        tone = rng.uniform(-0.15, 0.15) + (82 - center.y) / 500
        for n in range(34):
            angle = rng.uniform(0, 360)
            x, y = Vec.polar(angle, sqrt(rng.random()))
            color = ramp(colors, tone + 0.06 + n / 85 - 0.2 * y - 0.1 * x + rng.uniform(0, 0.12))
            droop = angle + maths.turn_between(angle, 90) * 0.3
            brush.leaf(center + (x * 15, y * 8), rng.uniform(8, 12.5), droop, color)
    return brush.pixels()


@picture(220, 340)
def trunk(canvas: Canvas, kind: int) -> Any:
    """A trunk with roots and moss. The last kind is sacred, and wears a rope."""
    rng, girth = Random(kind), (31, 22, 16, 42)[kind]
    rows, columns = np.mgrid[:340, :220].astype(np.float32)
    rise = 334 - rows
    middle = 110 + np.sin(rise / 75 + kind * 2) * rise / 26
    half = girth * (1 - rise / 1300 + 0.85 * np.exp(-np.abs(rise) / 20))
    side = (columns - middle) / half
    grain = noise(kind, (220, 340), (70, 12)) * 0.6 + noise(kind + 9, (220, 340), (110, 50)) * 0.4
    grain = grain[rows.astype(int), (110 + side.clip(-1.5, 1.5) * girth * 1.2).astype(int)]
    tone = 0.5 - 0.22 * side + 0.2 * (side < -0.78) + (np.round(grain * 5) / 5 - 0.5) * 0.55
    pixels = graded(BARK, tone)
    moss = noise(kind + 4, (220, 340), (14, 12)) * 0.55 + grain * 0.5 - rise / 260 > 0.32
    pixels[moss] = graded(GREENS, tone * 0.9)[moss]
    foot = rise + 4 - 12 * side**2 - 3 * np.cos(side * 9)
    pixels[..., 3] = 255 * np.minimum((1 - np.abs(side)) * half, foot).clip(0, 1)
    brush = Brush(canvas.size, fine=2, under=pixels)
    for way in (-1, 1):
        row = rng.randint(105, 150)
        x = float(middle[row, 0]) + way * girth * 0.45
        limb = curve((x, row), (x + way * 45, row - 35), (110 + way * 92, 4))
        brush.stem(limb, girth * 0.5, 5, ramp(BARK, 0.42 - 0.14 * way))
    for _ in range(70):
        x = rng.uniform(-1.8, 1.8)
        color = ramp(GREENS, rng.uniform(0.3, 0.85))
        root = 110 + x * girth, 339 - 4 * x * x
        brush.leaf(root, rng.uniform(7, 16), rng.gauss(-90, 20), color, 0.09)
    if kind == 3:
        rope = curve((68, 226), (110, 246), (152, 226), 14)
        for x, y in rope[2::3]:
            zigzag = [(x, y), (x + 3, y + 11), (x - 2, y + 12), (x + 3, y + 22), (x - 1, y + 30)]
            brush.stem(zigzag, 4, 6, "#fffdf2")
        brush.stem(rope, 9, 9, "#9c7c42")
        for point in rope:
            brush.leaf(point + (-4, 5), 14, -50, "#ecd590")
    return brush.pixels()


@picture(150, 96)
def hydrangea(canvas: Canvas, kind: int) -> Any:
    rng, brush = Random(kind), Brush(canvas.size)
    for n in range(190):
        angle = rng.uniform(170, 370)
        x, y = Vec.polar(angle, sqrt(rng.random()))
        color = ramp(GREENS, n / 420 - y * 0.22 + rng.uniform(0, 0.1))
        brush.leaf((75 + x * 56, 82 + y * 58), 15, angle + rng.uniform(-70, 70), color, 0.33)
    for n in range(11):
        x, y = Vec.polar(n * 137.5 + kind * 70, sqrt((n + 0.5) / 11))
        center, blooms = Vec(75 + x * (46 + 12 * y), 50 + y * 26), _BLOOMS[(kind + n // 8) % 3]
        brush.oval(center, 10, 8.5, blooms[0])
        for floret in range(34):
            x, y = Vec.polar(floret * 137.5, sqrt(floret / 34))
            color = ramp(blooms, 0.55 - 0.3 * y - 0.2 * x + rng.uniform(-0.15, 0.15))
            brush.oval(center + (x * 9.5, y * 8), 1.8, 1.8, color)
    return brush.pixels()


def frond(brush: Brush, spine: list[Vec], length: float, colors: Any, tone: float) -> None:
    """Paint a fern's leaflets along a curve."""
    brush.stem(spine, length / 8, 0.4, ramp(colors, tone - 0.1))
    for index in range(2, len(spine)):
        share, angle = index / len(spine), spine[index - 1].angle_to(spine[index])
        for way in (-1, 1):
            color = ramp(colors, tone + 0.25 * share + 0.04 * way)
            brush.leaf(spine[index], length * (1.15 - share), angle + way * 62, color, 0.17)


@picture(110, 56)
def fern(canvas: Canvas, kind: int) -> Any:
    rng, brush = Random(kind), Brush(canvas.size)
    for n, lean in enumerate((-0.1, 0.35, -0.45, 0.7, -0.75, 1, -1)):
        tip = 55 + lean * rng.uniform(42, 50), 6 + lean * lean * 32 + rng.uniform(0, 6)
        spine = curve((55, 55), (55 + lean * 18, tip[1] - 8), tip, 15)
        frond(brush, spine, 11, GREENS, 0.25 + n * 0.05)
    return brush.pixels()


@picture(56, 36)
def tuft(canvas: Canvas, kind: int) -> Any:
    rng, brush = Random(kind), Brush(canvas.size)
    for n in range(22):
        x, lean, top = rng.uniform(18, 38), rng.uniform(-15, 15), rng.uniform(5, 22)
        root = 36 - rng.uniform(0, 4) - (x - 28) ** 2 / 25
        blade = curve((x, root), (x, top + 4), (x + lean, top), 5)
        brush.stem(blade, 2, 0.3, ramp(GREENS, 0.3 + n / 36))
        if kind and n % 4 == 1:
            for angle in range(0, 360, 72):
                brush.leaf(blade[-1], 3.6, angle, ("#ffffff", "#ffe36b")[kind - 1], 0.4)
            brush.oval(blade[-1], 0.9, 0.9, "#f0a030")
    return brush.pixels()
