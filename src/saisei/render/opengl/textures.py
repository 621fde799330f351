"""Textures, and packing many pictures into one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei.errors import SaiseiError


def new_texture(
    context: Any, size: tuple[int, int], data: Any = None, *, smooth: bool = False
) -> Any:
    """Return a texture of four bytes a pixel."""
    return _texture(context, size, 4, data, "f1", smooth)


def table_texture(context: Any, values: NDArray[Any]) -> Any:
    """Return a texture of rows and columns of bytes or float32, with one value or four in each."""
    kind = "f1" if values.dtype == np.uint8 else "f4"
    components = 1 if values.ndim == 2 else values.shape[2]
    return _texture(context, values.shape[1::-1], components, values.tobytes(), kind, False)


def _texture(
    context: Any, size: tuple[int, ...], components: int, data: Any, kind: str, smooth: bool
) -> Any:
    if max(size) > (limit := context.info["GL_MAX_TEXTURE_SIZE"]):
        raise SaiseiError(f"This GPU's textures end at {limit} pixels. Use --renderer software.")
    texture = context.texture(size, components, data, dtype=kind)
    texture.filter = (context.LINEAR if smooth else context.NEAREST,) * 2
    texture.repeat_x = texture.repeat_y = False
    return texture


class Shelves:
    """Hands out boxes in rows, with things of about one height to a row."""

    def __init__(self, width: int) -> None:
        self.width, self.height = width, 0
        self._open: dict[int, tuple[int, int]] = {}

    def place(self, size: tuple[int, int]) -> tuple[int, int]:
        """Return a free corner. `height` grows as far as it must."""
        height = -(-size[1] // 16) * 16
        x, y = self._open.get(height, (self.width, 0))
        if x + size[0] > self.width:
            x, y, self.height = 0, self.height, self.height + height
        self._open[height] = x + size[0], y
        return x, y
