"""A few brushes over Pillow. All is painted at twice its size, for smooth edges."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageChops, ImageColor, ImageDraw, ImageFilter

FINE = 2
Points = Sequence[float]  # x, y, x, y...


def rounded(points: Points, *, closed: bool) -> list[float]:
    """Cut a path's corners until it is a curve. A point given twice stays sharp."""
    path = np.reshape(np.array(points, float), (-1, 2))
    for _ in range(4):
        here, after = (path, np.roll(path, -1, 0)) if closed else (path[:-1], path[1:])
        cut = np.stack([here * 0.75 + after * 0.25, here * 0.25 + after * 0.75], 1).reshape(-1, 2)
        path = cut if closed else np.vstack([path[:1], cut, path[-1:]])
    return [float(each) for each in path.ravel()]


def mirrored(points: Points, middle: float) -> list[float]:
    """Complete a shape from its left half."""
    pairs = list(zip(points[::2], points[1::2], strict=True))
    return [*points, *(each for x, y in reversed(pairs) for each in (2 * middle - x, y))]


class Easel:
    """A picture in the making. See-through colours belong in a `layer`."""

    def __init__(self, width: int = 1280, height: int = 720, seed: int = 0) -> None:
        self.size = width, height
        self.rng = np.random.default_rng(seed)
        self.image = Image.new("RGBA", (width * FINE, height * FINE))

    @property
    def _pen(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.image)

    def box(
        self, x: float, y: float, width: float, height: float, color: str, corner: float = 0
    ) -> None:
        edges = [each * FINE for each in (x, y, x + width, y + height)]
        self._pen.rounded_rectangle(edges, corner * FINE, color)

    def oval(
        self, x: float, y: float, across: float, down: float, color: str, ring: float = 0
    ) -> None:
        edges = [each * FINE for each in (x - across, y - down, x + across, y + down)]
        self._pen.ellipse(edges, None if ring else color, color, round(ring * FINE))

    def shape(self, points: Points, color: str) -> None:
        self._pen.polygon([each * FINE for each in points], color)

    def blob(self, points: Points, color: str, ink: str = "") -> None:
        path = rounded(points, closed=True)
        self.shape(path, color)
        if ink:
            self.line(path + path[:2], ink, 2)

    def line(self, points: Points, color: str, width: float = 2) -> None:
        self._pen.line([each * FINE for each in points], color, round(width * FINE), "curve")

    def stroke(self, points: Points, color: str, width: float = 2) -> None:
        """Draw a curve that thins towards its ends, as a brush does."""
        path = np.reshape(rounded(points, closed=False), (-1, 2))
        along = np.asarray(np.gradient(path, axis=0))
        side = along[:, ::-1] * (1, -1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
        side *= (width / 2 * (0.3 + 0.7 * np.sin(np.linspace(0, np.pi, len(path)))))[:, None]
        self.shape(np.vstack([path + side, (path - side)[::-1]]).ravel().tolist(), color)

    def wash(self, top: float, bottom: float, *colors: str) -> None:
        """Fill a band from edge to edge with colours that run into each other downwards."""
        strip = np.array([[ImageColor.getcolor(each, "RGBA")] for each in colors], float)[:, 0]
        rows = np.linspace(0, len(colors) - 1, round((bottom - top) * FINE))
        column = np.stack([np.interp(rows, range(len(colors)), part) for part in strip.T], 1)
        band = Image.fromarray(column[:, None].astype(np.uint8)).resize(
            (self.image.width, len(rows))
        )
        self.image.alpha_composite(band, (0, round(top * FINE)))

    @contextmanager
    def layer(self, *, blur: float = 0, opacity: float = 1, inside: bool = False) -> Iterator[None]:
        """Paint on glass, and then lay it down. `inside` keeps it to what is painted already."""
        below, self.image = self.image, Image.new("RGBA", self.image.size)
        yield
        glass = self.image
        if blur:
            glass = (
                glass.convert("RGBa").filter(ImageFilter.GaussianBlur(blur * FINE)).convert("RGBA")
            )
        alpha = glass.getchannel("A").point(lambda level: level * opacity)
        glass.putalpha(ImageChops.multiply(alpha, below.getchannel("A")) if inside else alpha)
        self.image = Image.alpha_composite(below, glass)

    def glow(self, x: float, y: float, radius: float, color: str, strength: float = 1) -> None:
        """Add light."""
        rows, columns = np.ogrid[: self.image.height, : self.image.width]
        distance = np.hypot(columns / FINE - x, rows / FINE - y).astype(np.float32) / radius
        light = (strength * np.exp(-2.2 * distance))[..., None] * ImageColor.getrgb(color)[:3]
        lamp = Image.fromarray(np.minimum(light, 255).astype(np.uint8)).convert("RGBA")
        self.image = ImageChops.screen(self.image, lamp)

    def finished(self) -> Image.Image:
        """Return the picture at its own size."""
        return self.image.resize(self.size, Image.Resampling.LANCZOS)
