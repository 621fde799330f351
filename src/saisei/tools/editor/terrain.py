"""Chooses tiles from one of Tiled's Wang sets, so that their edges and corners match.

A cell has eight spots, clockwise from the middle of its top. On a grid of half cells, neighbours
share the spots between them.
"""

import zlib
from collections import deque
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import msgspec
import numpy as np

from saisei.kits.tilemap import FLIP_DIAGONAL, FLIP_X, FLIP_Y, TileMap
from saisei.tools.editor.regions import Cell

Spot = tuple[int, int]
_AROUND = ((1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1), (0, 0))
_MOST_MENDED = 64  # cells beyond those that are painted
_Number = Annotated[int, msgspec.Meta(ge=0, le=255)]


class _Color(msgspec.Struct):
    name: str = ""
    color: Annotated[str, msgspec.Meta(pattern=r"^#[0-9a-fA-F]{6,8}\Z")] = "#808080"
    probability: float = 1


class _Member(msgspec.Struct):
    tileid: int
    wangid: Annotated[list[_Number], msgspec.Meta(min_length=8, max_length=8)]


class _Set(msgspec.Struct):
    name: str = ""
    type: str = "mixed"
    colors: list[_Color] = []
    wangtiles: list[_Member] = []


class _Chance(msgspec.Struct):
    id: int = 0
    probability: float = 1


class WangSet(NamedTuple):
    """`kind` is "corner", "edge" or "mixed". A tile's colours count from 1, and 0 is none."""

    name: str
    kind: str
    tiles: dict[int, tuple[int, ...]]
    chances: dict[int, float]


class Terrain(NamedTuple):
    name: str
    color: str
    number: int
    wang_set: WangSet


def terrains_of(tilemap: TileMap) -> list[Terrain]:
    """Return every colour of every set. A set in the form before Tiled 1.5 is left out."""
    found = []
    for tileset in tilemap.tilesets:
        first, records = tileset._first, tileset._head.wangsets
        for record in records if isinstance(records, list) else ():
            try:
                own = msgspec.convert(record, _Set, strict=False)
                listed = msgspec.convert(tileset._head.tiles or [], list[_Chance], strict=False)
            except msgspec.ValidationError:
                continue
            tiles = {
                tile.id: tuple(each.wangid)
                for each in own.wangtiles
                if (tile := tilemap.tile(first + each.tileid)) and not tile.problem
            }
            chances = {first + each.id: each.probability for each in listed}
            wang_set = WangSet(own.name, own.type, tiles, chances)
            found += [
                Terrain(each.name or f"Colour {number}", f"#{each.color[-6:]}", number, wang_set)
                for number, each in enumerate(own.colors, 1)
                if tiles
            ]
    return found


def spots_of(cell: Cell, kind: str = "mixed") -> dict[int, Spot]:
    """Return those of a cell's spots that a kind of set uses, by their places in a Wang id."""
    places = {"edge": range(0, 8, 2), "corner": range(1, 8, 2)}.get(kind, range(8))
    return {at: (2 * cell[0] + _AROUND[at][0], 2 * cell[1] + _AROUND[at][1]) for at in places}


def _cells_at(spot: Spot) -> list[Cell]:
    columns, rows = (sorted({(each - 1) // 2, each // 2}) for each in spot)
    return [(x, y) for y in rows for x in columns]


def _colors_of(wang_set: WangSet, tile: int) -> tuple[int, ...] | None:
    colors = wang_set.tiles.get(tile & ~(FLIP_X | FLIP_Y | FLIP_DIAGONAL))
    for flag, axis in ((FLIP_DIAGONAL, 6), (FLIP_X, 0), (FLIP_Y, 4)):
        if colors and tile & flag:
            colors = tuple(colors[(axis - at) % 8] for at in range(8))
    return colors


def painted(
    wang_set: WangSet, spots: dict[Spot, int], tile_at: Callable[[Cell], int | None]
) -> dict[Cell, int]:
    """Return the cells to change so that spots have these colours. Off the map, `tile_at` is None.

    Where the set has no tile that fits, the nearest is taken, and its neighbours are mended too.
    """
    ids, table = list(wang_set.tiles), np.array(list(wang_set.tiles.values()))
    ids, table = [0, *ids], np.vstack([np.zeros(8, int), table])
    waiting = deque(dict.fromkeys(cell for spot in spots for cell in _cells_at(spot)))
    settled, chosen, room = dict(spots), dict[Cell, int](), len(waiting) + _MOST_MENDED
    brush = next(iter(spots.values()))

    def color_at(spot: Spot) -> int:
        for cell in _cells_at(spot):
            if colors := _colors_of(wang_set, tile_at(cell) or 0):
                return colors[_AROUND.index((spot[0] - 2 * cell[0], spot[1] - 2 * cell[1]))]
        return 0

    while waiting and len(chosen) < room:
        cell = waiting.popleft()
        if cell in chosen or (old := tile_at(cell)) is None:
            continue
        own, costs = spots_of(cell, wang_set.kind), np.zeros(len(ids))
        before = {at: settled.get(spot, color_at(spot)) for at, spot in own.items()}
        for at, spot in own.items():
            weight = 100 if before[at] else 10
            if spot in settled:
                weight = 100_000 if spot in spots else 1000
            # Between equal misfits, the brush's own colour wins.
            costs += (table[:, at] != before[at]) * (weight + (table[:, at] != brush))
        costs[0] += 1e9 * any(before.values())
        best = [ids[row] for row in np.flatnonzero(costs == costs.min())]
        chosen[cell] = tile = old if old in best else _by_chance(wang_set, best, cell)
        for at, spot in own.items():
            settled.setdefault(spot, color := wang_set.tiles[tile][at] if tile else 0)
            if color != before[at]:
                near = _cells_at(spot)
                waiting += [each for each in near if _colors_of(wang_set, tile_at(each) or 0)]
    return chosen


def _by_chance(wang_set: WangSet, tiles: list[int], cell: Cell) -> int:
    """The cell decides, so that painting it again gives the same tile."""
    ends: Any = np.cumsum([max(wang_set.chances.get(each, 1), 1e-9) for each in tiles])
    share = zlib.crc32(repr(cell).encode()) * 2654435761 % (1 << 32) / (1 << 32)
    return tiles[min(int(np.searchsorted(ends, share * ends[-1])), len(tiles) - 1)]
