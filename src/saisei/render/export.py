"""Rendered frames as PNG and GIF files' bytes."""

import io
from collections.abc import Iterable
from typing import Any

import pygame

THUMBNAIL_WIDTH = 192


def png(surface: pygame.Surface) -> bytes:
    """Encode a frame."""
    file = io.BytesIO()
    pygame.image.save(surface, file, "png")
    return file.getvalue()


def shrunk(surface: pygame.Surface, longest: int) -> pygame.Surface:
    """Return a frame whose longer side is at most this long."""
    image = _image(surface)
    image.thumbnail((longest, longest))  # pygame's smoothscale would darken it
    return pygame.image.frombytes(image.tobytes(), image.size, "RGB")


def _image(surface: pygame.Surface) -> Any:
    from PIL import Image

    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def thumbnail(surface: pygame.Surface) -> bytes:
    """Encode a small copy of a frame."""
    return png(shrunk(surface, THUMBNAIL_WIDTH))


def gif(frames: Iterable[tuple[pygame.Surface, int]]) -> bytes:
    """Encode frames, each with the milliseconds for which it shows."""
    from PIL import Image

    images, durations, file = [], [], io.BytesIO()
    for surface, milliseconds in frames:
        images.append(_image(surface).quantize(method=Image.Quantize.FASTOCTREE))
        durations.append(milliseconds)
    images[0].save(file, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0)
    return file.getvalue()
