"""Choosing, making, moving and resizing objects. The map changes once, when a drag ends."""

from typing import Any

from saisei import Rect, Vec
from saisei.kits.tilemap import MapObject
from saisei.tools.editor import changes
from saisei.tools.editor.desk import Desk
from saisei.tools.editor.tile_tools import Drag

_GRIP = 6  # canvas pixels within which the pointer takes hold
_PIN = Rect(-10, -30, 20, 30)  # what is drawn for a point


def handle_of(desk: Desk, shape: MapObject | None) -> Vec | None:
    """Return the corner by which an object is resized, if it has one."""
    flat = desk.map.orientation != "isometric"
    if shape and flat and not shape.rotation and shape.shape in ("rectangle", "ellipse", "text"):
        return Vec(shape.box.right, shape.box.bottom)
    return None


def _under_pointer(desk: Desk, shape: MapObject) -> bool:
    if shape.shape == "point":
        return _PIN.moved(shape.position).contains(desk.spot)
    return shape.overlaps(Rect.around(desk.spot, _GRIP / desk.zoom, _GRIP / desk.zoom))


def _snapped(desk: Desk, point: Vec) -> Vec:
    """To half a cell while the grid shows, and otherwise to a pixel."""
    across, down = desk.map.cell_size / 2 if desk.grid else (1, 1)
    return Vec(round(point.x / across) * across, round(point.y / down) * down)


def _place(desk: Desk, point: Vec) -> dict[str, Any]:
    x, y = desk.document.coordinates(desk.path, point)
    return {"x": round(x, 3), "y": round(y, 3)}


def change(desk: Desk, **fields: Any) -> None:
    """Set fields of the chosen object. None removes one."""
    assert desk.chosen is not None
    record = desk.document.record(desk.path, desk.chosen) | fields
    record = {key: value for key, value in record.items() if value is not None}
    desk.workspace.do(desk.document.splicing(desk.path, "objects", desk.chosen, 1, record))


def _add(desk: Desk, fields: dict[str, Any]) -> None:
    layer = desk.editable("objects")
    if layer and desk.workspace.do(*changes.adding_object(desk.document, layer, fields)):
        desk.chosen, desk.tab = len(layer.objects), "Properties"


def drag(desk: Desk, with_tile: bool) -> Drag:
    """Act on what is under the pointer, or make a new object where there is nothing."""
    assert desk.layer
    start, held, had_choice = desk.spot, True, desk.object is not None
    if with_tile:
        if (tile := desk.map.tile(number := int(desk.stamp[0, 0]))) and not tile.problem:
            corner = _snapped(desk, start + Vec(-tile.size.x, tile.size.y) / 2)
            size = {"width": tile.size.x, "height": tile.size.y}
            _add(desk, {"gid": number} | _place(desk, corner) | size)
        return
    handle = handle_of(desk, desk.object)
    resizing = handle is not None and handle.distance_to(start) * desk.zoom <= _GRIP
    if not resizing:
        hits = [n for n, each in enumerate(desk.layer.objects) if _under_pointer(desk, each)]
        areas = {
            n: desk.layer.objects[n].box.width * desk.layer.objects[n].box.height for n in hits
        }
        desk.chosen = min(reversed(hits), key=areas.__getitem__, default=None)
    shape = desk.object
    while held:
        held = yield
        if desk.ghost is not None or start.distance_to(desk.spot) * desk.zoom > _GRIP / 2:
            if shape and not resizing:
                desk.ghost = shape.box.moved(_snapped(desk, desk.spot - start))
            else:
                fixed = Vec(*shape.box[:2]) if shape else _snapped(desk, start)
                xs, ys = map(sorted, zip(fixed, _snapped(desk, desk.spot), strict=True))
                desk.ghost = Rect(xs[0], ys[0], xs[1] - xs[0], ys[1] - ys[0])
    box, desk.ghost = desk.ghost, None
    if shape:
        desk.tab = "Properties"
    if box and shape and not resizing:
        change(desk, **_place(desk, shape.position + box.center - shape.box.center))
    elif box and box.width and box.height:
        fields = _place(desk, Vec(*box[:2])) | {"width": box.width, "height": box.height}
        if shape:
            change(desk, **fields)
        else:
            _add(desk, fields)
    elif not (box or shape or had_choice):
        _add(desk, _place(desk, _snapped(desk, start)) | {"point": True})


def copy(desk: Desk) -> None:
    if desk.object:
        desk.copied_object = desk.document.record(desk.path, desk.chosen)
        desk.say("Copied the object")


def delete(desk: Desk) -> None:
    if desk.chosen is not None and desk.editable("objects"):
        desk.workspace.do(desk.document.splicing(desk.path, "objects", desk.chosen, 1))
        desk.chosen = None


def paste(desk: Desk) -> None:
    if desk.copied_object and desk.layer:
        _add(desk, desk.copied_object | _place(desk, _snapped(desk, desk.spot)))
