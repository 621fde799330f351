"""Images as surfaces with premultiplied alpha, from files or from painters."""

import io
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from saisei.assets.library import Library
from saisei.errors import AssetError, SaiseiError
from saisei.sim.canvas import Canvas
from saisei.sim.drawing import DrawList
from saisei.sim.pictures import ImageSource, Picture

LONGEST_SIDE = 8192


def surface_from(pixels: NDArray[Any]) -> pygame.Surface:
    """Make a surface of a height × width × 4 array of RGBA bytes, which must be premultiplied."""
    ordered = np.ascontiguousarray(pixels[:, :, [2, 1, 0, 3]], np.uint8)
    return pygame.image.frombytes(ordered.tobytes(), ordered.shape[1::-1], "BGRA")


def pixels_of(surface: pygame.Surface) -> NDArray[np.uint8]:
    """Undo `surface_from`."""
    data = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8)
    return data.reshape(surface.height, surface.width, 4)


class Images:
    """Decodes or paints each image once. `paint` draws a list on a clear surface."""

    def __init__(self, assets: Library, paint: Callable[[DrawList], pygame.Surface]) -> None:
        self.assets = assets
        self._paint = paint
        self._decoded: dict[str, pygame.Surface] = {}

    def surface(self, source: ImageSource) -> pygame.Surface:
        """Return an image at its own size."""
        if isinstance(source, Picture):
            return self._painted(source)
        if source not in self._decoded:
            self._decoded[source] = self._decode(source)
        return self._decoded[source]

    def _decode(self, name: str) -> pygame.Surface:
        from PIL import Image

        data = self.assets.read(name)
        too_large = f"{name} is too large: the limit is {LONGEST_SIDE} pixels a side."
        try:
            with warnings.catch_warnings(action="ignore"):
                image = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "GIF", "BMP", "WEBP"))
            if max(image.size) > LONGEST_SIDE:
                raise AssetError(too_large)
            return surface_from(np.asarray(image.convert("RGBA"))).premul_alpha()
        except Image.DecompressionBombError:
            raise AssetError(too_large) from None
        except (OSError, ValueError, SyntaxError) as error:
            message = f"{name} is damaged, or is not a PNG, JPEG, GIF, BMP or WebP image."
            raise AssetError(message) from error

    def _painted(self, picture: Picture) -> pygame.Surface:
        if not 0 < min(picture[2:]) <= max(picture[2:]) <= LONGEST_SIDE:
            raise SaiseiError(f"A picture is from 1 to {LONGEST_SIDE} pixels a side.")
        canvas = Canvas((picture.width, picture.height))
        canvas.clear((0, 0, 0, 0))
        pixels = picture.painter.__wrapped__(canvas, *picture.arguments)  # type: ignore[attr-defined]
        if pixels is None:
            return self._paint(canvas._finish())
        if np.shape(pixels) != (picture.height, picture.width, 4):
            raise SaiseiError(
                f"{picture.painter.__name__} returned an array of shape {np.shape(pixels)}. "
                f"Return ({picture.height}, {picture.width}, 4): height, width and RGBA."
            )
        return surface_from(pixels).premul_alpha()
