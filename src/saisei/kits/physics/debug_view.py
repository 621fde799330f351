"""Draws a space as it is: its shapes, joints and points of contact."""

from collections.abc import Iterable

import numpy as np

from saisei import Canvas, Color, Vec
from saisei.kits.physics import layout as at
from saisei.kits.physics.bodies import Body
from saisei.kits.physics.joints import Joint
from saisei.kits.physics.tables import Tables

_KINDS = {at.DYNAMIC: "#ffb454", at.KINEMATIC: "#6cb6ff", at.STATIC: "#7fd99a"}
_ASLEEP, _SENSOR, _JOINT, _CONTACT = "#8f98ad", "#d98cf0", "#f4f1e8", "#ff5370"
_FILL = 0.25


def draw_space(
    canvas: Canvas, tables: Tables, bodies: Iterable[Body], joints: Iterable[Joint], z: float
) -> None:
    view = canvas.view
    for body in bodies:
        if not body._get(at.INNER):  # a segment, or a level
            _draw_edges(canvas, body, z)
        elif view.grown(body._get(at.REACH) + body.radius).contains(body.position):
            _draw_body(canvas, body, z)
    for joint in joints:
        ends = joint.anchors
        if ends[0].distance_to(ends[1]) > 1:
            canvas.line(*ends, _JOINT, z=z)
        for end in ends:
            canvas.circle(end, 2, _JOINT, z=z)
    touching = tables.contacts[np.flatnonzero(tables.contacts[:, at.TOUCHING])]
    for x, y in touching[:, at.POINT_X : at.POINT_Y + 1].tolist():
        if view.contains((x, y)):
            canvas.circle((x, y), 1.5, _CONTACT, z=z)


def _color_of(body: Body) -> Color:
    if body._get(at.SENSOR):
        return _SENSOR
    return _ASLEEP if body.asleep and body.mass else _KINDS[int(body._get(at.KIND))]


def _draw_edges(canvas: Canvas, body: Body, z: float) -> None:
    """A level has thousands, so draw only those near the view."""
    view, shapes, corners = canvas.view, body._shapes(), body._tables.corners.array
    x, y = (view.center - body.position).rotated(-body.angle)
    distances = np.hypot(shapes[:, at.MIDDLE_X] - x, shapes[:, at.MIDDLE_Y] - y)
    near = distances <= shapes[:, at.BOUND] + Vec(view.width, view.height).length / 2
    position, angle, color = body.position, body.angle, _color_of(body)
    for first in shapes[near, at.FIRST].astype(np.intp):
        start, end = (Vec(*each).rotated(angle) for each in corners[first : first + 2, :2].tolist())
        canvas.line(position + start, position + end, color, z=z)


def _draw_body(canvas: Canvas, body: Body, z: float) -> None:
    color, corners, radius = _color_of(body), body.corners, body.radius
    if len(corners) == 1:
        canvas.circle(corners[0], radius, color, opacity=_FILL, z=z)
        canvas.circle(corners[0], radius, color, width=1, z=z)
        canvas.line(corners[0], corners[0] + Vec.polar(body.angle, radius), color, z=z)
    else:
        if radius:
            angle = corners[1].angle_to(corners[0]) - 90
            corners = [
                end + Vec.polar(angle + 180 * side + turn, radius)
                for side, end in enumerate(corners)
                for turn in range(0, 181, 20)
            ]
        canvas.polygon(corners, color, opacity=_FILL, z=z)
        canvas.polygon(corners, color, width=1, z=z)
