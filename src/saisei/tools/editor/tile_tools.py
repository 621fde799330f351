"""What a drag does with each tile tool. A drag is a generator that is resumed on each tick."""

from collections.abc import Callable, Generator
from typing import TypeAlias

import numpy as np

from saisei.tools.editor import regions
from saisei.tools.editor.desk import Desk
from saisei.tools.editor.regions import Array, Cell, Span

# It is sent whether the button is still down.
Drag: TypeAlias = Generator[None, bool, None]
_MOST_CELLS = 1 << 24


def corner_of(stamp: Array, cell: Cell) -> Cell:
    """Return where a stamp starts when its middle is on a cell."""
    return cell[0] - (stamp.shape[1] - 1) // 2, cell[1] - (stamp.shape[0] - 1) // 2


def _paint(desk: Desk, xs: Array, ys: Array, tiles: Array) -> None:
    """A stamp's empty cells leave the map alone, unless all are empty."""
    wanted = tiles != 0 if tiles.any() else np.ones(len(tiles), bool)
    if desk.selection:
        x, y, width, height = desk.selection
        wanted &= (xs >= x) & (xs < x + width) & (ys >= y) & (ys < y + height)
    for tile in map(desk.map.tile, np.unique(tiles).tolist()):
        if tile and (problems := tile.problem or (tile.frames and tile.tileset.problems)):
            return desk.say(f"This tile cannot be drawn: {problems}")
    desk.workspace.do(desk.document.painting(desk.path, xs[wanted], ys[wanted], tiles[wanted]))


def _stroke(desk: Desk, stamp: Array) -> Drag:
    last, held = desk.cell, True
    while True:
        corners = np.array([corner_of(stamp, each) for each in regions.stroke(last, desk.cell)])
        xs, ys = regions.cells_of((0, 0, stamp.shape[1], stamp.shape[0]))
        tiles = np.tile(stamp.ravel(), len(corners))
        _paint(desk, (corners[:, :1] + xs).ravel(), (corners[:, 1:] + ys).ravel(), tiles)
        last = desk.cell
        while held and desk.cell == last:
            held = yield
        if desk.cell == last:
            return


def _outline(desk: Desk) -> Generator[None, bool, Span]:
    start, held = desk.cell, True
    while held:
        desk.dragged = regions.between(start, desk.cell)
        held = yield
    desk.dragged = None
    return regions.between(start, desk.cell)


def brush(desk: Desk) -> Drag:
    return _stroke(desk, desk.stamp)


def eraser(desk: Desk) -> Drag:
    return _stroke(desk, np.zeros((1, 1), np.uint32))


def rectangle(desk: Desk) -> Drag:
    span = yield from _outline(desk)
    xs, ys = regions.cells_of(span)
    _paint(desk, xs, ys, regions.repeated(desk.stamp, xs, ys, span[:2]))


def fill(desk: Desk) -> Drag:
    span, start = desk.selection or desk.map.extent, desk.cell
    if desk.map.infinite and not desk.selection:
        view = desk.viewport.moved(-desk.origin)
        corners = [(x / desk.zoom, y / desk.zoom)
                   for x in (view.x, view.right) for y in (view.y, view.bottom)]  # fmt: skip
        columns, rows = zip(*map(desk.map.cell_at, corners), strict=True)
        span = regions.between((min(columns), min(rows)), (max(columns), max(rows)))
    xs, ys = regions.flood(desk.map, desk.document.tiles(desk.path, span), span, start)
    _paint(desk, xs, ys, regions.repeated(desk.stamp, xs, ys, start))
    yield


def picker(desk: Desk) -> Drag:
    desk.stamp = desk.document.tiles(desk.path, (yield from _outline(desk)))
    if desk.tool in ("picker", "eraser", "select"):
        desk.tool = "brush"
    if tile := desk.map.tile(int(desk.stamp[0, 0])):
        desk.tileset = desk.map.tilesets.index(tile.tileset)


def select(desk: Desk) -> Drag:
    desk.selection = None
    span = yield from _outline(desk)
    desk.selection = None if span[2:] == (1, 1) else span


def select_all(desk: Desk) -> None:
    if desk.map.extent[2] * desk.map.extent[3] > _MOST_CELLS:
        return desk.say(f"A selection holds at most {_MOST_CELLS:,} cells")
    desk.selection = desk.map.extent


def copy(desk: Desk) -> None:
    if desk.selection and desk.layer and desk.layer.kind == "tiles":
        desk.copied_tiles = desk.document.tiles(desk.path, desk.selection)
        desk.say("Copied {2}×{3} cells".format(*desk.selection))


def delete(desk: Desk) -> None:
    if desk.selection and desk.editable("tiles"):
        desk.workspace.do(desk.document.painting(desk.path, *regions.cells_of(desk.selection), 0))


def paste(desk: Desk) -> None:
    if desk.copied_tiles is not None:
        desk.stamp, desk.tool, desk.selection = desk.copied_tiles, "brush", None
        desk.say("Click to put the copy down")


TOOLS: dict[str, Callable[[Desk], Drag]] = {
    each.__name__: each for each in (brush, eraser, rectangle, fill, picker, select)
}
