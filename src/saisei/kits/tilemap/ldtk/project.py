"""Finds a project's levels, in its own file or in theirs."""

from collections import Counter
from typing import Any

from saisei import Library
from saisei.inner import beside, cached, suggestion
from saisei.kits.tilemap.formats import files
from saisei.kits.tilemap.formats.schema import MapError, blaming, checked
from saisei.kits.tilemap.ldtk import schema


def is_ldtk(data: bytes, file: str) -> bool:
    """Go by the suffix or, since LDtk can also save as .json, by a key that only it writes."""
    keys = b'"jsonVersion"', b'"layerInstances"'
    has_key = not files.is_xml(data) and any(each in data[:4096] for each in keys)
    return has_key or file.lower().endswith((".ldtk", ".ldtkl"))


class Project:
    """`levels` has each by its identifier, or by "World.Level" where two worlds share one."""

    def __init__(self, data: bytes, file: str, library: Library) -> None:
        self.file, self.library = file, library
        tree = files.read_json(data)
        if isinstance(tree, dict) and "layerInstances" in tree:
            example = f"PROJECT.ldtk#{tree.get('identifier', 'LEVEL')}"
            raise MapError(f"it is one level of an LDtk project. Open it as {example!r}")
        if not isinstance(tree, dict) or "defs" not in tree:
            raise MapError("it is not an LDtk project")
        if (version := str(tree.get("jsonVersion", ""))).startswith("0."):
            raise MapError(f"it is from LDtk {version}. Save it again with LDtk 1.0 or later")
        head = checked(tree, schema.Project)
        self.cell = head.default_grid_size
        self.layers = {each.uid: each for each in head.defs.layers}
        self.entities = {each.uid: each for each in head.defs.entities}
        self.tilesets = {each.uid: each for each in head.defs.tilesets}
        worlds = [schema.World("World", head.levels), *head.worlds]
        found = [(world.identifier, level) for world in worlds for level in world.levels]
        uses = Counter(level.identifier for _, level in found)
        self.levels = {
            each.identifier if uses[each.identifier] == 1 else f"{world}.{each.identifier}": each
            for world, each in found
        }
        if not self.levels:
            raise MapError("it has no level")
        # What `world.asset` takes for each level, by LDtk's own id.
        self.maps = {level.iid: f"{file}#{name}" for name, level in self.levels.items()}

    @staticmethod
    def of(data: bytes, file: str, library: Library) -> "Project":
        """Read a project once, however many of its levels are opened."""
        return cached(library, (Project, file), lambda: Project(data, file, library))

    def level(self, name: str) -> tuple[schema.Level, list[schema.Layer]]:
        """Return a level, or with no name the first, and its layers from front to back."""
        if name and name not in self.levels:
            known = suggestion(name, self.levels) or f" It has {list(self.levels)[:20]}"
            raise MapError(f"there is no level {name!r}.{known}")
        level = self.levels[name or next(iter(self.levels))]
        if level.layer_instances is None and level.external_rel_path:
            file = beside(self.file, level.external_rel_path)
            with blaming(f"level file {file!r}"):
                level = checked(files.read_json(self.library.read(file)), schema.Level)
        if level.layer_instances is None:
            raise MapError(f"level {level.identifier!r} has no layers, here or in a file")
        return level, [_layer(each) for each in level.layer_instances]


def _layer(record: Any) -> schema.Layer:
    with blaming(f"layer {record.get('__identifier', '') if isinstance(record, dict) else ''!r}"):
        return checked(record, schema.Layer)
