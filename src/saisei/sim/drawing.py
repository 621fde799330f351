"""The draw list: what a canvas records and a renderer paints, in canvas pixels."""

from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from numpy.typing import NDArray

from saisei.sim.colors import Rgba
from saisei.sim.geometry import Point
from saisei.sim.pictures import ImageSource, Look


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    color: Rgba
    stroke: float  # 0 fills the shape; an outline lies inside its edge
    corner: float  # a circle is a box whose corners meet


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    color: Rgba
    stroke: float
    closed: bool


class Image(NamedTuple):
    source: ImageSource
    x: float
    y: float
    anchor: Point
    angle: float
    scale: Point  # negative flips
    tint: Rgba
    additive: bool


class Text(NamedTuple):
    text: str
    x: float
    y: float
    anchor: Point
    size: float
    color: Rgba


@dataclass(frozen=True, eq=False)
class Bullets:
    """A swarm's live columns. A bullet appears at `position * zoom + offset`."""

    x: NDArray[Any]
    y: NDArray[Any]
    vx: NDArray[Any]
    vy: NDArray[Any]
    look: NDArray[Any]
    color: NDArray[Any]
    life: NDArray[Any]
    looks: tuple[Look, ...]
    offset: Point
    zoom: float

    def copied(self) -> "Bullets":
        """Return one that later ticks will not change."""
        names = ("x", "y", "vx", "vy", "look", "color", "life")
        return replace(self, **{name: getattr(self, name).copy() for name in names})


Command: TypeAlias = Box | Polygon | Image | Text | Bullets


class DrawList(NamedTuple):
    """One frame, back to front."""

    size: tuple[int, int]
    background: Rgba
    commands: list[Command]

    def copied(self) -> "DrawList":
        """Return one that later ticks will not change."""
        commands = [each.copied() if isinstance(each, Bullets) else each for each in self.commands]
        return self._replace(commands=commands)

    def beneath(self, other: "DrawList") -> "DrawList":
        """Return this frame with another's commands on top."""
        return self._replace(commands=self.commands + other.commands)

    @property
    def bulk_bytes(self) -> int:
        """Roughly how much memory a copy holds."""
        rows = sum(len(each.x) for each in self.commands if isinstance(each, Bullets))
        return 42 * rows + 200 * len(self.commands)
