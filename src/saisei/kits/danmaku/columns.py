"""What a user's own motion works on."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from saisei import Swarm, Vec
from saisei.inner import ColumnField, velocities


class Columns:
    """The bullets that are in one `custom` step, as arrays. Changes are written back.

    `age` counts each one's ticks in the step, and `target` is the barrage's first, or None.
    `columns["name"]` reaches a column of your own.
    """

    __slots__ = ("_rows", "_swarm", "_taken", "age", "target")

    x = ColumnField()
    y = ColumnField()
    vx = ColumnField()
    vy = ColumnField()
    radius = ColumnField()
    life = ColumnField()
    color = ColumnField()
    look = ColumnField()

    def __init__(
        self, swarm: Swarm, rows: NDArray[Any], age: NDArray[Any], target: Vec | None
    ) -> None:
        self._swarm, self._rows, self.age, self.target = swarm, rows, age, target
        self._taken: dict[str, NDArray[Any]] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._taken:
            self._taken[name] = self._swarm[name][self._rows]
        return self._taken[name]

    def __setitem__(self, name: str, values: Any) -> None:
        self[name][:] = values

    def _write_back(self) -> None:
        for name, values in self._taken.items():
            self._swarm[name][self._rows] = values


def cos_sin(angles: ArrayLike) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Return the cosines and sines of an array of degrees, with the same bits on every machine."""
    return velocities(np.size(angles), 1.0, angles)
