"""Keeps a frame's pixels, and repaints the parts that change."""

from dataclasses import replace
from itertools import groupby
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from saisei.assets.library import Library
from saisei.render.dirty import Changes
from saisei.render.software.atlas import TILE
from saisei.render.software.bullets import BulletPainter
from saisei.render.software.sprite_runs import FramePainter
from saisei.sim.picture.draw_list import Bullets, Command, DrawList

_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)
# A group is painted whole for each rectangle that touches it. Past this, the rest go as one.
_MOST_GROUPED = 300


class _Guarded:
    """A picture with spare columns at each side, which the swarm kernels may write on."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.whole = pygame.Surface((size[0] + 2 * TILE, size[1]), 0, 32, _MASKS)
        self.picture = self.whole.subsurface((TILE, 0), size)

    def pixels(self) -> NDArray[np.uint32]:
        return np.asarray(self.whole.get_buffer()).view(np.uint32).reshape(self.whole.height, -1)

    def fill(self, areas: list[pygame.Rect], color: int) -> None:
        """SDL's own fill writes past the cache, which slows both it and the blits that follow."""
        pixels = self.pixels()[:, TILE:]
        for x, y, width, height in areas:
            pixels[y : y + height, x : x + width] = color


def _atlas_and_view(command: Command) -> object:
    return isinstance(command, Bullets) and (command.looks, command.zoom, command.offset)


class SoftwareRenderer:
    """Needs no window. After `render`, `dirty` holds the boxes that it repainted."""

    def __init__(
        self,
        assets: Library,
        thread_count: int | None = None,
        *,
        pixel_art: bool = False,
        font: str | None = None,
    ) -> None:
        self.painter = FramePainter(assets, pixel_art, font, thread_count)
        self.stamps = self.painter.stamps
        self.dirty: list[pygame.Rect] = []
        self._changes = Changes(self.painter.bounds)
        self._bullets = BulletPainter(self.stamps.images, thread_count)
        self._frame = self._clipped = _Guarded((1, 1))

    def render(self, frame: DrawList) -> pygame.Surface:
        """Return the frame's pixels. The next call reuses the surface, so do not draw on it."""
        if self._frame.picture.size != frame.size:
            self._frame = _Guarded(frame.size)
        target = self._frame.picture
        try:
            self._repaint(frame, target)
        except BaseException:
            self.forget()
            raise
        finally:
            target.set_clip(None)
        return target

    def forget(self) -> None:
        """Make the next frame a full repaint."""
        self._changes.forget()

    def _repaint(self, frame: DrawList, target: pygame.Surface) -> None:
        dirty, paint = self._changes.since_last(frame), self.painter.paint
        self.dirty = [target.get_rect()] if dirty is None else dirty
        commands, boxes = frame.commands, self._changes.boxes
        color = target.map_rgb(frame.background)
        if dirty is None:
            return self._paint_whole(commands, target, color)
        self._frame.fill(dirty, color)
        waiting, painter, self.painter.grouped = dirty[:], self.painter, 0
        while waiting:
            area = waiting.pop()
            if painter.grouped > _MOST_GROUPED:
                area, waiting = area.unionall(waiting), []
                self._frame.fill([area], color)
            target.set_clip(area)
            paint([commands[index] for index in area.collidelistall(boxes)], target, self._swarm)

    def _paint_whole(self, commands: list[Any], target: pygame.Surface, color: int) -> None:
        if not (commands and isinstance(commands[0], Bullets)):
            self._frame.fill(self.dirty, color)
        if Bullets not in map(type, commands):
            return self.painter.paint(commands, target, self._swarm)
        # Swarms that share an atlas, such as trails and their heads, go as one and hide each other.
        for number, (shared, run) in enumerate(groupby(commands, _atlas_and_view)):
            if shared:
                self._bullets.paint([*run], self._frame.pixels(), None if number else color)
            else:
                self.painter.paint([*run], target, self._swarm)

    def _swarm(self, bullets: Bullets, target: pygame.Surface) -> None:
        area = target.get_clip()
        if area.size == target.size:
            return self._bullets.paint([bullets], self._frame.pixels())
        # The kernels clip only to a whole frame, so give them one of the clip's size.
        if self._clipped.picture.size != area.size:
            self._clipped = _Guarded(area.size)
        self._clipped.picture.blit(target, (0, 0), area)
        offset = bullets.offset[0] - area.x, bullets.offset[1] - area.y
        self._bullets.paint([replace(bullets, offset=offset)], self._clipped.pixels())
        target.blit(self._clipped.picture, area)
