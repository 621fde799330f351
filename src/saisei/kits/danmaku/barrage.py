"""`Barrage`: a swarm that fires patterns and runs motions."""

from collections.abc import Iterable, Mapping
from itertools import chain
from math import inf
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from saisei import Color, Hits, Look, Rect, Swarm, Vec
from saisei.inner import Point, require_rows
from saisei.kits.danmaku import kernels, steering
from saisei.kits.danmaku.columns import Columns
from saisei.kits.danmaku.motions import Motions
from saisei.kits.danmaku.patterns import ANGLE, DELAY, SOURCE, SPEED, Pattern, Shots, X, Y
from saisei.kits.danmaku.programs import Programs

_KINDS = {"_action": np.int32, "_timer": np.int32, "_memory": np.float64, "grazed": np.bool_}
_ACTED_ON = (
    "x",
    "y",
    "vx",
    "vy",
    "life",
    "look",
    "color",
    "radius",
    "_action",
    "_timer",
    "_memory",
)
_SINGLE = Pattern()


class Barrage(Swarm):
    """A `Swarm` that fires patterns. Every way to emit also takes `motion`.

    `targets` is where aimed and homing bullets go: each picks the nearest. `step` sets it.
    """

    targets: tuple[Vec, ...] = ()
    _programs: Programs = Programs()
    _waiting: dict[int, list[tuple[Shots, dict[str, Any]]]] = {}  # by the step that fires them

    def __init__(
        self,
        *,
        look: Look | None = None,
        color: Color = "#ff4f8b",
        columns: Mapping[str, DTypeLike] | None = None,
    ) -> None:
        super().__init__(look=look, color=color, columns={**(columns or {}), **_KINDS})

    def __check__(self) -> None:
        super().__check__()
        self._require_columns(_KINDS)
        require_rows(self["_action"], len(self._programs.table(self)))
        for shots, _ in chain.from_iterable(self._waiting.values()):
            if shots.ndim != 2 or shots.shape[1] <= SOURCE or shots.dtype != np.float64:
                raise ValueError("shots that are not shots")

    def fire(
        self,
        origin: Point,
        pattern: Pattern = _SINGLE,
        *,
        speed: float = 2,
        angle: float = 90,
        motion: Motions = (),
        **options: Any,
    ) -> None:
        """Fire a pattern, by default downwards. It takes the options of `Swarm.emit`.

        An option that is a list, such as `color=["red", "blue"]`, is dealt out in turn.
        """
        if not isinstance(pattern, Pattern):
            raise TypeError(f"fire takes a pattern, such as ring(12), not {pattern!r}.")
        source = np.array([(origin[0], origin[1], angle, speed, 0, 0)], np.float64)
        shots, values = pattern._shots(source, self._target_array()), self._as_columns(options)
        for name, value in values.items():
            if isinstance(value, list | np.ndarray):
                values[name] = np.resize(value, len(shots)).copy()
        self._schedule(shots, values | {"motion": motion})

    def step(
        self,
        bounds: Rect | None = None,
        *,
        target: Point | None = None,
        targets: Iterable[Point] | None = None,
        margin: float | None = None,
    ) -> None:
        """Run each bullet's motion, and then step as a swarm does. The targets are kept."""
        if targets is not None:
            self.targets = tuple(Vec(*each) for each in targets)
        elif target is not None:
            self.targets = (Vec(*target),)
        self._steer(self.targets[0] if self.targets else None)
        if self._count and self._programs:
            self._act(bounds)
        self._move(bounds, margin)
        for shots, values in self._waiting.pop(self._steps, ()):
            self._launch(shots, values)

    def graze(self, point: Point, *, radius: float) -> Hits:
        """Return the bullets that touch a circle for the first time, and mark them `grazed`."""
        hits = self.hit(point, radius=radius)
        if hits:
            hits.rows = hits.rows[~hits["grazed"]]
            hits["grazed"] = True
        return hits

    def cancel(
        self,
        center: Point | None = None,
        *,
        radius: float = inf,
        into: Swarm | None = None,
        most: int | None = None,
        **options: Any,
    ) -> int:
        """End every bullet, or those that touch a circle, and return how many there were.

        Each is emitted `into` another swarm with these options, or an even sample of `most` is.
        """
        if center is None:
            rows = np.flatnonzero(self.life)
            self.clear()
        else:
            rows = self.hit(center, radius=radius, remove=True).rows
        if into is not None and len(rows) and most != 0:
            sample = rows[:: -(-len(rows) // most)] if most else rows
            into.emit_many(self.x[sample], self.y[sample], **options)
        return len(rows)

    def clear(self) -> None:
        """End every bullet, and those that a spiral has yet to fire."""
        super().clear()
        self._waiting.clear()

    def _as_columns(self, options: dict[str, Any]) -> dict[str, Any]:
        values = super()._as_columns(options)
        if motion := values.pop("motion", None):
            values["_action"] = self._programs.start_of(motion, self)
        return values

    def _target_array(self) -> NDArray[np.float64]:
        return np.array(self.targets, np.float64).reshape(-1, 2)

    def _schedule(self, shots: Shots, values: dict[str, Any]) -> None:
        if not shots[:, DELAY].any():
            return self._launch(shots, values)
        self._append(0, {name: 0 for name in self._as_columns(values)})  # a mistake raises now
        delays = shots[:, DELAY].astype(np.int64)
        for delay, rows in _grouped(delays):
            own = {k: v[rows] if isinstance(v, np.ndarray) else v for k, v in values.items()}
            if delay:
                self._waiting.setdefault(self._steps + delay, []).append((shots[rows], own))
            else:
                self._launch(shots[rows], own)

    def _launch(self, shots: Shots, values: dict[str, Any]) -> None:
        speeds = np.where(shots[:, SPEED] == 0, steering.STILL, shots[:, SPEED])
        self.emit_many(shots[:, X], shots[:, Y], speed=speeds, angle=shots[:, ANGLE], **values)

    def _act(self, bounds: Rect | None) -> None:
        box = (-inf, -inf, inf, inf)
        if bounds is not None:
            left, top, width, height = map(float, bounds)
            box = (left, top, left + width, top + height)
        columns, programs = self._whole_columns(_ACTED_ON), self._programs
        rules = programs.table(self), self._target_array(), *box
        calls = np.empty((self._count, 3), np.int64)
        splits = np.empty((self._count * programs.most_splits, 7))
        called, parted = kernels.act(*columns, self._count, *rules, calls, splits)
        if not (called or parted):
            return
        # Looked up first, since the children's motions may renumber the table.
        due = [
            (handle, found[rows], programs.step(action)._extra)
            for handle, found in ((self._call, calls[:called]), (self._split, splits[:parted]))
            for action, rows in _grouped(found[:, 0])
        ]
        for handle, found, extra in due:
            handle(found, *extra)

    def _call(self, found: Any, function: Any, arguments: Any) -> None:
        view = Columns(self, found[:, 1], found[:, 2], self.targets[0] if self.targets else None)
        function(view, **dict(arguments))
        view._write_back()

    def _split(self, found: Any, pattern: Pattern, speed: float, motion: Any, options: Any) -> None:
        sources = np.zeros((len(found), 6))
        sources[:, X : ANGLE + 1], sources[:, SPEED] = found[:, 1:4], speed
        sources[:, SOURCE] = np.arange(len(found))
        shots, values = pattern._shots(sources, self._target_array()), dict(options)
        parents = found[shots[:, SOURCE].astype(np.int64)]
        values.setdefault("color", parents[:, 4].astype(np.uint32))
        if "look" not in values:
            values = {
                "look": parents[:, 5].astype(np.uint16),
                "radius": parents[:, 6].copy(),
            } | values
        self._schedule(shots, values | {"motion": motion})


def _grouped(keys: NDArray[Any]) -> list[tuple[int, NDArray[Any]]]:
    """Return each key, lowest first, with the places that hold it."""
    if not len(keys):
        return []
    order = np.argsort(keys, kind="stable")
    groups = np.split(order, np.flatnonzero(np.diff(keys[order])) + 1)
    return [(int(keys[group[0]]), group) for group in groups]
