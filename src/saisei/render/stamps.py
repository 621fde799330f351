"""Turns a command into a stamp: a surface with premultiplied alpha, and where it goes."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import cache
from math import ceil, floor, isfinite
from typing import Any, NamedTuple

import pygame

from saisei.render.images import LONGEST_SIDE, Images
from saisei.render.shapes import box_surface, polygon_surface, premultiplied
from saisei.sim.colors import WHITE, Rgba
from saisei.sim.drawing import Box, Image, Polygon, Text
from saisei.sim.geometry import Vec
from saisei.sim.pictures import ImageSource

CACHE_BYTES = 96 << 20
_FAR = 1e7


class Stamp(NamedTuple):
    surface: pygame.Surface
    x: int
    y: int
    additive: bool = False


@cache
def _font(size: int) -> pygame.font.Font:
    pygame.font.init()
    return pygame.font.Font(None, round(size * 1.35))


def _quarter(value: float) -> float:
    """Snap to a quarter of a pixel, so that a moving shape finds itself in the cache."""
    return round(value * 4) / 4


class Stamps:
    """Keeps the surfaces that were used most recently."""

    def __init__(self, images: Images) -> None:
        self.images = images
        self._cache: OrderedDict[Hashable, pygame.Surface] = OrderedDict()
        self._bytes = 0

    def stamp(self, command: Box | Polygon | Image | Text, size: tuple[int, int]) -> Stamp | None:
        """Return None if nothing of the command would show on a canvas of this size."""
        if isinstance(command, Polygon):
            return self._polygon(command, size)
        if not (abs(command.x) < _FAR and abs(command.y) < _FAR):
            return None
        if isinstance(command, Box):
            return self._box(command, size)
        return self._image(command) if isinstance(command, Image) else self._text(command)

    def cached(self, make: Callable[..., pygame.Surface], *arguments: Any) -> pygame.Surface:
        """Return `make(*arguments)`, made at most once while it stays in use."""
        key = (make, arguments)
        if key in self._cache:
            self._cache.move_to_end(key)
            return self._cache[key]
        surface = self._cache[key] = make(*arguments)
        self._bytes += _cost(surface)
        while self._bytes > CACHE_BYTES and len(self._cache) > 1:
            self._bytes -= _cost(self._cache.popitem(last=False)[1])
        return surface

    def _box(self, box: Box, size: tuple[int, int]) -> Stamp | None:
        if not (0 < box.width < _FAR and 0 < box.height < _FAR):
            return None
        x, y, width, height = map(_quarter, box[:4])
        area = _visible(x, y, x + width, y + height, size)
        if not area:
            return None
        place = (x - area.x, y - area.y, width, height)
        return Stamp(self.cached(box_surface, area.size, place, *box[4:]), area.x, area.y)

    def _polygon(self, polygon: Polygon, size: tuple[int, int]) -> Stamp | None:
        if len(polygon.points) < 2 or not all(abs(n) < _FAR for p in polygon.points for n in p):
            return None
        xs, ys = zip(*polygon.points, strict=True)
        edge = polygon.stroke / 2 + 1
        area = _visible(min(xs) - edge, min(ys) - edge, max(xs) + edge, max(ys) + edge, size)
        if not area:
            return None
        points = tuple((_quarter(x - area.x), _quarter(y - area.y)) for x, y in polygon.points)
        return Stamp(self.cached(polygon_surface, area.size, points, *polygon[1:]), area.x, area.y)

    def _image(self, image: Image) -> Stamp | None:
        original = self.cached(self.images.surface, image.source)
        width, height = original.width * image.scale[0], original.height * image.scale[1]
        if not (
            isfinite(image.angle) and all(0.5 < abs(n) <= LONGEST_SIDE for n in (width, height))
        ):
            return None
        angle = round(image.angle) % 360
        style = (round(width), round(height)), angle, image.tint
        surface = self.cached(self._transformed, image.source, *style)
        center = Vec((0.5 - image.anchor[0]) * abs(width), (0.5 - image.anchor[1]) * abs(height))
        x, y = center.rotated(angle) + (image.x, image.y) - Vec(*surface.size) / 2
        return Stamp(surface, floor(x + 0.5), floor(y + 0.5), image.additive)

    def _transformed(
        self, source: ImageSource, size: tuple[int, int], angle: int, tint: Rgba
    ) -> pygame.Surface:
        surface = self.cached(self.images.surface, source)
        if size != surface.size:
            surface = pygame.transform.smoothscale(surface, (abs(size[0]), abs(size[1])))
            surface = pygame.transform.flip(surface, size[0] < 0, size[1] < 0)
        if angle % 90:
            surface = pygame.transform.rotozoom(surface, -angle, 1)
        elif angle:
            surface = pygame.transform.rotate(surface, -angle)
        if tint != WHITE:
            surface = surface.copy()
            surface.fill(premultiplied(tint), special_flags=pygame.BLEND_RGBA_MULT)
        return surface

    def _text(self, text: Text) -> Stamp | None:
        if not text.text or not 1 <= text.size <= 1024:
            return None
        surface = self.cached(_text_surface, text.text, round(text.size), text.color)
        x, y = text.x - surface.width * text.anchor[0], text.y - surface.height * text.anchor[1]
        return Stamp(surface, floor(x + 0.5), floor(y + 0.5))


def _text_surface(text: str, size: int, color: Rgba) -> pygame.Surface:
    surface = _font(size).render(text.replace("\0", ""), True, WHITE).copy().premul_alpha()
    surface.fill(premultiplied(color), special_flags=pygame.BLEND_RGBA_MULT)
    return surface


def _visible(
    left: float, top: float, right: float, bottom: float, size: tuple[int, int]
) -> pygame.Rect:
    area = pygame.Rect(
        floor(left), floor(top), ceil(right) - floor(left), ceil(bottom) - floor(top)
    )
    # A small shape is kept whole, so that it stays in the cache as it crosses an edge.
    whole = area.width * area.height <= 1 << 16 and area.colliderect((0, 0), size)
    return area if whole else area.clip((0, 0), size)


def _cost(surface: pygame.Surface) -> int:
    return surface.width * surface.height * 4 + 512
