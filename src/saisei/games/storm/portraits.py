"""The three bosses, seen from above."""

from saisei import Canvas, Color, Vec, maths, mix, picture
from saisei.games.storm.art import INK, gem, plate

_IRON, _IVORY = "#3a3f6e", "#ffe9a8"


def _wings(canvas: Canvas, tones: tuple[Color, ...], feathers: int, span: float) -> None:
    for layer, tone in enumerate(tones):
        reach = 1 - 0.25 * layer
        for feather in range(feathers):
            share = feather / (feathers - 1)
            way = Vec.polar(38 - 76 * share + 3 * layer)
            root, length = Vec(10, 0), span * (0.67 + 0.33 * share) * reach + 6
            side = way.rotated(90) * (46 / feathers) * (0.5 + reach / 2)
            belly = root + way * (length * 0.68)
            plate(canvas, [root, belly + side, root + way * length, belly - side, root], tone)


@picture(220, 150)
def bird(canvas: Canvas, color: str) -> None:
    _wings(canvas, (mix(color, INK, 0.25), color, "white"), 6, 98)
    plate(canvas, [(0, -10), (9, -26), (20, -68), (7, -48), (0, -72)], mix(color, "white", 0.3))
    plate(canvas, [(0, -34), (15, -18), (21, 4), (11, 30), (0, 56)], _IRON)
    plate(canvas, [(0, 22), (7, 28), (0, 50)], _IVORY, None)
    gem(canvas, canvas.bounds.center, 13, color)


@picture(236, 200)
def manta(canvas: Canvas, color: str) -> None:
    plate(canvas, [(0, -30), (7, -44), (2, -78), (9, -88), (0, -99)], mix(color, INK, 0.35))
    shares = [step / 16 for step in range(17)]
    for size, tone in ((1, mix(color, "white", 0.6)), (0.93, "#14507c"), (0.7, "#1f84b8")):
        front = [(114 * t, 42 - 68 * t * t) for t in shares]
        back = [(114 * t, -48 + 22 * t + 20 * maths.sin(180 * t)) for t in reversed(shares)]
        plate(
            canvas,
            [(x * size, y * size) for x, y in front + back],
            tone,
            INK if size == 1 else None,
        )
    for step in range(5):
        for side in (-1, 1):
            spot = canvas.bounds.center + (side * (34 + 13 * step), 14 - 2 * step - step * step)
            canvas.circle(spot, 5 - 0.7 * step, "#d8fbff")
    plate(canvas, [(10, 30), (24, 32), (27, 52), (15, 68), (17, 50), (10, 30)], "#d8fbff")
    plate(canvas, [(0, -46), (13, -30), (23, 4), (18, 36), (0, 44)], _IRON)
    plate(canvas, [(9, 26), (16, 22), (13, 33)], color, None)
    gem(canvas, canvas.bounds.center, 14, color)


@picture(250, 220)
def thunderer(canvas: Canvas, color: str) -> None:
    """A horned mask inside a hoop of drums."""
    middle = canvas.bounds.center
    canvas.circle(middle, 93, INK, width=7)
    canvas.circle(middle, 91.5, mix(color, INK, 0.3), width=4)
    for place in range(8):
        drum = middle + Vec.polar(130 + 40 * place, 90)
        for radius, tone in ((18, INK), (16.5, "#d8344a"), (12.5, _IVORY)):
            canvas.circle(drum, radius, tone)
        for comma in range(3):
            canvas.circle(drum + Vec.polar(120 * comma + 40 * place, 5.5), 3.6, "#5a2348")
    _wings(canvas, ("#5a3aa8", "#9c7cf0"), 5, 62)
    bolt = [(24, 8), (62, 30), (52, 38), (92, 84), (36, 44), (44, 34), (16, 24), (24, 8)]
    plate(canvas, bolt, color)
    plate(canvas, [(10, -26), (27, -44), (24, -72), (39, -42), (25, -12), (10, -26)], _IVORY)
    plate(canvas, [(0, -44), (20, -32), (31, -4), (24, 30), (9, 52), (0, 56)], _IRON)
    plate(canvas, [(5, 25), (23, 14), (18, 27), (6, 30)], "#ff5068", None)
    plate(canvas, [(4, 42), (11, 38), (8, 60)], "white", None)
    gem(canvas, middle - (0, 8), 14, color)
