"""Draws a layer of any kind."""

from functools import lru_cache
from math import ceil, floor

from saisei import Canvas, Picture, Rect, Vec, picture
from saisei.inner import ImageSource, Rgba, zoom_of
from saisei.kits.tilemap.formats import schema
from saisei.kits.tilemap.formats.schema import color_of
from saisei.kits.tilemap.grid import Grid
from saisei.kits.tilemap.lattices import Diamonds
from saisei.kits.tilemap.layers import Decal, MapLayer
from saisei.kits.tilemap.objects import MapObject
from saisei.kits.tilemap.tile_drawing import TilePainter, frame_of, pose_of

# Shapes are drawn as Tiled draws them.
_GREY, _FILL, _STROKE = (160, 160, 164, 255), 50 / 255, 2
_PIN = (*(Vec.polar(27.5 - 11.75 * step, 10) + (0, -20) for step in range(21)), Vec(0, 0))
_SMALLEST_REPEAT = 128  # pixels; a smaller image is repeated in a picture first


def draw_layer(
    canvas: Canvas,
    layer: MapLayer,
    grid: Grid | None,
    painter: TilePainter,
    shift: Vec,
    outlines: bool,
    z: float,
) -> None:
    """Draw what shows of a layer, moved by its parallax."""
    if layer.kind == "objects":
        with canvas.moved(shift):
            _draw_objects(canvas, layer, painter, outlines, z)
    with canvas.moved(layer.offset + shift):
        if grid and layer._shows_grid:
            painter.draw(canvas, grid, layer.tint, layer.opacity, z)
        elif layer._image:
            _draw_image(canvas, layer, layer._image.source, layer._image.size, z)
        view = canvas.view
        for decal in layer._decals:
            if view.overlaps(decal.box):
                _draw_decal(canvas, decal, layer.opacity * decal.opacity, z)


def _draw_decal(canvas: Canvas, decal: Decal, opacity: float, z: float) -> None:
    image, box = decal.image, decal.box
    if decal.border:
        canvas.panel(image, box, border=decal.border, opacity=opacity, z=z)
    elif decal.repeats:
        with canvas.clip(box), canvas.moved(box[:2]):
            head = schema.Layer(repeatx=True, repeaty=True)
            _draw_image(canvas, MapLayer(opacity=opacity, _head=head), image, image[3:], z)
    else:
        scale = box.width / image.width, box.height / image.height
        canvas.image(image, box[:2], "topleft", 0, scale, decal.flip, opacity=opacity, z=z)


@lru_cache(64)
def _repeated(source: ImageSource, size: tuple[int, int], columns: int, rows: int) -> Picture:
    @picture(size[0] * columns, size[1] * rows)
    def paint(canvas: Canvas) -> None:
        for index in range(columns * rows):
            canvas.image(source, (index % columns * size[0], index // columns * size[1]), "topleft")

    return paint()


def _draw_image(
    canvas: Canvas, layer: MapLayer, source: ImageSource, size: tuple[int, int], z: float
) -> None:
    view, repeats = canvas.view, (layer._head.repeatx, layer._head.repeaty)
    counts = [ceil(_SMALLEST_REPEAT / size[axis]) if repeats[axis] else 1 for axis in (0, 1)]
    if counts != [1, 1]:
        source = _repeated(source, size, *counts)
        size = source.width, source.height
    xs, ys = (
        range(floor(view[axis] / side) * side, ceil(view[axis] + view[axis + 2]), side)
        if repeats[axis]
        else [0]
        for axis, side in enumerate(size)
    )
    for y in ys:
        for x in xs:
            if view.overlaps(Rect(x, y, *size)):
                canvas.image(source, (x, y), "topleft", tint=layer.tint, opacity=layer.opacity, z=z)


def _draw_objects(
    canvas: Canvas, layer: MapLayer, painter: TilePainter, outlines: bool, z: float
) -> None:
    near = canvas.view.grown(painter.reach + 32)
    shown = [each for each in layer.objects if each.visible and near.overlaps(each.box)]
    if layer._head.draworder == "topdown":
        shown.sort(key=lambda each: painter.lattice.unproject(each.position).y)
    color = color_of(layer._head.color) if layer._head.color else _GREY
    for each in shown:
        opacity = layer.opacity * each.opacity
        if tile := painter.tiles[each.tile]:
            frame = painter.tiles[frame_of(tile, canvas.tick)] or tile
            image, offset, anchor, angle, scale, flip = pose_of(frame, each.tile, each.size)
            place = each.points[3] + Vec(*offset).rotated(each.rotation)
            angle += each.rotation
            canvas.image(image, place, anchor, angle, scale, flip, layer.tint, opacity, z=z)
        elif label := each.label:
            place = each.position + (each.size.x * label.anchor[0], each.size.y * label.anchor[1])
            canvas.text(
                *(each.text, place, label.color),
                size=label.size,
                anchor=label.anchor,
                width=each.size.x if label.wrap and each.size.x > 0 else None,
                opacity=opacity,
                z=z,
            )
        elif outlines:
            slanted = isinstance(painter.lattice, Diamonds)
            light = Vec(0.5, 0.5).rotated(each.rotation)
            if slanted and each.shape != "point":  # the shadow marks the place, under the line
                light = Vec(0, 1).rotated(each.rotation)
                lift = light * _STROKE / zoom_of(canvas)
                each = each._replace(points=tuple(point - lift for point in each.points))
            if slanted and each.shape == "ellipse":
                _draw_frame(canvas, each, color, light, opacity, z)
            _draw_shape(canvas, each, color, light, opacity, z)


def _draw_frame(
    canvas: Canvas, ellipse: MapObject, color: Rgba, light: Vec, opacity: float, z: float
) -> None:
    """On an isometric map, the rectangle around an ellipse shows which way it lies."""
    ends = ellipse.points[:: len(ellipse.points) // 4]
    middle = ends[0].lerp(ends[2], 0.5)
    corners = [end + ends[index - 1] - middle for index, end in enumerate(ends)]
    stroke = _STROKE / zoom_of(canvas)
    for ink, shift in (("black", light * stroke), (color, Vec(0, 0))):
        canvas.polygon([each + shift for each in corners], ink, width=stroke, opacity=opacity, z=z)


def _draw_shape(
    canvas: Canvas, shape: MapObject, color: Rgba, light: Vec, opacity: float, z: float
) -> None:
    points, closed = shape.points, shape.shape != "polyline"
    stroke, dot = _STROKE / zoom_of(canvas), None
    if shape.shape == "point":
        points, dot = tuple(shape.position + each for each in _PIN), shape.position + (0, -20)
    elif shape.shape.startswith("poly"):
        dot = points[0]
    elif not shape.size:
        points = tuple(shape.position + Vec.polar(45 + 90 * turn, 200**0.5) for turn in range(4))
    radius = 10 / 3 + 1 if shape.shape == "point" else 2 * stroke
    shadow = [each + light * stroke for each in points]
    canvas.polygon(shadow, "black", width=stroke, closed=closed, opacity=opacity, z=z)
    if dot is not None and shape.shape != "point":
        canvas.circle(shadow[0], radius, "black", opacity=opacity, z=z)
    if closed:
        canvas.polygon(points, color[:3], opacity=opacity * _FILL, z=z)
    canvas.polygon(points, color, width=stroke, closed=closed, opacity=opacity, z=z)
    if dot is not None:
        canvas.circle(dot, radius, color, opacity=opacity, z=z)
