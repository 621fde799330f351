"""`Sun`: the light of `canvas.sunlight`, and how its shadows are filtered."""

from math import cos, isfinite, radians, sin, tan
from typing import NamedTuple

from saisei.errors import SaiseiError, suggestion
from saisei.sim.numbers.geometry import Point
from saisei.sim.picture.colors import WHITE, Color, rgba

SHADOW_FILTERS = ("hard", "pcf", "bilinear_pcf", "irregular_pcf", "vsm", "integer_vsm", "esm")
LARGEST_MAP = 4096
HIGHEST = 4096  # in canvas pixels; anything higher counts as this high
_LOWEST_SUN = 8  # below this many degrees the light fades, and shadows grow no longer
_RANGES = {
    "ambient": (0, 1),
    "brightness": (0, 2),
    "softness": (0, 256),
    "bleed_cut": (0, 0.95),
    "map_size": (16, LARGEST_MAP),
}


class Sun(NamedTuple):
    """A light for `canvas.sunlight`. It is only drawn, so make a new one in `draw` to move it.

    Shadows fall towards `direction`, from a sun `elevation` degrees above the horizon. What it
    reaches is multiplied by `color` times `brightness`, and the rest by `sky` times `ambient`.
    `filter` is one of SHADOW_FILTERS, and blurs an edge by `softness` pixels each way. The depth
    map has at most `map_size` texels across the view. `bleed_cut` darkens the faint light that
    the two VSM filters let through where shadows overlap.
    """

    direction: float = 45
    elevation: float = 55
    color: Color = WHITE
    brightness: float = 1
    sky: Color = "#c8d4ff"
    ambient: float = 0.55
    filter: str = "bilinear_pcf"
    softness: float = 4
    map_size: int = 512
    bleed_cut: float = 0.05


def checked(sun: Sun) -> Sun:
    """Return a sun with its colours and its filter's name spelt out, or say what is wrong."""
    if not isinstance(sun, Sun):
        raise SaiseiError(f"Give sunlight a Sun, such as Sun(direction=45), not {sun!r}.")
    name = str(sun.filter).strip().lower().replace(" ", "_").replace("-", "_")
    if name not in SHADOW_FILTERS:
        hint = suggestion(name, SHADOW_FILTERS) or f" Use {', '.join(SHADOW_FILTERS)}."
        raise SaiseiError(f"{sun.filter!r} is not a shadow filter.{hint}")
    for field, (least, most) in _RANGES.items():
        if not least <= (value := getattr(sun, field)) <= most:
            raise SaiseiError(f"A sun's {field} is from {least} to {most}, unlike {value}.")
    if not (isfinite(sun.direction) and isfinite(sun.elevation)):
        raise SaiseiError(f"A sun's direction and elevation are finite, unlike {sun[:2]}.")
    return sun._replace(filter=name, color=rgba(sun.color), sky=rgba(sun.sky))


def daylight(sun: Sun) -> float:
    """Return how much of the sun's light arrives: none from the horizon or below it."""
    return min(1, max(0, sin(radians(sun.elevation))) / sin(radians(_LOWEST_SUN)))


def slide(sun: Sun) -> Point:
    """Return how far a shadow lies from its caster on the canvas, for each pixel of height."""
    elevation = min(max(sun.elevation % 360, _LOWEST_SUN), 180 - _LOWEST_SUN)
    length, angle = 1 / tan(radians(elevation)), radians(sun.direction)
    # A thing is drawn above the spot where it stands, by its height: hence the 1.
    return length * cos(angle), length * sin(angle) + 1
