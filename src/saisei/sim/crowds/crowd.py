"""`Crowd`: thousands of actors, and the ways that they move."""

from collections.abc import Mapping
from math import inf
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from saisei.sim.crowds import moving, neighbours
from saisei.sim.crowds.members import Kind, Member
from saisei.sim.crowds.roster import Roster, Which
from saisei.sim.picture.anchors import Anchor
from saisei.sim.picture.pictures import ImageSource
from saisei.sim.picture.sheets import Animation
from saisei.sim.spatial.cells import HUGE, scratch_for
from saisei.sim.spatial.places import Place, distance_of, point_of
from saisei.sim.spatial.terrain import Flow, Walls

_NO_FLOW = np.empty(0, np.int32), 1, 0.0, 0.0, 1.0, 1.0
_NO_WALLS = np.empty((0, 0)), 0.0, 0.0, 1.0, 1.0
_SEPARATED = "x", "y", "vx", "vy", "radius", "mass", "shift_x", "shift_y"
_MOVED = (
    "x",
    "y",
    "vx",
    "vy",
    "shift_x",
    "shift_y",
    "knock_x",
    "knock_y",
    "radius",
    "phase",
    "flash",
)
_KNOCK_KEPT = 0.8  # from one tick to the next, so a knock carries five times its speed


class Crowd(Roster[Kind]):
    """Enemies, villagers or anything else that walks about in thousands.

    Each column is a NumPy array with a row for each member, oldest first. Add your own with
    `columns={"health": float}`. `anchor` is the part of a look that stands on a member's position.

    On each tick, steer it, then `separate`, then `step`. A `speed` is one number, or an array with
    one for each member. `agility` is the share of a turn that they make in one tick, and `only`
    picks those to steer, as `remove` does.
    """

    def __init__(
        self,
        look: ImageSource | Animation,
        *,
        radius: float = 8,
        anchor: Anchor = "center",
        columns: Mapping[str, DTypeLike] | None = None,
        member: type[Kind] = Member,  # type: ignore[assignment]
    ) -> None:
        self._begin(look, radius, anchor, columns, member)

    def seek(
        self, target: Place, speed: ArrayLike, *, agility: float = 1, only: Which | None = None
    ) -> None:
        """Head straight for a point, or for anything with a `position`, and stop on it."""
        self._steer(speed, only, agility, (*point_of(target), False, 4 * HUGE, *_NO_FLOW))

    def flee(
        self,
        threat: Place,
        speed: ArrayLike,
        *,
        within: float = inf,
        agility: float = 1,
        only: Which | None = None,
    ) -> None:
        """Head straight away from a place. Those that are not `within` reach of it carry on."""
        reach = distance_of(within, "within")
        self._steer(speed, only, agility, (*point_of(threat), True, reach, *_NO_FLOW))

    def follow(
        self, flow: Flow, speed: ArrayLike, *, agility: float = 1, only: Which | None = None
    ) -> None:
        """Go round the walls, by `terrain.flow(goal)`. With no route, head straight for it."""
        if not isinstance(flow, Flow):
            raise TypeError("follow takes terrain.flow(goal). To head straight there, use seek.")
        grid = flow._nexts, flow.distances.shape[1], *flow.origin, *flow.cell
        self._steer(speed, only, agility, (*flow.goal, False, 4 * HUGE, *grid))

    def flock(
        self,
        speed: ArrayLike,
        *,
        within: float = 32,
        align: float = 0.1,
        gather: float = 0.05,
        avoid: float = 0.3,
        only: Which | None = None,
    ) -> None:
        """Fly as birds do: match the neighbours `within` reach, draw near them, and keep clear."""
        if not (1e-6 < within < HUGE and abs(align) + abs(gather) + abs(avoid) < HUGE):
            raise ValueError("To flock, `within` is above 0, and every number is finite.")
        given = self.x, self.y, self.vx, self.vy, self._speeds(speed, only)
        scratch = *scratch_for(len(self)), np.empty(len(self) * neighbours.BODY)
        neighbours.flock(*given, within, align, gather, avoid, *scratch)

    def separate(self, *others: "Crowd[Any]", strength: float = 0.5) -> None:
        """Have the next step part those that overlap, in this crowd and in any others with it.

        `strength` is the share of an overlap that one step undoes. One that walks into another
        also slows down, so that a crowd queues instead of piling up.
        """
        if not all(isinstance(each, Crowd) for each in others):
            raise TypeError("separate takes other crowds. Give a number as strength=...")
        crowds = [*{id(each): each for each in (self, *others)}.values()]
        columns = [[each[name] for each in crowds] for name in _SEPARATED]
        joined = [np.concatenate(each) if others else each[0] for each in columns]
        count = len(joined[0])
        scratch = np.empty(count * neighbours.BODY), np.empty(count)
        pairs = np.empty(neighbours.WAITING_PAIRS, np.int64)
        share = _share(strength, "strength")
        neighbours.separate(*joined, share, *scratch_for(count), *scratch, pairs)
        start = 0
        for each in crowds if others else ():
            end = start + len(each)
            each["shift_x"], each["shift_y"] = joined[-2][start:end], joined[-1][start:end]
            start = end

    def knock(self, which: Which, source: Place, speed: ArrayLike) -> None:
        """Throw some members back from a place. They slide five times `speed`, over their mass."""
        rows, (x, y) = self._rows(which), point_of(source)
        with np.errstate(all="ignore"):
            across, down = self.x[rows] - x, self.y[rows] - y
            shares = np.asarray(speed) / (np.sqrt(across * across + down * down) * self.mass[rows])
            for name, part in (("knock_x", across * shares), ("knock_y", down * shares)):
                np.add.at(self[name], rows.astype(np.intp), np.where(np.isfinite(part), part, 0.0))

    def face(self) -> None:
        """Turn each member's `angle` the way that it moves, for a look that points right."""
        moving.face(self.vx, self.vy, self.angle)

    def step(self, walls: Walls | None = None) -> None:
        """Move every member, and advance its animation and its flash.

        They slide along the `walls` of a `Terrain`, or the solid tiles of a `Level`.
        """
        grid = _NO_WALLS
        if walls is not None:
            if not hasattr(walls, "__terrain__"):
                raise TypeError(f"step takes a Terrain or a Level, not {type(walls).__name__}.")
            terrain = walls.__terrain__()
            grid = terrain.costs, *terrain.origin, *terrain.cell
        moving.move(*map(self.__getitem__, _MOVED), _KNOCK_KEPT, *grid)

    def _steer(self, speed: ArrayLike, only: Which | None, agility: float, aim: Any) -> None:
        speeds, share = self._speeds(speed, only), _share(agility, "agility")
        moving.steer(self.x, self.y, self.vx, self.vy, speeds, share, *aim)

    def _speeds(self, speed: ArrayLike, only: Which | None) -> Any:
        """NaN marks those to leave alone."""
        if np.shape(speed) not in ((), (len(self),)):
            raise ValueError(f"speed is a number, or an array with one for each of {len(self)}.")
        if isinstance(speed, float) and not abs(speed) < HUGE:
            raise ValueError(f"A speed is finite, unlike {speed}. Look for a division by zero.")
        speeds = np.full(len(self), speed, np.float64)
        if only is None:
            return speeds
        chosen, rows = np.full(len(self), np.nan), self._rows(only)
        chosen[rows] = speeds[rows]
        return chosen


def _share(value: float, name: str) -> float:
    if not 0 <= value <= 1:
        raise ValueError(f"{name} is from 0 to 1, not {value}.")
    return float(value)
