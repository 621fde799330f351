"""Lights a painted area."""

from typing import Any

import numpy as np
import pygame

from saisei.kernels import threads
from saisei.render.shadows import filters
from saisei.render.shadows.planning import Grid, Plan, Planner
from saisei.render.software import shadow_kernels as kernels
from saisei.render.stamps import Stamps
from saisei.sim.picture.draw_list import Group

_PIXELS_A_THREAD = 100_000  # below this, waking a thread costs more than it saves


class ShadowPainter:
    """Keeps the arrays that a light needs."""

    def __init__(self, stamps: Stamps) -> None:
        self._planner = Planner(stamps)
        self._thread_count = threads.thread_count()
        self._arrays: dict[object, Any] = {}

    def light(self, group: Group, target: pygame.Surface, area: pygame.Rect) -> None:
        """Multiply an area, which the group has been painted on, by its light."""
        plan, alpha = self._planner.plan(group, area, target.size), self._planner.silhouettes.alpha
        grid = plan.grid
        parts = max(1, min(self._thread_count, area.width * area.height // _PIXELS_A_THREAD))
        depth = self._array("depth", grid.rows * grid.columns)

        def cast(part: int) -> None:
            first, last = grid.rows * part // parts, grid.rows * (part + 1) // parts
            kernels.cast(depth, grid.columns, first, last, plan.casters, alpha, grid.texel)

        threads.share(cast, parts)
        if plan.filter == filters.DEPTH:
            target.fill("white", area)
        maps = depth, *self._moments(plan, depth, parts), grid.columns, grid.texel, grid.radius
        pattern = filters.irregular_pattern(grid.radius) @ np.array([1, grid.columns], np.int32)
        heights = plan.receivers[:, 6] / filters.DEPTH_STEPS
        powers = filters.steepness(plan.highest) * (heights - plan.highest / 2)
        with np.errstate(over="ignore"):  # only the other filters have heights that far out
            exposures = np.exp(powers).astype(np.float32)
        tuning = *plan.phase, plan.highest, exposures, plan.bleed_cut
        ceiling = float(plan.casters[:, 6].max(initial=0) / filters.DEPTH_STEPS)
        shares = self._array("shares", target.width * target.height, np.uint8), target.width
        (x, y), pitch = target.get_abs_offset(), target.get_pitch() // 4
        pixels = np.asarray(target.get_abs_parent().get_buffer()).view(np.uint32)
        colors = np.array([plan.shade, plan.lit], np.float32)

        def receive(part: int) -> None:
            lines = self._array(("lines", part), 2 * grid.columns).reshape(2, -1)
            wide = self._array(("wide", part), 2 * grid.columns * grid.texel)
            how = plan.filter, pattern.ravel(), *tuning, ceiling, *lines, wide
            kernels.receive(*shares, part, parts, plan.receivers, alpha, *maps, *how)
            box = *area.topleft, *area.bottomright, part, parts
            kernels.tint(pixels, y * pitch + x, pitch, *shares, *box, *colors)

        threads.share(receive, parts)

    def _moments(self, plan: Plan, depth: Any, parts: int) -> tuple[Any, Any]:
        """Return the two maps that a blurred filter reads."""
        if plan.filter not in filters.BLURRED:
            return depth, depth
        first, second = self._array("first", len(depth)), self._array("second", len(depth))
        if plan.filter == filters.VSM:
            sources, parts = (depth, np.square(depth, out=second)), min(parts, 2)

            def blur(part: int) -> None:
                for n in range(part, 2, parts):
                    self._blur(sources[n], (first, second)[n], plan.grid, part)

            threads.share(blur, parts)
        elif plan.filter == filters.INTEGER_VSM:
            self._blur(np.floor(depth, out=second), first, plan.grid, 0)
            np.rint(first, out=first)
        else:
            np.subtract(plan.highest / 2, depth, out=first)
            first *= filters.steepness(plan.highest)
            self._blur(np.exp(first, out=first), first, plan.grid, 0)
        return first, second

    def _blur(self, source: Any, target: Any, grid: Grid, part: int) -> None:
        longest = max(grid.rows, grid.columns)
        turned = self._array(("turned", part), len(source))
        turned.fill(0)
        tails = self._array(("tails", part), longest * (2 * grid.radius + 2))
        rest = grid.radius, tails, self._array(("head", part), longest)
        kernels.blur_across(source, turned, grid.rows, grid.columns, *rest)
        kernels.blur_across(turned, target, grid.columns, grid.rows, *rest)

    def _array(self, name: object, length: int, kind: Any = np.float32) -> Any:
        if len(self._arrays.get(name, ())) < length:
            self._arrays[name] = np.zeros(length + length // 4, kind)
        return self._arrays[name][:length]
