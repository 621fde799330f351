"""Rendered frames as PNG and GIF files' bytes."""

import io
from collections.abc import Iterable

import pygame

THUMBNAIL_WIDTH = 192


def png(surface: pygame.Surface) -> bytes:
    """Encode a frame."""
    file = io.BytesIO()
    pygame.image.save(surface, file, "png")
    return file.getvalue()


def shrunk(surface: pygame.Surface, longest: int) -> pygame.Surface:
    """Return a frame whose longer side is at most this long."""
    ratio = min(1, longest / max(surface.size))
    return pygame.transform.smoothscale(surface, [max(1, round(n * ratio)) for n in surface.size])


def thumbnail(surface: pygame.Surface) -> bytes:
    """Encode a small copy of a frame."""
    return png(shrunk(surface, THUMBNAIL_WIDTH))


def gif(frames: Iterable[tuple[pygame.Surface, int]]) -> bytes:
    """Encode frames, each with the milliseconds for which it shows."""
    from PIL import Image

    images, durations, file = [], [], io.BytesIO()
    for surface, milliseconds in frames:
        image = Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
        images.append(image.quantize(method=Image.Quantize.FASTOCTREE))
        durations.append(milliseconds)
    images[0].save(file, "GIF", save_all=True, append_images=images[1:], duration=durations, loop=0)
    return file.getvalue()
