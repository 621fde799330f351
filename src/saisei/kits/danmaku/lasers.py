"""Lasers: straight ones that warn before they burn, and curved ones that ride on a trail."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei import Canvas, Color, Look, Rect, State, Swarm, Vec
from saisei.inner import Point, clamp
from saisei.kits.danmaku import trail_kernels
from saisei.kits.danmaku.trails import Trails

_SWELL = 8  # the ticks in which a beam widens and narrows, harmless all the while
_LETHAL = 0.35  # the radius that hurts, as a share of the width that shows
_MOST_IMAGES = 2000


class Laser(State):
    """A straight beam. It shows a thin line for `warning` ticks, and then burns for `ticks`.

    It turns by `turn` degrees a tick. Change `origin` or `angle` to carry it about.
    """

    origin: Vec
    angle: float = 90
    length: float = 1200
    width: float = 16
    warning: int = 45
    ticks: int = 60
    turn: float = 0
    color: Color = "#58d8ff"
    age: int = 0
    grazed: bool = False

    @property
    def burning(self) -> bool:
        """Whether it hurts now."""
        return self.warning <= self.age < self.warning + self.ticks

    def touches(self, point: Point, *, radius: float = 0) -> bool:
        """Say whether a circle is on the beam, whether or not it is burning."""
        way, apart = Vec.polar(self.angle), Vec(*point) - self.origin
        nearest = way * clamp(apart.dot(way), 0, self.length)
        return apart.distance_to(nearest) <= self.width * _LETHAL + radius


class Lasers(State):
    """Straight lasers. A loop over it gives each `Laser`."""

    _beams: list[Laser] = []

    def __iter__(self) -> Iterator[Laser]:
        return iter(self._beams[:])

    def __len__(self) -> int:
        return len(self._beams)

    def fire(self, origin: Point, **fields: Any) -> Laser:
        """Add a `Laser` with these fields, and return it."""
        self._beams.append(Laser(origin=Vec(*origin), **fields))
        return self._beams[-1]

    def step(self) -> None:
        """Turn and age every beam, and drop the spent ones."""
        for beam in self._beams:
            beam.age += 1
            beam.angle += beam.turn
        self._beams = [
            each for each in self._beams if each.age < each.warning + each.ticks + _SWELL
        ]

    def hit(self, point: Point, *, radius: float = 0) -> list[Laser]:
        """Return the burning beams that touch a circle."""
        return [each for each in self._beams if each.burning and each.touches(point, radius=radius)]

    def graze(self, point: Point, *, radius: float) -> list[Laser]:
        """Return the burning beams that touch a circle for the first time."""
        fresh = [each for each in self.hit(point, radius=radius) if not each.grazed]
        for beam in fresh:
            beam.grazed = True
        return fresh

    def clear(self) -> None:
        """End every beam."""
        self._beams = []

    def draw(self, canvas: Canvas, *, z: float = 0) -> None:
        """Draw the warning lines and the beams."""
        for beam in self._beams:
            outside = max(beam.warning - beam.age, beam.age + 1 - beam.warning - beam.ticks, 0)
            if outside >= _SWELL:
                end = beam.origin + Vec.polar(beam.angle, beam.length)
                canvas.line(beam.origin, end, beam.color, opacity=0.7, z=z)
                continue
            width = max(2, round(beam.width * (1 - outside / _SWELL)))
            count = min(int(beam.length * 4 / width), _MOST_IMAGES) + 1
            along, way = np.linspace(0, beam.length, count), Vec.polar(beam.angle)
            images = Swarm(look=_glow(width), color=beam.color)
            images.emit_many(beam.origin.x + along * way.x, beam.origin.y + along * way.y)
            canvas.swarm(images, z=z)


def _glow(width: float) -> Look:
    return Look("glow", 2 * max(2, round(width * 0.8)), additive=True)


def _taper(count: int) -> Any:
    """Full width in the middle, and pointed at both ends."""
    share = (np.arange(count) + 0.5) / count
    return np.minimum(1.0, np.sqrt(5 * share * (1 - share)))


class CurvedLasers(Trails):
    """Bullets whose last `length` ticks of flight are a beam that `hit` and `graze` test.

    One stays until its tail has left the bounds. It looks unbroken up to half its width a tick.
    """

    _width: float

    def __init__(self, *, length: int = 40, width: float = 12, **options: Any) -> None:
        frames = [_glow(width * share) for share in _taper(max(length, 1))]
        super().__init__(frames, mode="gather", length=length, look=frames[0], **options)
        self._width = width

    def _as_columns(self, options: dict[str, Any]) -> dict[str, Any]:
        return super()._as_columns({"radius": self._width * _LETHAL} | options)

    def _move(self, bounds: Rect | None, margin: float | None) -> None:
        super()._move(None, None)
        if bounds is not None and self._count:
            box = Rect(*bounds).grown(self._width if margin is None else margin)
            away = (
                (self.x < box.x) | (self.x > box.right) | (self.y < box.y) | (self.y > box.bottom)
            )
            for row in np.flatnonzero(away).tolist():
                x, y = self.path(row).T
                if not ((x >= box.x) & (x <= box.right) & (y >= box.y) & (y <= box.bottom)).any():
                    self.life[row] = 0

    def _touching(self, x: float, y: float, radius: float) -> Any:
        rings = self._rings
        heads = self["_slot"], self.radius, self.life, _taper(rings.length)
        touches = np.zeros(self._count, np.bool_)
        trail_kernels.touching_paths(rings.rings, rings.newest, *heads, x, y, radius, touches)
        return np.flatnonzero(touches)

    def _places(self, slots: NDArray[Any], backs: NDArray[Any]) -> NDArray[np.float64]:
        """Add an image halfway to each newer sample, so that a fast beam has no gaps."""
        places = super()._places(slots, backs).repeat(2, axis=1)
        places[:, 1::2] = places[:, 1::2] / 2 + super()._places(slots, abs(backs - 1)) / 2
        return places
