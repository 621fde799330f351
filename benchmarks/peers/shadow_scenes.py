"""Seeded glades that both the ray tracer and Saisei draw, white on white, so only light shows."""

from functools import cache
from typing import Any

import numpy as np
from peers.ray_tracer import Card, rays_to_sun, trace

from saisei import Canvas, Sun, picture
from saisei.render.images import pixels_of
from saisei.sim.picture.recorder import draw_list_of

SIZE = (320, 200)
DIAMETER = 3  # of the sun, in degrees
SUNS = ((50, 55), (115, 48), (250, 62))  # direction and elevation, for each glade


@cache
def glade(number: int) -> list[Card]:
    """Three figures and a low roof, under three layers of leaves that are partly out of view."""
    rng, (direction, elevation) = np.random.default_rng(number), np.radians(SUNS[number])
    rows, columns = np.mgrid[:72, :36] + 0.5
    figure = np.hypot(columns - 18, rows - 11) < 11
    figure |= (rows > 20) & (np.abs(columns - 18) < 5 + rows / 6)
    cards = [Card(figure, 40 + 95 * n, int(rng.integers(30, 110))) for n in range(3)]
    cards.append(Card(np.ones((26, 50), bool), 82, 20, 30))
    rows, columns = np.mgrid[:230, :330]
    for height in (100, 140, 180):
        mask = np.zeros(rows.shape, bool)
        for x, y, radius in rng.uniform((14, 14, 4), (316, 216, 13), (75, 3)):
            mask |= (columns - x) ** 2 + (rows - y) ** 2 < radius**2
        reach = height / np.tan(elevation)
        x, y = -reach * np.cos(direction), -reach * np.sin(direction) - height - 20
        cards.append(Card(mask, round(x), round(y), height))
    return cards


def sun_over(number: int, **changes: Any) -> Sun:
    """Return a glade's sun, with the texels of 2 pixels that a 960 × 540 game has by default."""
    return Sun(*SUNS[number], ambient=0, map_size=SIZE[0] // 2)._replace(**changes)


def traced(number: int, rays: int, diameter: float = DIAMETER) -> tuple[Any, Any]:
    """Return the true light, and each pixel's height."""
    return trace(glade(number), SIZE, rays_to_sun(*SUNS[number], diameter, rays))


def _paint(canvas: Canvas, number: int, index: int) -> Any:
    return np.where(glade(number)[index].mask[..., None], 255, np.zeros(4, np.uint8))


@cache
def _image(number: int, index: int) -> Any:
    return picture(*glade(number)[index].mask.shape[::-1])(_paint)(number, index)


def drawn(renderer: Any, number: int, sun: Sun) -> Any:
    """Return Saisei's light, from 0 to 1."""
    canvas = Canvas(SIZE)
    canvas.clear("white")
    with canvas.sunlight(sun):
        for index, card in enumerate(glade(number)):
            with canvas.upright(thickness=0) if card.height is None else canvas.flat(card.height):
                canvas.image(_image(number, index), (card.x, card.y), anchor="topleft")
    return pixels_of(renderer.render(draw_list_of(canvas)))[..., 1] / 255
