"""What is carved on each tile. A face is 100 units wide and 120 high."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist

from PIL import Image, ImageDraw

from saisei import Vec
from saisei.games.tamenshi.painting.glyphs import strokes

IVORY, BLUE, GREEN, RED = "#fbf6e6", "#17306b", "#0d7040", "#c4202b"
_INKS = {"b": BLUE, "g": GREEN, "r": RED}

# For each number, the size of a mark, and then each one's ink and place.
_CIRCLES = {
    2: (22, "g50,33 b50,87"),
    3: (17.5, "b26,26 r50,60 g74,94"),
    4: (18, "b29,35 g71,35 g29,85 b71,85"),
    5: (16, "b26,28 g74,28 r50,60 g26,92 b74,92"),
    6: (15, "g32,23 g68,23 r32,66 r68,66 r32,98 r68,98"),
    7: (13, "g22,20 g50,32 g78,44 r34,74 r66,74 r34,101 r66,101"),
    8: (12.7, "b33,20 b67,20 b33,46.7 b67,46.7 b33,73.3 b67,73.3 b33,100 b67,100"),
    9: (13.5, "b21,26 b50,26 b79,26 r21,60 r50,60 r79,60 g21,94 g50,94 g79,94"),
}
_CANES = {
    2: (40, "g50,34 g50,86"),
    3: (40, "g50,34 g28,86 g72,86"),
    4: (40, "g30,34 g70,34 g30,86 g70,86"),
    5: (40, "g23,34 g77,34 r50,60 g23,86 g77,86"),
    6: (40, "g23,34 g50,34 g77,34 g23,86 g50,86 g77,86"),
    7: (25, "r50,24 g23,60 g50,60 g77,60 g23,96 g50,96 g77,96"),
    8: (40, "g17,34 g83,34 g17,86 g83,86"),
    9: (25, "g23,24 r50,24 g77,24 g23,60 r50,60 g77,60 g23,96 r50,96 g77,96"),
}


class Brush:
    """Paints on an image in units of `scale` pixels. Shrinking the image smooths its edges."""

    def __init__(self, image: Image.Image, scale: float) -> None:
        self.pen, self.scale = ImageDraw.Draw(image), scale

    def disc(self, at: Sequence[float], radius: float, ink: str) -> None:
        self.pen.circle((at[0] * self.scale, at[1] * self.scale), radius * self.scale, ink)

    def frame(self, box: Sequence[float], corner: float, ink: str) -> None:
        self.pen.rounded_rectangle([each * self.scale for each in box], corner * self.scale, ink)

    def stroke(self, ink: str, *points: Sequence[float]) -> None:
        """Paint a curve along points of x, y and thickness."""
        for _ in range(2):
            cut = [_between(*pair, share) for pair in pairwise(points) for share in (0.25, 0.75)]
            points = (points[0], *cut, points[-1])
        for start, end in pairwise(points):
            steps = int(dist(start[:2], end[:2]) / 1.2) + 1
            for step in range(steps + 1):
                x, y, thickness = _between(start, end, step / steps)
                self.disc((x, y), thickness / 2, ink)

    def write(self, character: str, box: Sequence[float], ink: str, weight: float = 1) -> None:
        left, top, width, height = (box[0], box[1], box[2] / 100, box[3] / 100)
        for each in strokes(character):
            self.stroke(
                ink, *((left + x * width, top + y * height, t * weight) for x, y, t in each)
            )


def _between(start: Sequence[float], end: Sequence[float], share: float) -> list[float]:
    return [one + (other - one) * share for one, other in zip(start, end, strict=True)]


def carve(brush: Brush, tile: str) -> None:
    """Paint a tile's face."""
    {"m": _character, "p": _circles, "s": _bamboo, "z": _honour}[tile[1]](brush, int(tile[0]))


def _marks(layout: str) -> list[tuple[str, Vec]]:
    return [(_INKS[each[0]], Vec(*map(float, each[1:].split(",")))) for each in layout.split()]


def _character(brush: Brush, number: int) -> None:
    brush.write("一二三四五六七八九"[number - 1], (23, 10, 58, 39), BLUE, 0.66)
    brush.write("萬", (17, 57, 66, 54), RED, 0.8)


def _honour(brush: Brush, number: int) -> None:
    if number == 5:
        for inset, ink in ((0, BLUE), (4.5, IVORY), (8, BLUE), (10, IVORY)):
            brush.frame((20 + inset, 20 + inset, 80 - inset, 100 - inset), 12 - inset, ink)
    else:
        ink = {6: GREEN, 7: RED}.get(number, BLUE)
        brush.write("東南西北白發中"[number - 1], (13, 19, 74, 84), ink, 1.05)


def _circles(brush: Brush, number: int) -> None:
    if number == 1:
        _rosette(brush, Vec(50, 60))
        return
    radius, layout = _CIRCLES[number]
    for ink, at in _marks(layout):
        for share, color in ((1, ink), (0.72, IVORY), (0.56, ink), (0.16, IVORY)):
            brush.disc(at, radius * share, color)


def _rosette(brush: Brush, at: Vec) -> None:
    for petal in range(16):
        brush.disc(at + Vec.polar(petal * 22.5, 34), 7.5, GREEN)
    brush.disc(at, 35, GREEN)
    for petal in range(16):
        brush.disc(at + Vec.polar(petal * 22.5, 33), 3, IVORY)
    for radius, ink in ((27, IVORY), (24, BLUE), (20.5, IVORY), (9, RED)):
        brush.disc(at, radius, ink)
    for petal in range(5):
        brush.disc(at + Vec.polar(petal * 72 - 90, 11), 6.3, RED)
    brush.disc(at, 3.5, IVORY)


def _bamboo(brush: Brush, number: int) -> None:
    if number == 1:
        _peacock(brush)
        return
    length, layout = _CANES[number]
    for ink, at in _marks(layout):
        _cane(brush, at - (0, length / 2), at + (0, length / 2), ink)
    if number == 8:
        for foot, peak in ((52, 22), (68, 98)):
            _cane(brush, Vec(27, foot), Vec(48, peak), GREEN)
            _cane(brush, Vec(73, foot), Vec(52, peak), GREEN)


def _cane(brush: Brush, start: Vec, end: Vec, ink: str) -> None:
    along = (end - start).normalized()
    across = along.rotated(90) * 5.2
    brush.stroke(ink, (*(start + along * 3), 11), (*(end - along * 3), 11))
    brush.stroke(IVORY, (*(start + along * 4), 2.2), (*(end - along * 4), 2.2))
    for joint in start, start.lerp(end, 0.5), end:
        brush.stroke(ink, (*(joint - across), 6), (*(joint + across), 6))


def _peacock(brush: Brush) -> None:
    rump = Vec(50, 60)
    for feather in range(7):
        angle = 186 + feather * 28
        tip = rump + Vec.polar(angle, 32 + 9 * (1 - abs(feather - 3) / 3))
        brush.stroke(GREEN, (*rump, 3), (*rump.lerp(tip, 0.6), 8), (*tip, 18))
        brush.disc(tip, 5.6, IVORY)
        brush.disc(tip, 3.6, RED if feather % 2 else BLUE)
    for foot in 46, 59:
        brush.stroke(RED, (foot, 92, 3), (foot + 1, 109, 2.6))
        brush.stroke(RED, (foot - 6, 111, 2), (foot + 1, 108, 3), (foot + 5, 111, 2))
    body = ((42, 51, 14), (47, 62, 7), (39, 78, 17), (53, 86, 27), (74, 80, 4))
    brush.stroke(IVORY, *((x, y, thickness + 6) for x, y, thickness in body))
    brush.stroke(BLUE, *body)
    brush.stroke(IVORY, (47, 79, 1.5), (52, 89, 2.6), (66, 83, 1.5))
    brush.stroke(RED, (36, 52, 5), (27, 55, 1))
    brush.disc((41, 50), 2, IVORY)
