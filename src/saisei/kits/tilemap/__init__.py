"""Tile maps in Tiled's formats: reading, drawing, collision, objects and editing."""

from saisei.kits.tilemap.document import MapDocument
from saisei.kits.tilemap.grid import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from saisei.kits.tilemap.layers import MapLayer
from saisei.kits.tilemap.level import Level, Triggers
from saisei.kits.tilemap.maps import TileMap
from saisei.kits.tilemap.objects import MapObject
from saisei.kits.tilemap.sweeping import Move
from saisei.kits.tilemap.tilesets import Tile, Tileset

__all__ = [
    "FLIP_DIAGONAL",
    "FLIP_X",
    "FLIP_Y",
    "Level",
    "MapDocument",
    "MapLayer",
    "MapObject",
    "Move",
    "Tile",
    "TileMap",
    "Tileset",
    "Triggers",
]
