"""`Camera`: which part of a larger world the canvas shows."""

from typing import Protocol

from saisei.sim.numbers import maths
from saisei.sim.numbers.geometry import Point, Rect, Vec
from saisei.sim.picture.steadiness import Followed, Pursuit, pixel_of, pursued
from saisei.state.added import added_fields, fields_for_show
from saisei.state.base import State


class _Clock(Protocol):
    tick: int


class _Bounded(Protocol):
    @property
    def bounds(self) -> Rect: ...


@added_fields("angle")
@fields_for_show("_across", "_down")
class Camera(State):
    """Use it as `with canvas.camera(self.camera):`. `position` appears in the canvas's middle.

    `angle` turns the camera clockwise, in degrees, so the level seems to turn the other way.
    """

    position: Vec = Vec()
    zoom: float = 1.0
    angle: float = 0.0
    _across: Pursuit | None = None
    _down: Pursuit | None = None
    _strength: float = 0.0
    _shake_start: int = 0
    _shake_ticks: int = 0

    def follow(self, target: Point, *, share: float = 0.1) -> None:
        """Move this share of the way to a point. Call it on each tick."""
        start = Vec(*self.position)
        end = self.position = start.lerp(target, share)
        self._across = pursued(self._across, start.x, end.x, target[0], self.zoom)
        self._down = pursued(self._down, start.y, end.y, target[1], self.zoom)

    def keep_inside(self, world: _Bounded, level: Rect) -> None:
        """Move so that nothing outside `level` shows. A level smaller than the view is centred."""
        view = self.view(world)
        width, height = max(0, level.width - view.width), max(0, level.height - view.height)
        self.position = Rect.around(level.center, width, height).clamp(self.position)

    def shake(self, world: _Clock, strength: float = 8, *, ticks: int = 20) -> None:
        """Shake by up to `strength` pixels, dying away. It uses none of `world.rng`."""
        if strength >= self._tremor(world.tick):
            self._strength, self._shake_start, self._shake_ticks = strength, world.tick, ticks

    def view(self, world: _Bounded) -> Rect:
        """Return the part of the level that shows, leaving out any shake.

        For a turned camera, it is the upright box around that.
        """
        width, height = world.bounds.width, world.bounds.height
        if self.angle:
            cosine, sine = map(abs, Vec.polar(self.angle))
            width, height = width * cosine + height * sine, width * sine + height * cosine
        return Rect.around(self.position, width / self.zoom, height / self.zoom)

    def to_level(self, world: _Bounded, point: Point) -> Vec:
        """Turn a place on the canvas, such as the pointer, into one in the level."""
        away = (point - world.bounds.center) / self.zoom
        return (away.rotated(self.angle) if self.angle else away) + self.position

    def _tremor(self, tick: int) -> float:
        age = tick - self._shake_start
        return self._strength * (1 - age / self._shake_ticks) if 0 <= age < self._shake_ticks else 0

    def _followed(self, outer_zoom: float) -> Followed:
        """Return what it follows. A camera that a game moves by itself follows its own middle."""
        x, y = (
            last.target if last and last.is_current(place, self.zoom) else place
            for last, place in zip((self._across, self._down), self.position, strict=True)
        )
        return Followed(x, y, self.zoom * outer_zoom)

    def _offset(self, center: Vec, tick: int, outer_zoom: float) -> Vec:
        """Return where the level's origin goes, in whole pixels of the canvas but for a shake."""
        (x, y), zoom = self.position, self.zoom * outer_zoom
        offset = center - (pixel_of(self._across, x, zoom), pixel_of(self._down, y, zoom))
        if tremor := self._tremor(tick) * outer_zoom:
            offset += Vec(maths.sin(tick * 137.5), maths.sin(tick * 101.3 + 40)) * tremor
        return offset
