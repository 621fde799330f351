"""Draws the grove under its sun."""

from collections.abc import Iterable
from math import radians, sin

from saisei import Canvas, Region, Sun, Vec, maths, mix
from saisei.games.komorebi import art, layout
from saisei.games.komorebi.layout import SIZE

_ABOVE_ALL = 332  # the distance lies this high, so that nothing shades it
Figure = tuple[Region, Vec, bool]  # and whether it faces left


def _wave(degrees: float) -> float:
    return sin(radians(degrees))  # drawing need not give the same bits everywhere


def sun_at(tick: int, name: str) -> Sun:
    """Return a sun that drifts between a white noon and a golden afternoon."""
    late = 0.5 + 0.5 * _wave(tick / 25 - 20)
    return Sun(
        direction=maths.lerp(68, 40, late),
        elevation=maths.lerp(59, 48, late),
        color=mix("#fff6dc", "#ffe0a8", late),
        brightness=1.25,
        sky=mix("#a4d8e8", "#acc8ec", late),
        ambient=0.64,
        softness=3.5,
        filter=name,
    )


def draw_grove(
    canvas: Canvas, sun: Sun, middle: float, figures: Iterable[Figure], show_depth: bool = False
) -> None:
    """Draw what lies around the x of `middle`."""
    left = round(middle - SIZE[0] / 2)
    with canvas.moved((-left, 0)):
        with canvas.sunlight(sun, show_depth=show_depth):
            _repeat(canvas, art.ground(), 0, layout.HORIZON)
            with canvas.flat(_ABOVE_ALL, casts=False):
                _repeat(canvas, art.far_woods(), left * 0.6, 0)
                _repeat(canvas, art.near_woods(), left * 0.3, 0)
                shading = canvas.view
            with canvas.upright(thickness=10):
                for image, x, y in layout.near(layout.standing(), shading):
                    canvas.image(image, (x, y), anchor="bottom", z=y)
                for image, feet, faces_left in figures:
                    canvas.image(
                        image, feet, anchor="bottom", flip="x" if faces_left else "", z=feet.y
                    )
            _draw_falling_leaves(canvas)
            for height, boughs in layout.canopy().items():
                with canvas.flat(height):
                    for image, x, y in layout.near(boughs, canvas.view):
                        canvas.image(image, _swayed(x, y, canvas.tick), z=1000)
        if not show_depth:
            _draw_air(canvas, left)


def _swayed(x: float, y: float, tick: int) -> tuple[float, float]:
    gust = 0.65 + 0.35 * _wave(tick * 0.45 - x * 0.09375)
    across, down = _wave(tick * 1.5 + x * 0.75 + y * 3), _wave(tick * 2.1 + x * 1.5)
    return x + 11 * gust * across, y + 4 * gust * down


def _places(canvas: Canvas, shift: float, spacing: int, width: int) -> Iterable[tuple[int, float]]:
    """Yield the number and the left edge of each of an endless row that shows."""
    view = canvas.view
    for n in range(int((view.x - shift - width) // spacing), int((view.right - shift) // spacing)):
        yield n + 1, (n + 1) * spacing + shift


def _repeat(canvas: Canvas, image: Region, shift: float, y: float) -> None:
    for _, x in _places(canvas, round(shift), image.width, image.width):
        canvas.image(image, (x, y), anchor="topleft")


def _draw_falling_leaves(canvas: Canvas) -> None:
    for n, x in _places(canvas, canvas.tick * 0.2, 150, 240):
        age = (canvas.tick + n * 397) % 1100
        height, swing = max(0, 330 - age * 0.4), _wave(min(age, 825) * 2.5 + n * 90)
        place = x + 200 + 26 * swing - 0.2 * max(0, age - 825), 320 + n * 67 % 170 - height
        opacity = round(min(8, age / 5, (1100 - age) / 10)) / 8
        with canvas.flat(height):
            leaf, angle = art.falling_leaf(n % 3), round(swing * 8) * -6
            canvas.image(leaf, place, angle=angle, opacity=opacity, z=place[1] + height)


def _draw_air(canvas: Canvas, left: int) -> None:
    tick = canvas.tick
    for n, x in _places(canvas, 0, 230, 380):
        strength = round(22 + 10 * _wave(tick * 0.6 + n * 140)) / 32
        top = x + n * 53 % 80, n * 37 % 50
        canvas.image(art.shaft(n % 3), top, "topleft", opacity=strength, additive=True)
    for n, x in _places(canvas, tick * 0.12, 24, 48):
        place = x + 24 + 22 * _wave(tick * 0.5 + n * 71), (n * 173 - tick * 0.11) % 470 + 20
        glint = round(8 * _wave((place[1] - 20) * 720 / 470) ** 2) / 8
        canvas.image(art.mote(1.1 + n % 4 * 0.45), place, opacity=glint, additive=True)
    for n, x in _places(canvas, -left * 0.45, 610, 360):
        canvas.image(art.foreground(n % 3), (x, 408 + n * 17 % 40), "topleft")
