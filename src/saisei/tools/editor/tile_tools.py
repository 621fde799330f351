"""What a drag does with each tile tool. A drag is a generator that is resumed on each tick."""

from collections.abc import Callable, Generator
from typing import TypeAlias

import numpy as np

from saisei.tools.editor import regions
from saisei.tools.editor.editing import EditingState
from saisei.tools.editor.regions import Array, Cell, Span

# It is sent whether the button is still down.
Drag: TypeAlias = Generator[None, bool, None]
_MOST_CELLS = 1 << 24


def corner_of(stamp: Array, cell: Cell) -> Cell:
    """Return where a stamp starts when its middle is on a cell."""
    return cell[0] - (stamp.shape[1] - 1) // 2, cell[1] - (stamp.shape[0] - 1) // 2


def _paint(editing: EditingState, xs: Array, ys: Array, tiles: Array) -> None:
    """A stamp's empty cells leave the map alone, unless all are empty."""
    wanted = tiles != 0 if tiles.any() else np.ones(len(tiles), bool)
    if editing.selection:
        x, y, width, height = editing.selection
        wanted &= (xs >= x) & (xs < x + width) & (ys >= y) & (ys < y + height)
    for tile in map(editing.map.tile, np.unique(tiles).tolist()):
        if tile and (problems := tile.problem or (tile.frames and tile.tileset.problems)):
            return editing.say(f"This tile cannot be drawn: {problems}")
    editing.workspace.do(
        editing.document.painting(editing.path, xs[wanted], ys[wanted], tiles[wanted])
    )


def _stroke(editing: EditingState, stamp: Array) -> Drag:
    last, held = editing.cell, True
    while True:
        corners = np.array([corner_of(stamp, each) for each in regions.stroke(last, editing.cell)])
        xs, ys = regions.cells_of((0, 0, stamp.shape[1], stamp.shape[0]))
        tiles = np.tile(stamp.ravel(), len(corners))
        _paint(editing, (corners[:, :1] + xs).ravel(), (corners[:, 1:] + ys).ravel(), tiles)
        last = editing.cell
        while held and editing.cell == last:
            held = yield
        if editing.cell == last:
            return


def _outline(editing: EditingState) -> Generator[None, bool, Span]:
    start, held = editing.cell, True
    while held:
        editing.dragged = regions.between(start, editing.cell)
        held = yield
    editing.dragged = None
    return regions.between(start, editing.cell)


def brush(editing: EditingState) -> Drag:
    return _stroke(editing, editing.stamp)


def eraser(editing: EditingState) -> Drag:
    return _stroke(editing, np.zeros((1, 1), np.uint32))


def rectangle(editing: EditingState) -> Drag:
    span = yield from _outline(editing)
    xs, ys = regions.cells_of(span)
    _paint(editing, xs, ys, regions.repeated(editing.stamp, xs, ys, span[:2]))


def fill(editing: EditingState) -> Drag:
    span, start = editing.selection or editing.map.extent, editing.cell
    if editing.map.infinite and not editing.selection:
        view = editing.viewport.moved(-editing.origin)
        corners = [
            (x / editing.zoom, y / editing.zoom)
            for x in (view.x, view.right)
            for y in (view.y, view.bottom)
        ]
        columns, rows = zip(*map(editing.map.cell_at, corners), strict=True)
        span = regions.between((min(columns), min(rows)), (max(columns), max(rows)))
    xs, ys = regions.flood(editing.map, editing.document.tiles(editing.path, span), span, start)
    _paint(editing, xs, ys, regions.repeated(editing.stamp, xs, ys, start))
    yield


def picker(editing: EditingState) -> Drag:
    editing.stamp = editing.document.tiles(editing.path, (yield from _outline(editing)))
    if editing.tool in ("picker", "eraser", "select", "terrain"):
        editing.tool = "brush"
    if tile := editing.map.tile(int(editing.stamp[0, 0])):
        editing.tileset = editing.map.tilesets.index(tile.tileset)


def select(editing: EditingState) -> Drag:
    editing.selection = None
    span = yield from _outline(editing)
    editing.selection = None if span[2:] == (1, 1) else span


def select_all(editing: EditingState) -> None:
    if editing.map.extent[2] * editing.map.extent[3] > _MOST_CELLS:
        return editing.say(f"A selection holds at most {_MOST_CELLS:,} cells")
    editing.selection = editing.map.extent


def copy(editing: EditingState) -> None:
    if editing.selection and editing.layer and editing.layer.kind == "tiles":
        editing.copied_tiles = editing.document.tiles(editing.path, editing.selection)
        editing.say("Copied {2}×{3} cells".format(*editing.selection))


def delete(editing: EditingState) -> None:
    if editing.selection and editing.editable("tiles"):
        editing.workspace.do(
            editing.document.painting(editing.path, *regions.cells_of(editing.selection), 0)
        )


def paste(editing: EditingState) -> None:
    if editing.copied_tiles is not None:
        editing.stamp, editing.tool, editing.selection = editing.copied_tiles, "brush", None
        editing.say("Click to put the copy down")


TOOLS: dict[str, Callable[[EditingState], Drag]] = {
    each.__name__: each for each in (brush, eraser, rectangle, fill, picker, select)
}
