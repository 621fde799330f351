"""Draws the tiles that a canvas can see.

Where no tile overlaps another, each block of a grid is one picture, which either back end paints
once and keeps. A frame then costs a few sprites, however large the map is.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from saisei import Canvas, Picture, Rect, Vec, picture
from saisei.inner import TICKS_A_SECOND, Anchor, Flip, ImageSource, Point, Rgba, flip_of, zoom_of
from saisei.kits.tilemap import grid as grids
from saisei.kits.tilemap.grid import FLIP_DIAGONAL, FLIP_X, FLIP_Y, SIDE, TURN_120, Grid, Span
from saisei.kits.tilemap.lattices import Lattice, Staggered
from saisei.kits.tilemap.tilesets import Tile, TileIndex, Tileset

_LARGEST_BLOCK = 1000  # pixels a side; so few larger tiles show that each is drawn alone


class Pose(NamedTuple):
    """What `canvas.image` needs for a tile. `offset` leads from the bottom left of its place."""

    image: ImageSource
    offset: Point
    anchor: Anchor
    angle: float
    scale: float | Point
    flip: Flip


def pose_of(tile: Tile, flags: int, size: Vec, hexagonal: bool = False) -> Pose:
    """Fit a tile to a size, flipped and turned as the high bits of its id say."""
    head = tile.tileset._head
    scale = Vec(size.x / (tile.size.x or 1), size.y / (tile.size.y or 1))
    if head.fillmode == "preserve-aspect-fit":
        scale = Vec(min(scale), min(scale))
    offset = Vec(head.tileoffset.x * scale.x, head.tileoffset.y * scale.y)
    across, down, angle = bool(flags & FLIP_X), bool(flags & FLIP_Y), 0
    drawn = Vec(tile.size.x * scale.x, tile.size.y * scale.y)
    # A corner lands on a whole pixel, where the middle of an odd size would not.
    anchor: Anchor
    anchor, place = "topleft", Vec(0, -size.y) + (size - drawn) / 2
    if hexagonal and flags & (FLIP_DIAGONAL | TURN_120):
        angle = 60 * bool(flags & FLIP_DIAGONAL) + 120 * bool(flags & TURN_120)
        anchor, place = "center", Vec(size.x / 2, -size.y / 2)
    elif flags & FLIP_DIAGONAL:
        across, down, angle = down, not across, 90
        place = Vec(size.y + drawn.y, -size.x - drawn.x) / 2
    sized = 1 if scale == (1, 1) else scale
    return Pose(tile.image, place + offset, anchor, angle, sized, flip_of(across, down))


def frame_of(tile: Tile, tick: int) -> int:
    """Return the id of the tile that an animation shows."""
    left = tick * 1000 // TICKS_A_SECOND % (sum(length for _, length in tile.frames) or 1)
    for frame, length in tile.frames:
        if (left := left - length) < 0:
            return frame
    return tile.frames[0][0] if tile.frames else tile.id


class _Block(NamedTuple):
    still: Picture | None
    corner: Point  # of the picture, which leaves out empty rows and columns
    moving: tuple[tuple[int, int, int], ...]  # each animated tile's column, row and id


class TilePainter:
    """Draws one map's tiles. It outlives edits to the map, so unchanged blocks stay painted."""

    def __init__(self, tiles: TileIndex, lattice: Lattice) -> None:
        self.tiles, self.lattice = tiles, lattice
        self._poses: dict[tuple[int, int], Pose] = {}
        self.still_poses: dict[int, Pose] = {}
        self._block: Callable[[bytes], _Block | None] = lru_cache(8192)(self._plan_block)
        sizes = [
            (each, Vec(each._head.tilewidth, each._head.tileheight)) for each in tiles.tilesets
        ]
        sizes += [(each, tile.size) for each in tiles.tilesets for tile in each._tiles.values()]
        self.reach = self.reach_of(sizes)

    def reach_of(self, sizes: list[tuple[Tileset, Vec]]) -> float:
        """Return how far tiles of these tilesets and sizes can stick out of their cells."""
        offsets = ((tileset._head.tileoffset, size) for tileset, size in sizes)
        longest = max((max(size) + max(abs(by.x), abs(by.y)) for by, size in offsets), default=0)
        longest *= 1.5 if isinstance(self.lattice, Staggered) else 1  # room for a turned hexagon
        return max(0, longest - min(self.lattice.width, self.lattice.height))

    def pose(self, tile: int, tick: int = 0) -> Pose:
        """Return how a cell's tile is drawn."""
        own = self.tiles[tile]
        assert own
        key = tile, frame_of(own, tick) if own.frames else own.id
        if key not in self._poses:
            fitted = own.tileset._head.tilerendersize == "grid"
            size = Vec(self.lattice.width, self.lattice.height) if fitted else own.size
            hexagonal = isinstance(self.lattice, Staggered) and self.lattice.hexagonal
            self._poses[key] = pose_of(self.tiles[key[1]] or own, tile, size, hexagonal)
            if not own.frames:
                self.still_poses[tile] = self._poses[key]
        return self._poses[key]

    def draw_tile(
        self, canvas: Canvas, tile: int, corner: Point, tint: Rgba, opacity: float, z: float
    ) -> None:
        """Draw a tile in the cell whose box starts at `corner`."""
        image, (x, y), anchor, angle, scale, flip = self.still_poses.get(tile) or self.pose(
            tile, canvas.tick
        )
        place = corner[0] + x, corner[1] + self.lattice.height + y
        canvas.image(image, place, anchor, angle, scale, flip, tint, opacity, False, z)

    def draw(self, canvas: Canvas, grid: Grid, tint: Rgba, opacity: float, z: float) -> None:
        """Draw what shows of a layer."""
        lattice, view = self.lattice, canvas.view
        span = lattice.span(view.grown(self.reach))
        keys = _blocks_in(grid, span)
        side = max(lattice.width, lattice.height) * SIDE * max(1, zoom_of(canvas))
        if type(lattice) is Lattice and side <= _LARGEST_BLOCK:
            blocks = [self._block(grid.blocks[key]) for key in keys]
            if None not in blocks:
                for (column, row), block in zip(keys, filter(None, blocks), strict=True):
                    self._draw_block(canvas, block, column * SIDE, row * SIDE, tint, opacity, z)
                return
        near = Rect(view.x - lattice.width, view.y - lattice.height, 0, 0)
        near = near._replace(width=view.right - near.x, height=view.bottom - near.y)
        near = near.grown(self.reach)
        if keys:
            for cell in lattice.in_order(_within(span, keys)):
                if grid[cell] & grids.ID_BITS and near.contains(corner := lattice.corner(*cell)):
                    self.draw_tile(canvas, grid[cell], corner, tint, opacity, z)

    def _draw_block(
        self, canvas: Canvas, block: _Block, x: int, y: int, tint: Rgba, opacity: float, z: float
    ) -> None:
        corner, view = self.lattice.corner, canvas.view
        if block.still:
            place = Vec(*corner(x, y)) + block.corner
            if view.overlaps(Rect(*place, block.still.width, block.still.height)):
                canvas.image(block.still, place, "topleft", tint=tint, opacity=opacity, z=z)
        for column, row, tile in block.moving:
            box = Rect(*corner(x + column, y + row), self.lattice.width, self.lattice.height)
            if view.overlaps(box):
                self.draw_tile(canvas, tile, box[:2], tint, opacity, z)

    def _plan_block(self, data: bytes) -> _Block | None:
        """Return None if a tile sticks out of its cell, since the order of drawing then matters."""
        ids, cell = grids.ids_of(data), (self.lattice.width, self.lattice.height)
        animated = []
        for number in np.unique(ids).tolist():
            if tile := self.tiles[number]:
                head, turned = tile.tileset._head, number & FLIP_DIAGONAL
                size = cell if head.tilerendersize == "grid" else tile.size
                width, height = size[::-1] if turned else size
                if width > cell[0] or height > cell[1] or head.tileoffset.x or head.tileoffset.y:
                    return None
                animated += [number] * bool(tile.frames)
        moves = np.isin(ids, animated)
        moving = tuple((x, y, int(ids[y, x])) for y, x in np.argwhere(moves).tolist())
        rows, columns = np.nonzero((ids & grids.ID_BITS != 0) & ~moves)
        if not len(rows):
            return _Block(None, (0, 0), moving)
        x, y = int(columns.min()), int(rows.min())
        part = np.where(moves, 0, ids)[y : rows.max() + 1, x : columns.max() + 1]
        paint = _block_painter(part.shape[1] * cell[0], part.shape[0] * cell[1])
        still = paint(self, part.astype(grids.CELL).tobytes(), part.shape[1])
        return _Block(still, self.lattice.corner(x, y), moving)


def _paint_block(canvas: Canvas, painter: TilePainter, data: bytes, columns: int) -> None:
    width, height, known = painter.lattice.width, painter.lattice.height, painter.still_poses
    for index, tile in enumerate(np.frombuffer(data, grids.CELL).tolist()):
        if tile & grids.ID_BITS:
            image, (x, y), anchor, angle, scale, flip = known.get(tile) or painter.pose(tile)
            place = index % columns * width + x, (index // columns + 1) * height + y
            canvas.image(image, place, anchor, angle, scale, flip)


@lru_cache(1024)
def _block_painter(width: int, height: int) -> Callable[..., Picture]:
    return picture(width, height)(_paint_block)


def _blocks_in(grid: Grid, span: Span) -> list[grids.Cell]:
    columns, rows = grids.blocks_under(span)
    if len(columns) * len(rows) > len(grid.blocks):
        return sorted(key for key in grid.blocks if key[0] in columns and key[1] in rows)
    return [(x, y) for x in columns for y in rows if (x, y) in grid.blocks]


def _within(span: Span, keys: list[grids.Cell]) -> Span:
    """Cut a span down to the part where there are blocks."""
    columns, rows = zip(*keys, strict=True)
    x, y = max(span[0], min(columns) * SIDE), max(span[1], min(rows) * SIDE)
    right = min(span[0] + span[2], (max(columns) + 1) * SIDE)
    return x, y, right - x, min(span[1] + span[3], (max(rows) + 1) * SIDE) - y
