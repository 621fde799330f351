"""The bars around the map: tools above, layers and tiles at the side, and the status below."""

from collections.abc import Callable
from functools import partial

from saisei import Canvas, Rect, World
from saisei.kits.tilemap import MapLayer
from saisei.tools.editor import (
    commands,
    inspector,
    looks,
    marking,
    shortcuts,
    terrain,
    terrain_tool,
)
from saisei.tools.editor.editing import BAR, SIDEBAR, STATUS, EditingState
from saisei.tools.editor.looks import Spot
from saisei.tools.editor.palette import Palette

_ROW = 26
_GROUPS = (
    ("brush", "eraser", "rectangle", "fill", "terrain", "picker", "select", "objects"),
    ("undo", "redo", "save"),
    ("grid", "fit"),
    ("play", "help"),
)


def _plainly(act: Callable[..., object], *arguments: object) -> Callable[[World], object]:
    return lambda world: act(*arguments)


class Panels:
    """The layout as it is now. It is made afresh for each tick and each frame."""

    def __init__(self, editing: EditingState) -> None:
        self.editing = editing
        left, width = editing.bounds.width - SIDEBAR + 8, SIDEBAR - 16
        rows = min(max(len(editing.map.layers), 3), int(editing.bounds.height) // 100)
        self.layers = Rect(left, BAR + 36, width, rows * _ROW)
        top = self.layers.bottom + 48
        self.lower = Rect(left, top, width, editing.bounds.height - STATUS - 8 - top)
        self.spots = [*self._toolbar(), *self._layer_list(), *self._tabs()]
        self.palette = None
        if editing.tab == "Properties":
            self.spots += self._properties()
        elif editing.tab == "Terrain":
            self.spots += self._terrains()
        elif editing.map.tilesets:
            self.palette = Palette(editing, Rect(left, top + 28, width, self.lower.height - 62))
            self.spots += self._tileset_chooser() + self._markers()

    def scroll(self, notches: int, sideways: bool) -> None:
        """Turn the wheel over whichever list the pointer is on."""
        if self.layers.contains(self.editing.pointer):
            self.editing.scrolls["Layers"] -= notches
        elif self.palette:
            self.palette.scroll(-2 * notches * sideways, -2 * notches * (not sideways))
        else:
            self.editing.scrolls[self.editing.tab] -= 2 * notches

    def _visible(self, name: str, count: int, box: Rect) -> list[tuple[int, Rect]]:
        room = int(box.height // _ROW)
        first = self.editing.scrolls[name] = max(0, min(self.editing.scrolls[name], count - room))
        rows = range(min(room, count))
        return [(first + row, Rect(box.x, box.y + row * _ROW, box.width, _ROW)) for row in rows]

    def _toolbar(self) -> list[Spot]:
        editing, spots, x = self.editing, [], 8
        history = editing.workspace.history
        idle = {"undo": not history.can_undo, "redo": not history.can_redo}
        for group in _GROUPS:
            for name in group:
                spot = Spot(Rect(x, 6, 34, 32), partial(commands.run, editing, name), icon=name)
                on = name == editing.tool or (name == "grid" and editing.grid)
                spots.append(
                    spot._replace(hint=shortcuts.hint(name), on=on, dim=idle.get(name, False))
                )
                x += 36
            x += 16
        return spots

    def _layer_list(self) -> list[Spot]:
        editing, x, y = self.editing, self.layers.right, BAR + 6
        spots = [
            Spot(
                Rect(x - 216, y, 58, 26), _plainly(commands.add_layer, editing, "tiles"), "+ Tiles"
            ),
            Spot(
                Rect(x - 158, y, 76, 26),
                _plainly(commands.add_layer, editing, "objects"),
                "+ Objects",
            ),
            Spot(Rect(x - 80, y, 26, 26), _plainly(commands.move_layer, editing, 1), icon="raise"),
            Spot(Rect(x - 54, y, 26, 26), _plainly(commands.move_layer, editing, -1), icon="lower"),
            Spot(Rect(x - 26, y, 26, 26), _plainly(commands.remove_layer, editing), icon="remove"),
        ]
        hints = (
            "Add a tile layer",
            "Add an object layer",
            "Raise it",
            "Lower it",
            "Remove the layer",
        )
        spots = [spot._replace(hint=hint) for spot, hint in zip(spots, hints, strict=True)]
        # The front layer is listed first, with a group above its members.
        listed = sorted(editing.map.layers, key=lambda layer: [-index for index in layer.path])
        for index, box in self._visible("Layers", len(listed), self.layers):
            layer = listed[index]
            row = Spot(box, _plainly(editing.choose_layer, layer), layer.name, detail=layer.kind)
            spots.append(
                row._replace(on=layer.path == editing.path, indent=22 + 12 * len(layer.path))
            )
            eye = Spot(Rect(box.x + 2, box.y, 26, _ROW), _plainly(self._toggle, layer), dim=True)
            spots.append(
                eye._replace(icon="shown" if layer.visible else "hidden", hint="Show or hide")
            )
        return spots

    def _toggle(self, layer: MapLayer) -> None:
        shown = self.editing.document.record(layer.path).get("visible", True)
        self.editing.workspace.do(self.editing.document.assigning(layer.path, visible=not shown))

    def _tabs(self) -> list[Spot]:
        x, y, width, _ = self.lower
        return [
            Spot(
                Rect(x + index * width / 3, y - 34, width / 3, 28),
                _plainly(setattr, self.editing, "tab", name),
                name,
                on=name == self.editing.tab,
            )
            for index, name in enumerate(("Tiles", "Terrain", "Properties"))
        ]

    def _tileset_chooser(self) -> list[Spot]:
        editing, box, count = self.editing, self.lower, len(self.editing.map.tilesets)
        return [
            Spot(
                Rect(x, box.y, 26, 24),
                _plainly(setattr, editing, "tileset", (editing.tileset + step) % count),
                icon=name,
            )
            for x, step, name in ((box.x, -1, "previous"), (box.right - 26, 1, "next"))
            if count > 1
        ]

    def _markers(self) -> list[Spot]:
        editing, (x, _, width, _) = self.editing, self.lower
        kinds = {editing.map.collision(tile.id) for tile in marking.chosen_tiles(editing)}
        return [
            Spot(
                Rect(x + index * width / 3, self.lower.bottom - 28, width / 3, 28),
                partial(commands.run, editing, kind),
                label,
                hint=shortcuts.hint(kind),
                on=kinds == {kind},
            )
            for index, (kind, label) in enumerate(marking.LABELS.items())
        ]

    def _terrains(self) -> list[Spot]:
        editing, terrains = self.editing, terrain.terrains_of(self.editing.map)
        if not terrains:
            box, text = self.lower._replace(height=_ROW), "Add a Wang set to a tileset in Tiled"
            return [Spot(box, lambda _: None, text, dim=True)]
        return [
            Spot(
                box,
                _plainly(terrain_tool.choose, editing, index),
                terrains[index].name,
                detail=terrains[index].wang_set.name,
                on=editing.tool == "terrain" and index == editing.terrain % len(terrains),
                indent=28,
                swatch=terrains[index].color,
            )
            for index, box in self._visible("Terrain", len(terrains), self.lower)
        ]

    def _properties(self) -> list[Spot]:
        rows, spots = inspector.rows(self.editing), []
        for index, box in self._visible("Properties", len(rows), self.lower):
            row = rows[index]
            spot = Spot(box, partial(inspector.ask, self.editing, row), row.label, detail=row.value)
            spots.append(spot._replace(dim=bool(row.accept), indent=16 if row.accept else 4))
        return spots

    def draw(self, canvas: Canvas) -> None:
        editing, (_, _, width, height) = self.editing, canvas.bounds
        canvas.rect((width - SIDEBAR, 0, SIDEBAR, height), looks.PANEL)
        canvas.rect((width - SIDEBAR, BAR, 1, height), looks.LINE)
        for top, tall, edge in ((0, BAR, BAR - 1), (height - STATUS, STATUS, height - STATUS)):
            canvas.rect((0, top, width, tall), looks.PANEL)
            canvas.rect((0, edge, width, 1), looks.LINE)
        canvas.rect(self.layers, looks.WELL, corner=5)
        canvas.text("Layers", (self.layers.x + 2, BAR + 19), looks.DIM, size=13, anchor="left")
        if self.palette:
            self.palette.draw(canvas)
            name, place = looks.shortened(self.palette.tileset.name, 200), self.lower.center.x
            canvas.text(name, (place, self.lower.y + 12), looks.DIM, size=13, anchor="center")
        for spot in self.spots:
            spot.draw(canvas, editing.pointer)
        unsaved = editing.workspace.modified
        name = looks.shortened(editing.workspace.path.name, width - 736) + " • unsaved" * unsaved
        color = looks.WARM if unsaved else looks.DIM
        canvas.text(name, (width - 12, BAR / 2), color, size=14, anchor="right")
        self._draw_status(canvas)

    def _draw_status(self, canvas: Canvas) -> None:
        editing, y = self.editing, canvas.bounds.height - STATUS / 2
        hints = [
            spot.hint for spot in self.spots if spot.hint and spot.box.contains(editing.pointer)
        ]
        usual = "Drag for a rectangle, click for a point, or Shift+click for the brush's tile"
        if editing.tool != "objects":
            usual = "Right button picks  ·  Space+drag pans  ·  P plays  ·  F1 lists the keys"
        text = looks.shortened(
            editing.workspace.message or [usual, *hints][-1], editing.bounds.width - 150
        )
        color = looks.WARM if editing.workspace.message else looks.DIM
        canvas.text(text, (10, y), color, size=13, anchor="left")
        where = "{}, {}".format(*editing.cell) if editing.viewport.contains(editing.pointer) else ""
        place = canvas.bounds.width - 10, y
        canvas.text(f"{where}    {editing.zoom:.0%}", place, looks.DIM, size=13, anchor="right")
