"""The bullets that a swarm's test found."""

from collections.abc import Iterator
from typing import Any

from numpy.typing import NDArray

from saisei.errors import RemovedError
from saisei.sim.numbers.geometry import Vec
from saisei.state.base import State


class _Found(State):
    _swarm: Any
    _steps: int

    def _column(self, name: str) -> NDArray[Any]:
        if self._swarm._steps != self._steps:
            raise RemovedError("Hits last until the swarm's next step. Copy what you need first.")
        return self._swarm[name]  # type: ignore[no-any-return]


class Bullet(_Found):
    """One bullet, until the swarm's next step. `bullet["damage"]` reads or writes a column."""

    row: int

    @property
    def position(self) -> Vec:
        """Where it is."""
        return Vec(self["x"], self["y"])

    @property
    def velocity(self) -> Vec:
        """How far it moves in a tick."""
        return Vec(self["vx"], self["vy"])

    def __getitem__(self, name: str) -> Any:
        return self._column(name)[self.row].item()

    def __setitem__(self, name: str, value: Any) -> None:
        self._column(name)[self.row] = value


class Hits(_Found):
    """Falsy when empty, and valid until the swarm's next step.

    A loop gives each `Bullet`, oldest first. `hits["x"]` reads or writes their part of a column.
    """

    rows: NDArray[Any]

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[Bullet]:
        for row in self.rows.tolist():
            yield Bullet(_swarm=self._swarm, _steps=self._steps, row=row)

    def __getitem__(self, name: str) -> NDArray[Any]:
        return self._column(name)[self.rows]  # type: ignore[no-any-return]

    def __setitem__(self, name: str, values: Any) -> None:
        self._column(name)[self.rows] = values
