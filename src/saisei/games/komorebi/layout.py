"""Where everything grows. The grove repeats, so the walk never ends."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from saisei import Random, Rect, Region, maths
from saisei.games.komorebi import art

SIZE = (960, 540)
GROUND_WIDTH, HORIZON = 1920, 190
LOOP = 2 * GROUND_WIDTH
FAR_EDGE, NEAR_EDGE = 318, 492  # of where one can walk
_TREES = (
    (60, 296, 0),
    (330, 250, 2),
    (1130, 262, 1),
    (1420, 300, 3),
    (1750, 248, 2),
    (2020, 284, 0),
    (2330, 254, 1),
    (2950, 290, 0),
    (3230, 250, 2),
    (3560, 268, 1),
)
_MAPLES = (1130, 2330, 3560)


class Thing(NamedTuple):
    image: Region
    x: int
    y: int


def path_y(x: float) -> float:
    """Return the middle of the path."""
    turn = x * 360 / GROUND_WIDTH
    return 408 + 20 * maths.sin(turn + 200) + 9 * maths.sin(3 * turn)


@cache
def standing() -> list[Thing]:
    """Return the trees, stones and plants."""
    rng = Random(5)
    things = [Thing(art.trunk(kind), x, y) for x, y, kind in _TREES]
    things += [Thing(art.torii(), x, 272) for x in (760, 2640)]
    things += [Thing(art.lantern(), x, 306) for x in (590, 930, 1860, 2470, 2810, 3400)]
    things += [Thing(art.jizo(), 1570 + 42 * n, 304 + 3 * n) for n in range(3)]
    bushes = [(205, 292), (440, 284), (1040, 296), (1240, 304), (2180, 300), (3090, 298)]
    bushes += [(3700, 300), (1930, 270), (2390, 290), (3320, 280)]
    things += [Thing(art.hydrangea(n % 3), *at) for n, at in enumerate(bushes)]
    for x in range(0, LOOP, 96):
        if min(abs(x - 760), abs(x - 2640)) > 110:
            things.append(Thing(art.fern(rng.randrange(3)), x, rng.randint(236, 300)))
        image = rng.choice([art.fern, art.tuft, art.tuft])(rng.randrange(3))
        things.append(Thing(image, x + rng.randint(0, 70), rng.randint(505, 550)))
        things.append(Thing(art.tuft(rng.randrange(3)), x + 40, rng.randint(305, 322)))
    return things


@cache
def canopy() -> dict[int, list[Thing]]:
    """Return the boughs at each height. Most are above the screen, and show only as shadows."""
    rng = Random(11)
    layers: dict[int, list[Thing]] = {296: [], 312: [], 321: [], 330: []}
    for row, y in enumerate((-300, -200, -98, 6)):
        for x in range(row % 2 * 96, LOOP, 192):
            kind = 5 if min(abs(x - maple) for maple in _MAPLES) < 130 else rng.randrange(4)
            place = x + rng.randint(-36, 36), y + rng.randint(-24, 24)
            layers[rng.choice([312, 321, 330])].append(Thing(art.bough(kind), *place))
    for x, y, _ in _TREES:
        crown = art.bough(4 if x in _MAPLES else rng.randrange(4))
        layers[296].append(Thing(crown, x + rng.randint(-20, 20), y - 255))
    return layers


def near(things: list[Thing], view: Rect) -> Iterator[tuple[Region, int, int]]:
    """Yield each thing that overlaps the view from side to side, in the nearest repeat."""
    middle, reach = round(view.center.x), view.width / 2 + 1
    for image, x, y in things:
        away = (x - middle + LOOP // 2) % LOOP - LOOP // 2
        if abs(away) - reach < image.width / 2:
            yield image, middle + away, y
