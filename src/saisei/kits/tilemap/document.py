"""`MapDocument`: a map's file, open for editing. Each change is an `Action` that can be undone."""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from saisei import Action, AssetError, BadInputError, Library, Vec, undoable
from saisei.inner import Point, file_and_part, foreign_format, link_to, write_atomically
from saisei.kits.tilemap.formats import cells, files, schema
from saisei.kits.tilemap.formats.schema import MapError, Record, blaming
from saisei.kits.tilemap.grid import CELL, ID_BITS, Grid, Ids, Span
from saisei.kits.tilemap.layers import LayerReader
from saisei.kits.tilemap.ldtk.project import is_ldtk
from saisei.kits.tilemap.maps import TileMap

LayerPath = tuple[int, ...]
_LISTS = {"map": ("layers", "tilesets"), "group": ("layers",), "objectgroup": ("objects",)}
_FIXED = ("type", "data", "chunks", "infinite", "layers", "tilesets", "objects")
_SAME_LOOK = {"layers", "nextlayerid", "nextobjectid", "properties"}  # painted blocks stay good


class MapDocument:
    """Use it as the target of an `UndoHistory`. `map` is always the map as it now stands.

    It holds the file as Tiled's JSON would, whichever format it is in, and keeps whatever the
    engine does not understand. A layer is named by its `MapLayer.path`, and the map itself by `()`.
    With `data`, that stands for the file's content, and the file need not exist.
    """

    map: TileMap

    def __init__(self, path: str | os.PathLike[str], data: bytes | None = None) -> None:
        self.path = Path(path)
        self._library = Library(self.path.absolute().parent, confined=False)
        data = self._library.read(self.path.name) if data is None else data
        self._as_xml = files.is_xml(data)
        with blaming(str(path), AssetError):
            if kind := foreign_format(data, self.path.name):
                raise MapError(f"it is {kind}")
            if is_ldtk(data, file_and_part(self.path.name)[0]):
                raise MapError("it is an LDtk project, which only LDtk can edit or convert")
            self._tree = files.read_map(data)
            self._rebuild(afresh=True)

    @classmethod
    def new(
        cls, path: str | os.PathLike[str], size: tuple[int, int], cell_size: tuple[int, int]
    ) -> Self:
        """Start an orthogonal map with no layer and no tileset. Nothing is written yet."""
        tree = {"type": "map", "version": "1.8", "orientation": "orthogonal"}
        sizes = zip(("width", "height", "tilewidth", "tileheight"), size + cell_size, strict=True)
        rest = {
            "infinite": False,
            "nextlayerid": 1,
            "nextobjectid": 1,
            "tilesets": [],
            "layers": [],
        }
        whole: Record = {**tree, "renderorder": "right-down", **dict(sizes), **rest}
        return cls(path, files.write_map(whole, as_xml=True))

    def to_bytes(self) -> bytes:
        """Return what `save` would write."""
        return self._encoded(self._tree, self.path)

    def save(self, path: str | os.PathLike[str] | None = None) -> None:
        """Write the file in one step, so that a failure leaves the old one whole.

        With a `path`, write a copy in the format of its suffix, with its links made to fit there.
        """
        target, tree = Path(path or self.path), self._tree
        source, folder = (os.path.abspath(each.parent) for each in (self.path, target))

        def moved(link: str) -> str:
            return link_to(os.path.join(source, link), folder)

        data = self._encoded(tree if source == folder else files.with_paths(tree, moved), target)
        write_atomically(target.resolve(), data)

    def _encoded(self, tree: Record, path: Path) -> bytes:
        suffix = path.suffix.lower()
        as_xml = suffix == ".tmx" or (self._as_xml and suffix not in files.JSON_SUFFIXES)
        with blaming(f"{path} cannot be written", BadInputError):
            return files.write_map(tree, as_xml)

    def record(self, layer: LayerPath = (), index: int | None = None) -> Record:
        """Return a copy of an object's fields, or a layer's or the map's without its contents.

        For the map itself, `index` is a tileset's.
        """
        found = self._find(layer)
        if index is not None:
            listed = found["objects" if layer else "tilesets"]
            return json.loads(json.dumps(listed[index]))  # type: ignore[no-any-return]
        fields = {key: each for key, each in found.items() if key not in _FIXED[1:]}
        return json.loads(json.dumps(fields))  # type: ignore[no-any-return]

    def coordinates(self, layer: LayerPath, point: Point) -> Vec:
        """Return the `x` and `y` that put an object of this layer on a pixel of the map."""
        offset = next(each.offset for each in self.map.layers if each.path == layer)
        return self.map._lattice.unproject(point - offset)

    def tiles(self, layer: LayerPath, span: Span) -> Ids:
        """Return the rows of ids in a rectangle: its first column and row, and how many of each."""
        return self._grid(layer).read(span).copy()

    def painting(self, layer: LayerPath, xs: ArrayLike, ys: ArrayLike, tiles: ArrayLike) -> Action:
        """Return the action that sets these cells. Each argument is a number or an array."""
        rows = np.array(np.broadcast_arrays(xs, ys, tiles), np.int64).reshape(3, -1).astype(CELL)
        # Neighbours differ little, so the differences of a large fill compress to almost nothing.
        steps = np.diff(rows, prepend=CELL.type(0))
        return Action("paint", layer=layer, patch=zlib.compress(steps.tobytes(), 1))

    def splicing(
        self, layer: LayerPath, key: str, start: int, count: int, *items: Record
    ) -> Action:
        """Return the action that puts records for some "layers", "objects" or "tilesets"."""
        text = json.dumps(items, default=lambda ids: ids.ravel().tolist())
        return Action("splice", layer=layer, key=key, start=start, count=count, items=text)

    def assigning(self, layer: LayerPath, **fields: Any) -> Action:
        """Return the action that sets fields of a layer or the map. None removes one."""
        return Action("assign", layer=layer, fields=json.dumps(fields))

    @undoable
    def paint(self, layer: LayerPath, patch: bytes) -> Action | None:
        """The command behind `painting`. Cells outside a finite map are left alone."""
        with self._changing():
            grid, data = self._grid(layer), cells.inflate(patch, "zlib", 12 * schema.MOST_CELLS)
            rows = np.frombuffer(data, CELL).reshape(3, -1).cumsum(axis=1, dtype=CELL)
            xs, ys = rows[:2].view("<i4").astype(np.int64)
            inside = np.maximum(abs(xs), abs(ys)) < schema.FARTHEST_CELL
            if not self.map.infinite:
                size = schema.checked(self._find(layer), schema.Layer)
                inside = (xs >= 0) & (ys >= 0) & (xs < size.width) & (ys < size.height)
            xs, ys, tiles = xs[inside], ys[inside], rows[2][inside]
            for tile in np.unique(tiles & ID_BITS).tolist():
                if tile and not self.map.tile(tile):
                    raise MapError(f"tile id {tile} is in no tileset")
        before = grid.exchange(xs, ys, tiles)
        vars(self.map).pop("extent", None)
        changed = before != tiles
        if not changed.any():
            return None
        return self.painting(layer, xs[changed], ys[changed], before[changed])

    @undoable
    def splice(
        self, layer: LayerPath, key: str, start: int, count: int, items: str
    ) -> Action | None:
        """The command behind `splicing`."""
        with self._changing():
            parent, added = self._find(layer), list(json.loads(items))
            if key not in _LISTS.get(parent["type"] if layer else "map", ()):
                raise MapError(f"there are no {key} here")
            old = parent.get(key, [])
            if not 0 <= start <= start + count <= len(old):
                raise MapError(f"there are only {len(old)} {key} here")
            removed = old[start : start + count]
            if key == "layers":
                cells.Unpacker(infinite=True).unpack(added, len(layer))
                removed = [cells.packed(each, infinite=True) for each in removed]
            elif added == removed:
                return None
            self._update(parent, {key: [*old[:start], *added, *old[start + count :]]})
        return self.splicing(layer, key, start, len(added), *removed)

    @undoable
    def swap(self, layer: LayerPath, first: int, second: int) -> Action:
        """Exchange two layers of a group or of the map: `Action("swap", layer=(), ...)`."""
        with self._changing():
            parent = self._find(layer)
            layers = list(parent["layers"])
            layers[first], layers[second] = layers[second], layers[first]
            self._update(parent, {"layers": layers})
        return Action("swap", layer=layer, first=first, second=second)

    @undoable
    def assign(self, layer: LayerPath, fields: str) -> Action | None:
        """The command behind `assigning`."""
        with self._changing():
            record, new = self._find(layer), dict(json.loads(fields))
            for key in new.keys() & _FIXED:
                raise MapError(f"{key!r} cannot be assigned")
            old = {key: record.get(key) for key in new}
            if old == new:
                return None
            self._update(record, new)
        return self.assigning(layer, **old)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Actions may come from a journal, so one that makes no sense is bad input."""
        with blaming(str(self.path), BadInputError):
            try:
                yield
            except (LookupError, TypeError, ValueError) as error:
                raise MapError(f"the change does not fit this map ({error!r})") from None

    def _update(self, record: Record, fields: Record) -> None:
        old = dict(record)
        record |= fields
        for key in [key for key, value in fields.items() if value is None]:
            del record[key]
        try:
            self._rebuild(afresh=record is self._tree and not fields.keys() <= _SAME_LOOK)
        except Exception:
            record.clear()
            record |= old
            raise

    def _rebuild(self, afresh: bool) -> None:
        reader = LayerReader(self._tree, self.path.name, self._library) if afresh else self._reader
        self.map = TileMap(self._tree, reader, None if afresh else self.map._painter)
        self._reader: LayerReader = reader

    def _find(self, layer: LayerPath) -> Record:
        record = self._tree
        for index in layer:
            record = record["layers"][index]
        return record

    def _grid(self, layer: LayerPath) -> Grid:
        grid = self._find(layer).get("data")
        if not isinstance(grid, Grid):
            raise BadInputError(f"{self.path}: the layer at {layer} holds no tiles.")
        return grid
