"""Draws the map being edited, with the grid and the tools' marks."""

import numpy as np

from saisei import Canvas, Color, Rect, Vec
from saisei.kits.tilemap import MapObject
from saisei.tools.editor import looks, object_tool, regions, tile_tools
from saisei.tools.editor.editing import EditingState

_GRID = (150, 165, 210, 56)
_MOST_MARKED_CELLS = 4096


def draw(editing: EditingState, canvas: Canvas) -> None:
    tilemap = editing.map
    with canvas.clip(editing.viewport):
        with canvas.moved(editing.origin, zoom=editing.zoom):
            view, (x, y, width, height) = canvas.view, tilemap.bounds
            (x, y), (right, bottom) = view.clamp((x, y)), view.clamp((x + width, y + height))
            canvas.rect((x, y, right - x, bottom - y), tilemap.background or "#232839")
            drawable = [each for each in tilemap.layers if each.kind != "group" and each.visible]
            for layer in drawable:
                if not layer.problem:
                    tilemap.draw(canvas, layer, outlines=True, parallax=False)
            with canvas.moved(editing.offset):
                _draw_preview(editing, canvas)
        if editing.grid and min(tilemap.cell_size) * editing.zoom >= 8:
            _draw_grid(editing, canvas, view.moved(-editing.offset))
        _draw_object_marks(editing, canvas, view)
        if editing.selection:
            _draw_span(editing, canvas, editing.selection, looks.WARM)
        if span := editing.dragged or _under_pointer(editing):
            _draw_span(editing, canvas, span, "#ff8080" if editing.tool == "eraser" else "white")


def _on_canvas(editing: EditingState, point: Vec) -> Vec:
    return point * editing.zoom + editing.origin


def _under_pointer(editing: EditingState) -> regions.Span | None:
    if editing.tool == "objects" or not editing.viewport.contains(editing.pointer):
        return None
    if editing.tool != "brush":
        return (*editing.cell, 1, 1)
    return (
        *tile_tools.corner_of(editing.stamp, editing.cell),
        editing.stamp.shape[1],
        editing.stamp.shape[0],
    )


def _draw_preview(editing: EditingState, canvas: Canvas) -> None:
    span = editing.dragged or _under_pointer(editing)
    painting = editing.tool in ("rectangle", "fill") or (
        editing.tool == "brush" and not editing.dragged
    )
    if span and painting and span[2] * span[3] <= _MOST_MARKED_CELLS:
        xs, ys = regions.cells_of(span)
        tiles = regions.repeated(editing.stamp, xs, ys, span[:2])
        for x, y, tile in np.array([xs, ys, tiles]).T.tolist():
            editing.map.draw_tile(canvas, tile, (x, y), opacity=0.7)


def _draw_span(editing: EditingState, canvas: Canvas, span: regions.Span, color: str) -> None:
    tilemap, (x, y, width, height) = editing.map, span
    if tilemap.orientation == "orthogonal":
        corner = _on_canvas(editing, Vec(*tilemap.cell_box((x, y))[:2]) + editing.offset)
        size = tilemap.cell_size * editing.zoom
        return _frame(canvas, Rect(*corner, width * size.x, height * size.y), color)
    rows = {y + row for row in (0, 1, height - 2, height - 1) if 0 <= row < height}
    edge = {(column, row) for row in rows for column in range(x, x + width)}
    edge |= {(column, row) for row in range(y, y + height) for column in (x, x + width - 1)}
    for cell in sorted(edge)[:_MOST_MARKED_CELLS]:
        _draw_cell(editing, canvas, cell, color)


def _frame(canvas: Canvas, box: Rect, color: str) -> None:
    """An outline as four bars, cut to the view: it may be far larger than the canvas."""
    view = canvas.view.grown(4)
    (x, y), (right, bottom) = view.clamp(box[:2]), view.clamp((box.right, box.bottom))
    x, y, right, bottom = round(x), round(y), round(right), round(bottom)
    for edge in (x, right):
        canvas.rect((edge - 1, y - 1, 2, bottom - y + 2), color)
    for edge in (y, bottom):
        canvas.rect((x - 1, edge - 1, right - x + 2, 2), color)


def _draw_cell(editing: EditingState, canvas: Canvas, cell: regions.Cell, color: Color) -> None:
    points = [_on_canvas(editing, each + editing.offset) for each in editing.map.cell_outline(cell)]
    canvas.polygon(points, color, width=1)


def _draw_grid(editing: EditingState, canvas: Canvas, view: Rect) -> None:
    tilemap, (x, y, width, height) = editing.map, editing.map.extent
    if tilemap.orientation != "orthogonal":
        few = view.width * view.height / tilemap.cell_size.x / tilemap.cell_size.y < 1500
        if few:
            for cell in tilemap.cells_in(view):
                if tilemap.infinite or Rect(x, y, width, height).contains(cell):
                    _draw_cell(editing, canvas, cell, _GRID)
        return
    area = view if tilemap.infinite else tilemap.bounds
    start, end = view.clamp(area[:2]), view.clamp((area.right, area.bottom))
    first, last = tilemap.cell_at(start), tilemap.cell_at(end)
    (left, top), (right, bottom) = (
        _on_canvas(editing, each + editing.offset) for each in (start, end)
    )
    origin, step = _on_canvas(editing, editing.offset), tilemap.cell_size * editing.zoom
    for column in range(first[0], last[0] + 1):
        canvas.rect((round(origin.x + column * step.x), top, 1, bottom - top), _GRID)
    for row in range(first[1], last[1] + 1):
        canvas.rect((left, round(origin.y + row * step.y), right - left, 1), _GRID)


def _draw_labels(canvas: Canvas, shape: MapObject, place: Vec) -> None:
    """A class, which is what a game looks for, is a tag. A name is plain text above it."""
    if label := looks.shortened(shape.type, 160):
        tag = Rect.around(place - (0, 8), len(label) * 6.6 + 14, 16)
        canvas.rect(tag, looks.ACCENT, corner=8)
        canvas.text(label, tag.center, looks.BACK, size=12, anchor="center")
        place -= 0, 18
    if label := looks.shortened(shape.name, 160):
        canvas.text(f"“{label}”", place, size=12, anchor="bottom", outline="black")


def _draw_object_marks(editing: EditingState, canvas: Canvas, view: Rect) -> None:
    def placed(box: Rect) -> Rect:
        return Rect(*_on_canvas(editing, Vec(*box[:2])), *Vec(*box[2:]) * editing.zoom)

    if editing.layer and editing.zoom >= 1:
        for each in editing.layer.objects:
            if view.overlaps(each.box.grown(32)):
                box = placed(each.box)
                place = Vec(box.center.x, box.y - 3 - 30 * editing.zoom * (each.shape == "point"))
                _draw_labels(canvas, each, place)
    if editing.object:
        _frame(canvas, placed(editing.object.box).grown(2), looks.ACCENT)
        if (handle := object_tool.handle_of(editing, editing.object)) is not None:
            canvas.rect(Rect.around(_on_canvas(editing, handle), 10, 10), "white", corner=2)
    if editing.ghost:
        _frame(canvas, placed(editing.ghost).grown(2), looks.WARM)
