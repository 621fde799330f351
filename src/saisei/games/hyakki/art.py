"""Turns the drawings into pictures, and paints the ground and the light."""

from functools import cache
from typing import Any

import numpy as np

from saisei import Animation, Canvas, Picture, Random, Sheet, picture
from saisei.games.hyakki.drawings import DRAWINGS, PALETTE
from saisei.games.hyakki.rules import SCREEN, TILE

GRASS, TUFTS, FLOWERS, PATH, WATER, SHORE, TAKEN = range(1, 8)  # tile ids
_STRIDE = 4  # pictures in a walk


def _color(text: str) -> list[int]:
    return [*bytes.fromhex(text[1:]), 255]


@picture(1, 1)
def _figure(canvas: Canvas, name: str, frame: int, times: int) -> Any:
    """On every other frame the body bobs, and the feet step."""
    rows = DRAWINGS[name].split()
    colors = [[_color(PALETTE[n]) if n in PALETTE else [0] * 4 for n in row] for row in rows]
    pixels = np.pad(np.array(colors, np.uint8), ((2, 1), (2, 2), (0, 0)))
    if frame % 2:
        pixels[:-3] = pixels[1:-2].copy()
        pixels[-3:] = np.roll(pixels[-3:], frame - 2, axis=1)
    inked = pixels[:, :, 3] > 0
    near = np.any([np.roll(inked, by, axis) for by in (-1, 1) for axis in (0, 1)], axis=0)
    pixels[near & ~inked] = _color(PALETTE["k"])
    return pixels.repeat(times, 0).repeat(times, 1)


@cache
def figure(name: str, times: int = 1, frame: int = 0) -> Picture:
    """Return a drawing with its outline."""
    rows = DRAWINGS[name].split()
    width, height = (len(rows[0]) + 4) * times, (len(rows) + 3) * times
    return _figure(name, frame, times)._replace(width=width, height=height)


@cache
def walk(name: str, times: int = 1) -> Animation:
    """Return a drawing that walks."""
    return Animation([figure(name, times, frame) for frame in range(_STRIDE)], ticks=8)


@picture(TILE * 7, TILE)
def _tiles(canvas: Canvas) -> None:
    rng = Random("tiles")

    def scatter(tile: int, color: str, count: int, width: int, height: int) -> None:
        for _ in range(count):
            x, y = rng.randrange(TILE - width), rng.randrange(TILE - height)
            canvas.rect(((tile - 1) * TILE + x, y, width, height), color)

    canvas.clear("#22383f")
    for tile in (GRASS, TUFTS, FLOWERS, TAKEN):
        scatter(tile, "#1e323a", 7, 5, 2)
        scatter(tile, "#2b4749", 16 if tile == TUFTS else 4, 1, 3)
    scatter(FLOWERS, "#7d3448", 4, 2, 2)
    canvas.rect(((PATH - 1) * TILE, 0, TILE, TILE), "#2f3044")
    for x, y, width in ((0, 0, 19), (20, 0, 11), (0, 16, 9), (10, 16, 21)):
        canvas.rect(((PATH - 1) * TILE + x, y, width, 15), "#3b3d53")
    scatter(PATH, "#44465e", 6, 4, 1)
    for tile in (WATER, SHORE):
        canvas.rect(((tile - 1) * TILE, 0, TILE, TILE), "#141d44")
        scatter(tile, "#26376e", 3, 7, 1)
    canvas.rect(((SHORE - 1) * TILE, 0, TILE, 7), "#2a2433")
    canvas.rect(((SHORE - 1) * TILE, 7, TILE, 1), "#3d5590")
    canvas.rect(((TAKEN - 1) * TILE + 1, 12, TILE - 2, 18), "#172630", corner=9)


TILES = Sheet(_tiles(), TILE, TILE)


@picture(int(SCREEN.width), int(SCREEN.height))
def dusk(canvas: Canvas) -> Any:
    """Dark at the edges, with a lantern's warmth in the middle."""
    down, across = np.indices(canvas.size[::-1])
    far = np.hypot(across / canvas.size[0] - 0.5, (down / canvas.size[1] - 0.5) * 0.62) * 2
    pixels = np.zeros((*far.shape, 4))
    pixels[:] = np.where((far < 0.36)[:, :, None], (255, 190, 110, 0), (10, 4, 30, 0))
    pixels[:, :, 3] = np.maximum((0.36 - far) * 110, (far - 0.36) * 170).clip(0, 150)
    return pixels.astype(np.uint8)
