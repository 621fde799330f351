"""Keeps a frame's pixels, and repaints the parts that change."""

from dataclasses import replace
from itertools import groupby
from typing import Any

import pygame

from saisei.assets.library import Library
from saisei.render.dirty import Changes
from saisei.render.software.atlas import TILE
from saisei.render.software.backdrops import Backdrops, cover
from saisei.render.software.bullets import BulletPainter
from saisei.render.software.guarded import guarded, with_guards, without_guards
from saisei.render.software.sprite_runs import FramePainter
from saisei.sim.picture.draw_list import Bullets, Command, DrawList

# A group is painted whole for each rectangle that touches it. Past this, the rest go as one.
_MOST_GROUPED = 300


def _fill(picture: pygame.Surface, areas: list[pygame.Rect], color: int) -> None:
    """SDL's own fill writes past the cache, which slows both it and the blits that follow."""
    pixels = with_guards(picture)[:, TILE:]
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
        self._backdrops = Backdrops(self.stamps.sprites)
        self._bullets = BulletPainter(self.stamps.images, thread_count)
        self._frame = self._clipped = guarded((1, 1))

    def render(self, frame: DrawList) -> pygame.Surface:
        """Return the frame's pixels. The next call reuses the surface, so do not draw on it."""
        if self._frame.size != frame.size:
            self._frame = guarded(frame.size)
        target = self._frame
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
        _fill(target, dirty, color)
        waiting, painter, self.painter.grouped = dirty[:], self.painter, 0
        while waiting:
            area = waiting.pop()
            if painter.grouped > _MOST_GROUPED:
                area, waiting = area.unionall(waiting), []
                _fill(target, [area], color)
            target.set_clip(area)
            paint([commands[index] for index in area.collidelistall(boxes)], target, self._swarm)

    def _paint_whole(self, commands: list[Any], target: pygame.Surface, color: int) -> None:
        backdrops = self._backdrops.leading(commands, self.dirty[0])
        swarm_fills = bool(commands) and isinstance(commands[0], Bullets)
        if not (swarm_fills or cover(backdrops, self.dirty[0])):
            _fill(target, self.dirty, color)
        for each in backdrops:
            each.copy_to(target)
        commands = commands[len(backdrops) :] if backdrops else commands
        if Bullets not in map(type, commands):
            return self.painter.paint(commands, target, self._swarm)
        # Swarms that share an atlas, such as trails and their heads, go as one and hide each other.
        for number, (shared, run) in enumerate(groupby(commands, _atlas_and_view)):
            if shared:
                background = color if swarm_fills and not number else None
                self._bullets.paint([*run], with_guards(target), background)
            else:
                self.painter.paint([*run], target, self._swarm)

    def _swarm(self, bullets: Bullets, target: pygame.Surface) -> None:
        area = target.get_clip()
        if area.size == target.size:
            return self._bullets.paint([bullets], with_guards(target))
        # The kernels clip only to a whole frame, so give them one of the clip's size.
        if self._clipped.size != area.size:
            self._clipped = guarded(area.size)
        part = without_guards(target, area)
        copy = without_guards(self._clipped, self._clipped.get_rect())
        copy[:] = part
        offset = bullets.offset[0] - area.x, bullets.offset[1] - area.y
        self._bullets.paint([replace(bullets, offset=offset)], with_guards(self._clipped))
        part[:] = copy
