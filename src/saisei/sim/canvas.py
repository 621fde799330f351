"""`Canvas`, on which a scene describes its picture."""

from collections.abc import Iterable
from operator import itemgetter
from typing import TYPE_CHECKING

from saisei.sim.colors import WHITE, Color, Rgba, rgba
from saisei.sim.drawing import Box, Command, DrawList, Image, Polygon, Text
from saisei.sim.geometry import Point, Rect
from saisei.sim.pictures import ImageSource

if TYPE_CHECKING:
    from saisei.sim.swarm import Swarm

ANCHORS: dict[str, Point] = {
    f"{row}{column}" or "center": (x, y)
    for row, y in (("top", 0.0), ("", 0.5), ("bottom", 1.0))
    for column, x in (("left", 0.0), ("", 0.5), ("right", 1.0))
}


def _anchor(anchor: str | Point) -> Point:
    if not isinstance(anchor, str):
        return anchor
    if anchor not in ANCHORS:
        raise ValueError(f"{anchor!r} is not an anchor. Use (x, y) or {', '.join(ANCHORS)}.")
    return ANCHORS[anchor]


class Canvas:
    """Records drawing. Higher `z` is in front, and equal `z` keeps the order of the calls."""

    def __init__(self, size: tuple[int, int], tick: int = 0, zoom: float = 1) -> None:
        self.size = size
        self.bounds = Rect(0, 0, *size)
        self.tick = tick
        self._zoom = zoom
        self._offset: Point = (0, 0)
        self._background: Rgba = (0, 0, 0, 255)
        self._finished: list[Command] = []
        self._layer: list[tuple[float, Command]] = []

    def clear(self, color: Color) -> None:
        """Set the colour behind everything."""
        self._background = rgba(color)

    def rect(
        self,
        box: tuple[float, float, float, float],
        color: Color,
        *,
        width: float = 0,
        corner: float = 0,
        opacity: float = 1,
        z: float = 0,
    ) -> None:
        """Draw a box: filled, or as an outline `width` thick. `corner` rounds it."""
        zoom = self._zoom
        place = (*self._place(box[:2]), box[2] * zoom, box[3] * zoom)
        self._layer.append((z, Box(*place, rgba(color, opacity), width * zoom, corner * zoom)))

    def circle(
        self,
        center: Point,
        radius: float,
        color: Color,
        *,
        width: float = 0,
        opacity: float = 1,
        z: float = 0,
    ) -> None:
        """Draw a disc, or a ring `width` thick."""
        box = Rect.around(center, 2 * radius, 2 * radius)
        self.rect(box, color, width=width, corner=radius, opacity=opacity, z=z)

    def line(
        self,
        start: Point,
        end: Point,
        color: Color,
        *,
        width: float = 1,
        opacity: float = 1,
        z: float = 0,
    ) -> None:
        """Draw a straight line."""
        self.polygon((start, end), color, width=width, closed=False, opacity=opacity, z=z)

    def polygon(
        self,
        points: Iterable[Point],
        color: Color,
        *,
        width: float = 0,
        closed: bool = True,
        opacity: float = 1,
        z: float = 0,
    ) -> None:
        """Draw a filled shape, or its outline `width` thick, which need not be `closed`."""
        placed = tuple(map(self._place, points))
        self._layer.append((z, Polygon(placed, rgba(color, opacity), width * self._zoom, closed)))

    def image(
        self,
        source: ImageSource,
        position: Point,
        *,
        anchor: str | Point = "center",
        angle: float = 0,
        scale: float | Point = 1,
        tint: Color = WHITE,
        opacity: float = 1,
        additive: bool = False,
        z: float = 0,
    ) -> None:
        """Draw a `Picture`, or an image file from the game's folder."""
        across, down = scale if isinstance(scale, tuple) else (scale, scale)
        sizing = across * self._zoom, down * self._zoom
        style = _anchor(anchor), angle, sizing, rgba(tint, opacity), additive
        x, y = self._place(position)
        self._layer.append((z, Image(source, x, y, *style)))

    def text(
        self,
        text: object,
        position: Point,
        color: Color = WHITE,
        *,
        size: float = 16,
        anchor: str | Point = "topleft",
        opacity: float = 1,
        z: float = 0,
    ) -> None:
        """Draw text exactly as it is given."""
        style = _anchor(anchor), size * self._zoom, rgba(color, opacity)
        x, y = self._place(position)
        self._layer.append((z, Text(str(text), x, y, *style)))

    def swarm(self, swarm: "Swarm", *, z: float = 0) -> None:
        """Draw every bullet, the newest in front."""
        if len(swarm):
            self._layer.append((z, swarm._drawn(self._offset, self._zoom)))

    def _place(self, point: Point) -> Point:
        return point[0] * self._zoom + self._offset[0], point[1] * self._zoom + self._offset[1]

    def _end_layer(self) -> None:
        """Put what has been drawn beneath all that follows, whatever its `z`."""
        self._layer.sort(key=itemgetter(0))
        self._finished += map(itemgetter(1), self._layer)
        self._layer = []

    def _finish(self) -> DrawList:
        self._end_layer()
        return DrawList(self.size, self._background, self._finished)
