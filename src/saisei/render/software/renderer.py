"""Paints a draw list with pygame-ce's blits, and its swarms with kernels."""

from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
import pygame

from saisei.assets.library import Library
from saisei.errors import SaiseiError
from saisei.render.images import Images
from saisei.render.shapes import premultiplied
from saisei.render.software.atlas import TILE
from saisei.render.stamps import Stamps
from saisei.sim.drawing import Box, Bullets, Command, DrawList

if TYPE_CHECKING:
    from saisei.render.software.bullets import BulletPainter

_MASKS = (0xFF0000, 0xFF00, 0xFF, 0)


class SoftwareRenderer:
    """Needs no window."""

    def __init__(self, assets: Library, thread_count: int | None = None) -> None:
        self.stamps = Stamps(Images(assets, self._paint_picture))
        self._thread_count = thread_count
        self._guarded = pygame.Surface((0, 0))

    @cached_property
    def _bullets(self) -> "BulletPainter":
        from saisei.render.software.bullets import BulletPainter

        return BulletPainter(self.stamps.images, self._thread_count)

    def render(self, frame: DrawList) -> pygame.Surface:
        """Return the frame's pixels. The surface is reused by the next call."""
        width, height = frame.size
        if self._guarded.size != (width + 2 * TILE, height):
            self._guarded = pygame.Surface((width + 2 * TILE, height), 0, 32, _MASKS)
        target = self._guarded.subsurface((TILE, 0), frame.size)
        target.fill(frame.background)
        for command in frame.commands:
            if isinstance(command, Bullets):
                pixels = np.asarray(self._guarded.get_buffer()).view(np.uint32)
                self._bullets.paint(command, pixels.reshape(height, -1))
                del pixels  # it locks the surface
            else:
                self._paint(command, target)
        return target

    def _paint_picture(self, frame: DrawList) -> pygame.Surface:
        target = pygame.Surface(frame.size, pygame.SRCALPHA)
        target.fill(premultiplied(frame.background))
        for command in frame.commands:
            self._paint(command, target)
        return target

    def _paint(self, command: Command, target: pygame.Surface) -> None:
        if isinstance(command, Bullets):
            raise SaiseiError("A picture cannot hold a swarm. Draw the swarm in a scene's draw.")
        if isinstance(command, Box) and _is_plain_fill(command):
            target.fill(command.color, target.get_rect().clip(command[:4]))
        elif stamp := self.stamps.stamp(command, target.size):
            blend = pygame.BLEND_RGB_ADD if stamp.additive else pygame.BLEND_PREMULTIPLIED
            target.blit(stamp.surface, (stamp.x, stamp.y), special_flags=blend)


def _is_plain_fill(box: Box) -> bool:
    whole = all(abs(each) < 1e7 and each == int(each) for each in box[:4])
    return whole and min(box[2:4]) > 0 and box.color[3] == 255 and not (box.stroke or box.corner)
