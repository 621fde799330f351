"""Deals a layer's tiles into grids. LDtk stacks several in a cell, and moves some off the grid."""

from dataclasses import dataclass, field

import numpy as np

from saisei import Rect, Region
from saisei.inner import Flip
from saisei.kits.tilemap.grid import FLIP_X, FLIP_Y, Cell, Grid
from saisei.kits.tilemap.images import Found
from saisei.kits.tilemap.layers import Decal
from saisei.kits.tilemap.ldtk import schema
from saisei.kits.tilemap.tilesets import Tileset

MOST_SHEETS = 16
_FLIPS: tuple[tuple[int, Flip], ...] = (
    (0, ""),
    (FLIP_X, "x"),
    (FLIP_Y, "y"),
    (FLIP_X | FLIP_Y, "xy"),
)


@dataclass
class Sheet:
    """A tile for each cell, and over those the tiles that fit no cell."""

    cells: dict[Cell, int] = field(default_factory=dict)
    decals: list[Decal] = field(default_factory=list)

    def grid(self) -> Grid:
        grid = Grid()
        if self.cells:
            xs, ys = np.array(list(self.cells), np.int64).T
            grid.exchange(xs, ys, np.array(list(self.cells.values()), np.uint32))
        return grid


def sheets_of(layer: schema.Layer, tileset: Tileset, image: Found) -> list[Sheet]:
    """Return sheets from back to front, in which tiles that overlap keep their order."""
    head, cell = tileset._head, layer.cell
    side, step = head.tilewidth, head.tilewidth + head.spacing
    sheets = [Sheet()]
    depths: dict[Cell, int] = {}  # the last sheet with anything in each cell
    for tile in (*layer.auto_layer_tiles, *layer.grid_tiles):
        (column, across), (row, down) = divmod(tile.px[0], cell), divmod(tile.px[1], cell)
        source_column, beside = divmod(tile.src[0] - head.margin, step)
        source_row, below = divmod(tile.src[1] - head.margin, step)
        number = tileset._first + source_row * tileset.columns + source_column
        is_whole = not (beside or below) and 0 <= source_column < tileset.columns
        fits = is_whole and number in tileset.ids and not (across or down) and tile.a == 1
        depth = depths.get((column, row), -1) + 1
        if fits and depth < MOST_SHEETS:
            if depth == len(sheets):
                sheets.append(Sheet())
            sheets[depth].cells[column, row] = number | _FLIPS[tile.f][0]
            depths[column, row] = depth
            continue
        width, height = (min(side, image.size[axis] - tile.src[axis]) for axis in (0, 1))
        if min(width, height) > 0:
            x = tile.px[0] + head.tileoffset.x + (side - width) * (tile.f & 1)
            y = tile.px[1] + head.tileoffset.y + cell - side + (side - height) * (tile.f >> 1)
            part = Region(image.source, *tile.src, width, height)
            covered = [
                (column + right, row + lower)
                for right in range(1 + bool(across))
                for lower in range(1 + bool(down))
            ]
            depth = max(depths.get(each, 0) for each in covered)
            depths |= dict.fromkeys(covered, depth)
            sheets[depth].decals.append(
                Decal(part, Rect(x, y, width, height), _FLIPS[tile.f][1], tile.a)
            )
    return sheets
