"""Named NumPy columns that grow together: the storage beneath a swarm and a crowd."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, Protocol, TypeAlias

import numpy as np
from numpy.typing import DTypeLike, NDArray

from saisei.errors import SaiseiError, suggestion
from saisei.sim.bulk.writing import warn_of_fractions
from saisei.state.base import UNSAVED, State


class _Dataclass(Protocol):
    __dataclass_fields__: ClassVar[dict[str, Any]]


# A value for a column, or one for each row; or a look, an animation or a motion.
Option: TypeAlias = (
    float | np.generic | NDArray[Any] | list[Any] | tuple[Any, ...] | range | _Dataclass
)
Colors: TypeAlias = str | Option
MOST_ROWS = 3_000_000
_MANY_ROWS = 30_000
# Large arrays all start at one place in a page, where columns would contend for the same lines of
# the cache. So each starts this many rows further in than the last.
_STAGGER = 56


class Table(State):
    """Rows are in order of creation. A column's array is valid until rows are added or dropped."""

    _buffers: dict[str, NDArray[Any]] = UNSAVED
    _count: int = UNSAVED
    _spares: dict[str, NDArray[Any]] = UNSAVED  # memory for the next copy of each large column

    def _reset(self, kinds: Mapping[str, DTypeLike], saved: Mapping[str, NDArray[Any]]) -> None:
        """Make the columns. Kernels trust their types and lengths, so nothing else may."""
        self._count = len(next(iter(saved.values()), ()))
        self._buffers = {}
        for name, given in kinds.items():
            kind = np.int64 if given is int else given  # which has only 32 bits in a browser
            if np.dtype(kind).kind not in "biuf":
                raise TypeError(f"The column {name!r} must hold numbers or bools, not {kind}.")
            if name not in saved:
                self._buffers[name] = np.zeros(self._count, kind)
            elif saved[name].shape == (self._count,):
                self._buffers[name] = np.array(saved[name], kind)
            else:
                raise ValueError("columns of different lengths")

    def __buffers__(self) -> Iterable[NDArray[Any]]:
        return self._buffers.values()

    def __prepare_copy__(self) -> bool:
        """Get one more column's memory ready, if any needs it. Its first use is what is slow."""
        if self._count < _MANY_ROWS:
            return False
        spares = self._spares = getattr(self, "_spares", {})
        for name, buffer in self._buffers.items():
            if name not in spares:
                spares[name] = np.ones_like(buffer)
                return True
        return False

    def _copied_columns(self) -> dict[str, NDArray[Any]]:
        """Copy the rows, without the spare room behind them."""
        count, copies = self._count, {}
        spares = getattr(self, "_spares", {}) if count >= _MANY_ROWS else {}
        for name, buffer in self._buffers.items():
            spare = spares.pop(name, None)
            if spare is None or spare.dtype != buffer.dtype:
                copies[name] = buffer[:count].copy()
            else:
                spare.resize(count, refcheck=False)
                spare[:] = buffer[:count]
                copies[name] = spare
        return copies

    def __columns__(self) -> dict[str, DTypeLike]:
        return {name: each.dtype for name, each in self._buffers.items()}

    def __add_columns__(self, kinds: Mapping[str, DTypeLike]) -> None:
        self._require_columns({name: kinds[name] for name in kinds if name not in self._buffers})

    def _require_columns(self, kinds: Mapping[str, DTypeLike]) -> None:
        """After a load, see that these columns are there and have these types."""
        held = self._buffers
        if any(name not in held or held[name].dtype != kind for name, kind in kinds.items()):
            rows = {name: self[name] for name in held}
            self._reset({name: each.dtype for name, each in held.items()} | dict(kinds), rows)

    def _whole_columns(self, names: Iterable[str]) -> Iterator[NDArray[Any]]:
        """Give columns for a kernel, with the spare room behind their `_count` rows."""
        return map(self._buffers.__getitem__, names)

    def __getitem__(self, name: str) -> NDArray[Any]:
        if name not in self._buffers:
            raise SaiseiError(
                f"There is no column {name!r}.{suggestion(str(name), self._buffers)} "
                f"Declare it, as in Swarm(columns={{{name!r}: float}}). A swarm from an older "
                "save gains it if that is its field's default, or is assigned to `self`."
            )
        return self._buffers[name][: self._count]

    def __setitem__(self, name: str, values: Any) -> None:
        column = self[name]
        warn_of_fractions(name, column, values)
        column[:] = values

    def _append(self, count: int, values: Mapping[str, Any]) -> slice:
        """Add rows. A column with no value gets zeros, and a bad value adds nothing."""
        if not values.keys() <= self._buffers.keys():
            for name in values:
                self[name]
        start, end = self._count, self._count + count
        if not start <= end <= MOST_ROWS:
            raise SaiseiError(
                f"A swarm holds from 0 to {MOST_ROWS:,} bullets, and cannot add {count:,} to its "
                f"{start:,}. Call step(world.bounds) on each tick, to drop those that leave."
            )
        if end > len(self._buffers["x"]):
            self._resize(end + end // 4 + 64)
        rows = slice(start, end)
        for name, buffer in self._buffers.items():
            value = values.get(name, 0)
            if type(value) is not int and buffer.dtype.kind in "iu":
                warn_of_fractions(name, buffer, value)
            buffer[rows] = value
        self._count = end
        return rows

    def _resize(self, capacity: int) -> None:
        for index, (name, old) in enumerate(self._buffers.items()):
            skipped = index * _STAGGER if capacity >= _MANY_ROWS else 0
            self._buffers[name] = np.zeros(skipped + capacity, old.dtype)[skipped:]
            self._buffers[name][: self._count] = old[: self._count]

    def _take_room_in_front(self) -> int:
        """Widen each buffer by the rows that were cut off its front, and return how many they are.

        The caller must then move the table's rows back by that many.
        """
        wholes = [each if each.base is None else each.base for each in self._buffers.values()]
        capacity = len(self._buffers["x"])
        room = min(map(len, wholes)) - capacity
        for name, whole in zip(self._buffers, wholes, strict=True):
            self._buffers[name] = whole[-(capacity + room) :]
        return room


class ColumnField:
    """Offers a column as an attribute, so that `swarm.vy += 0.1` works."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, table: Any, owner: type | None = None) -> NDArray[Any]:
        return self if table is None else table[self.name]  # type: ignore[return-value]

    def __set__(self, table: Any, values: Any) -> None:
        table[self.name] = values


def require_rows(rows: NDArray[Any], count: int) -> None:
    """As a save loads, refuse numbers that do not each stand for one of `count` things."""
    if len(rows) and not 0 <= rows.min() <= rows.max() < count:
        raise ValueError("a number that refers to nothing")
