"""Weather that is only for show. It follows from the tick, and is dim, to pass for no bullet."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from saisei import Bloom, Canvas, Random, Vec, maths, mix, picture
from saisei.games.storm.scenery import HEIGHT, WIDTH, Rgb

Weather = Callable[[Canvas, Rgb], None]
_MARGIN = 60
_STRIKE_TICKS, _BETWEEN_STRIKES = 40, 170


@cache
def _scattered(count: int) -> list[list[float]]:
    """For each speck, its first place and how near it is, all from 0 to 1."""
    specks: list[list[float]] = Random(count).uniforms(3 * count).reshape(-1, 3).tolist()
    return specks


def _blown(canvas: Canvas, count: int, wind: Vec) -> Iterator[tuple[float, float, int]]:
    """Yield the places of specks, and their sizes from 1 to 3. The larger ones go faster."""
    width, height = WIDTH + 2 * _MARGIN, HEIGHT + 2 * _MARGIN
    for x, y, nearness in _scattered(count):
        run = canvas.tick * (0.6 + nearness)
        x, y = (x * width + wind.x * run) % width, (y * height + wind.y * run) % height
        yield x - _MARGIN, y - _MARGIN, 1 + int(nearness * 3)


@picture(20, 20)
def _petal(canvas: Canvas, size: int, angle: int) -> None:
    outline = (-2.6, 0), (-0.8, -1.4), (1.6, -1.2), (2.6, 0), (1, 1.1), (-1.2, 0.9)
    points = [canvas.bounds.center + (Vec(*each) * size).rotated(angle) for each in outline]
    canvas.polygon(points, (235, 150, 170), opacity=0.2 + 0.07 * size)


def petals(canvas: Canvas, light: Rgb) -> None:
    for number, (x, y, size) in enumerate(_blown(canvas, 45, Vec(-0.9, 1.9))):
        phase = canvas.tick * 3 + number * 47
        canvas.image(_petal(size, phase // 15 % 12 * 15), (x + 9 * maths.sin(phase), y))


@picture(64, 64)
def _streak(canvas: Canvas, size: int, wind: Vec, light: Rgb) -> None:
    half, middle = wind.normalized() * (9 * size + 3), canvas.bounds.center
    color = mix(light, "white", 0.4)
    canvas.line(middle - half, middle + half, color, opacity=0.12 + 0.09 * size)


def _streaks(canvas: Canvas, count: int, wind: Vec, light: Rgb) -> None:
    streaks = [_streak(size, wind, light) for size in (1, 2, 3)]
    for x, y, size in _blown(canvas, count, wind):
        canvas.image(streaks[size - 1], (x, y))


def rain(canvas: Canvas, light: Rgb) -> None:
    _streaks(canvas, 100, Vec(-2.5, 13), light)


def gale(canvas: Canvas, light: Rgb) -> None:
    _streaks(canvas, 80, Vec(13, 9), light)


@picture(WIDTH, HEIGHT)
def _rays(canvas: Canvas, light: Rgb) -> Any:
    """A low sun, off the top left corner."""
    x, y = (
        np.arange(WIDTH, dtype=np.float32) - 60,
        np.arange(HEIGHT, dtype=np.float32)[:, None] + 160,
    )
    angle = np.arctan2(y, x)
    beams = (np.sin(angle * 23) + np.sin(angle * 37 + 2) * 0.6 + 0.4).clip(0) * 0.3 + 0.4
    strength = (beams * (1 - np.hypot(x, y) / 950).clip(0) ** 2)[..., None]
    colors = (np.array(light, np.float32) + np.array((50, 30, -20), np.float32)) * strength
    return np.dstack([colors, np.full_like(angle, 255)]).clip(0, 255).astype(np.uint8)


def rays(canvas: Canvas, light: Rgb) -> None:
    canvas.image(_rays(light), (0, 0), anchor="topleft", additive=True)


@picture(320, 320)
def _strike(canvas: Canvas, seed: int) -> None:
    """Lightning inside a cloud, far below."""
    canvas.gradient(canvas.bounds, ["#463a88", "#151030", "black"], radial=True)
    rng = Random(seed)
    for branch in range(5):
        points, heading = [canvas.bounds.center], 72 * branch + rng.uniform(0, 50)
        for _ in range(9):
            points.append(
                points[-1] + Vec.polar(heading + rng.uniform(-55, 55), rng.uniform(6, 19))
            )
        canvas.polygon(points, "#8c80d8", width=1.5, closed=False)
    canvas.filter(Bloom(2, radius=4, threshold=0.5))


def lightning(canvas: Canvas, light: Rgb) -> None:
    """One local glow in three seconds, which never flashes the screen."""
    number, age = divmod(canvas.tick, _BETWEEN_STRIKES)
    if age < _STRIKE_TICKS:
        x, y, _ = _scattered(23)[number % 23]
        place, share = (240 + 480 * x, 60 + 500 * y + 2 * age), 1 - age // 4 * 4 / _STRIKE_TICKS
        canvas.image(_strike(number % 3), place, additive=True, opacity=share * share)
