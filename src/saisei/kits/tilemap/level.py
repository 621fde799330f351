"""`Level` and `Triggers`: the parts of a map that change in play."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from math import inf
from typing import Any

from numpy.typing import ArrayLike

from saisei import Canvas, Flow, Rect, SaiseiError, Sheet, State, Terrain, Vec
from saisei.inner import UNSAVED, Place, Point
from saisei.kits.tilemap.carrying import Lift, carried
from saisei.kits.tilemap.grid import ID_BITS, Cell, Grid
from saisei.kits.tilemap.layers import MapLayer
from saisei.kits.tilemap.made_maps import Plan, Tiles, map_of, plan_of
from saisei.kits.tilemap.maps import TileMap
from saisei.kits.tilemap.objects import MapObject
from saisei.kits.tilemap.solids import Piece, object_pieces, says
from saisei.kits.tilemap.sweeping import Move, sweep
from saisei.kits.tilemap.tilesets import Tile, Tileset
from saisei.kits.tilemap.walking import Surveyor


class _Working:
    """What a level works out from its map and its changes, and so never saves."""

    def __init__(self, level: "Level") -> None:
        self.grids: dict[MapLayer, Grid] = {}
        self.terrain: Terrain | None = None
        tiles = (tile for each in level.map.tilesets for tile in each._tiles.values())
        named = {layer.name for layer in level.map.layers}
        classes = ({tile.type for tile in tiles} & set(level.solid)) - named
        whole = [level.map.layer(name) for name in level.solid if name not in classes]
        self.solid_ids = {
            tile.id
            for tileset in level.map.tilesets
            for tile in tileset._tiles.values()
            if tile.type in classes
        }
        self.colliding = [
            (layer, layer in whole or bool(layer.properties.get("solid")))
            for layer in level.map.layers
            if layer in whole or layer.properties.get("solid", True)
        ]
        self.shapes = [
            (each.box, tuple(object_pieces(each, each.points, False)))
            for layer, solid in self.colliding
            for each in layer.objects
            if solid or says(each, "solid") or says(each, "one_way")
        ]
        self.colliding = [each for each in self.colliding if each[0].kind == "tiles"]
        for (name, x, y), tile in level._changes.items():
            if not tile or level.map.tile(tile):  # a patch may have taken the tile away
                self.own(level.map.layer(name))[x, y] = tile

    def own(self, layer: MapLayer) -> Grid:
        if layer not in self.grids:
            self.grids[layer] = Grid(_grid_of(layer).blocks)
        return self.grids[layer]


def _grid_of(layer: MapLayer) -> Grid:
    if layer._grid is None:
        raise SaiseiError(f"The layer {layer.name!r} has no tiles: its kind is {layer.kind!r}.")
    return layer._grid


class Level(State):
    """A map in play: `Level(map=world.asset(TileMap, "cave.tmx"))`.

    `level["Ground", 3, 4]` is the tile id at a column and row, and can be assigned. A save holds
    the map's name and the cells that differ from it. `solid` names layers in which every tile
    collides, whatever its tileset says, and classes of tile that collide in every layer.
    """

    map: TileMap
    solid: tuple[str, ...] = ()
    _changes: dict[tuple[str, int, int], int] = {}
    _working: _Working = UNSAVED

    @staticmethod
    def from_array(
        tiles: ArrayLike | Mapping[str, ArrayLike],
        tileset: Sheet | Tileset | TileMap,
        *,
        solid: Iterable[int | str] = (),
        costs: Mapping[int, float] | None = None,
    ) -> "Level":
        """Make a level of rows of tile ids, in which 0 is empty and 1 is the first tile.

        One array is the layer "Ground", and a dict names several, from back to front. `solid` has
        tile ids, as well as names. `costs` says how dear each id is for a path to cross.
        """
        if not isinstance(tileset, Sheet | Tileset | TileMap):
            raise TypeError(
                'The tileset is Sheet("tiles.png", 16, 16), world.asset(Tileset, "tiles.tsx") or '
                f"a TileMap whose tiles to borrow, not {tileset!r:.60}."
            )
        (plan, size), marks = plan_of(tiles), [solid] if isinstance(solid, str) else list(solid)
        ids = tuple(sorted(int(each) for each in marks if not isinstance(each, str)))
        level = MadeLevel(
            map=map_of(tileset, plan, size, ids),
            solid=tuple(each for each in marks if isinstance(each, str)),
            _tileset=tileset,
            _plan=plan,
            _size=size,
            _solid_ids=ids,
            _costs={int(number): float(cost) for number, cost in (costs or {}).items()},
        )
        level._ready()  # so that a wrong name is an error on the game's own line
        return level

    def __getitem__(self, place: tuple[str, int, int]) -> int:
        return self._grid(self.map.layer(place[0]))[int(place[1]), int(place[2])]

    def __setitem__(self, place: tuple[str, int, int], tile: int) -> None:
        layer, cell, tile = self.map.layer(place[0]), (int(place[1]), int(place[2])), int(tile)
        if not 0 <= tile < 1 << 32 or (tile and not self.map.tile(tile)):
            raise SaiseiError(f"No tileset of {self.map.name} has the tile id {tile}.")
        if tile and (found := self.map.tile(tile)) and found.id in found.tileset._flaws:
            raise SaiseiError(f"{self.map.name}: {found.problem.rstrip('.')}.")
        self._ready().own(layer)[cell] = tile
        self._ready().terrain = None
        self._changes[layer.name, *cell] = tile
        if tile == _grid_of(layer)[cell]:
            del self._changes[layer.name, *cell]

    @property
    def has_solids(self) -> bool:
        """Whether anything in it collides."""
        working = self._ready()
        return bool(working.shapes) or any(
            self.map._solids_of(layer)[tile, whole or tile in working.solid_ids]
            for layer, whole in working.colliding
            for tile in self._grid(layer).used()
        )

    def tiles_in(self, layer: str, box: Rect) -> list[tuple[Cell, Tile]]:
        """Return each cell of a layer that a box overlaps, with its tile, unless it is empty."""
        found = self.map.layer(layer)
        box = box.moved(-found.offset) if found.offset else box
        lattice = self.map._solids_of(found).painter.lattice
        return [
            (cell, tile)
            for cell, number in self._grid(found).filled(lattice.span(box))
            if (tile := self.map.tile(number)) and lattice.cell_box(cell).overlaps(box)
        ]

    def move(
        self,
        box: Rect,
        motion: Point,
        *,
        drop: bool = False,
        solids: Iterable[Rect | tuple[Rect, Point]] = (),
        platforms: Iterable[Rect | tuple[Rect, Point]] = (),
    ) -> Move:
        """Move a box as far as it can go, sliding along walls and walking on slopes.

        With `drop`, it falls through one-way platforms. `solids` and `platforms` are more boxes to
        collide with, such as doors: from every side, or only from above. Give one that moves as
        `(box, motion)`, with where it is now and how far it came this tick. It carries and pushes.
        """
        extra: list[tuple[Rect, bool]] = []
        moving: list[tuple[Rect, bool]] = []
        lifts: list[Lift] = []
        for one_way, items in ((False, solids), (True, platforms)):
            for item in items:
                if len(item) == 4:
                    extra.append((item, one_way))
                    continue
                now, came = Rect(*item[0]), Vec(*item[1])
                moving.append((now, one_way))
                if not (drop and one_way):
                    lifts.append(Lift(now.moved(-came), came, one_way))

        def near(area: Rect) -> list[Piece]:
            return self._pieces(area) + [
                Piece(x, x + width, y, y, y + height, y + height, one_way)
                for (x, y, width, height), one_way in extra
                if width > 0 and area.x - width < x < area.right
            ]

        stride = max(1, min(self.map.cell_size) / 2)

        def slide(start: Rect, by: Point) -> Rect:
            return sweep(start, by, near, stride, drop).box

        if lifts:
            box = carried(Rect(*box), lifts, slide)
        extra += moving
        return sweep(box, motion, near, stride, drop)

    def solid_shapes(self) -> list[tuple[tuple[Point, ...], bool]]:
        """List all that collides as clockwise convex polygons, each with whether it is one-way."""
        working = self._ready()
        found = [piece for _, pieces in working.shapes for piece in pieces]
        for layer, whole in working.colliding:
            grid, solids = self._grid(layer), self.map._solids_of(layer)
            for corner, ids in grid.chunks():
                for cell, tile in grid.filled((*corner, ids.shape[1], ids.shape[0])):
                    x, y = layer.offset + solids.painter.lattice.corner(*cell)
                    pieces = solids[tile, whole or tile & ID_BITS in working.solid_ids]
                    found += [piece.moved(x, y) for piece in pieces]
        return [(piece.corners, piece.one_way) for piece in dict.fromkeys(found)]

    def path(self, start: Place, goal: Place, *, diagonal: bool = True) -> list[Vec] | None:
        """Find a cheapest way round its solids by A*, as `Terrain.path` does."""
        return self.__terrain__().path(start, goal, diagonal=diagonal)

    def flow(
        self, goal: Place | Sequence[Place], *, diagonal: bool = True, reach: float = inf
    ) -> Flow:
        """Return the way to a goal from every cell, as `Terrain.flow` does."""
        return self.__terrain__().flow(goal, diagonal=diagonal, reach=reach)

    def sees(self, start: Place, end: Place) -> bool:
        """Say whether the straight line between two places meets no solid cell."""
        return self.__terrain__().sees(start, end)

    def terrain(self) -> Terrain:
        """Return a copy of its walls and costs as they are now. A tile's cost is its "cost"."""
        own = self.__terrain__()
        return Terrain(costs=own.costs, cell=own.cell, origin=own.origin)

    def __terrain__(self) -> Terrain:
        working = self._ready()
        if working.terrain is None:
            surveyor = Surveyor(self.map)
            for layer in self.map.layers:
                if layer.kind == "tiles":
                    surveyor.add_costs(layer, self._grid(layer), getattr(self, "_costs", {}))
            for layer, whole in working.colliding:
                surveyor.add_tiles(layer, self._grid(layer), whole, working.solid_ids)
            surveyor.add_pieces(piece for _, pieces in working.shapes for piece in pieces)
            working.terrain = surveyor.terrain()
        return working.terrain

    def draw(
        self,
        canvas: Canvas,
        *layers: str | MapLayer,
        outlines: bool = False,
        parallax: bool = True,
        z: float = 0,
    ) -> None:
        """Draw as `TileMap.draw` does, with the changes."""
        self.map._draw(canvas, layers, self._ready().grids, outlines, parallax, z)

    def _ready(self) -> _Working:
        if not hasattr(self, "_working"):
            self._working = _Working(self)
        return self._working

    def _grid(self, layer: MapLayer) -> Grid:
        return self._ready().grids.get(layer) or _grid_of(layer)

    def _pieces(self, area: Rect) -> list[Piece]:
        working = self._ready()
        found = [piece for box, pieces in working.shapes if box.overlaps(area) for piece in pieces]
        for layer, whole in working.colliding:
            solids = self.map._solids_of(layer)
            lattice, (across, down) = solids.painter.lattice, layer.offset
            reach = area.grown(solids.reach) if solids.reach else area
            span = lattice.span(reach.moved((-across, -down)) if across or down else reach)
            for cell, tile in self._grid(layer).filled(span):
                for piece in solids[tile, whole or tile & ID_BITS in working.solid_ids]:
                    x, y = lattice.corner(*cell)
                    found.append(piece.moved(x + across, y + down))
        return found


class MadeLevel(Level):
    """A level whose map is in no file, so a save holds what it was made of."""

    _tileset: Tiles
    _plan: Plan
    _size: tuple[int, int]
    _solid_ids: tuple[int, ...]
    _costs: dict[int, float]

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"map": None}

    def __load__(self, fields: dict[str, Any]) -> None:
        self.map = map_of(self._tileset, self._plan, self._size, self._solid_ids)
        with suppress(AttributeError):  # which a rewind has outdated
            del self._working


class Triggers(State):
    """Says when a box comes into and goes out of a map's objects. Keep one for each mover.

    Call `update` on each tick. Then ask `entered`, `inside` and `left`, with a class or without.
    """

    map: TileMap
    _inside: tuple[int, ...] = ()
    _before: tuple[int, ...] = ()
    _objects: dict[int, MapObject] = UNSAVED

    def update(self, box: Rect) -> None:
        """Note what the box overlaps now."""
        now = tuple(key for key, each in self._known().items() if each.overlaps(box))
        self._before, self._inside = self._inside, now

    def entered(self, type: str | None = None) -> list[MapObject]:
        """Return the objects that the box came into at the last update."""
        return self._pick(type, self._inside, self._before)

    def inside(self, type: str | None = None) -> list[MapObject]:
        """Return the objects that the box overlaps."""
        return self._pick(type, self._inside, ())

    def left(self, type: str | None = None) -> list[MapObject]:
        """Return the objects that the box went out of at the last update."""
        return self._pick(type, self._before, self._inside)

    def _known(self) -> dict[int, MapObject]:
        if not hasattr(self, "_objects"):
            # By id, which outlives edits to the map. Very old maps have none.
            objects = enumerate(self.map.objects(), 1)
            self._objects = {each.id or -place: each for place, each in objects}
        return self._objects

    def _pick(
        self, type: str | None, keys: tuple[int, ...], unless: tuple[int, ...]
    ) -> list[MapObject]:
        found = (self._known().get(key) for key in keys if key not in unless)
        return [each for each in found if each and type in (None, each.type)]
