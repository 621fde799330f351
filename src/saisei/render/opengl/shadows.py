"""Lights a painted area: the depth map, its blur and the filters all run on the GPU."""

from functools import cache
from typing import Any

import numpy as np

from saisei.render.opengl import shadow_shaders as shaders
from saisei.render.opengl.quads import refill
from saisei.render.opengl.shaders import COVER_VERTEX
from saisei.render.opengl.textures import table_texture
from saisei.render.raster import Rect
from saisei.render.shadows import filters
from saisei.render.shadows.planning import Plan, Planner
from saisei.render.shadows.silhouettes import ROW
from saisei.render.stamps import Stamps
from saisei.sim.picture.draw_list import Group

_UNITS = ("alphas", "depths", "moments", "blocks", "pattern", "shares")
_GROWTH = 128  # targets grow by this many texels, so that a moving sun seldom remakes them


class Shadows:
    """Keeps the programs and the targets that a light needs."""

    def __init__(self, context: Any, stamps: Stamps) -> None:
        self._context, self._planner = context, Planner(stamps)
        self._boxes = context.buffer(reserve=64, dynamic=True)
        self._pass = cache(self._compile)
        self._pattern = cache(
            lambda radius: table_texture(context, filters.irregular_pattern(radius).astype("f4"))
        )
        self._targets: dict[str, Any] = {}
        self._alphas: Any = None
        self._uploaded = 0, 0
        self._uniforms: dict[str, Any] = {}

    def light(self, group: Group, frame: Any, area: Rect) -> None:
        """Multiply an area of a framebuffer, which the group has been painted on, by its light."""
        context, plan = self._context, self._planner.plan(group, area, frame.size)
        self._uniforms = {name: unit for unit, name in enumerate(_UNITS)}
        self._uniforms |= plan._asdict() | plan.grid._asdict()
        self._uniforms |= {"kind": plan.filter, "steepness": filters.steepness(plan.highest)}
        self._upload()
        self._bind(alphas=self._alphas, pattern=self._pattern(plan.grid.radius))
        size = plan.grid.columns, plan.grid.rows
        depths = self._aim("depths", size, 1, "f4")
        self._targets["depths"].clear()
        context.blend_equation = context.MAX
        self._draw(shaders.CAST_FRAGMENT, plan.casters, target=size)
        context.blend_equation = context.FUNC_ADD
        self._bind(depths=depths)
        if plan.filter in filters.BLURRED:
            self._blur(plan)
        shares = self._aim("shares", frame.size, 1, "u1")
        self._draw(shaders.RECEIVE_FRAGMENT, plan.receivers, target=frame.size)
        frame.use()
        frame.scissor = tuple(area)
        if plan.filter == filters.DEPTH:
            frame.clear(1, 1, 1, 1, viewport=tuple(area))
        self._bind(shares=shares)
        context.blend_func = context.DST_COLOR, context.SRC_COLOR
        self._draw(shaders.TINT_FRAGMENT)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA

    def _blur(self, plan: Plan) -> None:
        size = plan.grid.columns, plan.grid.rows
        self._context.disable(self._context.BLEND)
        moments = self._aim("moments", size, 2, "f4")
        self._targets["moments"].clear()
        self._draw(shaders.MOMENTS_FRAGMENT)
        for axis, name in (((1, 0), "halfway"), ((0, 1), "moments")):
            self._bind(moments=moments, blocks=moments)
            blocks = self._aim("blocks", size, 2, "f4")
            self._draw(shaders.BLUR_FRAGMENT, axis=axis, finishing=False)
            self._bind(blocks=blocks)
            moments = self._aim(name, size, 2, "f4")
            self._draw(shaders.BLUR_FRAGMENT, axis=axis, finishing=True)
        self._bind(moments=moments)
        self._context.enable(self._context.BLEND)

    def _upload(self) -> None:
        """Send the silhouettes that the texture lacks."""
        kept = self._planner.silhouettes
        rows, (edition, used) = kept.alpha.reshape(-1, ROW), self._uploaded
        if self._alphas is None or self._alphas.height != len(rows) or edition != kept.edition:
            self._alphas = table_texture(self._context, rows)
        elif used < kept.used:
            fresh = rows[used // ROW : kept.used // ROW + 1]
            self._alphas.write(fresh, (0, used // ROW, ROW, len(fresh)))
        self._uploaded = kept.edition, kept.used

    def _aim(self, name: str, size: tuple[int, int], components: int, kind: str) -> Any:
        """Draw next on the corner of a target that is at least this large. Return its texture."""
        target = self._targets.get(name)
        if target is None or target.width < size[0] or target.height < size[1]:
            known = target.size if target else size
            width, height = -(-np.maximum(size, known) // _GROWTH) * _GROWTH
            texture = table_texture(self._context, np.zeros((height, width, components), kind))
            target = self._targets[name] = self._context.framebuffer([texture])
        target.use()
        target.viewport = 0, 0, *size
        return target.color_attachments[0]

    def _bind(self, **textures: Any) -> None:
        for name, texture in textures.items():
            texture.use(_UNITS.index(name))

    def _draw(self, fragment: str, boxes: Any = None, **uniforms: Any) -> None:
        """Draw a table's rectangles, or else cover the target."""
        if boxes is not None and not len(boxes):
            return
        array, uniforms = self._pass(fragment), self._uniforms | uniforms
        for name in uniforms.keys() & set(array.program):
            array.program[name] = uniforms[name]
        if boxes is not None:
            refill(self._boxes, boxes)
        array.render(self._context.TRIANGLE_STRIP, 4, instances=1 if boxes is None else len(boxes))

    def _compile(self, fragment: str) -> Any:
        layouts = {
            shaders.CAST_FRAGMENT: [(self._boxes, "4i 3i/i", "box", "source")],
            shaders.RECEIVE_FRAGMENT: [(self._boxes, "4i 3i 3i/i", "box", "source", "extra")],
        }
        vertex = shaders.BOX_VERTEX if fragment in layouts else COVER_VERTEX
        program = self._context.program(vertex, fragment)
        return self._context.vertex_array(program, layouts.get(fragment, []))
