"""`Space`: all that a game does with physics goes through one."""

from collections.abc import Iterable
from math import inf
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from saisei import Canvas, Rect, RemovedError, State, Vec
from saisei.inner import Point, cancel_owned
from saisei.kits.physics import arguments, levels, shapes, stepping
from saisei.kits.physics import layout as at
from saisei.kits.physics.bodies import Body
from saisei.kits.physics.debug_view import draw_space
from saisei.kits.physics.joints import Joint, add_joint
from saisei.kits.physics.making import BodyOptions, add_body
from saisei.kits.physics.queries import Contact, Layers, RayHit, contacts_of, search
from saisei.kits.physics.tables import Tables

MOST_SUBSTEPS = 64


class Space(State):
    """Rigid bodies, in pixels, ticks and degrees. Call `step` on each tick.

    More `substeps` make piles and joints stiffer, at more cost. With `sleeping`, bodies that have
    come to rest are left out of each step until something disturbs them.
    """

    _tables: Tables = Tables()
    _bodies: list[Body] = []  # by row, so with the background and those removed since the last step
    _joints: list[Joint] = []
    _parted: list[Contact] = []  # the touches that removals ended
    _gravity: Vec = Vec()
    _substeps: int = 1
    _sleeping: bool = True

    def __init__(
        self, *, gravity: Point = (0, 0), substeps: int = 6, sleeping: bool = True
    ) -> None:
        self._substeps = int(arguments.number("substeps", substeps, 1, MOST_SUBSTEPS))
        self._sleeping = bool(sleeping)
        self._add(shapes.Figure(Vec(), []), {})
        self.gravity = gravity

    def __check__(self) -> None:
        tables = self._tables
        for items, kind, rows, column, gone in (
            (self._bodies, Body, tables.bodies, at.KIND, at.REMOVED),
            (self._joints, Joint, tables.joints, at.JOINT_KIND, at.BROKEN),
        ):
            for row, (each, mark) in enumerate(zip(items, rows.used[:, column], strict=True)):
                expected = -1 if mark == gone else row
                if type(each) is not kind or (each._tables, each._row) != (tables, expected):
                    raise ValueError("a space whose bodies and rows do not agree")
        arguments.vector("gravity", self._gravity)
        if type(self._substeps) is not int or not 1 <= self._substeps <= MOST_SUBSTEPS:
            raise ValueError("a space whose settings make no sense")

    def __repr__(self) -> str:
        return f"<Space of {len(self.bodies)}>"

    @property
    def gravity(self) -> Vec:
        """What each tick adds to every dynamic body's velocity."""
        return self._gravity

    @gravity.setter
    def gravity(self, value: Point) -> None:
        before, self._gravity = self._gravity, arguments.vector("gravity", value, 1000)
        if self._gravity != before:
            bodies = self._tables.bodies.used
            dynamic = bodies[:, at.KIND] == at.DYNAMIC
            bodies[dynamic, at.AWAKE], bodies[dynamic, at.STILL] = 1.0, 0.0

    def step(self) -> None:
        """Advance by one tick. Then read `began` and `ended`."""
        self._parted = []
        if self._tables.removals:
            self._parted = contacts_of(stepping.drop_removed(self._tables), self._bodies)
            self._bodies, self._joints = _renumbered(self._bodies), _renumbered(self._joints)
        stepping.step(self._tables, self._gravity, self._substeps, self._sleeping)

    def draw(self, canvas: Canvas, *, z: float = 0) -> None:
        """Draw the debug view: every shape, joint and point of contact."""
        draw_space(canvas, self._tables, self.bodies, self.joints, z)

    # Bodies

    def circle(self, center: Point, radius: float, **options: Unpack[BodyOptions]) -> Body:
        """Add a ball. docs/physics.md lists the options that every shape takes."""
        return self._add(shapes.circle(center, radius), options)

    def box(self, box: Rect, **options: Unpack[BodyOptions]) -> Body:
        """Add a box. Its `position` is its middle, about which `angle` turns it."""
        return self._add(shapes.box(box), options)

    def polygon(self, points: Iterable[Point], **options: Unpack[BodyOptions]) -> Body:
        """Add a convex polygon, given its corners in order, either way round."""
        return self._add(shapes.polygon(points), options)

    def capsule(
        self, start: Point, end: Point, radius: float, **options: Unpack[BodyOptions]
    ) -> Body:
        """Add all that lies within `radius` of a line."""
        return self._add(shapes.capsule(start, end, radius), options)

    def segment(
        self, start: Point, end: Point, *, one_way: bool = False, **options: Unpack[BodyOptions]
    ) -> Body:
        """Add a static or kinematic line. With `one_way`, it is solid only from above."""
        return self._add(shapes.segment(start, end, one_way), options)

    def level(self, level: levels.Solids, **options: Unpack[BodyOptions]) -> Body:
        """Add the solid tiles, slopes and one-way platforms of a `Level`, as one static body."""
        return self._add(levels.figure_of(level), options)

    def remove(self, thing: Body | Joint) -> bool:
        """Remove a joint, or a body and its joints. Return False if it had gone already."""
        if not isinstance(thing, Body | Joint):
            raise TypeError(f"space.remove takes a Body or a Joint, not {thing!r:.40}.")
        self._require_ours(thing)
        if not thing.alive:
            return False
        tables, joints = self._tables, []
        if isinstance(thing, Joint):
            joints = [thing]
        elif self._joints:
            rows = np.flatnonzero((stepping.ends_of(tables.joints.used) == thing._row).any(axis=1))
            joints = [self._joints[row] for row in rows if self._joints[row].alive]
        for joint in joints:
            joint._wake()
            joint._values()[at.JOINT_KIND], joint._row = at.BROKEN, -1
        if isinstance(thing, Body):
            tables.wake(thing._row)
            tables.bodies.array[thing._row, at.KIND], thing._row = at.REMOVED, -1
        tables.removals += 1
        for each in (*joints, thing):
            cancel_owned(each)
        return True

    @property
    def bodies(self) -> list[Body]:
        """Every body, oldest first."""
        return [each for each in self._bodies[1:] if each._row >= 0]

    @property
    def positions(self) -> NDArray[np.float64]:
        """A new array, with a row of x and y for each of `bodies`."""
        return self._columns(slice(at.X, at.Y + 1))

    @property
    def velocities(self) -> NDArray[np.float64]:
        """A new array, with a row for each of `bodies`."""
        return self._columns(slice(at.VX, at.VY + 1))

    @property
    def angles(self) -> NDArray[np.float64]:
        """A new array, with the angle of each of `bodies`."""
        return self._columns(at.ANGLE)

    # Joints

    @property
    def joints(self) -> list[Joint]:
        """Every joint, oldest first."""
        return [each for each in self._joints if each._row >= 0]

    def distance(
        self,
        a: Body,
        b: Body | Point,
        *,
        anchors: tuple[Point, Point] | None = None,
        length: float | None = None,
        slack: bool = False,
        collide: bool = False,
    ) -> Joint:
        """Keep a body at a distance from another, or from a point. With `slack`, it is a rope."""
        values: dict[int, float] = {at.JOINT_KIND: at.ROPE if slack else at.ROD}
        return self._span(a, b, anchors, length, values | {at.COLLIDES: bool(collide)})

    def spring(
        self,
        a: Body,
        b: Body | Point,
        *,
        anchors: tuple[Point, Point] | None = None,
        length: float | None = None,
        period: float = 30,
        damping: float = 0.2,
        collide: bool = False,
    ) -> Joint:
        """Add a spring that swings once in `period` ticks. With a `damping` of 1, it only sags."""
        values = {
            at.JOINT_KIND: at.SPRING,
            at.PERIOD: arguments.number("period", period, 0.1),
            at.DAMPING_RATIO: arguments.number("damping", damping, 0, 1000),
            at.COLLIDES: bool(collide),
        }
        return self._span(a, b, anchors, length, values)

    def hinge(
        self,
        a: Body,
        b: Body | None,
        pivot: Point,
        *,
        limits: tuple[float, float] | None = None,
        motor: float | None = None,
        torque: float = inf,
        collide: bool = False,
    ) -> Joint:
        """Pin `a` to `b`, or to the background. A `motor` spins it, with at most `torque`."""
        pivot, torque = arguments.vector("pivot", pivot), arguments.strength("torque", torque)
        values = {at.JOINT_KIND: at.HINGE, at.STRENGTH: torque, at.COLLIDES: bool(collide)}
        if limits is not None:
            lower, upper = arguments.vector("limits", limits)
            if lower > upper:
                raise ValueError(f"The lower limit comes first: limits=({upper:g}, {lower:g}).")
            values |= {at.LIMITED: 1.0, at.LOWER: lower, at.UPPER: upper}
        if motor is not None:
            speed = arguments.number("motor", motor, -360, 360)
            values |= {at.MOTOR_SPEED: speed, at.MOTOR_TORQUE: torque}
        return self._join(a, b, (pivot, pivot), values)

    def weld(self, a: Body, b: Body | None, *, collide: bool = False) -> Joint:
        """Fix a body to another as they lie now, or to the background."""
        self._require_joinable(a, b)
        # At their common centre of mass, turning and shifting disturb each other least.
        point = a.position
        if b and b.mass:
            point = point.lerp(b.position, b.mass / (a.mass + b.mass))
        values: dict[int, float] = {at.JOINT_KIND: at.WELD, at.COLLIDES: bool(collide)}
        return self._join(a, b, (point, point), values)

    def mouse(self, body: Body, point: Point, *, strength: float = 10) -> Joint:
        """Grab a body at a point, and pull that to the joint's `target`.

        `strength` is the most that it adds to the body's speed in a tick.
        """
        self._require_joinable(body, None)
        point = arguments.vector("point", point)
        values = {
            at.JOINT_KIND: at.MOUSE,
            at.STRENGTH: arguments.number("strength", strength, 0) * body.mass,
            at.PERIOD: 12.0,
            at.DAMPING_RATIO: 0.7,
            # A light brake, or what is held by its edge would swing for ever.
            at.MOTOR_TORQUE: 0.02 * body.mass * (body.radius + body._get(at.REACH)),
        }
        return self._join(body, None, (point, point), values)

    # Contacts and queries

    @property
    def began(self) -> list[Contact]:
        """The touches that began in the last step, by the age of their bodies. `a` is the older."""
        events = self._tables.events
        return contacts_of(events[events[:, at.TOUCHING] != 0], self._bodies)

    @property
    def ended(self) -> list[Contact]:
        """The touches that ended in the last step: first those of removed bodies, then the rest."""
        events = self._tables.events
        return self._parted + contacts_of(events[events[:, at.TOUCHING] == 0], self._bodies)

    def touching(self, body: Body) -> list[Contact]:
        """Return all that a body touched at the last step. It is the `a` of each."""
        self._require_joinable(body, None)
        row, found = body._row, []
        for table in (self._tables.contacts, self._tables.resting):
            rows = table[(table[:, at.BODY_A] == row) | (table[:, at.BODY_B] == row)]
            found += contacts_of(rows[rows[:, at.TOUCHING] != 0], self._bodies, row)
        return sorted((each for each in found if each.b.alive), key=lambda each: each.b._row)

    def under(self, point: Point, *, layers: Layers = None, sensors: bool = False) -> list[Body]:
        """Return the bodies that hold a point, oldest first."""
        return self._overlapping([arguments.vector("point", point)], layers, sensors)

    def in_box(self, box: Rect, *, layers: Layers = None, sensors: bool = False) -> list[Body]:
        """Return the bodies whose shapes overlap a box, oldest first."""
        figure = shapes.box(box)
        corners = [figure.position + each for each in figure.shapes[0].corners]
        return self._overlapping(corners, layers, sensors)

    def ray(
        self, start: Point, end: Point, *, layers: Layers = None, sensors: bool = False
    ) -> RayHit | None:
        """Return the first body on the way from `start` to `end`, but for any that it starts in."""
        start = arguments.vector("start", start)
        way = arguments.vector("end", end) - start
        hits = search(self._tables, [start], way, layers, sensors)
        if not way or not len(hits):
            return None
        row, share, across, down = hits[hits[:, at.SHARE].argmin()].tolist()
        normal = Vec(across + 0.0, down + 0.0)
        return RayHit(self._bodies[int(row)], start + way * share, normal, way.length * share)

    def _overlapping(self, corners: list[Vec], layers: Layers, sensors: bool) -> list[Body]:
        rows = search(self._tables, corners, Vec(), layers, sensors)[:, at.BODY_A].tolist()
        return [self._bodies[int(row)] for row in dict.fromkeys(rows)]

    def _add(self, figure: shapes.Figure, options: BodyOptions) -> Body:
        self._bodies.append(add_body(self._tables, figure, options))
        return self._bodies[-1]

    def _columns(self, columns: int | slice) -> NDArray[np.float64]:
        rows = self._tables.bodies.used[1:]
        if self._tables.removals:
            rows = rows[rows[:, at.KIND] != at.REMOVED]
        return rows[:, columns].copy()

    def _require_ours(self, thing: Body | Joint) -> None:
        if thing._tables is not self._tables:
            kind = type(thing).__name__.lower()
            raise ValueError(f"This {kind} belongs to another space. Use the one that made it.")

    def _require_joinable(self, a: Body, b: Body | None) -> None:
        for body in (a,) if b is None else (a, b):
            if not isinstance(body, Body):
                raise TypeError(f"Give a Body, as space.circle returns, and not {body!r:.40}.")
            self._require_ours(body)
            if not body.alive:
                raise RemovedError("This body has been removed. Test body.alive first.")

    def _join(
        self, a: Body, b: Body | None, anchors: tuple[Vec, Vec], values: dict[int, float]
    ) -> Joint:
        self._require_joinable(a, b)
        self._joints.append(add_joint(a, b, anchors, values, self._substeps))
        return self._joints[-1]

    def _span(
        self,
        a: Body,
        b: Body | Point,
        anchors: tuple[Point, Point] | None,
        length: float | None,
        values: dict[int, float],
    ) -> Joint:
        other = b if isinstance(b, Body) else None
        self._require_joinable(a, other)
        ends = a.position, other.position if other else arguments.vector("b, if no Body,", b)
        if anchors is not None:
            if len(anchors) != 2:
                raise ValueError("Give two points, one on each end: anchors=(on_a, on_b).")
            ends = (
                arguments.vector("anchors[0]", anchors[0]),
                arguments.vector("anchors[1]", anchors[1]),
            )
        length = ends[0].distance_to(ends[1]) if length is None else length
        return self._join(a, other, ends, values | {at.REST: arguments.number("length", length, 0)})


def _renumbered(items: list[Any]) -> list[Any]:
    kept = [each for each in items if each._row >= 0]
    for row, each in enumerate(kept):
        each._row = row
    return kept
