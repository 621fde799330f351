"""The part of a canvas that records the sun, and how high things are."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from math import isfinite

from saisei.errors import SaiseiError
from saisei.sim.numbers.geometry import Rect, Vec
from saisei.sim.picture.camera import Camera
from saisei.sim.picture.draw_list import Group, Light, Stance
from saisei.sim.picture.ordering import by_depth
from saisei.sim.picture.recorder import Recorder, end_layer, whole
from saisei.sim.picture.sun import HIGHEST, Sun, checked, slide
from saisei.sim.picture.turning import lit_before_turning


class LitRecorder(Recorder):
    """The base of `Canvas`."""

    _light: Light | None = None
    _height = 0.0

    @property
    def view(self) -> Rect:
        """What can show, in the coordinates now in use. Skip drawing what lies outside it.

        In a `flat` or `upright` block, it also holds what could shade the view from that height.
        """
        view = super().view
        if self._light is None or not self._height:
            return view
        sun = self._light.sun
        across, down = (each * self._height / self._zoom for each in slide(sun))
        edge = sun.softness + 4 * (max(self.size) / sun.map_size + 1) / self._zoom
        left, top = view.x - max(across, 0) - edge, view.y - max(down, 0) - edge
        width, height = view.width + abs(across), view.height + abs(down)
        return Rect(left, top, width + 2 * edge, height + 2 * edge)

    @contextmanager
    def camera(self, camera: Camera) -> Iterator[None]:
        """In a `with` block, draw the level as a camera sees it."""
        middle, zoom = self.bounds.center, self._zoom
        angle = -camera.angle % 360
        with self._turned(self._place(middle), angle) if angle else nullcontext():
            origin = camera._offset(Vec(*self._place(middle)), self.tick, zoom)
            with self._viewed(origin, camera.zoom, camera._followed(zoom)):
                if self._light is not None:
                    self._light = self._lit_from_here(self._light.sun, self._light.shows_depth)
                yield

    @contextmanager
    def sunlight(self, sun: Sun, *, show_depth: bool = False, z: float = 0) -> Iterator[None]:
        """Light all that a `with` block draws, and what lies behind it, as one picture at `z`.

        Things lie on the ground unless `flat` or `upright` raises them. `show_depth` shows the
        depth map instead: the higher the caster, the whiter.
        """
        if self._light is not None:
            raise SaiseiError("There is one sun at a time. End this sunlight block first.")
        self._light = self._lit_from_here(checked(sun), show_depth)
        finished, self._finished = self._finished, []
        try:
            with self._inside(self._area):
                yield
                end_layer(self)
            lit = Group(tuple(self._finished), self._area, light=self._light)
            self._put(lit_before_turning(lit) if self._has_turned else lit, z)
        finally:
            self._finished, self._light = finished, None

    def flat(self, height: float, *, casts: bool = True) -> AbstractContextManager[None]:
        """In a `with` block, things lie level at `height`, as a canopy or a roof does.

        They are drawn where they would be anyway, and are over the spot `height` further down.
        """
        return self._raised(height, False, None, 0, casts)

    def upright(
        self,
        feet: float | None = None,
        *,
        height: float = 0,
        thickness: float = 6,
        casts: bool = True,
    ) -> AbstractContextManager[None]:
        """In a `with` block, things stand up, as a figure or a wall does.

        They rise from the y of `feet` as one figure, or else each from its own lowest pixel.
        `height` is how far the feet are off the ground. `thickness`, behind the feet, keeps a
        shadow from thinning to a line when the sun is at the side.
        """
        row = None if feet is None else whole(self._place((0, feet))[1])
        return self._raised(height, True, row, thickness, casts)

    @contextmanager
    def _raised(
        self, height: float, upright: bool, feet: int | None, thickness: float, casts: bool
    ) -> Iterator[None]:
        if not (isfinite(height) and isfinite(thickness)):
            raise SaiseiError(f"A height and a thickness are finite, unlike {height, thickness}.")
        height = min(max(height * self._zoom, 0), HIGHEST)
        stance = Stance(height, upright, feet, min(thickness * self._zoom, HIGHEST), casts)
        outer = self._commands, self._depths, self._height
        self._commands, self._depths, self._height = [], [], height
        try:
            yield
            levels = by_depth(self._commands, self._depths)  # in a crowd, each figure has its own z
        finally:
            self._commands, self._depths, self._height = outer
        rest = Group((), self._area, stance=stance)[1:]
        self._commands += [tuple.__new__(Group, (tuple(each), *rest)) for each in levels.values()]
        self._depths += levels

    def _lit_from_here(self, sun: Sun, shows_depth: bool) -> Light:
        origin = whole(self._offset[0]), whole(self._offset[1])
        return Light(sun, origin, self._zoom, shows_depth)
