"""Choosing, making, moving and resizing objects. The map changes once, when a drag ends."""

from typing import Any

from saisei import Rect, Vec
from saisei.kits.tilemap import MapObject
from saisei.tools.editor import changes
from saisei.tools.editor.editing import EditingState
from saisei.tools.editor.tile_tools import Drag

_GRIP = 6  # canvas pixels within which the pointer takes hold
_PIN = Rect(-10, -30, 20, 30)  # what is drawn for a point


def handle_of(editing: EditingState, shape: MapObject | None) -> Vec | None:
    """Return the corner by which an object is resized, if it has one."""
    flat = editing.map.orientation != "isometric"
    if shape and flat and not shape.rotation and shape.shape in ("rectangle", "ellipse", "text"):
        return Vec(shape.box.right, shape.box.bottom)
    return None


def _under_pointer(editing: EditingState, shape: MapObject) -> bool:
    if shape.shape == "point":
        return _PIN.moved(shape.position).contains(editing.spot)
    return shape.overlaps(Rect.around(editing.spot, _GRIP / editing.zoom, _GRIP / editing.zoom))


def _snapped(editing: EditingState, point: Vec) -> Vec:
    """To half a cell while the grid shows, and otherwise to a pixel."""
    across, down = editing.map.cell_size / 2 if editing.grid else (1, 1)
    return Vec(round(point.x / across) * across, round(point.y / down) * down)


def _place(editing: EditingState, point: Vec) -> dict[str, Any]:
    x, y = editing.document.coordinates(editing.path, point)
    return {"x": round(x, 3), "y": round(y, 3)}


def change(editing: EditingState, **fields: Any) -> None:
    """Set fields of the chosen object. None removes one."""
    assert editing.chosen is not None
    record = editing.document.record(editing.path, editing.chosen) | fields
    record = {key: value for key, value in record.items() if value is not None}
    editing.workspace.do(
        editing.document.splicing(editing.path, "objects", editing.chosen, 1, record)
    )


def _add(editing: EditingState, fields: dict[str, Any]) -> None:
    layer = editing.editable("objects")
    if layer and editing.workspace.do(*changes.adding_object(editing.document, layer, fields)):
        editing.chosen, editing.tab = len(layer.objects), "Properties"


def drag(editing: EditingState, with_tile: bool) -> Drag:
    """Act on what is under the pointer, or make a new object where there is nothing."""
    assert editing.layer
    start, held, had_choice = editing.spot, True, editing.object is not None
    if with_tile:
        if (tile := editing.map.tile(number := int(editing.stamp[0, 0]))) and not tile.problem:
            corner = _snapped(editing, start + Vec(-tile.size.x, tile.size.y) / 2)
            size = {"width": tile.size.x, "height": tile.size.y}
            _add(editing, {"gid": number} | _place(editing, corner) | size)
        return
    handle = handle_of(editing, editing.object)
    resizing = handle is not None and handle.distance_to(start) * editing.zoom <= _GRIP
    if not resizing:
        hits = [n for n, each in enumerate(editing.layer.objects) if _under_pointer(editing, each)]
        areas = {
            n: editing.layer.objects[n].box.width * editing.layer.objects[n].box.height
            for n in hits
        }
        editing.chosen = min(reversed(hits), key=areas.__getitem__, default=None)
    shape = editing.object
    while held:
        held = yield
        if editing.ghost is not None or start.distance_to(editing.spot) * editing.zoom > _GRIP / 2:
            if shape and not resizing:
                editing.ghost = shape.box.moved(_snapped(editing, editing.spot - start))
            else:
                fixed = Vec(*shape.box[:2]) if shape else _snapped(editing, start)
                xs, ys = map(sorted, zip(fixed, _snapped(editing, editing.spot), strict=True))
                editing.ghost = Rect(xs[0], ys[0], xs[1] - xs[0], ys[1] - ys[0])
    box, editing.ghost = editing.ghost, None
    if shape:
        editing.tab = "Properties"
    if box and shape and not resizing:
        change(editing, **_place(editing, shape.position + box.center - shape.box.center))
    elif box and box.width and box.height:
        fields = _place(editing, Vec(*box[:2])) | {"width": box.width, "height": box.height}
        if shape:
            change(editing, **fields)
        else:
            _add(editing, fields)
    elif not (box or shape or had_choice):
        _add(editing, _place(editing, _snapped(editing, start)) | {"point": True})


def copy(editing: EditingState) -> None:
    if editing.object:
        editing.copied_object = editing.document.record(editing.path, editing.chosen)
        editing.say("Copied the object")


def delete(editing: EditingState) -> None:
    if editing.chosen is not None and editing.editable("objects"):
        editing.workspace.do(editing.document.splicing(editing.path, "objects", editing.chosen, 1))
        editing.chosen = None


def paste(editing: EditingState) -> None:
    if editing.copied_object and editing.layer:
        _add(editing, editing.copied_object | _place(editing, _snapped(editing, editing.spot)))
