"""Draws a swarm as one instanced call, straight from its columns."""

from functools import lru_cache
from math import isqrt
from typing import Any

import numpy as np

from saisei.render.images import Images
from saisei.render.looks import look_layers
from saisei.render.opengl import shaders
from saisei.render.opengl.quads import refill
from saisei.render.opengl.textures import Shelves, new_texture, table_texture
from saisei.sim.drawing import Bullets
from saisei.sim.pictures import Look

_COLUMNS: dict[str, tuple[str, Any]] = {
    **dict.fromkeys(("x", "y", "vx", "vy"), ("f", np.float32)),
    **{"look": ("u2", np.uint16), "life": ("i", np.int32), "color": ("4f1", np.uint32)},
}


class Swarms:
    """Keeps an atlas for each recent set of looks."""

    def __init__(self, context: Any, images: Images) -> None:
        self._context, self._images = context, images
        self.program = context.program(shaders.BULLET_VERTEX, shaders.BULLET_FRAGMENT)
        self.program["looks"] = 1
        self._buffers = {name: context.buffer(reserve=64, dynamic=True) for name in _COLUMNS}
        layout = [(self._buffers[name], f"{kind}/i", name) for name, (kind, _) in _COLUMNS.items()]
        self.array = context.vertex_array(self.program, layout)
        self._layers = lru_cache(512)(lambda look, zoom: look_layers(look, images, zoom))
        self._atlas = lru_cache(32)(self._pack)

    def draw(self, bullets: Bullets) -> None:
        """Draw every living bullet, the newest in front."""
        if not len(bullets.x):
            return
        for unit, texture in enumerate(self._atlas(bullets.looks, round(bullets.zoom * 32) / 32)):
            texture.use(unit)
        with np.errstate(all="ignore"):  # the shader drops what overflows
            for name, (_, kind) in _COLUMNS.items():
                refill(self._buffers[name], np.ascontiguousarray(getattr(bullets, name), kind))
        self.program["view"] = (*bullets.offset, bullets.zoom)
        self.array.render(self._context.TRIANGLE_STRIP, 4, instances=len(bullets.x))

    def _pack(self, looks: tuple[Look, ...], zoom: float) -> tuple[Any, Any]:
        """Return the pixels, with each look's two layers side by side, and a table of places."""
        pairs = [np.hstack(self._layers(look, zoom)) for look in looks]
        square = isqrt(sum(pair.size for pair in pairs) // 2)
        shelves = Shelves(max(square, *(pair.shape[1] for pair in pairs)))
        corners = [shelves.place((pair.shape[1], pair.shape[0])) for pair in pairs]
        pixels = np.zeros((shelves.height, shelves.width, 4), np.uint8)
        table = np.zeros((len(looks), 2, 4), np.float32)
        for row, look, pair, (x, y) in zip(table, looks, pairs, corners, strict=True):
            height, width = pair.shape[:2]
            pixels[y : y + height, x : x + width] = pair
            row[0], row[1] = (x, y, x + width // 2, y + height), look.oriented
        size, smooth = (shelves.width, shelves.height), not self._images.pixel_art
        atlas = new_texture(self._context, size, pixels, smooth=smooth)
        return atlas, table_texture(self._context, table)
