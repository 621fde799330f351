"""The bullets that a swarm's test found."""

from collections.abc import Iterator
from typing import Any, overload

from numpy.typing import NDArray

from saisei.errors import RemovedError
from saisei.sim.bulk.writing import Selection, warn_of_fractions
from saisei.sim.numbers.geometry import Point, Vec


class _Found(Selection):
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

    @position.setter
    def position(self, point: Point) -> None:
        self["x"], self["y"] = point

    @property
    def velocity(self) -> Vec:
        """How far it moves in a tick."""
        return Vec(self["vx"], self["vy"])

    @velocity.setter
    def velocity(self, velocity: Point) -> None:
        self["vx"], self["vy"] = velocity

    def __getitem__(self, name: str) -> Any:
        return self._column(name)[self.row].item()

    def __setitem__(self, name: str, value: Any) -> None:
        column = self._column(name)
        warn_of_fractions(name, column, value)
        column[self.row] = value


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

    @overload
    def __getitem__(self, name: str) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, name: int) -> Bullet: ...
    def __getitem__(self, name: str | int) -> Any:
        if isinstance(name, str):
            return self._read(self._column(name), self.rows)
        return Bullet(_swarm=self._swarm, _steps=self._steps, row=int(self.rows[name]))

    def __setitem__(self, name: str, values: Any) -> None:
        self._write(name, self._column(name), self.rows, values)
