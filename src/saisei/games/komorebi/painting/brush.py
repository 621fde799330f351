"""Paints leaves, stems and stones large, and shrinks them, for smooth edges."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import cos, radians, sin
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from saisei import Color, Random, Vec, mix

Point = tuple[float, float]
_LEAF = (
    (0, 0),
    (0.2, 0.8),
    (0.45, 1),
    (0.72, 0.65),
    (1, 0),
    (0.72, -0.65),
    (0.45, -1),
    (0.2, -0.8),
)


def ramp(colors: Sequence[Color], share: float) -> Color:
    """Return the colour that lies a share of the way along a list."""
    place = min(max(share, 0), 0.9999) * (len(colors) - 1)
    return mix(colors[int(place)], colors[int(place) + 1], place % 1)


def noise(seed: int, size: tuple[int, int], cells: tuple[int, int]) -> Any:
    """Return smooth noise from about 0 to 1, which repeats from side to side."""
    (across, down), values = cells, Random(seed).uniforms(cells[0] * cells[1])
    padded = np.pad(values.reshape(down, across), ((0, 0), (2, 2)), "wrap").astype(np.float32)
    box = 2, 0, across + 2, down
    return np.asarray(Image.fromarray(padded).resize(size, Image.Resampling.BICUBIC, box))


def graded(colors: Sequence[Color], shares: Any) -> Any:
    """Return RGBA pixels: `ramp` for each of an array of shares."""
    table = np.array([ramp(colors, n / 255) for n in range(256)], np.uint8)
    return table[(shares.clip(0, 1) * 255).astype(np.uint8)]


class Brush:
    """With `wraps`, what crosses one side comes in at the other."""

    def __init__(
        self, size: tuple[int, int], *, fine: int = 3, under: Any = None, wraps: bool = False
    ) -> None:
        self._width, self._fine, self._wraps = size[0], fine, wraps
        large = size[0] * fine, size[1] * fine
        if under is None:
            self._image = Image.new("RGBA", large)
        else:
            self._image = Image.fromarray(under).resize(large, Image.Resampling.NEAREST)
        self._pen: Any = ImageDraw.Draw(self._image)

    def shape(self, points: Iterable[Point], color: Color) -> None:
        """Fill a polygon."""
        fine, corners = self._fine, list(points)
        shifts = [0]
        if self._wraps:
            xs = [x for x, _ in corners]
            shifts += [self._width] * (min(xs) < 0) + [-self._width] * (max(xs) > self._width)
        for shift in shifts:
            self._pen.polygon([((x + shift) * fine, y * fine) for x, y in corners], color)

    def oval(self, center: Point, across: float, down: float, color: Color) -> None:
        """Fill an ellipse with these radii."""
        (x, y), step = center, 40 if across < 3 else 15
        angles = map(radians, range(0, 360, step))
        self.shape([(x + across * cos(each), y + down * sin(each)) for each in angles], color)

    def leaf(
        self, stalk: Point, length: float, angle: float, color: Color, girth: float = 0.26
    ) -> None:
        """Fill a pointed leaf."""
        (x, y), across, down = stalk, length * cos(radians(angle)), length * sin(radians(angle))
        self.shape(
            [
                (x + u * across - v * girth * down, y + u * down + v * girth * across)
                for u, v in _LEAF
            ],
            color,
        )

    def stem(self, points: Sequence[Point], first: float, last: float, color: Color) -> None:
        """Draw a line through points, which tapers from one width to another."""
        left, right = [], []
        runs = [Vec(*end) - start for start, end in pairwise(points)]
        for index, (point, run) in enumerate(zip(points, runs + runs[-1:], strict=True)):
            side = (
                Vec(-run.y, run.x).normalized() * (first + (last - first) * index / len(runs)) / 2
            )
            left.append(point + side)
            right.append(point - side)
        self.shape(left + right[::-1], color)

    def pixels(self, blur: float = 0) -> Any:
        """Return RGBA bytes for a `picture`."""
        image = self._image.convert("RGBa").reduce(self._fine)
        if blur:
            image = image.filter(ImageFilter.GaussianBlur(blur))
        return np.array(image.convert("RGBA"))


def curve(start: Point, bend: Point, end: Point, steps: int = 10) -> list[Vec]:
    """Return points on a curve that is pulled towards `bend`."""
    shares = [n / steps for n in range(steps + 1)]
    return [Vec(*start).lerp(bend, t).lerp(Vec(*bend).lerp(end, t), t) for t in shares]
