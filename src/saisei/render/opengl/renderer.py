"""Draws a list into a texture of the canvas's size, to show in a window or to read back."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from saisei.assets.images import NotArrivedError
from saisei.assets.library import Library
from saisei.render.caching import Cache
from saisei.render.images import surface_from
from saisei.render.masks import strengths
from saisei.render.opengl import shaders
from saisei.render.opengl.quads import Quads
from saisei.render.opengl.shadows import Shadows
from saisei.render.opengl.swarms import Swarms
from saisei.render.opengl.textures import new_texture, table_texture
from saisei.render.raster import Rect, Surface
from saisei.render.software.painter import Painter
from saisei.sim.picture.draw_list import Box, Bullets, DrawList, Group, Line, is_same, levelled


class OpenGLRenderer:
    """Repaints a frame whole if any of it changed. Text and polygons arrive as stamps."""

    def __init__(
        self, context: Any, assets: Library, *, pixel_art: bool = False, font: str | None = None
    ) -> None:
        self.context = context
        context.gc_mode = "context_gc"
        self.painter = Painter(assets, pixel_art, font)
        self.dirty: list[Rect] = []
        self.is_incomplete = False  # the last frame lacks an image that a browser is still fetching
        self._quads = Quads(context, self.painter.stamps.sprites)
        self._targets: list[Any] = []  # the frame, and then a spare for each depth of group
        self._size = (0, 0)
        self._last: DrawList | None = None
        self._zero = table_texture(context, np.zeros((1, 1), np.float32))
        self._masks: Cache[Any, Any] = Cache(
            lambda key: table_texture(context, self.painter.greys[key]),
            lambda texture: texture.width * texture.height + 512,
            32,
        )

    @cached_property
    def swarms(self) -> Swarms:
        """What draws the swarms."""
        return Swarms(self.context, self.painter.stamps.images)

    @cached_property
    def _shadows(self) -> Shadows:
        return Shadows(self.context, self.painter.stamps)

    @cached_property
    def _copier(self) -> Any:
        program = self.context.program(shaders.COVER_VERTEX, shaders.COPY_FRAGMENT)
        for unit, name in enumerate(("source", "grey", "strengths", "pushes")):
            program[name] = unit
        return self.context.vertex_array(program, [])

    @cached_property
    def _shower(self) -> Any:
        program = self.context.program(shaders.COVER_VERTEX, shaders.SHOW_FRAGMENT)
        return self.context.vertex_array(program, [])

    def draw(self, frame: DrawList) -> None:
        """Bring the texture up to date."""
        if is_same(self._last, frame) and not self.is_incomplete:
            self.dirty = []
            return
        self._last, self.is_incomplete, context = None, False, self.context
        if frame.size != self._size:
            self._size, self._targets = frame.size, []
        self._quads.discard()
        self._quads.program["canvas"] = frame.size
        context.enable_only(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        self.dirty = [Rect((0, 0), frame.size)]
        self._aim(0, self.dirty[0]).clear(*(part / 255 for part in frame.background[:3]), 1)
        self._paint(frame.commands, self.dirty[0], 0)
        self._last = frame._replace(commands=frame.commands[:])
        context.gc()

    def render(self, frame: DrawList) -> Surface:
        """Return the frame's pixels."""
        self.draw(frame)
        pixels = np.frombuffer(self._targets[0].read(components=4), np.uint8)
        opaque = pixels.reshape(frame.size[1], frame.size[0], 4) | np.array(
            [0, 0, 0, 255], np.uint8
        )
        return surface_from(opaque)

    def forget(self) -> None:
        """Make the next frame a full repaint."""
        self._last = None

    def show(self, area: Rect, window: tuple[int, int]) -> None:
        """Stretch the last frame over an area of the context's window."""
        screen = self.context.screen
        screen.use()
        screen.viewport = screen.scissor = (0, 0, *window)
        screen.clear(0, 0, 0, 1)
        screen.viewport = area.x, window[1] - area.bottom, *area.size
        self._targets[0].color_attachments[0].use(0)
        self._shower.render(self.context.TRIANGLE_STRIP, 4)

    def _aim(self, depth: int, area: Rect) -> Any:
        while len(self._targets) <= depth:
            smooth = not self.painter.stamps.images.pixel_art
            texture = new_texture(self.context, self._size, smooth=smooth)
            self._targets.append(self.context.framebuffer([texture]))
        target = self._targets[depth]
        target.use()
        target.scissor = tuple(area)
        return target

    def _paint(self, commands: Sequence[Any], area: Rect, depth: int) -> None:
        quads = self._quads
        for command in commands:
            kind = type(command)
            try:
                if kind is tuple:
                    quads.sprite(*command)
                elif kind is Box:
                    quads.box(command)
                elif kind is Line:
                    quads.line(command)
                elif kind is Group:
                    quads.flush()
                    if inner := area.clip(command.area):
                        self._group(command, inner, depth)
                        self._aim(0, area)
                elif kind is Bullets:
                    quads.flush()
                    self.swarms.program["canvas"] = self._size
                    self.swarms.draw(command)
                else:
                    quads.stamps(self.painter.stamps.of(command, self._size))
            except NotArrivedError:
                self.is_incomplete = True
                self._aim(0, area)
        quads.flush()

    def _group(self, group: Group, area: Rect, depth: int) -> None:
        if group.mixes:
            depth += 1
            self._copy(0, depth, area)
        self._aim(0, area)
        self._paint(levelled(group.commands), area, depth)
        if group.light:
            self._shadows.light(group, self._targets[0], area)
        if group.ripple:
            self._copy(0, depth + 1, area)
            pushes = table_texture(self.context, np.array([group.ripple], np.float32))
            self._copier.program["rows"] = max(group.area[1], 0), area.left, area.right
            self._copy(depth + 1, 0, area, pushes=pushes)
        if group.mixes:
            grey = self._masks[group.mask.source, group.area[2:]] if group.mask else None
            self._copier.program["mask_corner"] = group.area[:2]
            self._copy(depth, 0, area, grey, table_texture(self.context, strengths(group)[None]))

    def _copy(
        self,
        source: int,
        target: int,
        area: Rect,
        grey: Any = None,
        table: Any = None,
        pushes: Any = None,
    ) -> None:
        self._aim(target, area)
        textures = self._targets[source].color_attachments[0], grey, table, pushes
        for unit, texture in enumerate(textures):
            (texture or self._zero).use(unit)
        self._copier.render(self.context.TRIANGLE_STRIP, 4)
