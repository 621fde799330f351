"""A girl in a straw hat, and the fox that follows her. Both face right."""

from typing import Any

from saisei import Canvas, Vec, maths, picture
from saisei.games.komorebi.art import STRIDE
from saisei.games.komorebi.painting.brush import Brush, curve

_SKIN, _HAIR, _FUR = "#f8d2b0", "#3a2c34", "#ee9440"


def _swing(frame: int | None, ahead: float = 0) -> float:
    return 0 if frame is None else maths.sin(frame * 360 / STRIDE + ahead)


@picture(72, 120)
def girl(canvas: Canvas, frame: int | None) -> Any:
    brush, swing = Brush(canvas.size), _swing(frame)
    x, y = 36, 2 + abs(swing) * 1.6
    for way, skin in ((-1, "#dcae90"), (1, _SKIN)):
        lift = max(0, way * _swing(frame, 90)) * 4
        foot = Vec(x + way * (swing * 12 + 2), 116 - lift)
        brush.stem(curve((x + way, 80), ((x + foot.x) / 2 + lift, 100), foot, 5), 7, 3.6, skin)
        brush.oval(foot + (2, 1.4), 5, 2.4, "#b8402e")
    brush.stem([(x, y + 42), (x + 3 + swing * 10, y + 67)], 4.5, 3.2, "#dcae90")
    trail = 2 * _swing(frame, -70)
    hair = curve((x - 9, y + 18), (x - 12, y + 34), (x - 17 + trail, y + 52))
    brush.shape([*hair, (x - 9, y + 55), (x - 2, y + 48), (x + 4, y + 20)], _HAIR)
    brush.stem([(x + 1, y + 30), (x + 1, y + 41)], 4.5, 4.5, "#e8bc9c")
    back, front = Vec(x - 21 + trail, y + 91), Vec(x + 17 + abs(swing) * 2, y + 92)
    dress = curve((x - 6, y + 56), (x - 14, y + 68), back) + curve(back, (x, y + 99), front)
    dress += curve(front, (x + 13, y + 68), (x + 6, y + 56))
    dress += curve((x + 6, y + 56), (x + 10, y + 46), (x + 4, y + 38)) + [Vec(x - 5, y + 38)]
    brush.shape(dress, "#fbf8f0")
    for share in (0.15, 0.45, 0.75):
        hem = back.lerp(front, share) + (0, 2)
        brush.stem([(x - 5 + share * 10, y + 60), hem], 0.3, 2.4, "#e0e2e6")
    brush.stem([(x - 6.5, y + 56), (x + 6.5, y + 56)], 3.5, 3.5, "#d8452a")
    for angle in (195, 150, 118):
        brush.leaf((x - 6, y + 56), 11, angle + trail * 4, "#d8452a", 0.2)
    hand = Vec(x + 1 - swing * 10, y + 69)
    brush.stem(curve((x, y + 43), (x - 2 - swing * 5, y + 57), hand, 5), 4.6, 3.2, _SKIN)
    brush.oval(hand, 2.2, 2.6, _SKIN)
    brush.oval((x - 0.5, y + 43), 4.6, 5, "#eceaea")
    brush.oval((x, y + 24), 10.5, 11, _HAIR)
    brush.oval((x + 3.5, y + 26), 7.6, 8.6, _SKIN)
    brush.shape(
        [(x - 6, y + 16), (x + 12, y + 16), (x + 11, y + 22), (x + 2, y + 23), (x - 2, y + 35)],
        _HAIR,
    )
    brush.oval((x + 7, y + 26), 1, 1.7, _HAIR)
    brush.oval((x + 5, y + 30), 2.2, 1.3, "#f4a896")
    brush.leaf((x - 24, y + 20), 48, -7, "#c9a45c", 0.11)
    brush.leaf((x - 24, y + 19), 48, -7, "#f0d68e", 0.1)
    brush.shape(curve((x - 11, y + 16), (x - 3, y - 8), (x + 10, y + 14)), "#f4dd9a")
    brush.stem(curve((x - 10.5, y + 14), (x, y + 15), (x + 9.5, y + 12)), 3.4, 3.4, "#d8452a")
    for angle in (165, 140):
        brush.leaf((x - 10, y + 14), 16, angle + trail * 5, "#d8452a", 0.1)
    return brush.pixels()


@picture(84, 50)
def fox(canvas: Canvas, frame: int | None) -> Any:
    brush, wag = Brush(canvas.size), _swing(frame, 40)
    for hip, ahead, color in (
        (37, 180, "#b8662c"),
        (55, 0, "#b8662c"),
        (34, 0, _FUR),
        (53, 180, _FUR),
    ):
        paw = Vec(hip + 6 * _swing(frame, ahead), 49 - 3 * max(0, _swing(frame, ahead + 90)))
        leg = curve((hip, 28), (hip - 2, 39), paw, 4)
        brush.stem(leg, 6.5, 2.4, color)
        brush.stem(leg[2:], 4, 2.8, _HAIR)
    tail = 196 + wag * 7
    brush.leaf((33, 27), 32, tail, _FUR, 0.22)
    brush.leaf(Vec(33, 27) + Vec.polar(tail, 19), 14, tail, "#fff8ec", 0.33)
    brush.oval((45, 29), 15, 7.5, _FUR)
    brush.stem([(54, 29), (63, 18)], 12, 9, _FUR)
    brush.leaf((66, 19), 18, 118, "#fff8ec", 0.24)
    for x, color in ((65, "#b8662c"), (60, _FUR)):
        brush.shape([(x - 3, 14), (x - 1, 2), (x + 4, 12)], color)
        brush.shape([(x - 1.8, 7), (x - 1, 2), (x + 1.5, 7)], _HAIR)
    brush.oval((64, 16), 7.5, 6, _FUR)
    brush.shape([(62, 18), (78, 19), (67, 23), (61, 22)], "#fff8ec")
    brush.shape([(68, 12), (78, 19), (65, 18.5)], _FUR)
    brush.oval((77.5, 18.8), 1.3, 1.1, _HAIR)
    brush.oval((67.5, 15.3), 1, 1, _HAIR)
    return brush.pixels()
