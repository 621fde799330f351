"""Textures to draw on, and passes that cover a part of one."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from saisei.render.opengl.shaders import COPY_FRAGMENT, COVER_VERTEX
from saisei.render.opengl.textures import new_texture
from saisei.render.raster import Rect

Size = tuple[int, int]
_MOST_SPARES = 16


class Targets:
    """Lends framebuffers, and keeps those that were returned most recently."""

    def __init__(self, context: Any, smooth: bool) -> None:
        self._context, self._smooth = context, smooth
        self._spares: list[Any] = []
        self._array = cache(self._compile)

    def new(self, size: Size) -> Any:
        """Return a framebuffer to keep."""
        return self._context.framebuffer([new_texture(self._context, size, smooth=self._smooth)])

    def forget(self) -> None:
        """Drop the spares, whose sizes will not be asked for again."""
        self._spares = []

    @contextmanager
    def spare(self, size: Size) -> Iterator[Any]:
        """Lend a framebuffer, with anything on it."""
        fitting = [index for index, each in enumerate(self._spares) if each.size == size]
        target = self._spares.pop(fitting[-1]) if fitting else self.new(size)
        try:
            yield target
        finally:
            self._spares = [*self._spares[-_MOST_SPARES:], target]

    @contextmanager
    def copy_of(self, source: Any, area: Rect) -> Iterator[Any]:
        """Lend a framebuffer of the same size, and with the same pixels in an area."""
        with self.spare(source.size) as copy:
            self.cover(copy, area, COPY_FRAGMENT, {"source": source}, shift=(0, 0), box=edges(area))
            yield copy

    def cover(
        self,
        target: Any,
        area: Rect,
        fragment: str,
        images: dict[str, Any],
        blend: tuple[int, int] | None = None,
        **uniforms: Any,
    ) -> None:
        """Run a shader over an area. With no `blend`, it replaces what was there."""
        array = self._array(fragment)
        for name, value in (uniforms | {name: unit for unit, name in enumerate(images)}).items():
            array.program[name] = value
        self.run(array, target, area, list(images.values()), blend)

    def run(
        self, array: Any, target: Any, area: Rect, images: Sequence[Any], blend: Any = None
    ) -> None:
        """Do what `cover` does, with a program whose uniforms are set."""
        context = self._context
        for unit, image in enumerate(images):
            getattr(image, "color_attachments", [image])[0].use(unit)
        aim(target, area)
        if blend:
            context.blend_func = blend
        else:
            context.disable(context.BLEND)
        array.render(context.TRIANGLE_STRIP, 4)
        context.enable(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA

    def _compile(self, fragment: str) -> Any:
        return self._context.vertex_array(self._context.program(COVER_VERTEX, fragment), [])


def aim(target: Any, area: Rect) -> Any:
    """Draw next within an area of a framebuffer, and return that."""
    target.use()
    target.scissor = tuple(area)
    return target


def edges(area: Rect) -> tuple[int, int, int, int]:
    """Return an area's first and last pixels, as a shader clamps to them."""
    return area.x, area.y, area.right - 1, area.bottom - 1
