"""The editor's main scene, which hands the pointer and the keys to whatever they are meant for."""

import numpy as np

from saisei import Canvas, Scene, World
from saisei.tools.editor import commands, looks, object_tool, shortcuts, tile_tools, view
from saisei.tools.editor.desk import Desk
from saisei.tools.editor.panels import Panels
from saisei.tools.editor.tile_tools import Drag

_TICKS_BETWEEN_LOOKS = 30  # at the file, for another program's changes
_PAN_SPEED = 12


class Editor(Scene):
    desk: Desk
    _drag: Drag | None = None
    _button: str = ""  # the one that holds the drag

    def enter(self, world: World) -> None:
        desk = self.desk
        desk.bounds = world.bounds
        desk.fit(least=1)
        desk.choose_tool("brush")
        if first := next((each.ids[0] for each in desk.map.tilesets if each.ids), None):
            desk.stamp = np.array([[first]], np.uint32)
        if desk.workspace.recovery:
            commands.offer_recovery(desk, world)

    def update(self, world: World) -> None:
        desk, keys = self.desk, world.input
        desk.bounds, desk.pointer = world.bounds, keys.pointer
        desk.settle()
        x, y = keys.direction("pan") * _PAN_SPEED
        desk.origin -= round(x), round(y)
        if keys.wheel and desk.viewport.contains(desk.pointer):
            desk.zoom_by(keys.wheel, desk.pointer)
        elif keys.wheel:
            Panels(desk).scroll(keys.wheel, sideways=keys.held("shift"))
        closing = ("closing", "") in world.notices
        if self._drag:
            self._resume(keys.held(self._button) and not closing)
        if self._drag:
            return
        if command := "quit" if closing else shortcuts.pressed(world):
            commands.run(desk, command, world)
        elif button := next(filter(keys.pressed, ("click", "right click", "middle click")), None):
            desk.say("")
            self._drag, self._button = self._begin(button, world), button
            if self._drag:
                desk.workspace.begin_drag()
                self._resume(None)
        elif world.tick % _TICKS_BETWEEN_LOOKS == 0:
            commands.watch_file(desk, world)
        desk.settle()

    def draw(self, canvas: Canvas) -> None:
        self.desk.bounds = canvas.bounds  # the window may be resized under a dialog
        canvas.clear(looks.BACK)
        view.draw(self.desk, canvas)
        Panels(self.desk).draw(canvas)

    def _begin(self, button: str, world: World) -> Drag | None:
        desk = self.desk
        if not desk.viewport.contains(desk.pointer):
            panels = Panels(desk)
            looks.click(panels.spots, world)
            palette = panels.palette
            return palette.drag() if palette and palette.box.contains(desk.pointer) else None
        if button == "middle click" or world.input.held("space"):
            return self._pan()
        tool = "picker" if button == "right click" else desk.tool
        if tool == "objects":
            with_tile = world.input.held("shift")
            return object_tool.drag(desk, with_tile) if desk.editable("objects") else None
        looking = tool in ("picker", "select") and desk.layer and desk.layer.kind == "tiles"
        return tile_tools.TOOLS[tool](desk) if looking or desk.editable("tiles") else None

    def _pan(self) -> Drag:
        grip, held = self.desk.origin - self.desk.pointer, True
        while held:
            held = yield
            self.desk.origin = self.desk.pointer + grip

    def _resume(self, held: bool | None) -> None:
        assert self._drag
        try:
            self._drag.send(held)  # type: ignore[arg-type]
        except StopIteration:
            self._drag = None
            self.desk.workspace.end_drag()
