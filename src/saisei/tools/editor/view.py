"""Draws the map being edited, with the grid and the tools' marks."""

import numpy as np

from saisei import Canvas, Color, Rect, Vec
from saisei.tools.editor import looks, object_tool, regions, tile_tools
from saisei.tools.editor.desk import Desk

_GRID = (150, 165, 210, 56)
_MOST_MARKED_CELLS = 4096


def draw(desk: Desk, canvas: Canvas) -> None:
    tilemap = desk.map
    with canvas.clip(desk.viewport):
        with canvas.moved(desk.origin, zoom=desk.zoom):
            view, (x, y, width, height) = canvas.view, tilemap.bounds
            (x, y), (right, bottom) = view.clamp((x, y)), view.clamp((x + width, y + height))
            canvas.rect((x, y, right - x, bottom - y), tilemap.background or "#232839")
            drawable = [each for each in tilemap.layers if each.kind != "group" and each.visible]
            for layer in drawable:
                if not layer.problem:
                    tilemap.draw(canvas, layer, outlines=True, parallax=False)
            with canvas.moved(desk.offset):
                _draw_preview(desk, canvas)
        if desk.grid and min(tilemap.cell_size) * desk.zoom >= 8:
            _draw_grid(desk, canvas, view.moved(-desk.offset))
        _draw_object_marks(desk, canvas, view)
        if desk.selection:
            _draw_span(desk, canvas, desk.selection, looks.WARM)
        if span := desk.dragged or _under_pointer(desk):
            _draw_span(desk, canvas, span, "#ff8080" if desk.tool == "eraser" else "white")


def _on_canvas(desk: Desk, point: Vec) -> Vec:
    return point * desk.zoom + desk.origin


def _under_pointer(desk: Desk) -> regions.Span | None:
    if desk.tool == "objects" or not desk.viewport.contains(desk.pointer):
        return None
    if desk.tool != "brush":
        return (*desk.cell, 1, 1)
    return (*tile_tools.corner_of(desk.stamp, desk.cell), desk.stamp.shape[1], desk.stamp.shape[0])


def _draw_preview(desk: Desk, canvas: Canvas) -> None:
    span = desk.dragged or _under_pointer(desk)
    painting = desk.tool in ("rectangle", "fill") or (desk.tool == "brush" and not desk.dragged)
    if span and painting and span[2] * span[3] <= _MOST_MARKED_CELLS:
        xs, ys = regions.cells_of(span)
        tiles = regions.repeated(desk.stamp, xs, ys, span[:2])
        for x, y, tile in np.array([xs, ys, tiles]).T.tolist():
            desk.map.draw_tile(canvas, tile, (x, y), opacity=0.7)


def _draw_span(desk: Desk, canvas: Canvas, span: regions.Span, color: str) -> None:
    tilemap, (x, y, width, height) = desk.map, span
    if tilemap.orientation == "orthogonal":
        corner = _on_canvas(desk, Vec(*tilemap.cell_box((x, y))[:2]) + desk.offset)
        size = tilemap.cell_size * desk.zoom
        return _frame(canvas, Rect(*corner, width * size.x, height * size.y), color)
    rows = {y + row for row in (0, 1, height - 2, height - 1) if 0 <= row < height}
    edge = {(column, row) for row in rows for column in range(x, x + width)}
    edge |= {(column, row) for row in range(y, y + height) for column in (x, x + width - 1)}
    for cell in sorted(edge)[:_MOST_MARKED_CELLS]:
        _draw_cell(desk, canvas, cell, color)


def _frame(canvas: Canvas, box: Rect, color: str) -> None:
    """An outline as four bars, cut to the view: it may be far larger than the canvas."""
    view = canvas.view.grown(4)
    (x, y), (right, bottom) = view.clamp(box[:2]), view.clamp((box.right, box.bottom))
    x, y, right, bottom = round(x), round(y), round(right), round(bottom)
    for edge in (x, right):
        canvas.rect((edge - 1, y - 1, 2, bottom - y + 2), color)
    for edge in (y, bottom):
        canvas.rect((x - 1, edge - 1, right - x + 2, 2), color)


def _draw_cell(desk: Desk, canvas: Canvas, cell: regions.Cell, color: Color) -> None:
    points = [_on_canvas(desk, each + desk.offset) for each in desk.map.cell_outline(cell)]
    canvas.polygon(points, color, width=1)


def _draw_grid(desk: Desk, canvas: Canvas, view: Rect) -> None:
    tilemap, (x, y, width, height) = desk.map, desk.map.extent
    if tilemap.orientation != "orthogonal":
        few = view.width * view.height / tilemap.cell_size.x / tilemap.cell_size.y < 1500
        for cell in tilemap.cells_in(view) if few else ():
            if tilemap.infinite or Rect(x, y, width, height).contains(cell):
                _draw_cell(desk, canvas, cell, _GRID)
        return
    area = view if tilemap.infinite else tilemap.bounds
    start, end = view.clamp(area[:2]), view.clamp((area.right, area.bottom))
    first, last = tilemap.cell_at(start), tilemap.cell_at(end)
    (left, top), (right, bottom) = (_on_canvas(desk, each + desk.offset) for each in (start, end))
    origin, step = _on_canvas(desk, desk.offset), tilemap.cell_size * desk.zoom
    for column in range(first[0], last[0] + 1):
        canvas.rect((round(origin.x + column * step.x), top, 1, bottom - top), _GRID)
    for row in range(first[1], last[1] + 1):
        canvas.rect((left, round(origin.y + row * step.y), right - left, 1), _GRID)


def _draw_object_marks(desk: Desk, canvas: Canvas, view: Rect) -> None:
    def placed(box: Rect) -> Rect:
        return Rect(*_on_canvas(desk, Vec(*box[:2])), *Vec(*box[2:]) * desk.zoom)

    for each in desk.layer.objects if desk.layer and desk.zoom >= 1 else ():
        if (label := each.name or each.type) and view.overlaps(each.box.grown(32)):
            box = placed(each.box)
            place = box.center.x, box.y - 3 - 30 * desk.zoom * (each.shape == "point")
            canvas.text(
                looks.shortened(label, 160), place, size=12, anchor="bottom", outline="black"
            )
    if desk.object:
        _frame(canvas, placed(desk.object.box).grown(2), looks.ACCENT)
        if (handle := object_tool.handle_of(desk, desk.object)) is not None:
            canvas.rect(Rect.around(_on_canvas(desk, handle), 10, 10), "white", corner=2)
    if desk.ghost:
        _frame(canvas, placed(desk.ghost).grown(2), looks.WARM)
