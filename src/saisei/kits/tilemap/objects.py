"""`MapObject`: a thing placed in an object layer, or a shape drawn on a tile."""

import builtins
from typing import Any, NamedTuple, TypeVar, get_type_hints

import msgspec

from saisei import AssetError, Rect, State, Vec
from saisei.inner import Point, added_fields
from saisei.kits.tilemap.formats import schema
from saisei.kits.tilemap.lattices import Lattice, box_of

Made = TypeVar("Made", bound=State)
_ELLIPSE_CORNERS = 32


class Label(NamedTuple):
    """How a text object is set."""

    size: float
    color: tuple[int, int, int, int]
    wrap: bool
    anchor: Point


@added_fields("opacity")
class MapObject(NamedTuple):
    """An object of a map, with its template applied. Places are the map's pixels.

    `type` is what Tiled calls its class. `shape` is "rectangle", "ellipse", "capsule", "point",
    "polygon", "polyline", "tile" or "text". `position` is the point that Tiled shows as X and Y,
    `points` is its outline after turning, and `box` holds that outline.
    """

    id: int
    name: str
    type: str
    properties: dict[str, Any]
    shape: str
    position: Vec
    size: Vec
    rotation: float
    points: tuple[Vec, ...]
    box: Rect
    visible: bool
    tile: int
    text: str
    label: Label | None
    opacity: float = 1

    def overlaps(self, box: Rect) -> bool:
        """Say whether a box touches its true shape."""
        own = self.box
        if own.x >= box.right or own.y >= box.bottom or own.right <= box.x or own.bottom <= box.y:
            return False
        ends = self.points[1:] + self.points[: self.shape != "polyline"]
        sides = list(zip(self.points, ends, strict=False))
        if any(_crosses(start, end, box) for start, end in sides):
            return True
        x, y = box.center
        passed = [
            a.x + (y - a.y) / (b.y - a.y) * (b.x - a.x) > x
            for a, b in sides
            if (a.y > y) != (b.y > y)
        ]
        return self.shape != "polyline" and sum(passed) % 2 == 1

    def make(self, kind: builtins.type[Made], **fields: Any) -> Made:
        """Make a `State` whose fields come from the properties of the same names.

        Fields called `id`, `name`, `position`, `size`, `rotation`, `points`, `box`, `tile` or
        `text` come from the object itself. A missing or mistyped property raises `AssetError`.
        """
        layout, own = kind.__layout__, self._asdict()
        where = f"The {self.type or 'object'} {self.name!r} (id {self.id})"
        for name in layout.names:
            if name in self.properties and name not in fields:
                value, wanted = self.properties[name], get_type_hints(kind).get(name, Any)
                try:
                    fields[name] = msgspec.convert(value, wanted, strict=False)
                except msgspec.ValidationError as error:
                    cause = f"{name} = {value!r}, which does not fit {kind.__name__}: {error}"
                    raise AssetError(f"{where} has {cause}.") from None
            elif name in own:
                fields.setdefault(name, own[name])
            elif name in layout.required and name not in fields:
                raise AssetError(f"{where} needs a property {name!r}, for {kind.__name__}.")
        return kind(**fields)


def _crosses(start: Vec, end: Vec, box: Rect) -> bool:
    first, last = 0.0, 1.0
    for axis in (0, 1):
        low, high, step = box[axis], box[axis] + box[axis + 2], end[axis] - start[axis]
        if step:
            enter, leave = sorted(((low - start[axis]) / step, (high - start[axis]) / step))
            first, last = max(first, enter), min(last, leave)
        elif not low < start[axis] < high:
            return False
    return first < last


def _outline(record: schema.Object) -> tuple[str, list[Vec]]:
    width, height = record.width, record.height
    corners = [Vec(0, 0), Vec(width, 0), Vec(width, height), Vec(0, height)]
    if record.gid or record.text:
        return "tile" if record.gid else "text", corners
    if path := record.polygon or record.polyline:
        return "polygon" if record.polygon else "polyline", [Vec(each.x, each.y) for each in path]
    if record.point:
        return "point", corners[:1]
    if record.ellipse:
        turns = (Vec.polar(360 * step / _ELLIPSE_CORNERS) for step in range(_ELLIPSE_CORNERS))
        return "ellipse", [Vec((x + 1) * width / 2, (y + 1) * height / 2) for x, y in turns]
    if record.capsule:
        return "capsule", _capsule(width, height)
    return "rectangle", corners


def _capsule(width: float, height: float) -> list[Vec]:
    radius, steps = min(abs(width), abs(height)) / 2, _ELLIPSE_CORNERS // 4
    straight = abs(width) / 2 - radius, abs(height) / 2 - radius
    points = [
        Vec(width / 2 + across * straight[0], height / 2 + down * straight[1])
        + Vec.polar(90 * (quarter + step / steps), radius)
        for quarter, (across, down) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1)))
        for step in range(steps + 1)
    ]
    return list(dict.fromkeys(points))


def object_of(
    record: schema.Object,
    properties: dict[str, Any],
    lattice: Lattice | None = None,
    offset: Point = (0, 0),
    shift: Point = (0, 0),
) -> MapObject:
    """Place an object. `offset` is its layer's, and `shift` leads to a tile's top left."""
    shape, outline = _outline(record)
    position = Vec(record.x, record.y)
    if lattice:
        if shape not in ("tile", "text"):  # which stand upright on any map
            outline = [lattice.project(each) - lattice.project((0, 0)) for each in outline]
        position = lattice.project(position) + offset
    outline = [each + shift for each in outline]
    if record.rotation:
        outline = [each.rotated(record.rotation) for each in outline]
    points, text, label = tuple(position + each for each in outline), record.text, None
    if text:
        shares = {"center": 0.5, "right": 1, "bottom": 1}
        anchor = shares.get(text.halign, 0), shares.get(text.valign, 0)
        label = Label(text.pixelsize, schema.color_of(text.color), text.wrap, anchor)
    return MapObject(
        *(record.id, record.name, record.type or record.kind, properties, shape, position),
        *(Vec(record.width, record.height), record.rotation, points, box_of(points)),
        *(record.visible, record.gid, text.text if text else "", label),
        opacity=1 if record.opacity >= 1 else max(record.opacity, 0),
    )
