"""The editor's main scene, which hands the pointer and the keys to whatever they are meant for."""

import numpy as np

from saisei import Canvas, Scene, World
from saisei.tools.editor import (
    commands,
    looks,
    object_tool,
    shortcuts,
    terrain_tool,
    tile_tools,
    view,
)
from saisei.tools.editor.editing import EditingState
from saisei.tools.editor.panels import Panels
from saisei.tools.editor.tile_tools import Drag

_TICKS_BETWEEN_LOOKS = 30  # at the file, for another program's changes
_PAN_SPEED = 12


class Editor(Scene):
    editing: EditingState
    _drag: Drag | None = None
    _button: str = ""  # the one that holds the drag

    def enter(self, world: World) -> None:
        editing = self.editing
        editing.bounds = world.bounds
        editing.fit(least=1)
        editing.choose_tool("brush")
        if first := next((each.ids[0] for each in editing.map.tilesets if each.ids), None):
            editing.stamp = np.array([[first]], np.uint32)
        if editing.workspace.recovery:
            commands.offer_recovery(editing, world)

    def update(self, world: World) -> None:
        editing, keys = self.editing, world.input
        editing.bounds, editing.pointer = world.bounds, keys.pointer
        editing.settle()
        x, y = keys.direction("pan") * _PAN_SPEED
        editing.origin -= round(x), round(y)
        if keys.wheel and editing.viewport.contains(editing.pointer):
            editing.zoom_by(keys.wheel, editing.pointer)
        elif keys.wheel:
            Panels(editing).scroll(keys.wheel, sideways=keys.held("shift"))
        closing = ("closing", "") in world.notices
        if self._drag:
            self._resume(keys.held(self._button) and not closing)
        if self._drag:
            return
        if command := "quit" if closing else shortcuts.pressed(world):
            commands.run(editing, command, world)
        elif button := next(filter(keys.pressed, ("click", "right click", "middle click")), None):
            editing.say("")
            self._drag, self._button = self._begin(button, world), button
            if self._drag:
                editing.workspace.begin_drag()
                self._resume(None)
        elif world.tick % _TICKS_BETWEEN_LOOKS == 0:
            commands.watch_file(editing, world)
        editing.settle()

    def draw(self, canvas: Canvas) -> None:
        self.editing.bounds = canvas.bounds  # the window may be resized under a dialog
        canvas.clear(looks.BACK)
        view.draw(self.editing, canvas)
        Panels(self.editing).draw(canvas)

    def _begin(self, button: str, world: World) -> Drag | None:
        editing = self.editing
        if not editing.viewport.contains(editing.pointer):
            panels = Panels(editing)
            looks.click(panels.spots, world)
            palette = panels.palette
            return palette.drag() if palette and palette.box.contains(editing.pointer) else None
        if button == "middle click" or world.input.held("space"):
            return self._pan()
        tool = "picker" if button == "right click" else editing.tool
        if tool == "objects":
            with_tile = world.input.held("shift")
            return object_tool.drag(editing, with_tile) if editing.editable("objects") else None
        if tool == "terrain":
            erasing = world.input.held("shift")
            return terrain_tool.drag(editing, erasing) if editing.editable("tiles") else None
        looking = tool in ("picker", "select") and editing.layer and editing.layer.kind == "tiles"
        return tile_tools.TOOLS[tool](editing) if looking or editing.editable("tiles") else None

    def _pan(self) -> Drag:
        grip, held = self.editing.origin - self.editing.pointer, True
        while held:
            held = yield
            self.editing.origin = self.editing.pointer + grip

    def _resume(self, held: bool | None) -> None:
        assert self._drag
        try:
            self._drag.send(held)  # type: ignore[arg-type]
        except StopIteration:
            self._drag = None
            self.editing.workspace.end_drag()
