"""Filters, which change a picture after it is drawn. Each is a plain value."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any, TypeAlias

from saisei.sim.picture.colors import Color, rgba
from saisei.sim.picture.shaders import Shader, Shading

LARGEST_RADIUS = 256  # pixels; a zoom goes no further


def _require(owner: object, **ranges: tuple[float, float]) -> None:
    for name, (least, most) in ranges.items():
        value = getattr(owner, name)
        if not (isinstance(value, Real) and least <= float(value) <= most):
            kind = type(owner).__name__
            raise ValueError(f"A {kind}'s {name} is from {least} to {most}, unlike {value!r}.")


@dataclass(frozen=True)
class Blur:
    """A Gaussian blur. As in CSS, `radius` is its standard deviation, in pixels."""

    radius: float = 4

    def __post_init__(self) -> None:
        _require(self, radius=(0, LARGEST_RADIUS))


@dataclass(frozen=True)
class Bloom:
    """A glow of `radius` pixels around all that is brighter than `threshold`, from 0 to 1."""

    strength: float = 1
    radius: float = 12
    threshold: float = 0.5

    def __post_init__(self) -> None:
        _require(self, strength=(0, 16), radius=(0, LARGEST_RADIUS), threshold=(0, 1))


@dataclass(frozen=True, kw_only=True)
class Grade:
    """Colour grading, in the order of these fields. 1 changes nothing, and `hue` is in degrees.

    `tint` multiplies the colours, and `lift` is the colour that black then becomes.
    """

    brightness: float = 1
    contrast: float = 1
    saturation: float = 1
    hue: float = 0
    tint: Color = "white"
    lift: Color = "black"

    def __post_init__(self) -> None:
        _require(self, brightness=(0, 16), contrast=(0, 16), saturation=(0, 16), hue=(-1e9, 1e9))
        rgba(self.tint)
        rgba(self.lift)


@dataclass(frozen=True)
class Vignette:
    """A fade to `color`, from `start` of the way out to `strength` in the corners."""

    strength: float = 0.6
    color: Color = "black"
    start: float = 0.3

    def __post_init__(self) -> None:
        _require(self, strength=(0, 1), start=(0, 1))
        rgba(self.color)


Filter: TypeAlias = Blur | Bloom | Grade | Vignette | Shader
Placed: TypeAlias = Blur | Bloom | Grade | Vignette | Shading  # as a draw list holds it


def zoomed(chosen: Any, zoom: float) -> Any:
    """Return a filter for a picture that is this much larger."""
    if zoom != 1 and isinstance(chosen, Blur | Bloom):
        return replace(chosen, radius=min(chosen.radius * zoom, LARGEST_RADIUS))
    return chosen


def placed(
    filters: Filter | Iterable[Filter], zoom: float, size: tuple[int, int], tick: int
) -> tuple[Placed, ...]:
    """Fit filters to a box of a canvas, and leave out those that would change nothing."""
    found: list[Placed] = []
    is_several = isinstance(filters, Iterable) and not isinstance(filters, str)
    chosen: Any = filters if is_several else [filters]
    for each in chosen:
        if isinstance(each, Shader):
            found.append(Shading(each, size, tick))
        elif not isinstance(each, Blur | Bloom | Grade | Vignette):
            kinds = "Bloom(), Blur(), Grade(), Vignette() or a Shader"
            raise TypeError(f"A filter is {kinds}, not {each!r}.")
        elif not _is_idle(each):
            found.append(zoomed(each, zoom))
    return tuple(found)


def _is_idle(chosen: Blur | Bloom | Grade | Vignette) -> bool:
    if isinstance(chosen, Grade):
        return chosen == _UNGRADED
    return not (chosen.radius if isinstance(chosen, Blur) else chosen.strength)


_UNGRADED = Grade()
