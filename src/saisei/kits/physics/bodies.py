"""`Body`, a lasting handle to a row of a space's tables."""

from bisect import bisect_left
from typing import Any

from saisei import RemovedError, SaiseiError, State, Vec
from saisei.inner import POOLED_KINDS, Point, cos_sin
from saisei.kits.physics import arguments
from saisei.kits.physics import layout as at
from saisei.kits.physics.kernels.solver import FASTEST
from saisei.kits.physics.kernels.tree import RADIANS
from saisei.kits.physics.tables import Table, Tables

_STRONGEST = 1e18


class Setting:
    """A number in a body's row, as an attribute."""

    def __init__(self, column: int, low: float, high: float) -> None:
        self.column, self.low, self.high = column, low, high

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, body: "Body | None", owner: type | None = None) -> float:
        return self if body is None else body._get(self.column)  # type: ignore[return-value]

    def __set__(self, body: "Body", value: float) -> None:
        body._change(self.column, self.checked(value))

    def checked(self, value: float) -> float:
        return arguments.number(self.name, value, self.low, self.high)


class Body(State):
    """A rigid body, made by a space. `data` is for the game's own object. It can own a task."""

    data: Any = None
    _tables: Tables
    _row: int  # -1 once it is removed

    friction = Setting(at.FRICTION, 0, 1000)
    bounce = Setting(at.BOUNCE, 0, 2)
    damping = Setting(at.DAMPING, 0, 1000)
    spin_damping = Setting(at.SPIN_DAMPING, 0, 1000)
    gravity_scale = Setting(at.GRAVITY_SCALE, -1000, 1000)

    @property
    def alive(self) -> bool:
        """True until it is removed. After that, only this and `data` can be read."""
        return self._row >= 0

    @property
    def position(self) -> Vec:
        """Where its centre of mass is. Setting it moves the body at once, through anything."""
        return Vec(self._get(at.X), self._get(at.Y))

    @position.setter
    def position(self, value: Point) -> None:
        self._change(at.X, *arguments.vector("position", value))

    @property
    def angle(self) -> float:
        """How far it has turned clockwise, in degrees. It counts on past 360."""
        return self._get(at.ANGLE)

    @angle.setter
    def angle(self, value: float) -> None:
        self._change(at.ANGLE, arguments.number("angle", value))
        self._change(at.COSINE, *cos_sin(value))

    @property
    def velocity(self) -> Vec:
        """In pixels a tick."""
        return Vec(self._get(at.VX), self._get(at.VY))

    @velocity.setter
    def velocity(self, value: Point) -> None:
        self._set_moving(at.VX, *arguments.vector("velocity", value).limited(FASTEST))

    @property
    def spin(self) -> float:
        """In degrees a tick, clockwise."""
        return self._get(at.SPIN)

    @spin.setter
    def spin(self, value: float) -> None:
        self._set_moving(at.SPIN, arguments.number("spin", value))

    @property
    def mass(self) -> float:
        """Its area times its density, or 0 if it is static or kinematic."""
        return self._get(at.MASS)

    @property
    def radius(self) -> float:
        """That of a circle or a capsule, or else 0."""
        return self._get(at.RADIUS)

    @property
    def corners(self) -> list[Vec]:
        """Where its corners are now. A capsule and a segment have two, and a level two an edge."""
        shapes, position = self._shapes(), self.position
        if not len(shapes):
            return []
        start, end = int(shapes[0, at.FIRST]), int(shapes[-1, at.FIRST] + shapes[-1, at.COUNT])
        cosine, sine = self._get(at.COSINE), self._get(at.SINE)
        return [
            position + (cosine * x - sine * y, sine * x + cosine * y)
            for x, y in self._tables.corners.array[start:end, :2].tolist()
        ]

    @property
    def asleep(self) -> bool:
        """Whether it is at rest, and so costs next to nothing. Any change to it wakes it."""
        return not self._get(at.AWAKE)

    def wake(self) -> None:
        """Wake it, and keep it awake for half a second."""
        self._tables.wake(self._living_row())

    def apply_impulse(self, impulse: Point, point: Point | None = None) -> None:
        """Change its velocity now by `impulse / mass`. Given at a `point`, it also turns it."""
        impulse = arguments.vector("impulse", impulse, _STRONGEST)
        turn = self._leverage(impulse, point) * self._get(at.INVERSE_INERTIA)
        if self._get(at.KIND) == at.DYNAMIC:
            velocity = self.velocity + impulse * self._get(at.INVERSE_MASS)
            self._change(at.VX, *velocity.limited(FASTEST), self.spin + turn / RADIANS)

    def apply_force(self, force: Point, point: Point | None = None) -> None:
        """Push it throughout the next step, which changes its velocity by `force / mass`."""
        force = arguments.vector("force", force, _STRONGEST)
        self.apply_torque(self._leverage(force, point))
        if self._get(at.KIND) == at.DYNAMIC:
            self._change(at.FORCE_X, *(force + (self._get(at.FORCE_X), self._get(at.FORCE_Y))))

    def apply_torque(self, torque: float) -> None:
        """Turn it clockwise throughout the next step. A torque is a force times pixels."""
        torque = arguments.number("torque", torque, -1e30, 1e30)
        if self._get(at.KIND) == at.DYNAMIC:
            self._change(at.TORQUE, self._get(at.TORQUE) + torque)

    def __repr__(self) -> str:
        where = f"at {self.position.x:g}, {self.position.y:g}" if self.alive else "removed"
        return f"<Body {where}>"

    def _leverage(self, push: Vec, point: Point | None) -> float:
        if point is None:
            return 0.0
        arm = arguments.vector("point", point) - self.position
        return arm.x * push.y - arm.y * push.x

    def _living_row(self) -> int:
        if self._row < 0:
            raise RemovedError("This body has been removed from its space. Test body.alive first.")
        return self._row

    def _shapes(self) -> Table:
        shapes, row = self._tables.shapes.used, self._living_row()
        owners = shapes[:, at.OWNER]
        return shapes[bisect_left(owners, row) : bisect_left(owners, row + 1)]

    def _get(self, column: int) -> float:
        return self._tables.bodies.array.item(self._living_row(), column)

    def _change(self, column: int, *values: float) -> None:
        """Set a run of columns. Setting what it has already lets it sleep on."""
        run = self._tables.bodies.array[self._living_row(), column : column + len(values)]
        if run.tolist() != [*values]:
            run[:] = values
            self._tables.wake(self._row)

    def _set_moving(self, column: int, *values: float) -> None:
        if self._get(at.KIND) == at.STATIC and any(values):
            raise SaiseiError("A static body never moves. Make it with kinematic=True instead.")
        self._change(column, *values)


POOLED_KINDS.add(Body)  # its space cancels its tasks, as a pool would
