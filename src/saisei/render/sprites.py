"""Images scaled, flipped, turned and tinted, for the software back end to blit."""

from math import ceil, floor, isfinite
from typing import NamedTuple

from saisei.render.caching import Cache, surface_bytes
from saisei.render.images import Images, tinted
from saisei.render.raster import (
    BLEND_PREMULTIPLIED,
    BLEND_RGB_ADD,
    SRCALPHA,
    Rect,
    Surface,
    flipped,
    quickly_resized,
    resized,
    transformed,
)
from saisei.render.shapes import Stamp
from saisei.sim.numbers.geometry import Point, Vec
from saisei.sim.picture.colors import WHITE
from saisei.sim.picture.draw_list import Art, Styled
from saisei.sim.picture.pictures import ImageSource
from saisei.sim.picture.recorder import FAR

_LARGEST = 3072 * 3072  # an image enlarged past this area is made only where it shows
_BACKDROP = 600 * 600
NOTHING = Surface((0, 0), SRCALPHA)


class Pose(NamedTuple):
    """An image's shape on the canvas. Both back ends place it by this."""

    source: ImageSource
    size: tuple[int, int]
    corner: Point  # from the anchor, before turning
    flips: tuple[bool, bool]
    angle: float


def styled(art: Art) -> Styled:
    """Spell out the defaults of a bare source."""
    return art if isinstance(art, Styled) else Styled(art, (0.5, 0.5), 0, (1, 1), WHITE, False)


def pose_of(style: Styled, natural: tuple[int, int]) -> Pose | None:
    """Return None if nothing would show."""
    (across, down), (pivot_x, pivot_y) = style.scale, style.anchor
    width, height = natural[0] * abs(across), natural[1] * abs(down)
    corner = -pivot_x * width, -pivot_y * height
    sane = 0.25 < width < FAR and 0.25 < height < FAR and abs(corner[0]) + abs(corner[1]) < FAR
    if not (sane and isfinite(style.angle) and style.tint[3]):
        return None
    # Rounding up leaves no gaps between enlarged tiles.
    size = ceil(width - 1e-6), ceil(height - 1e-6)
    step = 1 if max(size) <= 128 else 0.25
    if angle := round(style.angle % 360 / step) * step % 360:
        corner = -pivot_x * size[0], -pivot_y * size[1]
    return Pose(style.source, size, corner, (across < 0, down < 0), angle)


def _turned_bounds(pose: Pose) -> Rect:
    (left, top), (width, height) = pose.corner, pose.size
    corners = [Vec(left + x, top + y).rotated(pose.angle) for x in (0, width) for y in (0, height)]
    xs, ys = zip(*corners, strict=True)
    x, y = floor(min(xs)) - 1, floor(min(ys)) - 1
    return Rect(x, y, ceil(max(xs)) + 1 - x, ceil(max(ys)) + 1 - y)


class Sprites:
    """`ready[art]` is a surface, an offset and a blend. It goes at floor(position + offset).

    The surface is None for art so large that only `stamps` can make the part that shows.
    """

    def __init__(self, images: Images) -> None:
        self.images = images
        self.ready = Cache(self._make, lambda made: surface_bytes(made[0] or NOTHING), 96)
        self.resized = Cache(self._resize, surface_bytes, 64)
        self._turned = Cache(self._turn, lambda made: surface_bytes(made[0]), 96)

    def stamps(self, sprite: tuple[Art, float, float], size: tuple[int, int]) -> list[Stamp]:
        """Return what to blit for any sprite."""
        art, x, y = sprite
        if not (abs(x) < FAR and abs(y) < FAR):
            return []
        surface, left, top, _ = self.ready[art]
        place = floor(x + left), floor(y + top)
        if surface is not None:
            return [(surface, place)]
        style = styled(art)
        pose = pose_of(style, self.images.surface(style.source).size)
        assert pose
        if not pose.angle:
            pose = pose._replace(corner=(0, 0))
        area = _turned_bounds(pose).clip((-place[0], -place[1]), size)
        if not area:
            return []
        part = self._turned[pose, (area.x, area.y, area.width, area.height)][0]
        return [(tinted(part, style.tint), (place[0] + area.x, place[1] + area.y))]

    def _make(self, art: Art) -> tuple[Surface | None, float, float, int]:
        style = styled(art)
        surface = self.images.surface(style.source)
        pose = pose_of(style, surface.size)
        blend = BLEND_RGB_ADD if style.additive else BLEND_PREMULTIPLIED
        if pose is None:
            return NOTHING, 0, 0, blend
        left, top = (0, 0) if pose.angle else pose.corner
        plain = pose.size == surface.size and not pose.angle
        span = _turned_bounds(pose).size if pose.angle and max(pose.size) > 1024 else pose.size
        if span[0] * span[1] > _LARGEST and not plain:
            return None, left + 0.5, top + 0.5, blend
        if pose.angle:
            surface, (left, top) = self._turned[pose, None]
        elif not plain or any(pose.flips):
            surface = self.resized[pose.source, pose.size, pose.flips]
        return tinted(surface, style.tint), left + 0.5, top + 0.5, blend

    def _resize(self, key: tuple[ImageSource, tuple[int, int], tuple[bool, bool]]) -> Surface:
        source, size, flips = key
        surface = self.images.surface(source)
        if any(flips):
            surface = flipped(surface, *flips)
        if size == surface.size:
            return surface
        backdrop = surface.width * surface.height > _BACKDROP and not self.images.pixel_art
        if backdrop and size[0] > surface.width and size[1] > surface.height:
            return quickly_resized(surface, size, True)
        return resized(surface, size, not self.images.pixel_art)

    def _turn(self, key: tuple[Pose, tuple[int, int, int, int] | None]) -> Stamp:
        pose, part = key
        area = Rect(part or _turned_bounds(pose))
        size = self.images.surface(pose.source).size if part else pose.size
        source = self.resized[pose.source, size, pose.flips]
        cosine, sine = Vec.polar(pose.angle)
        x, y = Vec(area.x, area.y).rotated(-pose.angle) - pose.corner
        across, down = size[0] / pose.size[0], size[1] / pose.size[1]
        used = source.get_rect()
        if part:
            seen = _turned_bounds(pose._replace(size=area.size, corner=(0, 0), angle=-pose.angle))
            corner = (x + seen.x) * across, (y + seen.y) * down
            used = used.clip(Rect(corner, (seen.width * across, seen.height * down)).inflate(6, 6))
            source = source.subsurface(used).copy()
        matrix = (
            *(cosine * across, sine * across, x * across + 1 - used.x),
            *(-sine * down, cosine * down, y * down + 1 - used.y),
        )
        return transformed(source, area.size, matrix, not self.images.pixel_art), area.topleft
