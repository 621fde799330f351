"""`BulletMLSwarm`: a swarm whose bullets run BulletML actions."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from saisei import Color, LoadError, Look, Rect, State, Swarm, Vec, World
from saisei.inner import UNSAVED, Point, packed, require_rows
from saisei.kits.danmaku.bulletml import layout
from saisei.kits.danmaku.bulletml.pattern import BulletML
from saisei.kits.danmaku.bulletml.program import Program, dress
from saisei.kits.danmaku.bulletml.ticking import (
    CAUSES,
    Array,
    Tick,
    deepest_stack,
    new_machines,
    taller,
)

MOST_BULLETS = 500_000
_MACHINE = "machine"  # the column of each bullet's machine


class BulletMLEmitter(State):
    """A running pattern. Set `position` to carry it with an enemy; its own actions move it too."""

    position: Vec
    _velocity: Vec = Vec(0.0, 0.0)
    _machines: Array | None

    @property
    def running(self) -> bool:
        """False once its top actions have all ended, or it has vanished or been stopped."""
        return self._machines is not None

    def stop(self) -> None:
        """Fire no more. The bullets already fired carry on."""
        self._machines = None

    def _run(self, tick: Tick) -> None:
        if self._machines is None:
            return
        motion = np.array([*self.position, *self._velocity], np.float64).reshape(4, 1)
        number, life = np.array([[0], [1]], np.int32)
        machines = _checked(self._machines)
        self._machines = tick.run(machines, number, machines.shape[1], *motion, life)
        x, y, vx, vy = motion.ravel().tolist()
        self.position, self._velocity = Vec(x + vx, y + vy), Vec(vx, vy)
        if not life[0] or number[0] == layout.NO_MACHINE:
            self.stop()


class BulletMLSwarm(Swarm):
    """A `Swarm` that also runs BulletML. Draw it, test hits and remove bullets as with any other.

    `step` runs every action for a tick, aiming at its `target` or else straight down.
    `rank` is `$rank`, from 0 to 1, and may change at any time. `speed_unit` is the pixels a tick
    that a speed of 1 stands for. Past `most_bullets` at once, `step` raises `AssetError`.
    """

    rank: float = 0.5
    speed_unit: float = 1.0
    most_bullets: int = MOST_BULLETS
    _program: Program = Program()
    _emitters: list[BulletMLEmitter] = []
    _clock: int = 0
    _seed: int = 0
    # Only bullets with actions have a machine. Machines stay put while the swarm closes its gaps,
    # and those that nobody uses are swept out when the table is full.
    _machines: Array = UNSAVED
    _used: int = UNSAVED

    def __init__(
        self,
        *,
        rank: float = 0.5,
        speed_unit: float = 1.0,
        most_bullets: int = MOST_BULLETS,
        columns: Mapping[str, DTypeLike] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(columns={**(columns or {}), _MACHINE: np.int32}, **options)
        self.rank, self.speed_unit, self.most_bullets = rank, speed_unit, most_bullets
        self._machines, self._used = new_machines(layout.STACK, 1), 1
        self._machines[layout.WAKE] = layout.NEVER  # number 0, which other bullets get, is idle

    def __getstate__(self) -> dict[str, Any]:
        # Swept first, so that equal swarms give equal bytes whenever they were last swept.
        self._sweep(self._machines.shape[1])
        return super().__getstate__() | {"<machines>": self._machines[:, : self._used].copy()}

    def __load__(self, fields: dict[str, Any]) -> None:
        super().__load__(fields)
        self._machines = _checked(fields["<machines>"])
        self._used = self._machines.shape[1]

    def __check__(self) -> None:
        super().__check__()
        self._require_columns({_MACHINE: np.int32})
        require_rows(self[_MACHINE][self[_MACHINE] != layout.NO_MACHINE], self._used)

    @property
    def emitters(self) -> list[BulletMLEmitter]:
        """The patterns that are still running, oldest first."""
        return [each for each in self._emitters if each.running]

    def start(
        self,
        world: World,
        pattern: str | BulletML,
        position: Point,
        *,
        color: Color | list[Color] | dict[str, Color] | None = None,
        look: Look | list[Look] | dict[str, Look] | None = None,
    ) -> BulletMLEmitter:
        """Run a pattern, or a file from the game's folder, from the next `step` on.

        `color` and `look` are each one for all, a list that the file's <bullet> elements take in
        turn, or a dict by their labels. `$rand` is seeded from `world.rng`.
        """
        if isinstance(pattern, str):
            pattern = world.asset(BulletML, pattern)
        self._seed = world.rng.getrandbits(63)
        return self._begin(pattern, position, color, look)

    def _advance(
        self, bounds: Rect | None, margin: float | None, target: Point | None, *, steering: bool
    ) -> None:
        self._clock += 1
        if self._program.sources:
            host = self._host(target)
            tick = Tick(self._program, host, self._seed, len(self), self.most_bullets)
            for emitter in self._emitters:
                emitter._run(tick)
            bodies = self.x, self.y, self.vx, self.vy, self.life
            self._machines = tick.run(self._machines, self[_MACHINE], 1, *bodies)
            self._emitters, self._seed = self.emitters, tick.seed
            if len(tick.shots):
                self._add_shots(tick.shots)
        super()._advance(bounds, margin, target, steering=steering)

    def _begin(self, pattern: BulletML, position: Point, color: Any, look: Any) -> BulletMLEmitter:
        if not self._acting():
            self._program = Program()
            self._sweep(1)
        colors = dress(pattern, color, packed, self._color)
        tops = self._program.link(pattern, colors, dress(pattern, look, self.look_number, 0))
        machines = new_machines(layout.STACK, len(tops))
        machines[layout.ADDRESS], machines[layout.DIRECTION] = tops, layout.DOWN
        emitter = BulletMLEmitter(position=Vec(*position), _machines=machines if tops else None)
        self._emitters = [*self.emitters, emitter]
        return emitter

    def _host(self, target: Point | None) -> Array:
        aim = (0, 0, layout.DOWN) if target is None else (target[0], target[1], layout.NEVER)
        return np.array([self._clock, self.rank, self.speed_unit, *aim, layout.NEVER], np.float64)

    def _add_shots(self, shots: Array) -> None:
        sites = shots[:, layout.SITE].astype(np.int64)
        fires = self._program.code[sites]
        numbers = np.full(len(shots), layout.NO_MACHINE, np.int32)
        scripted = np.flatnonzero(fires[:, layout.FIRST])
        if len(scripted):
            numbers[scripted] = self._add_machines(shots[scripted], fires[scripted])
        self.emit_many(
            shots[:, layout.X],
            shots[:, layout.Y],
            vx=shots[:, layout.VX],
            vy=shots[:, layout.VY],
            color=fires[:, layout.COLOR].astype(np.uint32),
            look=fires[:, layout.LOOK].astype(np.uint16),
            machine=numbers,
        )

    def _add_machines(self, shots: Array, fires: Array) -> Array:
        count, passed = len(shots), int(fires[:, layout.SECOND].max())
        self._machines = taller(self._machines, layout.STACK + passed)
        if len(self._machines) - layout.STACK > deepest_stack(len(self) + count):
            raise self._program.error(int(shots[-1, layout.SITE]), CAUSES[layout.NEEDS_STACK])
        if self._used + count > self._machines.shape[1]:
            self._sweep((len(self._scripted_rows()) + count) * 5 // 4 + 65)
        start, self._used = self._used, self._used + count
        new = self._machines[:, start : self._used]
        new[:] = new_machines(len(new), 1)
        new[: layout.SPEED + 1] = shots[:, : layout.SPEED + 1].T
        new[layout.ADDRESS] = shots[:, layout.SITE] + fires[:, layout.FIRST]
        new[layout.DEPTH] = fires[:, layout.SECOND]
        new[layout.STACK :][:passed] = shots[:, layout.PARAMETERS :][:, :passed].T
        return np.arange(start, self._used)

    def _acting(self) -> bool:
        return bool(self.emitters or len(self._scripted_rows()))

    def _scripted_rows(self) -> Array:
        return np.flatnonzero((self[_MACHINE] > 0) & self.alive)

    def _sweep(self, capacity: int) -> None:
        """Keep the machines of living bullets, in the bullets' order, with at least this room."""
        rows = self._scripted_rows()
        kept = np.concatenate([[0], self[_MACHINE][rows]])
        machines = self._machines
        # In place where it can be, since fresh memory costs more than the copying does.
        if not capacity <= machines.shape[1] <= 2 * capacity:
            machines = np.empty((len(machines), capacity * 5 // 4))
        for new, old in zip(machines, self._machines, strict=True):
            new[: len(kept)] = old.take(kept)
        self._machines, self._used = machines, len(kept)
        self[_MACHINE] = layout.NO_MACHINE
        self[_MACHINE][rows] = np.arange(1, len(kept))


def _checked(machines: Array) -> Array:
    """The kernels trust the shape of the table, which may have come from a save."""
    if machines.ndim != 2 or len(machines) < layout.STACK or not machines.size:
        raise LoadError("The saved BulletML bullets are damaged.")
    return np.array(machines, np.float64, order="C")
