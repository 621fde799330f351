"""A barrage's motions, laid end to end as the table that its kernel reads."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei import State, Swarm
from saisei.inner import UNSAVED
from saisei.kits.danmaku import steering
from saisei.kits.danmaku.motions import Motion, Motions, steps_of

_END = Motion(steering.END)
_SPARE = 64  # unused motions are dropped once there are this many new ones


class Programs(State):
    """Row 0 stands for no motion. A bullet's `_action` column holds its row."""

    _starts: dict[tuple[Motion, ...], int] = UNSAVED
    _steps: list[Motion] = UNSAVED
    _table: NDArray[np.float64] = UNSAVED
    most_splits: int = UNSAVED  # in any one motion
    _motions: list[tuple[Motion, ...]] = []
    _room: int = _SPARE

    def __post_init__(self) -> None:
        self.__load__({})

    def __load__(self, fields: dict[str, Any]) -> None:
        self._starts, self._steps, self._table = {}, [_END], np.empty((0, 7))
        self.most_splits = 0
        for steps in self._motions:
            self._lay(steps)

    def __bool__(self) -> bool:
        return bool(self._motions)

    def start_of(self, motion: Motions, swarm: Swarm) -> int:
        """Return the row at which a motion starts, adding it if it is new."""
        steps = steps_of(motion)
        if (start := self._starts.get(steps)) is not None:
            return start
        if len(self._motions) >= self._room:
            self._drop_unused(swarm["_action"])
        for step in steps:
            if step._kind == steering.RESTYLE and step._extra:
                swarm.look_number(step._extra)
        start = self._lay(steps)
        self._motions.append(steps)
        return start

    def step(self, row: int) -> Motion:
        """Return the step in a row."""
        return self._steps[row]

    def table(self, swarm: Swarm) -> NDArray[np.float64]:
        """Return a row for each step: its kind, its ticks and five values."""
        if len(self._table) < len(self._steps):
            rows = [_row(step, swarm) for step in self._steps[len(self._table) :]]
            self._table = np.concatenate([self._table, np.array(rows, np.float64)])
        return self._table

    def _lay(self, steps: tuple[Motion, ...]) -> int:
        laid = list(steps)
        for place, step in enumerate(steps):
            if step._kind == steering.AGAIN:
                if not any(each._ticks > 0 for each in steps[:place]):
                    raise ValueError("again() needs a step before it that takes time, like coast.")
                laid[place] = Motion(steering.AGAIN, 0, (place,))
        splits = sum(step._kind == steering.SPLIT for step in steps)
        self.most_splits = max(self.most_splits, splits)
        self._starts[steps] = len(self._steps)
        self._steps += [*laid, _END]
        return self._starts[steps]

    def _drop_unused(self, actions: NDArray[Any]) -> None:
        count, starts = len(self._steps), self._starts
        used = np.zeros(count, np.bool_)
        used[actions] = True
        self._motions = [m for m in self._motions if used[starts[m] :][: len(m) + 1].any()]
        self._room = 2 * len(self._motions) + _SPARE
        self.__load__({})
        moved = np.zeros(count, np.int32)
        for steps, start in self._starts.items():
            moved[starts[steps] :][: len(steps) + 1] = range(start, start + len(steps) + 1)
        actions[:] = moved[actions]


def _row(step: Motion, swarm: Swarm) -> tuple[float, ...]:
    values = step._values
    if step._kind == steering.RESTYLE:
        look = step._extra
        values = (*((swarm.look_number(look), min(look.extent) / 4) if look else (-1, 0)), *values)
    return (step._kind, step._ticks, *values, 0, 0, 0, 0, 0)[:7]
