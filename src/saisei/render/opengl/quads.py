"""Gathers sprites, shapes and stamps, and draws each run of them as one instanced call."""

from collections.abc import Sequence
from struct import Struct
from typing import Any

import numpy as np

from saisei.render.caching import Cache
from saisei.render.images import premultiplied
from saisei.render.opengl import shaders
from saisei.render.opengl.textures import Shelves, new_texture
from saisei.render.raster import Surface, bgra_of
from saisei.render.shapes import Stamp
from saisei.render.sprites import Sprites, pose_of, styled
from saisei.render.stamps import is_sane, snapped
from saisei.sim.numbers.geometry import Point, Vec
from saisei.sim.picture.colors import WHITE, Rgba
from saisei.sim.picture.draw_list import UNTINTED, Art, Box, Figures, Line
from saisei.sim.picture.recorder import FAR

ATLAS_SIDE = 2048
_LARGEST_IN_ATLAS = 512 * 512
_RECORD = Struct("4f 2f 4f 4B 2f")  # all of a quad but its origin, as the shader names it
_COLOR = slice(40, 44)  # a record's bytes
_FEW_FIGURES = 32
_SHAPE = (0, 0, 0, 0)
Part = tuple[int, int, int, int]


class Quads:
    """A quad is a record that can be kept, and an origin that is rounded down to a pixel."""

    def __init__(self, context: Any, sprites: Sprites) -> None:
        self._context, self._sprites, self._smooth = context, sprites, not sprites.images.pixel_art
        self.program = context.program(shaders.QUAD_VERTEX, shaders.QUAD_FRAGMENT)
        self.program["smooth_edges"] = self._smooth
        self._buffers = [context.buffer(reserve=64, dynamic=True) for _ in range(2)]
        layout = [
            (self._buffers[0], "2f/i", "origin"),
            (self._buffers[1], "4f 2f 4f 4f1 2f/i", "box", "axis", "part", "color", "shape"),
        ]
        self._array = context.vertex_array(self.program, layout)
        self._atlas = new_texture(context, (ATLAS_SIDE, ATLAS_SIDE), smooth=self._smooth)
        self._texture = self._atlas
        self._shelves = Shelves(ATLAS_SIDE)
        self._parts: dict[Surface, Part] = {}
        self._large = Cache(self._upload, lambda texture: texture.width * texture.height * 4, 256)
        self._ready = Cache(self._prepare, lambda _: 512, 8)
        self._origins: list[float] = []
        self._records: list[bytes] = []

    def sprite(self, art: Art, x: float, y: float) -> None:
        """Add an image, which the GPU scales, turns and tints."""
        record, left, top, large = self._ready[art]
        if record and -FAR < x < FAR and -FAR < y < FAR:
            if large or self._texture is not self._atlas:
                self._use(self._large[self._shrunk(art)] if large else self._atlas)
            self._origins += x + left, y + top
            self._records.append(record)

    def figures(self, figures: Figures) -> None:
        """Draw a crowd in one call, with no Python for any one member."""
        shelves, prepared = self._shelves, []
        if len(figures.x) > _FEW_FIGURES:
            prepared = [self._ready[art] for art in figures.arts]
        if not prepared or shelves is not self._shelves or any(each[3] for each in prepared):
            for sprite in figures.sprites():  # they are few, or no one texture holds them all
                self.sprite(*sprite)
            return
        known = b"".join(each[0] or bytes(_RECORD.size) for each in prepared)
        records = np.frombuffer(known, np.uint8).reshape(-1, _RECORD.size).take(figures.numbers, 0)
        origins = np.array([each[1:3] for each in prepared], np.float64).take(figures.numbers, 0)
        origins[:, 0] += figures.x
        origins[:, 1] += figures.y
        if len(rows := np.flatnonzero(figures.tints != UNTINTED)):
            colors = figures.tints[rows].view(np.uint8).reshape(-1, 4)[:, [2, 1, 0, 3]]
            colors[:, :3] = (colors[:, :3].astype(np.uint16) * colors[:, 3:] + 127) // 255
            records[rows, _COLOR] = colors
        self._use(self._atlas)
        self.flush()
        self._draw(np.fmin(np.fmax(origins, -FAR), FAR), records.tobytes())

    def stamps(self, stamps: Sequence[Stamp]) -> None:
        """Add surfaces as they are."""
        for surface, corner in stamps:
            if surface.width and surface.height:
                part = self._part(surface)
                self._use(self._large[surface] if _is_large(surface) else self._atlas)
                self._origins += corner
                self._records.append(_RECORD.pack(0, 0, *surface.size, 1, 0, *part, *WHITE, 0, 0))

    def box(self, box: Box) -> None:
        """Add a box or a circle."""
        if place := snapped(box):
            corner = max(0, min(box.corner, place[2] / 2, place[3] / 2))
            # Sides far off the canvas are brought near, where float32 can tell pixels apart.
            reach = 1e4 + corner + abs(box.stroke)
            left, top = max(place[0], -reach), max(place[1], -reach)
            right, bottom = (min(place[i] + place[i + 2], 2 * reach) for i in (0, 1))
            if right > left and bottom > top:
                near = left, top, right - left, bottom - top
                self._shape(near, (1, 0), box.color, box.stroke, corner)

    def line(self, line: Line) -> None:
        """Add a line, as a turned box."""
        if is_sane(line):
            run, radius = Vec(*line.end) - line.start, line.stroke / 2
            axis, cap = run.normalized() or Vec(1, 0), radius if line.rounded else 0
            x, y = axis.dot(line.start), Vec(-axis.y, axis.x).dot(line.start)
            box = x - cap, y - radius, run.length + 2 * cap, line.stroke
            self._shape(box, axis, line.color, 0, cap)

    def flush(self) -> None:
        """Draw what has been added."""
        if self._records:
            self._draw(self._origins, b"".join(self._records))
            self.discard()

    def discard(self) -> None:
        """Forget what has been added."""
        self._origins, self._records = [], []

    def _draw(self, origins: Any, records: bytes) -> None:
        refill(self._buffers[0], np.floor(origins).astype(np.float32).tobytes())
        refill(self._buffers[1], records)
        self._texture.use(0)
        self._array.render(self._context.TRIANGLE_STRIP, 4, instances=len(records) // _RECORD.size)

    def _shape(
        self, box: tuple[float, ...], axis: Point, color: Rgba, stroke: float, corner: float
    ) -> None:
        self._origins += 0, 0
        record = _RECORD.pack(*box, *axis, *_SHAPE, *premultiplied(color), stroke, corner)
        self._records.append(record)

    def _use(self, texture: Any) -> None:
        if texture is not self._texture:
            self.flush()
            self._texture = texture

    def _shrunk(self, art: Art) -> Surface:
        """Sampling skips texels of an image that is drawn much smaller, so shrink that first."""
        style = styled(art)
        surface = self._sprites.images.surface(style.source)
        if self._smooth and min(map(abs, style.scale)) < 0.75:
            pose = pose_of(style, surface.size)
            assert pose
            size = min(pose.size[0], surface.width), min(pose.size[1], surface.height)
            return self._sprites.resized[style.source, size, (False, False)]
        return surface

    def _prepare(self, art: Art) -> tuple[bytes, float, float, bool]:
        style = styled(art)
        pose = pose_of(style, self._sprites.images.surface(style.source).size)
        if pose is None:
            return b"", 0, 0, False
        surface = self._shrunk(art)
        left, top, right, bottom = self._part(surface)
        across = (right, left) if pose.flips[0] else (left, right)
        down = (bottom, top) if pose.flips[1] else (top, bottom)
        part = across[0], down[0], across[1], down[1]
        *color, alpha = premultiplied(style.tint)
        corner, shift = (pose.corner, (0, 0)) if pose.angle else ((0, 0), pose.corner)
        fields = *corner, *pose.size, *Vec.polar(pose.angle), *part, *color
        record = _RECORD.pack(*fields, 0 if style.additive else alpha, 0, 0)
        return record, shift[0] + 0.5, shift[1] + 0.5, _is_large(surface)

    def _part(self, surface: Surface) -> Part:
        if _is_large(surface):
            return 0, 0, *surface.size
        if surface not in self._parts:
            x, y = self._shelves.place(surface.size)
            if self._shelves.height > ATLAS_SIDE:  # full, so start again with what is in use now
                self.flush()
                self._shelves, self._parts = Shelves(ATLAS_SIDE), {}
                self._ready.empty()
                x, y = self._shelves.place(surface.size)
            self._atlas.write(bgra_of(surface), (x, y, *surface.size))
            self._parts[surface] = x, y, x + surface.width, y + surface.height
        return self._parts[surface]

    def _upload(self, surface: Surface) -> Any:
        data = bgra_of(surface)
        return new_texture(self._context, surface.size, data, smooth=self._smooth)


def refill(buffer: Any, data: Any) -> None:
    """Replace a buffer's contents, without waiting for a draw that still reads the old ones."""
    buffer.orphan(memoryview(data).nbytes)
    buffer.write(data)


def _is_large(surface: Surface) -> bool:
    width, height = surface.size
    return width * height > _LARGEST_IN_ATLAS or width > ATLAS_SIDE or height > ATLAS_SIDE // 4
