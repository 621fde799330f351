"""Colours: a CSS name, "#rgb", "#rrggbb", "#rrggbbaa", or a tuple of numbers from 0 to 255."""

from functools import lru_cache
from typing import TypeAlias

from saisei.errors import SaiseiError, suggestion

Color: TypeAlias = str | tuple[float, float, float] | tuple[float, float, float, float]
Rgba: TypeAlias = tuple[int, int, int, int]
WHITE: Rgba = (255, 255, 255, 255)


@lru_cache(maxsize=4096)
def rgba(color: Color, opacity: float = 1.0) -> Rgba:
    """Return red, green, blue and alpha, each from 0 to 255."""
    parts: tuple[float, ...]
    if isinstance(color, str):
        from PIL import ImageColor

        try:
            parts = ImageColor.getrgb(color.strip())
        except ValueError:
            nearest = suggestion(color, ImageColor.colormap)
            raise SaiseiError(f'{color!r} is not a colour\'s name or "#rrggbb".{nearest}') from None
    elif isinstance(color, tuple) and len(color) in (3, 4):
        parts = color
    else:
        raise SaiseiError(
            f'{color!r} is not a colour. Use a name, "#rrggbb" or (red, green, blue).'
        )
    red, green, blue, alpha = (*parts, 255)[:4]
    return _byte(red), _byte(green), _byte(blue), _byte(alpha * opacity)


def _byte(value: float) -> int:
    return 255 if value >= 255 else int(value + 0.5) if value > 0 else 0


def packed(color: Color) -> int:
    """Return a colour as a swarm's `color` column holds it: 0xAARRGGBB."""
    red, green, blue, alpha = rgba(color)
    return alpha << 24 | red << 16 | green << 8 | blue


def mix(start: Color, end: Color, share: float) -> Rgba:
    """Return the colour that is `share` of the way from `start` to `end`."""
    pairs = zip(rgba(start), rgba(end), strict=True)
    red, green, blue, alpha = (_byte(one + (other - one) * share) for one, other in pairs)
    return red, green, blue, alpha
