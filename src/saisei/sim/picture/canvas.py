"""`Canvas`, on which a scene describes its picture."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import pairwise
from math import isfinite
from typing import Any, Literal

from saisei.errors import SaiseiError
from saisei.sim.bulk.swarm import Swarm
from saisei.sim.crowds.figures import figures_of, sorted_by_y
from saisei.sim.crowds.roster import Roster
from saisei.sim.numbers.geometry import Point
from saisei.sim.picture.anchors import Anchor, Flip, anchor_of
from saisei.sim.picture.colors import WHITE, Color, rgba
from saisei.sim.picture.draw_list import (
    Art,
    Box,
    Ink,
    Line,
    Motion,
    Paragraph,
    Polygon,
    Styled,
    Text,
)
from saisei.sim.picture.gradients import Colors, gradient_picture, stops_of
from saisei.sim.picture.lighting import LitRecorder
from saisei.sim.picture.markup import RichText
from saisei.sim.picture.ordering import by_depth
from saisei.sim.picture.pictures import ImageSource, NineSlice
from saisei.sim.picture.recorder import Edges, shared_area, whole
from saisei.sim.picture.steadiness import NEAR

_ALIGNMENTS = {"left": 0.0, "center": 0.5, "right": 1.0}
_LARGE_OUTLINE = 128 * 128  # past this area, separate lines are quicker than one picture
_LARGEST_GRADIENT = 2048  # pixels a side; of a larger one, only what shows is painted
_HALF = 0.5 + 1e-6  # two sums that should give one edge can fall on either side of a half
_new: Any = tuple.__new__  # skips a named tuple's slow constructor


def _styled(
    source: ImageSource,
    anchor: Anchor,
    scale: float | Point,
    flip: Flip,
    tint: Color,
    additive: bool,
    angle: float = 0,
    opacity: float = 1,
) -> Styled:
    across, down = scale if isinstance(scale, tuple) else (scale, scale)
    if flip:
        if flip not in ("x", "y", "xy"):
            raise ValueError(f'flip is "x", "y" or "xy", not {flip!r}.')
        across, down = -across if "x" in flip else across, -down if "y" in flip else down
    # In quarters of a degree, so that a turning sprite finds itself in the cache.
    angle = (angle * 4 + 0.5) // 1 % 1440 / 4
    style = source, anchor_of(anchor), angle, (across, down), rgba(tint, opacity), additive
    return _new(Styled, style)  # type: ignore[no-any-return]


# Sprites that neither turn nor fade have few styles, which are quicker to find than to make.
_steadily_styled = lru_cache(4096)(_styled)


class Canvas(LitRecorder):
    """Records drawing. Higher `z` is in front, and equal `z` keeps the order of the calls."""

    _sorting: list[Any] | None = None  # the commands of the open `sorted_by_y` block

    def rect(
        self,
        box: Edges,
        color: Color,
        *,
        width: float = 0,
        corner: float = 0,
        opacity: float = 1,
        z: float = 0,
    ) -> None:
        """Draw a box: filled, or as an outline `width` thick. `corner` rounds it.

        One with sharp corners is moved onto whole pixels, so that its neighbours meet it.
        """
        zoom = self._zoom
        x, y = box[0] * zoom + self._offset[0], box[1] * zoom + self._offset[1]
        across, down = box[2] * zoom, box[3] * zoom
        if self._followed:
            nudge = self._followed.nudge(box[0] + box[2] / 2, box[1] + box[3] / 2)
            x, y = x + nudge[0], y + nudge[1]
        if not corner and across >= 1 and down >= 1:
            right, bottom = (x + across + _HALF) // 1, (y + down + _HALF) // 1
            x, y = (x + _HALF) // 1, (y + _HALF) // 1
            across, down = right - x, bottom - y
        fields = x, y, across, down, rgba(color, opacity), width * zoom, corner * zoom
        self._put(_new(Box, fields), z)

    def gradient(
        self,
        box: Edges,
        colors: Colors,
        *,
        angle: float = 90,
        radial: bool = False,
        opacity: float = 1,
        additive: bool = False,
        z: float = 0,
    ) -> None:
        """Fill a box with colours that run into each other: a list, or {share: colour}.

        They run towards `angle`, which is downwards, or if `radial` from the middle to the sides.
        """
        if not isfinite(angle):
            raise ValueError(f"An angle is finite, unlike {angle}.")
        stops = stops_of(colors)
        part = area = self._on_canvas(box)
        if max(area[2:]) > _LARGEST_GRADIENT:
            part = shared_area(area, self._area)
        x, y, width, height = part
        if width and height:
            source = gradient_picture(stops, None if radial else angle, area, part)
            scale = width / source.width, height / source.height
            self._put((_styled(source, (0, 0), scale, "", WHITE, additive, 0, opacity), x, y), z)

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
        box = center[0] - radius, center[1] - radius, 2 * radius, 2 * radius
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
        """Draw a straight line. A level or upright one is moved onto whole pixels, to be sharp."""
        (x, y), (to_x, to_y), stroke = self._place(start), self._place(end), width * self._zoom
        if x == to_x:
            x = to_x = whole(x - stroke / 2) + stroke / 2
        elif y == to_y:
            y = to_y = whole(y - stroke / 2) + stroke / 2
        self._put(Line((x, y), (to_x, to_y), rgba(color, opacity), stroke, False), z)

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
        placed, ink = tuple(map(self._place, points)), rgba(color, opacity)
        stroke = width * self._zoom
        if stroke and ink[3] == 255 and 1 < len(placed) <= 12:
            xs, ys = zip(*placed, strict=True)
            if (max(xs) - min(xs)) * (max(ys) - min(ys)) > _LARGE_OUTLINE:
                for side in pairwise(placed + placed[:closed]):
                    self._put(Line(*side, ink, stroke, True), z)
                return
        self._put(Polygon(placed, ink, stroke, closed), z)

    def image(
        self,
        source: ImageSource,
        position: Point,
        # No * here: Python looks each keyword-only default up by name, which slows every sprite.
        anchor: Anchor = "center",
        angle: float = 0,
        scale: float | Point = 1,
        flip: Flip = "",
        tint: Color = WHITE,
        opacity: float = 1,
        additive: bool = False,
        z: float = 0,
    ) -> None:
        """Draw an image file from the game's folder, a `Picture`, a `Region` or a sheet's frame.

        `anchor` is the part that lands on `position`, and that it turns and grows about: a name
        such as "topleft" or "bottom", or shares such as (0.5, 1). `flip` is "x", "y" or "xy".
        `tint` multiplies its colours, and `additive` adds its light to what is behind.
        """
        x, y = position
        art: Art = source
        if self._moved:
            near = self._followed
            if near and -NEAR < x - near[0] < NEAR:
                x, y = self._place(position)
            else:
                x, y = x * self._zoom + self._offset[0], y * self._zoom + self._offset[1]
            if self._zoom != 1:
                across, down = scale if isinstance(scale, tuple) else (scale, scale)
                scale = across * self._zoom, down * self._zoom
        if angle or opacity != 1:
            art = _styled(source, anchor, scale, flip, tint, additive, angle, opacity)
        elif flip or anchor != "center" or scale != 1 or tint is not WHITE or additive:
            try:
                art = _steadily_styled(source, anchor, scale, flip, tint, additive)
            except TypeError:  # such as an anchor that is a list, which cannot be a key
                art = _styled(source, anchor, scale, flip, tint, additive)
        self._commands.append((art, x, y))
        self._depths.append(z)

    def panel(
        self,
        source: ImageSource,
        box: Edges,
        *,
        border: int | tuple[int, int, int, int] = 8,
        tint: Color = WHITE,
        opacity: float = 1,
        z: float = 0,
    ) -> None:
        """Stretch an image over a box in nine slices, so that its corners keep their shape.

        `border` is the corners' size in the image's pixels, or (left, top, right, bottom).
        """
        width, height = whole(box[2]), whole(box[3])
        if width > 0 and height > 0:
            sides = border if isinstance(border, tuple) else (border, border, border, border)
            sliced = NineSlice(source, sides, width, height)
            self.image(sliced, box[:2], anchor="topleft", tint=tint, opacity=opacity, z=z)

    def text(
        self,
        text: object,
        position: Point,
        color: Color = WHITE,
        *,
        size: float = 16,
        font: str | None = None,
        anchor: Anchor = "topleft",
        width: float | None = None,
        align: Literal["left", "center", "right"] | None = None,
        line_height: float = 1.25,
        outline: Color | None = None,
        outline_width: float | None = None,
        reveal: float | None = None,
        effect: Callable[[int], Motion] | None = None,
        opacity: float = 1,
        z: float = 0,
    ) -> None:
        """Draw text exactly as it is given, or the result of `markup`.

        `font` is a file in the game's folder or a system font's name. Lines wrap at `width`, are
        `size * line_height` apart, and `align` "left", "center" or "right": by default as the
        anchor does. `reveal` shows only that many characters. `effect(index)` returns a
        character's (x offset, y offset, opacity).
        """
        zoom, pivot = self._zoom, anchor_of(anchor)
        if align is not None and align not in _ALIGNMENTS:
            raise ValueError(f'align is "left", "center" or "right", not {align!r}.')
        words = text if isinstance(text, RichText) else str(text)
        side = pivot[0] if align is None else _ALIGNMENTS[align]
        room = None if width is None else width * zoom
        paragraph = Paragraph(words, size * zoom, font, room, side, line_height)
        ink = Ink(rgba(color), None, 0)
        if outline is not None:
            thickness = max(1, size / 12) if outline_width is None else outline_width
            ink = Ink(ink.color, rgba(outline), thickness * zoom)
        shown = None if reveal is None or reveal >= len(words) else int(max(0, reveal))
        motions = None
        if effect is not None:
            moves = map(effect, range(len(words) if shown is None else shown))
            motions = tuple((across * zoom, down * zoom, share) for across, down, share in moves)
        x, y = self._place(position)
        self._put(Text(paragraph, x, y, pivot, ink, opacity, shown, motions), z)

    @property
    def viewer(self) -> int | None:
        """In a match, the player who is looking. It is None on one computer, or for a spectator."""
        return None

    def key_name(self, action: str, player: int = 0) -> str:
        """Return the key or button that an action has now, for a prompt: "Z", "Pad A", "Arrows".

        It follows the player's bindings, layout and device. A host's key, such as "rewind", works.
        """
        raise SaiseiError("A picture is painted once, so ask for key_name in a scene's draw.")

    def swarm(self, swarm: Swarm, *, z: float = 0) -> None:
        """Draw every bullet, the newest in front."""
        for command in swarm._commands(self._offset, self._zoom):
            self._put(command, z)

    def crowd(self, *crowds: Roster[Any], z: float = 0) -> None:
        """Draw the members of one crowd, or of several together, with the lowest in front."""
        if not all(isinstance(each, Roster) for each in crowds):
            raise TypeError("canvas.crowd takes crowds. Give a depth as z=...")
        found = [figures_of(each, self.view, self._offset, self._zoom) for each in crowds]
        for command in found if self._commands is self._sorting else sorted_by_y(found):
            self._put(command, z)

    @contextmanager
    def sorted_by_y(self) -> Iterator[None]:
        """In a `with` block, whatever is lower is in front, among things of equal `z`.

        Members and images go by their positions, and shapes by their lowest edges.
        """
        outer = self._commands, self._depths, self._sorting
        self._commands, self._depths = [], []
        self._sorting = self._commands
        try:
            yield
            levels = by_depth(self._commands, self._depths)
        finally:
            self._commands, self._depths, self._sorting = outer
        for z, commands in levels.items():
            for command in sorted_by_y(commands):
                self._put(command, z)
