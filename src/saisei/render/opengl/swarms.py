"""Draws a swarm as one instanced call, straight from its columns."""

from functools import lru_cache
from itertools import chain, islice
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei.render.images import Images
from saisei.render.looks import ANGLES, look_layers
from saisei.render.opengl import shaders
from saisei.render.opengl.quads import refill
from saisei.render.opengl.textures import Shelves, new_texture, table_texture
from saisei.sim.picture.draw_list import Bullets
from saisei.sim.picture.pictures import Look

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
        self._turns = lru_cache(512)(self._draw_turns)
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
        turns = [self._turns(look, zoom) for look in looks]
        pairs = list(chain(*turns))
        square = isqrt(sum(pair.size for pair in pairs) // 3)
        shelves = Shelves(max(square, *(pair.shape[1] for pair in pairs)))
        corners = [shelves.place((pair.shape[1], pair.shape[0])) for pair in pairs]
        pixels, parts = np.zeros((shelves.height, shelves.width, 4), np.uint8), []
        for pair, (x, y) in zip(pairs, corners, strict=True):
            height, width = pair.shape[:2]
            pixels[y : y + height, x : x + width] = pair
            parts.append((x, y, x + width // 2, y + height))
        table, unused = np.zeros((len(looks), ANGLES, 4), np.float32), iter(parts)
        for row, directions in zip(table, turns, strict=True):
            row[:] = list(islice(unused, len(directions)))
        atlas = new_texture(self._context, (shelves.width, shelves.height), pixels)
        return atlas, table_texture(self._context, table)

    def _draw_turns(self, look: Look, zoom: float) -> list[NDArray[np.uint8]]:
        angles = [step * 360 / ANGLES for step in range(ANGLES if look.oriented else 1)]
        return [np.hstack(look_layers(look, self._images, zoom, angle)) for angle in angles]
