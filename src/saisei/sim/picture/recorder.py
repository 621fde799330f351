"""The half of a canvas that knows where commands go: their order, the view, clips and groups."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import floor, inf, isfinite

from saisei.sim.numbers.geometry import Point, Rect
from saisei.sim.picture.colors import Color, Rgba, rgba
from saisei.sim.picture.draw_list import BLENDS, Area, Box, Command, DrawList, Group, Mask
from saisei.sim.picture.filters import Filter, placed
from saisei.sim.picture.ordering import back_to_front, by_depth
from saisei.sim.picture.pictures import ImageSource
from saisei.sim.picture.steadiness import Followed
from saisei.sim.picture.turning import joined, turn_about

FAR = 1e7  # nothing is drawn beyond this, in canvas pixels
Edges = tuple[float, float, float, float]


def whole(value: float) -> int:
    """Round to a pixel. NaN and huge values end up far off the canvas."""
    return floor(value + 0.5) if -FAR < value < FAR else int(FAR if value > 0 else -FAR)


def shared_area(one: Area, other: Area) -> Area:
    """Return the part that is in both."""
    (x, y, width, height), (left, top, across, down) = one, other
    right, bottom = min(x + width, left + across), min(y + height, top + down)
    left, top = max(x, left), max(y, top)
    return left, top, max(0, right - left), max(0, bottom - top)


class Recorder:
    """Sorts commands by `z`, and keeps track of the open blocks."""

    size: tuple[int, int]
    bounds: Rect
    tick: int  # the world's, for what moves only for show
    scene_tick: int  # the ticks that this scene has been on top, so it stops under a menu

    def __init__(self, size: tuple[int, int], tick: int = 0, zoom: float = 1) -> None:
        self.size = size
        self.bounds = Rect(0, 0, *size)
        self.tick = self.scene_tick = tick
        self._zoom = zoom
        self._offset: Point = (0, 0)
        self._moved = zoom != 1
        self._followed: Followed | None = None
        self._extent = size  # of the canvas, or of a turned view's layer
        self._has_turned = False
        self._area: Area = (0, 0, *size)
        self._nested = False
        self._background: Rgba = (0, 0, 0, 255)
        self._finished: list[Command] = []
        self._commands: list[Command] = []  # of the open layer, in the order of the calls
        self._depths: list[float] = []  # the z of each

    @property
    def view(self) -> Rect:
        """What can show, in the coordinates now in use. Skip drawing what lies outside it."""
        (x, y, width, height), zoom = self._area, self._zoom
        corner = (x - self._offset[0]) / zoom, (y - self._offset[1]) / zoom
        return Rect(*corner, width / zoom, height / zoom)

    def clear(self, color: Color) -> None:
        """Set the colour behind everything, or behind the rest of the open clip or group."""
        if self._nested:
            self._put(Box(*self._area, rgba(color), 0, 0), -inf)
        else:
            self._background = rgba(color)

    @contextmanager
    def moved(self, offset: Point, *, zoom: float = 1) -> Iterator[None]:
        """In a `with` block, put the origin at `offset`, and enlarge everything by `zoom`."""
        with self._viewed(self._place(offset), zoom):
            yield

    @contextmanager
    def clip(self, box: Edges) -> Iterator[None]:
        """In a `with` block, draw only inside a box. `z` works across the block's edge."""
        area = self._on_canvas(box)
        with self._inside(area):
            yield
            levels = by_depth(self._commands, self._depths)
        for z, commands in levels.items():
            self._put(Group(tuple(commands), area), z)

    @contextmanager
    def group(
        self,
        box: Edges | None = None,
        *,
        opacity: float = 1,
        mask: ImageSource | None = None,
        reveal: float | None = None,
        softness: float = 0.1,
        ripple: Callable[[int], float] | None = None,
        filters: Filter | Iterable[Filter] = (),
        blend: str = "normal",
        z: float = 0,
    ) -> Iterator[None]:
        """Treat all that a `with` block draws as one picture, inside `box` or the whole canvas.

        `mask` is an image stretched over the box: white shows, and black or clear hides. With
        `reveal` going from 0 to 1 it is a transition's pattern instead: dark parts show first,
        with an edge `softness` wide. `ripple(row)` pushes each row of pixels to the right, along
        with what lies behind it. `filters`, such as `Blur()`, change the block's picture alone, in
        their order. `blend` is "normal", "add" or "multiply".
        """
        if blend not in BLENDS:
            raise ValueError(f'blend is "normal", "add" or "multiply", not {blend!r}.')
        area = (0, 0, *self._extent) if box is None else self._on_canvas(box)
        chosen = placed(filters, self._zoom, area[2:], self.tick) if filters else ()
        layer = blend if chosen or blend != "normal" else None
        shape = None if mask is None else Mask(mask, reveal, softness)
        rows = range(max(area[1], 0), min(area[1] + area[3], self._extent[1]))
        pushes = tuple(whole(ripple(row - area[1])) for row in rows) if ripple else ()
        earlier, self._finished = self._finished, []
        try:
            with self._inside(area):
                yield
                end_layer(self)
            if opacity > 0:
                group = Group(tuple(self._finished), area, opacity, shape, pushes)
                self._put(group._replace(filters=chosen, blend=layer) if layer else group, z)
        finally:
            self._finished = earlier

    def filter(self, *filters: Filter, z: float | None = None) -> None:
        """Change all that has been drawn so far, on the whole canvas or in the open clip or group.

        It takes the highest `z` so far. With a `z` of its own, it changes whatever is behind that.
        """
        if chosen := placed(filters, self._zoom, self._area[2:], self.tick):
            highest = max((each for each in self._depths if each != -inf), default=0)
            self._put(Group((), self._area, filters=chosen), highest if z is None else z)

    @contextmanager
    def _viewed(
        self, origin: Point, zoom: float, followed: Followed | None = None
    ) -> Iterator[None]:
        if not 0 < zoom < inf:
            raise ValueError(f"A zoom is above 0, unlike {zoom}.")
        outer = self._offset, self._zoom, self._moved, self._followed
        # On a whole pixel, so that things that stand still do not tremble against each other.
        self._offset = (origin[0] + 0.5) // 1, (origin[1] + 0.5) // 1
        self._zoom, self._moved, self._followed = self._zoom * zoom, True, followed
        try:
            yield
        finally:
            self._offset, self._zoom, self._moved, self._followed = outer

    @contextmanager
    def _turned(self, pivot: Point, angle: float) -> Iterator[None]:
        """Turn a block clockwise about a point of the canvas. `z` works across the block's edge."""
        if not isfinite(angle):
            raise ValueError(f"An angle is finite, unlike {angle}.")
        turn = turn_about(pivot, angle, self._area)
        outer = self._commands, self._depths, self._area, self._extent, self._offset, self._moved
        self._commands, self._depths, self._area = [], [], (0, 0, *turn.used)
        self._offset = self._offset[0] - turn.corner[0], self._offset[1] - turn.corner[1]
        self._extent, self._moved, self._has_turned = turn.used, True, True
        try:
            yield
            levels = by_depth(self._commands, self._depths)
        finally:
            self._commands, self._depths, self._area, self._extent = outer[:4]
            self._offset, self._moved = outer[4:]
        for z, commands in levels.items():
            self._put(Group(tuple(commands), self._area, turn=turn), z)

    @contextmanager
    def _inside(self, area: Area) -> Iterator[None]:
        outer = self._commands, self._depths, self._area, self._nested
        self._area = shared_area(area, self._area)
        self._commands, self._depths, self._nested = [], [], True
        try:
            yield
        finally:
            self._commands, self._depths, self._area, self._nested = outer

    def _put(self, command: Command, z: float) -> None:
        self._commands.append(command)
        self._depths.append(z)

    def _place(self, point: Point) -> Point:
        if self._followed:
            x, y = self._followed.steadied(point[0], point[1])
            return x + self._offset[0], y + self._offset[1]
        return point[0] * self._zoom + self._offset[0], point[1] * self._zoom + self._offset[1]

    def _on_canvas(self, box: Edges) -> Area:
        left, top = map(whole, self._place(box[:2]))
        right, bottom = map(whole, self._place((box[0] + box[2], box[1] + box[3])))
        return left, top, max(0, right - left), max(0, bottom - top)


# The engine's own calls are functions, so that a game's canvas gains no public name.


def end_layer(canvas: Recorder) -> None:
    """Put what has been drawn beneath all that follows, whatever its `z`."""
    commands = back_to_front(canvas._commands, canvas._depths)
    canvas._finished += joined(commands) if canvas._has_turned else commands
    canvas._commands.clear()
    canvas._depths.clear()


def draw_list_of(canvas: Recorder) -> DrawList:
    """Return all that has been drawn."""
    end_layer(canvas)
    return DrawList(canvas.size, canvas._background, canvas._finished)


def zoom_of(canvas: Recorder) -> float:
    """Return how much the open blocks enlarge what is drawn."""
    return canvas._zoom
