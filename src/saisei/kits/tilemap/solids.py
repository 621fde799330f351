"""What each tile collides as: trapezoids with upright sides, into which any polygon can be cut."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from saisei import Vec
from saisei.inner import Point
from saisei.kits.tilemap.objects import MapObject
from saisei.kits.tilemap.tile_drawing import TilePainter
from saisei.kits.tilemap.tilesets import Tile


class Piece(NamedTuple):
    """Its top and its bottom are straight lines, given at its left and right sides."""

    left: float
    right: float
    top_left: float
    top_right: float
    bottom_left: float
    bottom_right: float
    one_way: bool

    @property
    def corners(self) -> tuple[Point, ...]:
        """Clockwise from the top left."""
        top = (self.left, self.top_left), (self.right, self.top_right)
        return *top, (self.right, self.bottom_right), (self.left, self.bottom_left)

    def moved(self, x: float, y: float) -> "Piece":
        left, right, a, b, c, d, one_way = self
        return tuple.__new__(Piece, (left + x, right + x, a + y, b + y, c + y, d + y, one_way))


def pieces_of(points: Sequence[Point], one_way: bool = False) -> Iterator[Piece]:
    """Cut a polygon, which may be concave, at the x of each corner."""
    sides = [sorted(side) for side in pairwise([*points, points[0]])]
    for left, right in pairwise(sorted({x for x, _ in points})):
        crossing = [
            [y + (to_y - y) * (at - x) / (to_x - x) for at in (left, right)]
            for (x, y), (to_x, to_y) in sides
            if x <= left and right <= to_x
        ]
        crossing.sort(key=lambda heights: heights[0] + heights[1])
        for top, bottom in zip(crossing[::2], crossing[1::2], strict=True):
            yield Piece(left, right, top[0], top[1], bottom[0], bottom[1], one_way)


def says(thing: Tile | MapObject, word: str) -> bool:
    """Say whether a word is something's class, or a true property of it."""
    return bool(thing.properties.get(word, thing.type.lower() == word))


def object_pieces(shape: MapObject, points: Sequence[Point], one_way: bool) -> Iterable[Piece]:
    """A polyline is a chain of surfaces with no thickness."""
    one_way = one_way or says(shape, "one_way")
    parts = pairwise(points) if shape.shape == "polyline" else [points]
    return [piece for part in parts for piece in pieces_of(part, one_way)]


class Solids(dict[tuple[int, bool], tuple[Piece, ...]]):
    """By tile id, and by whether its layer is all solid. Places are from its cell's top left."""

    def __init__(self, painter: TilePainter, properties: dict[str, Any]) -> None:
        self.painter = painter
        self._marks: dict[int, str] = {}  # which the editor keeps in the map, for a linked tileset
        for tileset in painter.tiles.tilesets:
            text = str(properties.get(f"collision:{tileset.name}", ""))
            for number, kind in re.findall(r"\b(\d{1,9}) *= *(solid|one_way|open)", text):
                self._marks[tileset._first + int(number)] = kind
        known = (tile for each in painter.tiles.tilesets for tile in each._tiles.values())
        self.reach = painter.reach_of([(tile.tileset, tile.size) for tile in known if tile.shapes])

    def kind_of(self, tile: Tile) -> str:
        """Return "solid", "one_way" or "open", or "" if only a solid layer makes it collide."""
        if tile.id in self._marks:
            return self._marks[tile.id]
        if not tile.properties.get("solid", True):
            return "open"
        if says(tile, "one_way"):
            return "one_way"
        return "solid" if tile.shapes or says(tile, "solid") else ""

    def __missing__(self, key: tuple[int, bool]) -> tuple[Piece, ...]:
        tile = self.painter.tiles[key[0]]
        pieces: list[Piece] = []
        if tile and (kind := self.kind_of(tile)) != "open":
            one_way = kind == "one_way"
            for shape in tile.shapes:
                points = [self._placed(each, tile, key[0]) for each in shape.points]
                pieces += object_pieces(shape, points, one_way)
            if not tile.shapes and (key[1] or kind):
                pieces += pieces_of(self.painter.lattice.shape(), one_way)
        return self.setdefault(key, tuple(pieces))

    def _placed(self, point: Vec, tile: Tile, flagged: int) -> Vec:
        """Move a point of a tile's image to where that is drawn."""
        _, offset, anchor, angle, scale, flip = self.painter.pose(flagged)
        x = tile.size.x - point.x if "x" in flip else point.x
        y = tile.size.y - point.y if "y" in flip else point.y
        x, y = Vec(x, y) - tile.size / 2 * (anchor == "center")
        across, down = scale if isinstance(scale, tuple) else (scale, scale)
        return Vec(x * across, y * down).rotated(angle) + offset + (0, self.painter.lattice.height)
