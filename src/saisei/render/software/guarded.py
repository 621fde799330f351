"""Pictures with spare columns at each side, which the swarm kernels may write on."""

import numpy as np
import pygame
from numpy.typing import NDArray

from saisei.render.software.atlas import TILE


def guarded(size: tuple[int, int], *, clear: bool = False) -> pygame.Surface:
    """Return such a picture. Only a clear one has alpha."""
    masks = 0xFF0000, 0xFF00, 0xFF, 0xFF000000 * clear
    whole = pygame.Surface((size[0] + 2 * TILE, size[1]), pygame.SRCALPHA * clear, 32, masks)
    return whole.subsurface((TILE, 0), size)


def with_guards(picture: pygame.Surface) -> NDArray[np.uint32]:
    """Return its own memory as rows, with the spare columns."""
    whole = picture.get_abs_parent()
    return np.asarray(whole.get_buffer()).view(np.uint32).reshape(whole.height, -1)


def without_guards(picture: pygame.Surface, area: pygame.Rect) -> NDArray[np.uint32]:
    """Return the memory of a part of it."""
    return with_guards(picture)[area.top : area.bottom, TILE + area.left : TILE + area.right]
