"""Paints commands on a surface, within its clip, with pygame-ce's blits."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from math import floor
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from saisei.assets.library import Library
from saisei.errors import SaiseiError
from saisei.render.caching import Cache
from saisei.render.images import LONGEST_SIDE, Images, premultiplied, surface_from
from saisei.render.masks import strengths
from saisei.render.raster import (
    BLEND_PREMULTIPLIED,
    BLEND_RGBA_ADD,
    BLEND_RGBA_MULT,
    SRCALPHA,
    Rect,
    Surface,
    pixels_of,
    stretched_grey,
    surface_from_bgra,
)
from saisei.render.shapes import Stamp, bounds_of
from saisei.render.stamps import Stamps
from saisei.sim.picture.draw_list import (
    Box,
    Bullets,
    Command,
    DrawList,
    Figures,
    Group,
    holds,
    levelled,
)
from saisei.sim.picture.pictures import ImageSource
from saisei.sim.picture.recorder import FAR

if TYPE_CHECKING:
    from saisei.render.software.filters import FilterPainter
    from saisei.render.software.shadows import ShadowPainter

SwarmPainter = Callable[[Bullets, Surface], None]
_MOST_SPARES = 4
_BATCH = 200  # a longer one would hold enough tuples to set off the garbage collector


class Painter:
    """Draws frames for the software back end, and pictures for both."""

    def __init__(self, assets: Library, pixel_art: bool = False, font: str | None = None) -> None:
        self.stamps = Stamps(Images(assets, self._picture, pixel_art), font)
        self._ready = self.stamps.sprites.ready
        self.grouped = 0  # how many commands have been painted inside groups
        self.greys = Cache(self._grey, lambda grey: grey.nbytes + 512, 32)
        self._spares: list[Surface] = []

    @cached_property
    def _shadows(self) -> "ShadowPainter":
        from saisei.render.software.shadows import ShadowPainter

        return ShadowPainter(self.stamps)

    @cached_property
    def _filters(self) -> "FilterPainter":
        from saisei.render.software.filters import FilterPainter

        return FilterPainter(self.stamps.images.assets)

    def paint(self, commands: Sequence[Any], target: Surface, swarms: SwarmPainter) -> None:
        """Draw back to front."""
        batch: list[Stamp] = []
        known = self._ready.get  # quicker than [], which a subclass of dict slows down
        batch_blend = BLEND_PREMULTIPLIED
        for command in commands:
            if type(command) is tuple:
                art, x, y = command
                surface, left, top, blend = known(art) or self._ready[art]
            elif _is_direct(command):
                target.fblits(batch, batch_blend)
                batch.clear()
                self._paint_direct(command, target, swarms)
                continue
            else:
                surface, blend = None, BLEND_PREMULTIPLIED
            if blend != batch_blend or len(batch) > _BATCH:
                target.fblits(batch, batch_blend)
                batch, batch_blend = [], blend
            if surface is None:
                batch += self.stamps.of(command, target.size)
                continue
            x, y = x + left, y + top
            if x > -1e7 and x < 1e7 and y > -1e7 and y < 1e7:  # FAR, with no look-up
                batch.append((surface, (floor(x), floor(y))))
        target.fblits(batch, batch_blend)

    def _paint_direct(self, command: Any, target: Surface, swarms: SwarmPainter) -> None:
        if isinstance(command, Box):
            target.fill(command.color, target.get_clip().clip(command[:4]))
        elif isinstance(command, Group):
            self._group(command, target, swarms)
        elif isinstance(command, Figures):
            self._figures(command, target, swarms)
        else:
            swarms(command, target)

    def _figures(self, figures: Figures, target: Surface, swarms: SwarmPainter) -> None:
        Painter.paint(self, [*figures.sprites()], target, swarms)

    def bounds(self, command: Any, size: tuple[int, int]) -> Rect:
        """Return a box outside which a command changes nothing."""
        if type(command) is tuple:
            art, x, y = command
            surface, left, top, _ = self._ready.get(art) or self._ready[art]
            if surface is not None and -FAR < x < FAR and -FAR < y < FAR:
                return Rect((floor(x + left), floor(y + top)), surface.size)
        if isinstance(command, Bullets | Figures):
            return Rect((0, 0), size)
        if isinstance(command, Group):
            if command.ripple or command.light or command.filters or command.turn:
                return Rect(command.area)
            boxes = [box for each in command.commands if (box := self.bounds(each, size))]
            return boxes[0].unionall(boxes).clip(command.area) if boxes else Rect()
        if isinstance(command, Box) and _is_fill(command):
            return Rect(command[:4])
        return bounds_of(self.stamps.of(command, size))

    def _group(self, group: Group, target: Surface, swarms: SwarmPainter) -> None:
        is_costly = group.mixes or group.blend
        area = target.get_clip().clip(self.bounds(group, target.size) if is_costly else group.area)
        if not area:
            return
        part = target.subsurface(area)
        before = part.copy() if group.mixes else None
        if turn := group.turn:
            used, smooth = Rect((0, 0), turn.used), not self.stamps.images.pixel_art
            with self._layer((turn.side, turn.side), used) as layer:
                self._paint_in_place(group, layer, used, swarms)
                self._filters.lay_turned(layer, turn, smooth, target, area)
        elif group.blend:
            with self._layer(target.size, area) as layer:
                self._paint_in_place(group, layer, area, swarms)
                self._filters.lay(layer, group.blend, target, area)
        else:
            self._paint_in_place(group, target, area, swarms)
        skipped = area.y - max(group.area[1], 0)
        for row, push in enumerate(group.ripple[skipped : skipped + area.height]):
            if push:
                part.subsurface(0, row, area.width, 1).scroll(push, 0)
        if before is not None:
            self._mix(group, area, part, before)

    def _paint_in_place(
        self, group: Group, target: Surface, area: Rect, swarms: SwarmPainter
    ) -> None:
        commands, outer = levelled(group.commands), target.get_clip()
        self.grouped += len(commands)
        target.set_clip(area)
        try:
            self.paint(commands, target, swarms)
            if group.light:
                self._shadows.light(group, target, area)
            if group.filters:
                self._filters.apply(group, target, area)
        finally:
            target.set_clip(outer)

    @contextmanager
    def _layer(self, size: tuple[int, int], area: Rect) -> Iterator[Surface]:
        """Lend a surface on which an area is clear."""
        fitting = [index for index, each in enumerate(self._spares) if each.size == size]
        layer = self._spares.pop(fitting[-1]) if fitting else self._new_layer(size)
        layer.fill((0, 0, 0, 0), area)
        try:
            yield layer
        finally:
            self._spares = [*self._spares[-_MOST_SPARES:], layer]

    def _new_layer(self, size: tuple[int, int]) -> Surface:
        return Surface(size, SRCALPHA)

    def _mix(self, group: Group, area: Rect, after: Surface, before: Surface) -> None:
        """Mixing two finished pictures, unlike a clear layer, keeps additive drawing right."""
        table = strengths(group).astype(np.uint32)
        for surface, shares in ((after, table), (before, 255 - table)):
            if group.mask is None:
                surface.fill([int(shares[0])] * 4, special_flags=BLEND_RGBA_MULT)
                continue
            grey = self.greys[group.mask.source, group.area[2:]]
            x, y = area.x - group.area[0], area.y - group.area[1]
            weights = (shares * 0x01010101).take(grey[y : y + area.height, x : x + area.width])
            surface.blit(surface_from_bgra(weights), special_flags=BLEND_RGBA_MULT)
        after.blit(before, special_flags=BLEND_RGBA_ADD)

    def _grey(self, key: tuple[ImageSource, tuple[int, int]]) -> NDArray[np.uint8]:
        """Stretch a mask over an area."""
        if max(key[1]) > LONGEST_SIDE:
            raise SaiseiError(f"A group with a mask is at most {LONGEST_SIDE} pixels a side.")
        images = self.stamps.images
        return stretched_grey(images.surface(key[0]), key[1], not images.pixel_art)

    def _picture(self, frame: DrawList) -> Surface:
        target = Surface(frame.size, SRCALPHA)
        target.fill(premultiplied(frame.background))
        self.paint(frame.commands, target, _refuse_swarm)
        if holds(frame.commands, lambda each: type(each) is Group and (each.filters or each.blend)):
            # A glow is light with no alpha, which a blit would skip.
            pixels = pixels_of(target).copy()
            pixels[:, :, 3] = pixels.max(axis=2)
            return surface_from(pixels)
        return target


def _refuse_swarm(bullets: Bullets, target: Surface) -> None:
    raise SaiseiError("A picture cannot hold a swarm. Draw the swarm in a scene's draw.")


def _is_direct(command: Command) -> bool:
    kind = type(command)
    return kind in (Group, Bullets, Figures) or (isinstance(command, Box) and _is_fill(command))


def _is_fill(box: Box) -> bool:
    x, y, width, height, color, stroke, corner = box
    if corner or stroke or color[3] != 255 or x % 1 or y % 1 or width % 1 or height % 1:
        return False
    return abs(x) < FAR and abs(y) < FAR and 0 < width < FAR and 0 < height < FAR
