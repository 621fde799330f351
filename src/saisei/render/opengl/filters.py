"""Filters an area of a framebuffer, and lays one framebuffer over another."""

from functools import cached_property
from typing import Any

from saisei.render.filters.planning import MOST_WEIGHTS, Spread, matrix_of, shade_of, spread_of
from saisei.render.images import Images
from saisei.render.opengl import filter_shaders as shaders
from saisei.render.opengl.own_shaders import OwnShaders
from saisei.render.opengl.targets import Targets, edges
from saisei.render.raster import Rect
from saisei.sim.numbers.geometry import Vec
from saisei.sim.picture.draw_list import Group, Turn
from saisei.sim.picture.filters import Bloom, Blur, Grade, Vignette


class Filters:
    """Does what the software back end's `FilterPainter` does."""

    def __init__(self, context: Any, targets: Targets, images: Images) -> None:
        self._context, self._targets, self._images = context, targets, images

    @cached_property
    def _own(self) -> OwnShaders:
        return OwnShaders(self._context, self._targets, self._images)

    def apply(self, group: Group, target: Any, area: Rect) -> None:
        """Put an area through each of a group's filters."""
        for each in group.filters:
            if isinstance(each, Blur | Bloom):
                self._spread(spread_of(each), target, area)
            elif isinstance(each, Grade):
                reds, greens, blues = map(tuple, matrix_of(each).tolist())
                self._recolor(shaders.GRADE, target, area, reds=reds, greens=greens, blues=blues)
            elif isinstance(each, Vignette):
                shade = shade_of(each, group.area)
                self._recolor(shaders.VIGNETTE, target, area, **shade._asdict())
            else:
                self._own.apply(each, Rect(group.area), target, area)

    def lay(self, layer: Any, blend: str, target: Any, area: Rect) -> None:
        """Blend an area of a layer over the same area of a framebuffer."""
        context = self._context
        own = context.DST_COLOR if blend == "multiply" else context.ONE
        how, covering = (own, context.ONE_MINUS_SRC_ALPHA), float(blend != "add")
        self._pass(shaders.LAY, layer, area, target, area, how, covering=covering)

    def lay_turned(self, layer: Any, turn: Turn, target: Any, area: Rect) -> None:
        """Cover an area of a framebuffer with a turned layer."""
        over = self._context.ONE, self._context.ONE_MINUS_SRC_ALPHA
        place = {"pivot": turn.pivot, "corner": turn.corner, "axis": tuple(Vec.polar(turn.angle))}
        used, smooth = Rect((0, 0), turn.used), not self._images.pixel_art
        self._pass(
            shaders.LAY_TURNED, layer, used, target, area, over, smooth_edges=smooth, **place
        )

    def _recolor(self, fragment: str, target: Any, area: Rect, **uniforms: Any) -> None:
        with self._targets.copy_of(target, area) as copy:
            self._pass(fragment, copy, area, target, area, **uniforms)

    def _spread(self, plan: Spread, target: Any, area: Rect) -> None:
        block, spare = plan.block, self._targets.spare
        small = Rect(0, 0, -(-area.width // block), -(-area.height // block))
        room = -(-target.width // block), -(-target.height // block)
        weights = [*plan.weights.tolist(), *[0.0] * MOST_WEIGHTS][:MOST_WEIGHTS]
        with spare(room) as one, spare(room) as other:
            cut = {"threshold": plan.threshold / 255, "gain": plan.gain}
            self._pass(shaders.SHRINK, target, area, one, small, block=block, **cut)
            self._pass(shaders.BLUR, one, small, other, small, axis=(0, 1), weights=weights)
            self._pass(shaders.BLUR, other, small, one, small, axis=(1, 0), weights=weights)
            if plan.glow is None:
                blend, strength = None, (1.0, 1.0, 1.0, 1.0)
            else:
                blend = self._context.ONE_MINUS_DST_COLOR, self._context.ONE
                strength = plan.glow, plan.glow, plan.glow, 0.0
            how = {"corner": area.topleft, "block": block, "strength": strength}
            self._pass(shaders.ENLARGE, one, small, target, area, blend, **how)

    def _pass(
        self,
        fragment: str,
        source: Any,
        part: Rect,
        target: Any,
        area: Rect,
        blend: Any = None,
        **uniforms: Any,
    ) -> None:
        images = {"source": source}
        self._targets.cover(target, area, fragment, images, blend, box=edges(part), **uniforms)
