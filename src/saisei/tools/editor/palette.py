"""The tileset's tiles, from which a click or a drag makes the brush."""

from math import ceil

import numpy as np

from saisei import Canvas, Rect, Vec
from saisei.tools.editor import looks, marking, regions
from saisei.tools.editor.editing import EditingState
from saisei.tools.editor.tile_tools import Drag

_SMALLEST, _LARGEST = 16, 48  # pixels a tile


class Palette:
    """Lays out the chosen tileset in a box, in its own columns so that large things stay whole."""

    def __init__(self, editing: EditingState, box: Rect) -> None:
        self.editing, self.box = editing, box
        self.tileset = editing.map.tilesets[editing.tileset]
        self.columns = self.tileset.columns or 5
        self.rows = ceil(len(self.tileset.ids) / self.columns)
        self.side = int(min(max(box.width // self.columns, _SMALLEST), _LARGEST))
        self.shown = int(box.width // self.side), int(box.height // self.side)
        self.first = (
            max(0, min(editing.palette_column, self.columns - self.shown[0])),
            max(0, min(editing.scrolls["Tiles"], self.rows - self.shown[1])),
        )

    def scroll(self, across: int, down: int) -> None:
        self.editing.palette_column = max(0, self.first[0] + across)
        self.editing.scrolls["Tiles"] = max(0, self.first[1] + down)

    def drag(self) -> Drag:
        start, held = self._cell(), True
        if self.editing.tool in ("eraser", "picker", "select", "terrain"):
            self.editing.tool = "brush"
        while held:
            held = yield
            x, y, width, height = regions.between(start, self._cell())
            rows = [[self._id(x + dx, y + dy) for dx in range(width)] for dy in range(height)]
            self.editing.stamp = np.array(rows, np.uint32)

    def draw(self, canvas: Canvas) -> None:
        canvas.rect(self.box, looks.WELL)
        if problems := self.tileset.problems:
            place, room = (self.box.x + 8, self.box.bottom - 8), self.box.width - 16
            canvas.text(problems[0], place, looks.WARM, size=12, width=room, anchor="bottomleft")
        chosen = set(np.unique(self.editing.stamp[:64, :64]).tolist())
        with canvas.clip(self.box):
            for y in range(self.shown[1] + 1):
                for x in range(min(self.shown[0] + 1, self.columns - self.first[0])):
                    tile = self.editing.map.tile(self._id(self.first[0] + x, self.first[1] + y))
                    box = Rect(
                        self.box.x + x * self.side, self.box.y + y * self.side, *[self.side] * 2
                    )
                    if tile and not tile.problem:
                        scale = (self.side - (self.side % max(tile.size) > 0)) / max(tile.size)
                        canvas.image(tile.image, box.center, scale=scale)
                        marking.draw_mark(canvas, box, self.editing.map.collision(tile.id))
                        if tile.id in chosen:
                            canvas.rect(box, "white", width=2, z=1)
                            canvas.rect(box.grown(-2), "black", width=1, opacity=0.6, z=1)

    def _id(self, column: int, row: int) -> int:
        index = row * self.columns + column
        return self.tileset.ids[index] if index < len(self.tileset.ids) else 0

    def _cell(self) -> regions.Cell:
        x, y = (self.box.clamp(self.editing.pointer) - Vec(*self.box[:2])) / self.side + self.first
        return min(int(x), self.columns - 1), min(int(y), max(0, self.rows - 1))
