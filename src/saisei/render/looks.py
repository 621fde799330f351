"""A bullet's look as pixels.

A look has two premultiplied RGBA layers. The bullet's colour tints `shade`, and `plain` is added
as it is, which gives a white core inside a coloured rim. Only `shade` has alpha, and an additive
look has none.
"""

from math import ceil, hypot
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from saisei.errors import SaiseiError
from saisei.render.images import Images
from saisei.render.raster import pixels_of, quickly_resized, rotated
from saisei.sim.picture.pictures import SHAPES, Look

ANGLES = 64  # the directions in which an oriented look is drawn
LARGEST_LOOK = 1024


class Layers(NamedTuple):
    shade: NDArray[np.uint8]
    plain: NDArray[np.uint8]


def look_layers(look: Look, images: Images, zoom: float = 1, angle: float = 0) -> Layers:
    """Return a look's pixels, scaled and turned."""
    image = None if look.shape in SHAPES else images.surface(look.shape)
    natural = image.size if image and look.size is None else look.extent
    if not 0 < min(natural) <= max(natural) <= LARGEST_LOOK:
        raise SaiseiError(f"A bullet is from 1 to {LARGEST_LOOK} pixels a side, unlike {look}.")
    width, height = (min(max(1, round(side * zoom)), LARGEST_LOOK) for side in natural)
    if image:
        image = quickly_resized(image, (width, height), not images.pixel_art)
        shade = pixels_of(rotated(image, angle) if angle else image).copy()
        plain = np.zeros_like(shade)
    else:
        shade, plain = _shape(str(look.shape), width, height, angle)
    if look.additive:
        shade[:, :, 3] = 0
    return Layers(shade, plain)


def _shape(name: str, width: int, height: int, angle: float) -> Layers:
    cosine, sine = np.cos(np.radians(angle)), np.sin(np.radians(angle))
    outer = (width, height)
    if angle:
        reach = hypot if name != "square" else lambda one, other: abs(one) + abs(other)
        outer = (
            ceil(reach(width * cosine, height * sine)),
            ceil(reach(width * sine, height * cosine)),
        )
    x = np.arange(outer[0]) + (1 - outer[0]) / 2
    y = (np.arange(outer[1]) + (1 - outer[1]) / 2)[:, None]
    along, across = (x * cosine + y * sine) * 2 / width, (y * cosine - x * sine) * 2 / height
    alpha, white = _profile(name, along, across, 2 / min(width, height))
    alpha = np.clip(alpha, 0, 1)
    total, core = np.rint(alpha * 255), np.rint(alpha * np.clip(white, 0, 1) * 255)
    shade = np.stack([total - core] * 3 + [total], axis=-1).astype(np.uint8)
    return Layers(shade, np.stack([core] * 3 + [core * 0], axis=-1).astype(np.uint8))


def _profile(name: str, along: Any, across: Any, pixel: float) -> tuple[Any, Any]:
    """Return opacity and whiteness, where the shape spans -1 to 1 both ways."""
    radius = np.hypot(along, across)
    match name:
        case "soft":
            return (1 - radius) / 0.3, (0.6 - radius) / 0.25
        case "ring":
            band = np.abs(radius - 0.74)
            return np.maximum((0.26 - band) / 0.14, 0.25 * (radius < 0.74)), (0.12 - band) / 0.1
        case "rice":
            pointed = along * along + np.abs(across)
            return (1 - pointed) / pixel + 0.3, (0.55 - pointed) / 0.3
        case "star":
            spoke = np.abs((np.arctan2(across, along) * 5 / np.pi + 1) % 2 - 1) * np.pi / 5
            edge = 0.5 * np.cos(spoke) * radius + 0.866 * np.sin(spoke) * radius
            return (0.47 - edge) / pixel + 0.5, (0.3 - edge) / 0.14
        case "glow":
            return np.clip(1 - radius, 0, 1) ** 2 * 1.3, (0.3 - radius) / 0.3
    return (1 - np.maximum(np.abs(along), np.abs(across))) / pixel + 0.51, radius * 0
