"""Turns a command into stamps: surfaces with premultiplied alpha, and where they go."""

from collections.abc import Callable
from math import ceil, floor
from typing import Any

from saisei.render.caching import Cache, surface_bytes
from saisei.render.images import Images
from saisei.render.raster import Rect, Surface
from saisei.render.shapes import Stamp, box_surface, line_stamps, polygon_surface
from saisei.render.sprites import NOTHING, Sprites
from saisei.render.text.lettering import Lettering
from saisei.sim.picture.draw_list import Box, Command, Line, Polygon, Text
from saisei.sim.picture.recorder import FAR

Size = tuple[int, int]
_SMALL = 64  # dots and particles come in thousands, so boxes up to this size have a short cut


def _quarter(value: float) -> float:
    """Snap to a quarter of a pixel, so that a moving shape finds itself in the cache."""
    return floor(value * 4 + 0.5) / 4


def snapped(box: Box) -> tuple[float, float, float, float] | None:
    """Return a box's place and size as they are drawn, or None if it cannot be."""
    x, y, width, height = box[:4]
    if not (abs(x) < FAR and abs(y) < FAR and 0 < width < FAR and 0 < height < FAR):
        return None
    if not (abs(box.stroke) < FAR and box.corner == box.corner):
        return None
    return _quarter(x), _quarter(y), _quarter(width), _quarter(height)


def is_sane(line: Line) -> bool:
    """Say whether a line can be drawn."""
    return 0 < line.stroke < FAR and all(abs(each) < FAR for each in (*line.start, *line.end))


class Stamps:
    """Keeps the surfaces that were made most recently."""

    def __init__(self, images: Images, font: str | None = None) -> None:
        self.images = images
        self.sprites = Sprites(images)
        self._smooth = not images.pixel_art
        self._shapes: Cache[tuple[Any, ...], Surface] = Cache(
            lambda key: key[0](*key[1:], self._smooth), surface_bytes, 64
        )
        self._small_boxes = Cache(self._small_box, surface_bytes, 16)
        self._lines: Cache[tuple[Line, Size], list[Stamp]] = Cache(
            lambda key: line_stamps(*key, self._smooth),
            lambda stamps: 512 + sum(surface_bytes(surface) for surface, _ in stamps),
            32,
        )
        self._makers: dict[type, Callable[[Any, Size], list[Stamp]]] = {
            tuple: self.sprites.stamps,
            Box: self._box,
            Line: lambda line, size: self._lines[line, size] if is_sane(line) else [],
            Polygon: self._polygon,
            Text: Lettering(images.assets, font, self._smooth).stamps,
        }

    def of(self, command: Command, size: Size) -> list[Stamp]:
        """Return what to blit on a canvas of this size, for anything but a group or a swarm."""
        return self._makers[type(command)](command, size)

    def _box(self, box: Box, size: Size) -> list[Stamp]:
        if box.width <= _SMALL and box.height <= _SMALL and abs(box.x) + abs(box.y) < FAR:
            left, top = floor(box.x * 4 + 0.5), floor(box.y * 4 + 0.5)
            return [(self._small_boxes[left & 3, top & 3, box[2:]], (left >> 2, top >> 2))]
        return self._any_box(box, size)

    def _small_box(self, key: tuple[int, int, tuple[Any, ...]]) -> Surface:
        stamps = self._any_box(Box(key[0] / 4, key[1] / 4, *key[2]), (1, 1))
        return stamps[0][0] if stamps else NOTHING

    def _any_box(self, box: Box, size: Size) -> list[Stamp]:
        if not (place := snapped(box)):
            return []
        x, y, width, height = place
        if not (area := _visible(x, y, x + width, y + height, size)):
            return []
        place = (x - area.x, y - area.y, width, height)
        return [(self._shapes[box_surface, area.size, place, *box[4:]], area.topleft)]

    def _polygon(self, polygon: Polygon, size: Size) -> list[Stamp]:
        numbers = (polygon.stroke, *(number for point in polygon.points for number in point))
        if len(polygon.points) < 2 or not all(abs(number) < FAR for number in numbers):
            return []
        xs, ys = zip(*polygon.points, strict=True)
        edge = abs(polygon.stroke) / 2 + 1
        area = _visible(min(xs) - edge, min(ys) - edge, max(xs) + edge, max(ys) + edge, size)
        if not area:
            return []
        points = tuple((_quarter(x - area.x), _quarter(y - area.y)) for x, y in polygon.points)
        return [(self._shapes[polygon_surface, area.size, points, *polygon[1:]], area.topleft)]


def _visible(left: float, top: float, right: float, bottom: float, size: Size) -> Rect:
    x, y = floor(left), floor(top)
    area = Rect(x, y, ceil(right) - x, ceil(bottom) - y)
    # A small shape is kept whole, so that it stays in the cache as it crosses an edge.
    whole = area.width * area.height <= 1 << 16 and area.colliderect((0, 0), size)
    return area if whole else area.clip((0, 0), size)
