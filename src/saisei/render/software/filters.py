"""Filters a part of a surface, and lays one surface over another."""

import warnings
from collections.abc import Callable
from math import ceil
from typing import Any

import numpy as np

from saisei.assets.library import Library
from saisei.kernels import threads
from saisei.render.filters.glsl import source_of, values_of
from saisei.render.filters.planning import Shade, Spread, matrix_of, shade_of, spread_of
from saisei.render.raster import Rect, Surface, has_alpha, words_of
from saisei.render.software import filter_kernels as kernels
from saisei.sim.numbers.geometry import Vec
from saisei.sim.picture.draw_list import BLENDS, Group, Turn
from saisei.sim.picture.filters import Bloom, Blur, Grade, Vignette
from saisei.sim.picture.shaders import Shader

_PIXELS_A_THREAD = 150_000  # below this, waking a thread costs more than it saves


class FilterPainter:
    """Keeps the arrays that filters need."""

    def __init__(self, assets: Library, thread_count: int | None = None) -> None:
        self._assets = assets
        self._thread_count = thread_count or threads.thread_count()
        self._arrays: dict[object, Any] = {}
        self._has_warned = False

    def apply(self, group: Group, target: Surface, area: Rect) -> None:
        """Put an area through each of a group's filters."""
        for each in group.filters:
            if isinstance(each, Blur | Bloom):
                self._spread(spread_of(each), target, area)
            elif isinstance(each, Grade):
                self._grade(each, target, area)
            elif isinstance(each, Vignette):
                self._shade(shade_of(each, group.area), target, area)
            else:
                self._leave_out(each.shader)

    def lay(self, layer: Surface, blend: str, target: Surface, area: Rect) -> None:
        """Blend an area of a layer over the same area of a surface."""
        box, rest = _box(target, area), (*words_of(layer, area), BLENDS.index(blend))
        self._share(area, area.height, lambda _, *rows: kernels.lay(*box, *rows, *rest))

    def lay_turned(
        self, layer: Surface, turn: Turn, smooth: bool, target: Surface, area: Rect
    ) -> None:
        """Cover an area of a surface with a turned layer."""
        middle = Vec(area.x + 0.5, area.y + 0.5) - turn.pivot
        start = middle.rotated(-turn.angle) + turn.pivot - turn.corner - (0.5, 0.5)
        source = *words_of(layer, layer.get_rect()), *turn.used, *start, *Vec.polar(turn.angle)
        box = _box(target, area)

        def lay(part: int, first: int, last: int) -> None:
            work = self._array(("turned", part), kernels.TURNING_WORK, np.uint32)
            kernels.lay_turned(*box, first, last, *source, smooth, work)

        self._share(area, area.height, lay)

    def _spread(self, plan: Spread, target: Surface, area: Rect) -> None:
        words, pitch = words_of(target, area)
        box, block = (words.view(np.uint8), 4 * pitch, area.width), plan.block
        columns, rows = -(-area.width // block), -(-area.height // block)
        small, blurred = (self._array(name, 4 * columns * rows) for name in ("small", "blurred"))
        length = 4 * (columns + 1) * block

        def shrink(part: int, first: int, last: int) -> None:
            sums = self._array(("sums", part), length, np.uint16)
            how = plan.threshold, plan.gain, plan.glow is None
            kernels.shrink(*box, area.height, first, last, block, *how, sums, small)

        def blur(part: int, first: int, last: int) -> None:
            line = self._array(("line", part), 4 * columns + 8 * len(plan.weights))
            kernels.blur(small, columns, rows, first, last, plan.weights, line, blurred)

        def enlarge(part: int, first: int, last: int) -> None:
            lanes = self._array(("lanes", part), 3 * length, np.uint16)
            how = block.bit_length() - 1, ceil((plan.glow or 0) * 256)
            kernels.enlarge(*box, first, last, blurred, rows, *how, lanes)

        self._share(area, rows, shrink)
        self._share(Rect(0, 0, 2 * columns, 2 * rows), rows, blur)
        self._share(area, area.height, enlarge)

    def _grade(self, grade: Grade, target: Surface, area: Rect) -> None:
        box, rest = _box(target, area), (not has_alpha(target), matrix_of(grade).ravel())
        self._share(area, area.height, lambda _, *rows: kernels.grade(*box, *rows, *rest))

    def _shade(self, shade: Shade, target: Surface, area: Rect) -> None:
        across, down = (
            ((np.arange(start, start + count) + 0.5 - middle) * reach) ** 2 * shade.steepness
            for start, count, middle, reach in zip(
                area.topleft, area.size, shade.middle, shade.reach, strict=True
            )
        )
        numbers = across - shade.start * shade.steepness, down, (*shade.color, shade.strength)
        box = _box(target, area)
        rest = not has_alpha(target), *(np.array(each, np.float32) for each in numbers)
        self._share(area, area.height, lambda _, *rows: kernels.vignette(*box, *rows, *rest))

    def _leave_out(self, shader: Shader) -> None:
        """A missing file or a wrong uniform is still an error, as it will be on a player's GPU."""
        source = source_of(shader, self._assets)
        values_of(shader, source)
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(
                f"Software cannot run GLSL, so this is drawn plain, without {source.name}. "
                "Shaders need --renderer opengl, and cannot be in a @picture.",
                RuntimeWarning,
                stacklevel=1,
            )

    def _share(self, area: Rect, rows: int, work: Callable[[int, int, int], None]) -> None:
        """Give each thread its number, its first row and its last."""
        parts = max(1, min(self._thread_count, area.width * area.height // _PIXELS_A_THREAD, rows))
        threads.share(lambda n: work(n, rows * n // parts, rows * (n + 1) // parts), parts)

    def _array(self, name: object, length: int, kind: Any = np.float32) -> Any:
        if len(self._arrays.get(name, ())) < length:
            self._arrays[name] = np.zeros(length, kind)
        return self._arrays[name][:length]


def _box(surface: Surface, area: Rect) -> tuple[Any, int, int]:
    return *words_of(surface, area), area.width
