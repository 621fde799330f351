"""Maps that are made of arrays, and so come from no file."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from saisei import Library, SaiseiError, Sheet
from saisei.kits.tilemap.formats import schema
from saisei.kits.tilemap.grid import Grid
from saisei.kits.tilemap.images import Found
from saisei.kits.tilemap.layers import MapLayer
from saisei.kits.tilemap.maps import TileMap
from saisei.kits.tilemap.tilesets import Tile, TileIndex, Tileset

Tiles: TypeAlias = Sheet | Tileset | TileMap
# Each layer's name and its ids. They are bytes, which every checkpoint can share.
Plan: TypeAlias = tuple[tuple[str, bytes], ...]
NAME = "The map made in code"
_MOST_CELLS = 4096 * 4096
_NO_FILES = Library(Path())


class _SheetTileset(Tileset):
    """Only the renderer knows how many frames a sheet has."""

    def __init__(self, sheet: Sheet) -> None:
        self._frames = sheet
        record = {"name": "sheet", "tilewidth": sheet.width, "tileheight": sheet.height}
        super().__init__(1, record, "", _NO_FILES)
        self._sheet = Found(sheet.source, (sheet.width, sheet.height))
        self.ids = range(1, schema.MOST_TILES + 1)

    def _make(self, number: int) -> Tile:
        return replace(super()._make(0), id=number + 1, image=self._frames[number])


class _Reader:
    name = NAME
    size: tuple[int, int] | None = None

    def __init__(self, tiles: Tiles, plan: Plan) -> None:
        self._plan, self.tiles = plan, TileIndex([], "", _NO_FILES)
        for each in tiles.tilesets if isinstance(tiles, TileMap) else [tiles]:
            self.tiles.include(_SheetTileset(each) if isinstance(each, Sheet) else each)

    def read(self, head: schema.Map) -> tuple[MapLayer, ...]:
        layers = []
        for place, (name, data) in enumerate(self._plan):
            grid, kind = Grid(), f"<u{len(data) // (head.width * head.height)}"
            grid.write((0, 0), np.frombuffer(data, kind).reshape(head.height, head.width))
            for number in grid.used():
                tile = self.tiles[number]
                if tile is None or tile.problem:
                    cause = tile.problem if tile else "it is in no tileset"
                    where = next(grid.find(number))
                    raise SaiseiError(f"The layer {name!r} has tile {number} at {where}: {cause}.")
            layers.append(MapLayer(name=name, kind="tiles", path=(place,), _grid=grid))
        return tuple(layers)


def plan_of(layers: ArrayLike | Mapping[str, ArrayLike]) -> tuple[Plan, tuple[int, int]]:
    """Check a game's arrays, and return them with their columns and rows."""
    named = layers if isinstance(layers, Mapping) else {"Ground": layers}
    arrays = {str(name): _ids_of(name, each) for name, each in named.items()}
    shapes = {each.shape for each in arrays.values()}
    if len(shapes) != 1:
        raise ValueError(f"A level needs layers that all have one shape, not {sorted(shapes)}.")
    rows, columns = shapes.pop()
    return tuple((name, each.tobytes()) for name, each in arrays.items()), (columns, rows)


def _ids_of(name: str, given: Any) -> Any:
    try:
        ids = np.asarray(given)
    except ValueError:
        raise ValueError(f"The rows of the layer {name!r} must be equally long.") from None
    if ids.ndim != 2 or not 0 < ids.size <= _MOST_CELLS or ids.dtype.kind not in "biuf":
        raise ValueError(
            f"The layer {name!r} is rows of tile ids, with from 1 to {_MOST_CELLS:,} cells, not "
            f"{ids.dtype} of the shape {ids.shape}."
        )
    is_whole = ids.dtype.kind != "f" or (ids == np.floor(ids)).all()
    if not (is_whole and 0 <= ids.min().item() <= ids.max().item() < 1 << 32):
        raise ValueError(
            f"The ids in {name!r} are whole numbers: 0 is empty, and 1 the first tile."
        )
    return ids.astype(np.min_scalar_type(int(ids.max())).newbyteorder("<"))


@lru_cache(maxsize=4)
def map_of(tiles: Tiles, plan: Plan, size: tuple[int, int], solid: tuple[int, ...]) -> TileMap:
    """Return the map. It is kept, since each rewind asks for it again."""
    reader = _Reader(tiles, plan)
    sample = tiles._head if isinstance(tiles, TileMap) else reader.tiles.tilesets[0]._head
    tree = {"tilewidth": sample.tilewidth, "tileheight": sample.tileheight}
    made = TileMap(tree | {"width": size[0], "height": size[1]}, reader)
    if isinstance(tiles, TileMap):
        made._solids._marks |= tiles._solids._marks
    made._solids._marks |= dict.fromkeys(solid, "solid")
    return made
