"""What the user has in hand, and where they are looking. None of it is in the map."""

from typing import Any

import numpy as np

from saisei import Rect, State, Vec
from saisei.kits.tilemap import MapDocument, MapLayer, MapObject, TileMap
from saisei.tools.editor.regions import Array, Cell, Span
from saisei.tools.editor.workspace import Workspace

BAR, STATUS, SIDEBAR = 44, 26, 288
ZOOMS = (0.125, 0.25, 0.5, 1, 2, 3, 4, 6, 8)


class EditingState(State):
    workspace: Workspace
    bounds: Rect = Rect(0, 0, 0, 0)
    pointer: Vec = Vec(-1, -1)
    origin: Vec = Vec(0, 0)  # where the map's (0, 0) is on the canvas
    zoom: float = 1
    grid: bool = True
    tool: str = "brush"
    path: tuple[int, ...] = ()  # the chosen layer's
    stamp: Array = np.zeros((1, 1), np.uint32)
    selection: Span | None = None
    dragged: Span | None = None  # the cells that a drag spans so far
    ghost: Rect | None = None  # where the object that is being dragged would land
    chosen: int | None = None  # an object's place in the chosen layer
    copied_tiles: Array | None = None
    copied_object: dict[str, Any] | None = None
    tab: str = "Tiles"
    tileset: int = 0
    terrain: int = 0  # its place among all the map's
    scrolls: dict[str, int] = {"Layers": 0, "Tiles": 0, "Terrain": 0, "Properties": 0}
    palette_column: int = 0

    @property
    def document(self) -> MapDocument:
        return self.workspace.document

    @property
    def map(self) -> TileMap:
        return self.workspace.map

    @property
    def layer(self) -> MapLayer | None:
        return next((each for each in self.map.layers if each.path == self.path), None)

    @property
    def object(self) -> MapObject | None:
        objects = self.layer.objects if self.layer else ()
        return (
            objects[self.chosen] if self.chosen is not None and self.chosen < len(objects) else None
        )

    @property
    def viewport(self) -> Rect:
        return Rect(0, BAR, self.bounds.width - SIDEBAR, self.bounds.height - BAR - STATUS)

    @property
    def spot(self) -> Vec:
        """The pixel of the map that is under the pointer."""
        return (self.pointer - self.origin) / self.zoom

    @property
    def offset(self) -> Vec:
        return self.layer.offset if self.layer else Vec(0, 0)

    @property
    def cell(self) -> Cell:
        """The chosen layer's cell that is under the pointer."""
        return self.map.cell_at(self.spot - self.offset)

    def say(self, message: str) -> None:
        self.workspace.message = message

    def editable(self, kind: str) -> MapLayer | None:
        """Return the chosen layer if it can be changed as one of this kind, or say why not."""
        layer = self.layer
        if not layer or layer.kind != kind:
            self.say(f"Choose or add a layer of {kind} first")
        elif layer.locked or not layer.visible:
            self.say(f"The layer {layer.name!r} is {'locked' if layer.locked else 'hidden'}")
        else:
            return layer
        return None

    def choose_layer(self, layer: MapLayer) -> None:
        """Choose a layer, and a tool that suits it."""
        self.path, self.chosen = layer.path, None
        if (layer.kind == "objects") != (self.tool == "objects"):
            self.tool = "objects" if layer.kind == "objects" else "brush"
            self.tab = "Tiles" if layer.kind == "tiles" else self.tab

    def choose_tool(self, tool: str) -> None:
        """Choose a tool, and a layer that suits it."""
        kind = "objects" if tool == "objects" else "tiles"
        suitable = [each for each in self.map.layers if each.kind == kind]
        if suitable and self.layer not in suitable:
            free = [each for each in suitable if each.visible and not each.locked]
            self.choose_layer((free or suitable)[-1])
        self.tool = tool
        if tool == "terrain" or self.tab == "Terrain":
            self.tab = "Terrain" if tool == "terrain" else "Tiles"

    def settle(self) -> None:
        """An undo or a reload may have taken away what was chosen."""
        if not self.layer and self.map.layers:
            self.choose_layer(self.map.layers[-1])
        self.chosen = self.chosen if self.object else None
        self.tileset %= max(1, len(self.map.tilesets))

    def zoom_by(self, steps: int, around: Vec) -> None:
        """Zoom, keeping still what is at a place on the canvas."""
        # Tiles that are not in plain rows are drawn one by one, so fewer may show at once.
        least = 0 if self.map.orientation == "orthogonal" else 1
        zoom = ZOOMS[min(max(ZOOMS.index(self.zoom) + steps, least), len(ZOOMS) - 1)]
        x, y = around - (around - self.origin) / self.zoom * zoom
        self.origin, self.zoom = Vec(round(x), round(y)), zoom

    def fit(self, least: float = ZOOMS[1]) -> None:
        """Show the whole map, or its top left if that would take a zoom below `least`."""
        box, view = self.map.bounds, self.viewport.grown(-12)
        room = min(view.width / max(1, box.width), view.height / max(1, box.height), 4)
        self.zoom = max([least, *(each for each in ZOOMS if each <= room)])
        x, y = view.center - box.center * self.zoom
        left, top = view.x - box.x * self.zoom, view.y - box.y * self.zoom
        self.origin = Vec(round(max(x, left)), round(max(y, top)))
