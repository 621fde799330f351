"""Boxes, circles, lines and polygons as surfaces with smooth edges and premultiplied alpha."""

from itertools import pairwise

import numpy as np
import pygame

from saisei.render.images import surface_from
from saisei.sim.colors import Rgba
from saisei.sim.geometry import Point, Vec


def premultiplied(color: Rgba) -> Rgba:
    """Scale red, green and blue by alpha."""
    red, green, blue, alpha = color
    return (
        (red * alpha + 127) // 255,
        (green * alpha + 127) // 255,
        (blue * alpha + 127) // 255,
        alpha,
    )


def box_surface(
    size: tuple[int, int], box: tuple[float, ...], color: Rgba, stroke: float, corner: float
) -> pygame.Surface:
    """Draw the part of a rounded box that falls within `size`, by each pixel's distance from it."""
    left, top, width, height = box
    corner = max(0, min(corner, width / 2, height / 2))
    across = np.abs(np.arange(size[0], dtype=np.float32) + (0.5 - left - width / 2))
    down = np.abs(np.arange(size[1], dtype=np.float32) + (0.5 - top - height / 2))[:, None]
    across, down = across - (width / 2 - corner), down - (height / 2 - corner)
    outside = np.sqrt(np.maximum(across, 0) ** 2 + np.maximum(down, 0) ** 2)
    distance = outside + np.minimum(np.maximum(across, down), 0) - corner
    cover = np.clip(0.5 - distance, 0, 1)
    if stroke:
        cover -= np.clip(0.5 - distance - stroke, 0, 1)
    levels = (np.arange(256)[:, None] * np.array(premultiplied(color)) + 127) // 255
    return surface_from(levels.astype(np.uint8)[(cover * 255 + 0.5).astype(np.uint8)])


def polygon_surface(
    size: tuple[int, int], points: tuple[Point, ...], color: Rgba, stroke: float, closed: bool
) -> pygame.Surface:
    """Draw a polygon or its outline larger than needed, and shrink it."""
    fine = 4 if size[0] * size[1] <= 160 * 160 else 2
    surface = pygame.Surface((size[0] * fine, size[1] * fine), pygame.SRCALPHA)
    corners = [Vec(x * fine - 0.5, y * fine - 0.5) for x, y in points]
    ink, reach = premultiplied(color), max(stroke * fine - 1, 0) / 2

    def fill(outline: list[Vec]) -> None:
        pygame.draw.polygon(surface, ink, [(round(x), round(y)) for x, y in outline])

    if not stroke and len(corners) > 2:
        fill(corners)
    else:
        for start, end in pairwise(corners + corners[:closed]):
            along = (end - start).normalized() * reach
            side = Vec(-along.y, along.x)
            fill([start + side, end + side, end - side, start - side])
        for joint in corners if closed else corners[1:-1]:
            pygame.draw.circle(surface, ink, joint + (1, 1), reach)
    return pygame.transform.smoothscale(surface, size)
