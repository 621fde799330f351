"""`Camera`: which part of a larger world the canvas shows."""

from typing import Protocol

from saisei.sim.numbers import maths
from saisei.sim.numbers.geometry import Point, Rect, Vec
from saisei.state.base import State


class _Clock(Protocol):
    tick: int


class _Bounded(Protocol):
    @property
    def bounds(self) -> Rect: ...


class Camera(State):
    """Use it as `with canvas.camera(self.camera):`. `position` appears in the canvas's middle."""

    position: Vec = Vec()
    zoom: float = 1.0
    _strength: float = 0.0
    _shake_start: int = 0
    _shake_ticks: int = 0

    def follow(self, target: Point, *, share: float = 0.1) -> None:
        """Move this share of the way to a point. Call it on each tick."""
        self.position = Vec(*self.position).lerp(target, share)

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
        """Return the part of the level that shows, leaving out any shake."""
        bounds = world.bounds
        return Rect.around(self.position, bounds.width / self.zoom, bounds.height / self.zoom)

    def to_level(self, world: _Bounded, point: Point) -> Vec:
        """Turn a place on the canvas, such as the pointer, into one in the level."""
        return (point - world.bounds.center) / self.zoom + self.position

    def _tremor(self, tick: int) -> float:
        age = tick - self._shake_start
        return self._strength * (1 - age / self._shake_ticks) if 0 <= age < self._shake_ticks else 0

    def _offset(self, center: Vec, tick: int) -> Vec:
        offset = center - Vec(*self.position) * self.zoom
        if tremor := self._tremor(tick):
            offset += Vec(maths.sin(tick * 137.5), maths.sin(tick * 101.3 + 40)) * tremor
        return offset
