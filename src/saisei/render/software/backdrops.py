"""Copies the large, opaque images that a frame begins with, such as a tile map's ground."""

from collections.abc import Sequence
from itertools import combinations
from math import floor
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
import pygame

from saisei.render.software.guarded import without_guards
from saisei.render.sprites import Sprites
from saisei.sim.picture.recorder import FAR

_LARGE = 96 * 96  # a smaller image is blended as soon
_MOST = 48


class Backdrop(NamedTuple):
    surface: pygame.Surface
    corner: tuple[int, int]
    area: pygame.Rect  # of the frame, which it covers

    def copy_to(self, target: pygame.Surface) -> None:
        """Give the pixels that blending would."""
        x, y, width, height = self.area.move(-self.corner[0], -self.corner[1])
        if self.area:
            without_guards(target, self.area)[:] = _rows(self.surface)[
                y : y + height, x : x + width
            ]


class Backdrops:
    """Remembers which surfaces are opaque."""

    def __init__(self, sprites: Sprites) -> None:
        self._ready = sprites.ready
        self._is_opaque: WeakKeyDictionary[pygame.Surface, bool] = WeakKeyDictionary()

    def leading(self, commands: Sequence[Any], frame: pygame.Rect) -> list[Backdrop]:
        """Return one for each of the first commands, as far as those can be copied."""
        found = []
        for command in commands[:_MOST]:
            if type(command) is not tuple or not abs(command[1]) + abs(command[2]) < FAR:
                break
            surface, left, top, blend = self._ready[command[0]]
            if surface is None or blend != pygame.BLEND_PREMULTIPLIED or not self._fits(surface):
                break
            corner = floor(command[1] + left), floor(command[2] + top)
            found.append(Backdrop(surface, corner, frame.clip(corner, surface.size)))
        return found

    def _fits(self, surface: pygame.Surface) -> bool:
        if surface.width * surface.height < _LARGE:
            return False
        if surface not in self._is_opaque:
            is_like_frame = surface.get_shifts() == (16, 8, 0, 24)
            self._is_opaque[surface] = is_like_frame and bool(_rows(surface).min() >= 0xFF000000)
        return self._is_opaque[surface]


def cover(backdrops: list[Backdrop], frame: pygame.Rect) -> bool:
    """Say whether they are sure to hide the whole background."""
    areas = [each.area for each in backdrops]
    if frame in areas:
        return True
    is_enough = sum(each.width * each.height for each in areas) == frame.width * frame.height
    return is_enough and not any(one.colliderect(other) for one, other in combinations(areas, 2))


def _rows(surface: pygame.Surface) -> Any:
    return np.asarray(surface.get_view("2")).T
