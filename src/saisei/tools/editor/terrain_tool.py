"""The terrain brush: which spots a drag paints."""

from itertools import pairwise

from saisei import Vec
from saisei.tools.editor import terrain
from saisei.tools.editor.editing import EditingState
from saisei.tools.editor.regions import Cell
from saisei.tools.editor.terrain import Spot, Terrain
from saisei.tools.editor.tile_tools import Drag


def chosen(editing: EditingState) -> Terrain | None:
    """Return the terrain in hand, if the map has any."""
    terrains = terrain.terrains_of(editing.map)
    return terrains[editing.terrain % len(terrains)] if terrains else None


def choose(editing: EditingState, number: int) -> None:
    editing.terrain = number
    editing.choose_tool("terrain")


def drag(editing: EditingState, erasing: bool) -> Drag:
    """Paint corners near the pointer, the edges that it crosses, or in a mixed set whole cells."""
    brush = chosen(editing)
    if not brush:
        return editing.say("No tileset of this map has a Wang set. Make one in Tiled")
    if editing.map.orientation in ("staggered", "hexagonal"):
        return editing.say("The terrain brush needs a map whose cells have four neighbours")
    kind, last, held, has_painted = brush.wang_set.kind, editing.spot, True, False
    while True:
        steps = 1 + min(4096, int((editing.spot - last).length * 4 / min(editing.map.cell_size)))
        path = [last.lerp(editing.spot, at / steps) - editing.offset for at in range(steps + 1)]
        spots = _spots_along(editing, path, kind)
        if not (held or spots or has_painted):
            spots = [_nearest(editing, path[-1], kind)]
        if spots:
            _paint(editing, brush, dict.fromkeys(spots, 0 if erasing else brush.number))
        last, has_painted = editing.spot, has_painted or bool(spots)
        if not held:
            return
        while held and editing.spot == last:
            held = yield


def _spots_along(editing: EditingState, path: list[Vec], kind: str) -> list[Spot]:
    if kind == "corner":
        return [_nearest(editing, point, kind) for point in path]
    cells = [editing.map.cell_at(point) for point in path]
    if kind != "edge":
        return [spot for cell in cells for spot in terrain.spots_of(cell).values()]
    spots = []
    for (x, y), (to_x, to_y) in pairwise(cells):
        spots += [(2 * max(x, to_x), 2 * y + 1)] * (x != to_x)
        spots += [(2 * to_x + 1, 2 * max(y, to_y))] * (y != to_y)
    return spots


def _nearest(editing: EditingState, point: Vec, kind: str) -> Spot:
    cell = editing.map.cell_at(point)
    corners = editing.map.cell_outline(cell)

    def distance(at: int) -> float:
        middle = corners[(at + 1) // 2 % 4].lerp(corners[(at + 2) // 2 % 4], 0.5)
        return (middle - point).length

    spots = terrain.spots_of(cell, kind)
    return spots[min(spots, key=distance)]


def _paint(editing: EditingState, brush: Terrain, spots: dict[Spot, int]) -> None:
    limits = editing.selection or (None if editing.map.infinite else editing.map.extent)

    def tile_at(cell: Cell) -> int | None:
        if limits and not all(0 <= cell[axis] - limits[axis] < limits[axis + 2] for axis in (0, 1)):
            return None
        return int(editing.document.tiles(editing.path, (*cell, 1, 1))[0, 0])

    if tiles := terrain.painted(brush.wang_set, spots, tile_at):
        xs, ys = zip(*tiles, strict=True)
        editing.workspace.do(editing.document.painting(editing.path, xs, ys, [*tiles.values()]))
