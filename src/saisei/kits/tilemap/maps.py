"""`TileMap`: a map as the game sees it, which never changes."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Self

from saisei import Asset, AssetError, Canvas, Library, Rect, Vec
from saisei.inner import WHITE, Point, Rgba, file_and_part, foreign_format, suggestion
from saisei.kits.tilemap.drawing import draw_layer
from saisei.kits.tilemap.formats import files, schema
from saisei.kits.tilemap.formats.schema import MapError, Record, blaming
from saisei.kits.tilemap.grid import Cell, Grid, Span, span_of
from saisei.kits.tilemap.lattices import Lattice, lattice_of
from saisei.kits.tilemap.layers import LayerReader, MapLayer, Reader
from saisei.kits.tilemap.ldtk.project import is_ldtk
from saisei.kits.tilemap.ldtk.reading import LevelReader
from saisei.kits.tilemap.objects import MapObject
from saisei.kits.tilemap.solids import Solids
from saisei.kits.tilemap.tile_drawing import TilePainter
from saisei.kits.tilemap.tilesets import Tile, Tileset


class TileMap(Asset):
    """A map of Tiled's or LDtk's: `world.asset(TileMap, "cave.tmx")`, or `"world.ldtk#Cave"`.

    `layers` runs from back to front, and includes the members of groups. `cell_size` is in
    pixels, and `background` is a colour or None. To collide with it or change it, use a `Level`.
    """

    name: str
    orientation: str
    infinite: bool
    cell_size: Vec
    background: Rgba | None
    properties: dict[str, Any]
    layers: tuple[MapLayer, ...]
    tilesets: tuple[Tileset, ...]

    def __init__(self, tree: Record, reader: Reader, painter: TilePainter | None = None) -> None:
        self._head = head = schema.checked(tree, schema.Map)
        self._lattice, self._tiles = lattice_of(head), reader.tiles
        self.name, self.orientation, self.infinite = reader.name, head.orientation, head.infinite
        self.cell_size = Vec(head.tilewidth, head.tileheight)
        self.background = schema.color_of(head.backgroundcolor) if head.backgroundcolor else None
        self.properties, self.layers = schema.properties_of(head), reader.read(head)
        self.tilesets = tuple(reader.tiles.tilesets)
        self._painter = painter or TilePainter(reader.tiles, self._lattice)
        self._solids = Solids(self._painter, self.properties)
        self._size = reader.size
        self._own_solids: dict[int, Solids] = {}
        for side in {layer._cell for layer in self.layers} - {0, head.tilewidth}:
            lattice = Lattice(schema.Map(tilewidth=side, tileheight=side))
            self._own_solids[side] = Solids(TilePainter(reader.tiles, lattice), {})
        self._by_name = {layer.name: layer for layer in reversed(self.layers)}

    @classmethod
    def parse(cls, data: bytes, name: str, library: Library) -> Self:
        """Read TMX, JSON or an LDtk level, with the files that it names."""
        with blaming(name, AssetError):
            if kind := foreign_format(data, name):
                raise MapError(f"it is {kind}")
            if is_ldtk(data, file_and_part(name)[0]):
                level = LevelReader(data, name, library)
                return cls(level.tree, level)
            tree = files.read_map(data)
            return cls(tree, LayerReader(tree, name, library))

    @cached_property
    def extent(self) -> Span:
        """Its first column and row, and how many of each it has."""
        if not self.infinite:
            return 0, 0, self._head.width, self._head.height
        return span_of([layer._grid for layer in self.layers if layer._grid]) or (0, 0, 1, 1)

    @property
    def bounds(self) -> Rect:
        """The pixels that its cells cover."""
        return Rect(0, 0, *self._size) if self._size else self._lattice.box(self.extent)

    def layer(self, name: str | MapLayer) -> MapLayer:
        """Return the first layer with this name."""
        if isinstance(name, MapLayer):
            return name
        if name not in self._by_name:
            raise AssetError(f"{self.name} has no layer {name!r}.{suggestion(name, self._by_name)}")
        return self._by_name[name]

    def tile(self, tile: int) -> Tile | None:
        """Return the tile with this id, flipped or not. There is none for 0."""
        return self._tiles[tile]

    def collision(self, tile: int) -> str:
        """Say how a tile collides: "solid", "one_way", "open", or "" if its layer decides."""
        found = self.tile(tile)
        return self._solids.kind_of(found) if found else ""

    def objects(self, type: str | None = None, *, name: str | None = None) -> list[MapObject]:
        """Return the objects of every layer, or only those with this class or name."""
        found = (each for layer in self.layers for each in layer.objects)
        return [each for each in found if type in (None, each.type) and name in (None, each.name)]

    def cell_at(self, point: Point) -> Cell:
        """Return the column and row under a point."""
        return self._lattice.cell_at(*point)

    def cells_in(self, box: Rect) -> list[Cell]:
        """Return the cells whose boxes overlap a box, from back to front, on the map or off it."""
        cells = self._lattice.in_order(self._lattice.span(box))
        return [cell for cell in cells if self.cell_box(cell).overlaps(box)]

    def cell_box(self, cell: Cell) -> Rect:
        """Return the box around a cell."""
        return self._lattice.cell_box(cell)

    def cell_outline(self, cell: Cell) -> list[Vec]:
        """Return a cell's corners: those of a rectangle, a diamond or a hexagon."""
        return [Vec(*self._lattice.corner(*cell)) + each for each in self._lattice.shape()]

    def draw(
        self,
        canvas: Canvas,
        *layers: str | MapLayer,
        outlines: bool = False,
        parallax: bool = True,
        z: float = 0,
    ) -> None:
        """Draw what the canvas sees of these layers and groups, or of all that are visible.

        Tile and text objects are drawn. With `outlines`, so are the other shapes.
        """
        self._draw(canvas, layers, {}, outlines, parallax, z)

    def draw_tile(
        self, canvas: Canvas, tile: int, cell: Cell, *, opacity: float = 1, z: float = 0
    ) -> None:
        """Draw one tile as it would look in a cell, such as a preview under the pointer."""
        if (found := self.tile(tile)) and not found.problem:
            self._painter.draw_tile(canvas, tile, self._lattice.corner(*cell), WHITE, opacity, z)

    def _solids_of(self, layer: MapLayer) -> Solids:
        """An LDtk layer may have cells of its own size."""
        return self._own_solids.get(layer._cell, self._solids)

    def _draw(
        self,
        canvas: Canvas,
        chosen: tuple[str | MapLayer, ...],
        changed: Mapping[MapLayer, Grid],
        outlines: bool,
        parallax: bool,
        z: float,
    ) -> None:
        layers = [] if chosen else [each for each in self.layers if each.visible]
        for named in map(self.layer, chosen):
            inside = (each for each in self.layers if each.path[: len(named.path)] == named.path)
            layers += [each for each in inside if each.visible or each is named]
        away = canvas.view.center - (self._head.parallaxoriginx, self._head.parallaxoriginy)
        for layer in layers:
            if layer.problem:
                raise AssetError(f"{self.name}: layer {layer.name!r}: {layer.problem}")
            lag = Vec(1, 1) - layer.parallax if parallax else Vec(0, 0)
            grid, shift = changed.get(layer, layer._grid), Vec(away.x * lag.x, away.y * lag.y)
            draw_layer(canvas, layer, grid, self._solids_of(layer).painter, shift, outlines, z)
