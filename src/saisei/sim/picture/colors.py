"""Colours: a CSS name, "#rgb", "#rrggbb", "#rrggbbaa", or a tuple of numbers from 0 to 255."""

import colorsys
import re
from functools import lru_cache
from typing import TypeAlias

from saisei.errors import SaiseiError, suggestion
from saisei.sim.picture.color_names import COLOR_NAMES

Color: TypeAlias = str | tuple[float, float, float] | tuple[float, float, float, float]
Rgba: TypeAlias = tuple[int, int, int, int]
WHITE: Rgba = (255, 255, 255, 255)
_HEXADECIMAL = re.compile("#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})")
_NUMBER = r"\d+\.?\d*"


@lru_cache(maxsize=4096)
def rgba(color: Color, opacity: float = 1.0) -> Rgba:
    """Return red, green, blue and alpha, each from 0 to 255."""
    parts: tuple[float, ...]
    if isinstance(color, str):
        parts = _parsed(color)
    elif isinstance(color, tuple) and len(color) in (3, 4):
        parts = color
    else:
        raise SaiseiError(
            f'{color!r} is not a colour. Use a name, "#rrggbb" or (red, green, blue).'
        )
    red, green, blue, alpha = (*parts, 255)[:4]
    return _byte(red), _byte(green), _byte(blue), _byte(alpha * opacity)


def _parsed(color: str) -> tuple[float, ...]:
    text = color.strip().lower()
    text = COLOR_NAMES.get(text, text)
    if _HEXADECIMAL.fullmatch(text):
        digits = text[1:] if len(text) > 5 else "".join(2 * each for each in text[1:])
        return tuple(bytes.fromhex(digits))
    numbers = [float(each) for each in re.findall(_NUMBER, text)]
    match "".join(re.sub(_NUMBER, "0", text).split()):
        case "rgb(0,0,0)" | "rgba(0,0,0,0)" if "." not in text:
            return tuple(numbers)
        case "rgb(0%,0%,0%)":
            return tuple(each * 255 / 100 for each in numbers)
        case "hsl(0,0%,0%)":
            shares = colorsys.hls_to_rgb(numbers[0] / 360, numbers[2] / 100, numbers[1] / 100)
        case "hsv(0,0%,0%)" | "hsb(0,0%,0%)":
            shares = colorsys.hsv_to_rgb(numbers[0] / 360, numbers[1] / 100, numbers[2] / 100)
        case _:
            nearest = suggestion(color, COLOR_NAMES)
            raise SaiseiError(f'{color!r} is not a colour\'s name or "#rrggbb".{nearest}')
    return tuple(each * 255 for each in shares)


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
