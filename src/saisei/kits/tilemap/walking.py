"""Reduces a level to the walls and costs that paths and crowds go by."""

from collections.abc import Iterable, Mapping
from math import ceil, floor, inf
from typing import Any

import numpy as np

from saisei import SaiseiError, Terrain
from saisei.kits.tilemap.grid import ID_BITS, Grid
from saisei.kits.tilemap.layers import MapLayer
from saisei.kits.tilemap.maps import TileMap
from saisei.kits.tilemap.solids import Piece

_MOST_CELLS = 4096 * 4096


class Surveyor:
    """A cell that anything solid reaches into is a wall. One-way platforms are not."""

    def __init__(self, map: TileMap) -> None:
        _, _, columns, rows = map.extent
        if map.orientation != "orthogonal" or columns * rows > _MOST_CELLS:
            raise SaiseiError(
                f"Paths and crowds need an orthogonal map of at most {_MOST_CELLS:,} cells, unlike "
                f"{map.name}. Give them a Terrain of your own."
            )
        self._map, self._origin = map, map.cell_box(map.extent[:2])[:2]
        self._walls, self._costs = np.zeros((rows, columns), np.bool_), np.ones((rows, columns))

    def add_costs(self, layer: MapLayer, grid: Grid, costs: Mapping[int, float]) -> None:
        """Take a layer's costs, over those of the layers behind it."""
        known = {
            number: costs.get(number, tile.properties.get("cost"))
            for number in grid.used()
            if (tile := self._map.tile(number))
        }
        for number, cost in known.items():
            if cost is not None and self._is_aligned(layer):
                if isinstance(cost, str) or not cost > 0:
                    raise SaiseiError(
                        f"The cost of tile {number} is a number above 0, not {cost!r}."
                    )
                self._costs[grid.read(self._map.extent) & ID_BITS == number] = cost

    def add_tiles(self, layer: MapLayer, grid: Grid, whole: bool, solid_ids: set[int]) -> None:
        """Take a layer's solid tiles."""
        solids = self._map._solids_of(layer)
        shapes = {each: solids[each, whole or each in solid_ids] for each in grid.used()}
        walls = [each for each in shapes if any(not piece.one_way for piece in shapes[each])]
        if self._is_aligned(layer) and not solids.reach:
            self._walls |= np.isin(grid.read(self._map.extent) & ID_BITS, walls)
            return
        for (left, top), ids in grid.chunks():
            for row, column in np.argwhere(np.isin(ids & ID_BITS, walls)).tolist():
                tile = int(ids[row, column])
                x, y = layer.offset + solids.painter.lattice.corner(left + column, top + row)
                pieces = solids[tile, whole or tile & ID_BITS in solid_ids]
                self.add_pieces(each.moved(x, y) for each in pieces)

    def add_pieces(self, pieces: Iterable[Piece]) -> None:
        """Take shapes that lie anywhere."""
        (width, height), (x, y) = self._map.cell_size, self._origin
        for piece in pieces:
            if piece.one_way:
                continue
            first, end = floor((piece.left - x) / width), ceil((piece.right - x) / width)
            for column in range(max(first, 0), min(end, self._walls.shape[1])):
                sides = (
                    max(piece.left, x + column * width),
                    min(piece.right, x + (column + 1) * width),
                )
                shares = [(each - piece.left) / (piece.right - piece.left) for each in sides]
                top = min(piece.top_left + (piece.top_right - piece.top_left) * n for n in shares)
                rise = piece.bottom_right - piece.bottom_left
                bottom = max(piece.bottom_left + rise * each for each in shares)
                row = floor((top - y) / height)
                last = max(ceil((bottom - y) / height), row + 1)
                self._walls[max(row, 0) : max(last, 0), column] = True

    def terrain(self) -> Terrain:
        """Return all that has been taken."""
        costs: Any = np.where(self._walls, inf, self._costs)
        return Terrain(costs=costs, cell=self._map.cell_size, origin=self._origin)

    def _is_aligned(self, layer: MapLayer) -> bool:
        return not layer.offset and self._map._solids_of(layer) is self._map._solids
