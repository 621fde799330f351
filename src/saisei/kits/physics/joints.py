"""`Joint`, a lasting handle to a row of the table of joints, and the making of one."""

from collections.abc import Mapping

from saisei import RemovedError, SaiseiError, State, Vec
from saisei.inner import POOLED_KINDS, Point
from saisei.kits.physics import arguments
from saisei.kits.physics import layout as at
from saisei.kits.physics.bodies import Body
from saisei.kits.physics.tables import Table, Tables


class Joint(State):
    """Holds the body `a` to `b`, or to the background if that is None. It can own a task."""

    a: Body
    b: Body | None
    _tables: Tables
    _row: int  # -1 once it is removed
    _substeps: int

    @property
    def alive(self) -> bool:
        """True until it is removed, or either of its bodies is."""
        return self._row >= 0

    @property
    def anchors(self) -> tuple[Vec, Vec]:
        """Where its ends are now: on `a`, and on `b`."""
        row = self._values().tolist()
        on_a, on_b = Vec(*row[at.ANCHOR_BX :][:2]), Vec(*row[at.ANCHOR_AX :][:2])
        if self.b:
            on_b = self.b.position + on_b.rotated(self.b.angle)
        return self.a.position + on_a.rotated(self.a.angle), on_b

    @property
    def force(self) -> float:
        """How hard it pulled or pushed in the last step. Remove it past a limit, and it breaks."""
        return Vec(*self._values()[at.HELD_X : at.HELD_Y + 1].tolist()).length * self._substeps

    @property
    def angle(self) -> float:
        """How far `a` has turned against `b` since a hinge was made, in degrees."""
        rest = self._get("hinge", at.REST)
        return self.a.angle - (self.b.angle if self.b else 0.0) - rest

    @property
    def motor(self) -> float | None:
        """The spin at which a hinge drives `a` against `b`. With 0 it brakes, and None is free."""
        return self._get("hinge", at.MOTOR_SPEED) if self._get("hinge", at.MOTOR_TORQUE) else None

    @motor.setter
    def motor(self, value: float | None) -> None:
        speed = 0.0 if value is None else arguments.number("motor", value, -360, 360)
        torque = 0.0 if value is None else self._get("hinge", at.STRENGTH)
        self._change("hinge", at.MOTOR_SPEED, speed, torque)

    @property
    def length(self) -> float:
        """The length that a distance joint keeps, or at which a spring rests."""
        return self._get("distance or spring", at.REST)

    @length.setter
    def length(self, value: float) -> None:
        self._change("distance or spring", at.REST, arguments.number("length", value, 0))

    @property
    def target(self) -> Vec:
        """The point to which a mouse joint pulls."""
        return Vec(self._get("mouse", at.ANCHOR_AX), self._get("mouse", at.ANCHOR_AY))

    @target.setter
    def target(self, value: Point) -> None:
        self._change("mouse", at.ANCHOR_AX, *arguments.vector("target", value))

    def __repr__(self) -> str:
        return f"<Joint of {self.a!r} and {self.b!r}>" if self.alive else "<Joint removed>"

    def _values(self, kind: str | None = None) -> Table:
        if self._row < 0:
            raise RemovedError("This joint has been removed. Test joint.alive first.")
        values: Table = self._tables.joints.array[self._row]
        if kind and values[at.JOINT_KIND] not in _KINDS[kind]:
            raise SaiseiError(f"Only a {kind} joint has that.")
        return values

    def _get(self, kind: str, column: int) -> float:
        return float(self._values(kind)[column])

    def _change(self, kind: str, column: int, *values: float) -> None:
        run = self._values(kind)[column : column + len(values)]
        if run.tolist() != [*values]:
            run[:] = values
            self._wake()

    def _wake(self) -> None:
        for body in (self.a, self.b):
            if body and body._get(at.KIND) != at.STATIC:
                body.wake()


POOLED_KINDS.add(Joint)  # its space cancels its tasks, as a pool would
_KINDS = {
    "hinge": (at.HINGE,),
    "distance or spring": (at.ROD, at.ROPE, at.SPRING),
    "mouse": (at.MOUSE,),
}


def add_joint(
    a: Body, b: Body | None, anchors: tuple[Vec, Vec], values: Mapping[int, float], substeps: int
) -> Joint:
    """In the table, `b` is the first body: the one that the other is measured against."""
    if a is b:
        raise ValueError("A joint needs two different bodies. For the background, give None.")
    if not a.mass and not (b and b.mass):
        raise ValueError("Neither body of this joint can be moved. Make one of them dynamic.")
    row = [0.0] * at.JOINT_WIDTH
    row[at.BODY_A], row[at.BODY_B] = b._row if b else 0, a._row
    on_b = (anchors[1] - b.position).rotated(-b.angle) if b else anchors[1]
    row[at.ANCHOR_AX], row[at.ANCHOR_AY] = on_b
    row[at.ANCHOR_BX], row[at.ANCHOR_BY] = (anchors[0] - a.position).rotated(-a.angle)
    row[at.REST] = a.angle - (b.angle if b else 0.0)
    for column, value in values.items():
        row[column] = value
    tables = a._tables
    joint = Joint(a=a, b=b, _tables=tables, _row=tables.joints.add([row]), _substeps=substeps)
    joint._wake()
    return joint
