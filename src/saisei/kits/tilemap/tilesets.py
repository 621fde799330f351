"""`Tile` and `Tileset`, and the look-up from a map's ids to them."""

from bisect import bisect_right, insort
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from saisei import Asset, AssetError, Library, Region, Vec
from saisei.inner import ImageSource, beside
from saisei.kits.tilemap import images
from saisei.kits.tilemap.formats import files, schema
from saisei.kits.tilemap.formats.schema import MapError, blaming, checked, properties_of
from saisei.kits.tilemap.grid import ID_BITS
from saisei.kits.tilemap.objects import MapObject, object_of

_SPARE_IDS = 1 << 27


@dataclass(frozen=True, eq=False, slots=True)
class Tile:
    """One tile of a tileset. `id` is its number in the map, and `type` is Tiled's class.

    `shapes` are those drawn in Tiled's collision editor. `frames` are an animation's tile ids,
    each with its milliseconds. `problem` says why `image` cannot be drawn, if it cannot.
    """

    id: int
    type: str
    properties: dict[str, Any]
    image: ImageSource
    size: Vec
    shapes: tuple[MapObject, ...]
    frames: tuple[tuple[int, int], ...]
    tileset: "Tileset"
    problem: str


class Tileset(Asset):
    """A map's tileset: its `name`, `properties`, the `ids` of its tiles, and its `columns`.

    `world.asset(Tileset, "tiles.tsx")` reads one by itself, for `Level.from_array`.
    """

    def __init__(self, first: int, record: Any, file: str, library: Library) -> None:
        self._head = head = checked(record, schema.Tileset)
        self._first, self._file, self._library = first, file, library
        self.name, self.properties = head.name, properties_of(head)
        self._flaws: dict[int, str] = {}  # by id. One refuses only the maps that use its tile.
        self._details = self._checked_tiles()
        self._sheet: images.Found | None = None
        self._images: dict[str, images.Found] = {}
        self.columns = 0
        self.ids: Sequence[int] = sorted(first + number for number in self._details)
        if head.image:
            self._cut_sheet()
        self._tiles = {first + number: self._make(number) for number in self._details}
        for tile in list(self._tiles.values()):
            for frame, _ in tile.frames:
                if not self._find(frame):
                    number = tile.id - first
                    cause = f"tile {number} is animated with tile {frame - first}, which it lacks"
                    problem = self._note_flaw(number, cause)
                    self._tiles[tile.id] = replace(tile, frames=(), problem=problem)
                    break

    @classmethod
    def parse(cls, data: bytes, name: str, library: Library) -> Self:
        """Read a tileset of Tiled's. Its ids start at 1."""
        with blaming(name, AssetError):
            return cls(1, files.read(data, "tileset"), name, library)

    def _checked_tiles(self) -> dict[int, schema.Tile]:
        records, details = self._head.tiles, {}
        if isinstance(records, list):
            with blaming("tiles"):
                records = {checked(each, schema.Numbered).id: each for each in records}
        for number, record in records.items():
            try:
                with blaming(f"tile {number}"):
                    details[number] = tile = checked(record, schema.Tile)
                    properties_of(tile)
                    _shapes_of(tile)
            except MapError as error:
                self._note_flaw(number, str(error))
                details[number] = schema.Tile()
        return details

    def _note_flaw(self, number: int, cause: str) -> str:
        self._flaws[self._first + number] = problem = f"tileset {self.name!r}: {cause}"
        return problem

    @property
    def next_id(self) -> int:
        """The first id that a further tileset could take."""
        return self.ids[-1] + 1 if self.ids else self._first + 1

    @property
    def problems(self) -> list[str]:
        """Why tiles of its cannot be drawn. The map can be, until a layer uses one of them."""
        found = [self._sheet] if self._sheet else self._tiles.values()
        problems = [each.problem for each in found if each.problem] + list(self._flaws.values())
        prefix = f"tileset {self.name!r}: "
        return [each.removeprefix(prefix) for each in dict.fromkeys(problems)]

    def _cut_sheet(self) -> None:
        head = self._head
        if not head.tilewidth or not head.tileheight:
            raise MapError("its tiles have no width or no height")
        name, stated = beside(self._file, head.image), (head.imagewidth, head.imageheight)
        self._sheet = sheet = images.find(self._library, name, head.transparentcolor, stated)
        self.columns, rows = (
            max(0, (side - head.margin + head.spacing) // (tile + head.spacing))
            for side, tile in zip(sheet.size, (head.tilewidth, head.tileheight), strict=True)
        )
        count = max(self.columns * rows, head.tilecount if sheet.problem else 0)
        if count > schema.MOST_TILES:
            raise MapError(f"it has {count:,} tiles, and the limit is {schema.MOST_TILES:,}")
        self.ids = range(self._first, self._first + count)

    def _find(self, tile: int) -> Tile | None:
        known = self._tiles.get(tile)
        return known or (
            self._make(tile - self._first) if self._sheet and tile in self.ids else None
        )

    def _make(self, number: int) -> Tile:
        head, details = self._head, self._details.get(number) or schema.Tile()
        if found := self._sheet:
            row, column = divmod(number, self.columns or 1)
            size = head.tilewidth, head.tileheight
            x, y = (
                head.margin + index * (side + head.spacing)
                for index, side in zip((column, row), size, strict=True)
            )
        else:
            stated = details.imagewidth, details.imageheight
            found = images.Found("", stated, f"tile {number} of {self.name!r} has no image file")
            if details.image:
                name = beside(self._file, details.image)
                if name not in self._images:  # many tiles may be parts of one
                    self._images[name] = images.find(self._library, name, "", stated)
                found = self._images[name]
            elif details.color:
                found = images.plain(details.color, (head.tilewidth, head.tileheight))
            x, y = details.x, details.y
            size = details.width or found.size[0], details.height or found.size[1]
        problem = found.problem
        if not problem and (x + size[0] > found.size[0] or y + size[1] > found.size[1]):
            problem = f"tile {number} of {self.name!r} lies outside its image"
        return Tile(
            id=self._first + number,
            type=details.type or details.kind,
            properties=properties_of(details),
            image=found.source if size == found.size else Region(found.source, x, y, *size),
            size=Vec(*size),
            shapes=_shapes_of(details),
            frames=tuple((self._first + f.tileid, f.duration) for f in details.animation),
            tileset=self,
            problem=self._flaws.get(self._first + number, problem),
        )


def _shapes_of(tile: schema.Tile) -> tuple[MapObject, ...]:
    drawn = tile.objectgroup.objects if tile.objectgroup else []
    shapes = [checked(each, schema.Object) for each in drawn]
    return tuple(object_of(each, properties_of(each)) for each in shapes)


class TileIndex(dict[int, Tile | None]):
    """Finds a tile by an id, flipped or not. A sheet's plain tiles are made on first use."""

    __hash__ = object.__hash__  # type: ignore[assignment]
    __eq__, __ne__ = object.__eq__, object.__ne__

    def __init__(self, references: list[Any], file: str, library: Library) -> None:
        self.tilesets: list[Tileset] = []
        self.by_file: dict[str, Tileset] = {}
        self.unreadable: dict[int, str] = {}  # by first id; raised once a layer can be named
        self._firsts: list[int] = []
        for record in references:
            with blaming("tileset"):
                reference = checked(record, schema.Reference)
            self._firsts.append(reference.firstgid)
            try:
                self._add(reference, record, file, library)
            except MapError as error:
                self.unreadable[reference.firstgid] = str(error)
        self._firsts.sort()
        self._by_first = {each._first: each for each in self.tilesets}

    def _add(self, reference: schema.Reference, record: Any, file: str, library: Library) -> None:
        name = beside(file, reference.source) if reference.source else file
        with blaming(f"tileset {name if reference.source else record.get('name', '')!r}"):
            if reference.source:
                record = files.read(library.read(name), "tileset")
            self.tilesets.append(Tileset(reference.firstgid, record, name, library))
        self.by_file[name] = self.tilesets[-1]

    def include(self, tileset: Tileset) -> None:
        """Add a tileset whose ids come after all the others'."""
        self.tilesets.append(tileset)
        self._firsts.append(tileset._first)
        self._by_first[tileset._first] = tileset

    def first_id_of(self, file: str, library: Library) -> int:
        """Return where a template's tileset starts. One that the map lacks gets spare ids."""
        if file not in self.by_file:
            first = _SPARE_IDS + len(self.by_file) * schema.MOST_TILES
            with blaming(f"tileset {file!r}"):
                tileset = Tileset(first, files.read(library.read(file), "tileset"), file, library)
            self.by_file[file] = self._by_first[first] = tileset
            insort(self._firsts, first)
        return self.by_file[file]._first

    def __missing__(self, key: int) -> Tile | None:
        plain = key & ID_BITS
        if plain != key:
            return self.setdefault(key, self[plain])
        place = bisect_right(self._firsts, plain)
        first = self._firsts[place - 1] if place else 0
        if first in self.unreadable:
            raise MapError(self.unreadable[first])
        return self.setdefault(key, self._by_first[first]._find(plain) if first else None)
