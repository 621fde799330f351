"""Draws a list into a texture of the canvas's size, to show in a window or to read back."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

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
from saisei.render.opengl.targets import Targets, aim
from saisei.render.opengl.textures import table_texture
from saisei.render.raster import Rect, Surface
from saisei.render.software.painter import Painter
from saisei.sim.picture.draw_list import (
    Box,
    Bullets,
    DrawList,
    Figures,
    Group,
    Line,
    is_same,
    levelled,
)

if TYPE_CHECKING:
    from saisei.render.opengl.filters import Filters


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
        self._targets = Targets(context, not pixel_art)
        self._frame: Any = None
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
    def _filters(self) -> "Filters":
        from saisei.render.opengl.filters import Filters

        return Filters(self.context, self._targets, self.painter.stamps.images)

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
            self._targets.forget()
            self._size, self._frame = frame.size, self._targets.new(frame.size)
        self._quads.discard()
        context.enable_only(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        self.dirty = [Rect((0, 0), frame.size)]
        aim(self._frame, self.dirty[0]).clear(*(part / 255 for part in frame.background[:3]), 1)
        self._paint(frame.commands, self._frame, self.dirty[0])
        self._last = frame._replace(commands=frame.commands[:])
        context.gc()

    def render(self, frame: DrawList) -> Surface:
        """Return the frame's pixels."""
        self.draw(frame)
        pixels = np.frombuffer(self._frame.read(components=4), np.uint8)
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
        self._frame.color_attachments[0].use(0)
        self._shower.render(self.context.TRIANGLE_STRIP, 4)

    def _paint(self, commands: Sequence[Any], target: Any, area: Rect) -> None:
        quads = self._quads
        self._resume(target, area)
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
                        self._group(command, target, inner)
                        self._resume(target, area)
                elif kind is Figures:
                    quads.figures(command)
                elif kind is Bullets:
                    quads.flush()
                    self.swarms.program["canvas"] = target.size
                    self.swarms.draw(command)
                else:
                    quads.stamps(self.painter.stamps.of(command, target.size))
            except NotArrivedError:
                self.is_incomplete = True
                self._resume(target, area)
        quads.flush()

    def _resume(self, target: Any, area: Rect) -> None:
        aim(target, area)
        self._quads.program["canvas"] = target.size

    def _group(self, group: Group, target: Any, area: Rect) -> None:
        if not group.mixes:
            return self._paint_group(group, target, area)
        targets = self._targets
        with targets.copy_of(target, area) as before:
            self._paint_group(group, target, area)
            grey = self._masks[group.mask.source, group.area[2:]] if group.mask else self._zero
            table = table_texture(self.context, strengths(group)[None])
            with targets.copy_of(target, area) as after:
                images = {"before": before, "after": after, "grey": grey, "strengths": table}
                targets.cover(
                    target, area, shaders.MIX_FRAGMENT, images, mask_corner=group.area[:2]
                )

    def _paint_group(self, group: Group, target: Any, area: Rect) -> None:
        if turn := group.turn:
            with self._targets.spare((turn.side, turn.side)) as layer:
                self._paint_layer(group, layer, Rect((0, 0), turn.used))
                self._filters.lay_turned(layer, turn, target, area)
        elif group.blend:
            with self._targets.spare(target.size) as layer:
                self._paint_layer(group, layer, area)
                self._filters.lay(layer, group.blend, target, area)
        else:
            self._paint_in_place(group, target, area)
        if group.ripple:
            pushes = table_texture(self.context, np.array([group.ripple], np.float32))
            rows = max(group.area[1], 0), area.left, area.right
            with self._targets.copy_of(target, area) as copy:
                images = {"source": copy, "pushes": pushes}
                self._targets.cover(target, area, shaders.RIPPLE_FRAGMENT, images, rows=rows)

    def _paint_layer(self, group: Group, layer: Any, area: Rect) -> None:
        aim(layer, area).clear(0, 0, 0, 0)
        self._paint_in_place(group, layer, area)

    def _paint_in_place(self, group: Group, target: Any, area: Rect) -> None:
        self._paint(levelled(group.commands), target, area)
        if group.light:
            self._shadows.light(group, target, area)
        if group.filters:
            self._filters.apply(group, target, area)
