"""`Member` and `Members`: handles to one of a crowd, and to several."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Generic, Self, TypeVar, get_type_hints, overload

import numpy as np
from numpy.typing import NDArray

from saisei.errors import RemovedError, suggestion
from saisei.sim.bulk.writing import Selection, warn_of_fractions
from saisei.sim.numbers.geometry import Point, Vec
from saisei.sim.picture.colors import Color, Rgba
from saisei.sim.picture.pictures import ImageSource
from saisei.sim.picture.sheets import Animation
from saisei.sim.spatial.places import point_of
from saisei.state.base import UNSAVED, State, StateType
from saisei.state.scripts.cursors import Cursor

Value = TypeVar("Value")
SERIAL = "<serial>"  # the column that handles go by, which only ever rises from row to row


class _Attribute(Generic[Value]):
    """Offers a member's part of a column as a plain Python value."""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    @overload
    def __get__(self, member: None, owner: type) -> Self: ...
    @overload
    def __get__(self, member: "Member", owner: type) -> Value: ...
    def __get__(self, member: Any, owner: type) -> Any:
        return self if member is None else member[self.name]

    def __set__(self, member: "Member", value: Value) -> None:
        member[self.name] = value


class _MemberType(StateType):
    """Turns the fields that a game's subclass declares into columns."""

    __declared__: dict[str, tuple[Any, Any]]  # each one's type and default

    def __init__(cls, name: str, bases: tuple[type, ...], *others: Any, **options: Any) -> None:
        super().__init__(name, bases, *others, **options)
        parents = [each for each in bases if isinstance(each, _MemberType)]
        cls.__declared__ = {n: each for one in parents for n, each in one.__declared__.items()}
        if not parents:
            return
        layout, hints = cls.__layout__, get_type_hints(cls)
        cls.__layout__ = parents[0].__layout__
        for field in (each for each in layout.names if each not in cls.__layout__.names):
            cls.__declared__[field] = hints[field], layout.defaults.get(field, 0)
            setattr(cls, field, attribute := _Attribute[Any]())
            attribute.__set_name__(cls, field)


class Member(State, metaclass=_MemberType):
    """One of a crowd. It lasts until that is removed, and each column is an attribute of it.

    To have a type checker know your own columns, declare them as the fields of a subclass, and
    give that as `Crowd(member=...)`. It may have methods too.
    """

    _crowd: Any
    _serial: int
    _row: int = UNSAVED  # where it was last found

    x = _Attribute[float]()
    y = _Attribute[float]()
    vx = _Attribute[float]()
    vy = _Attribute[float]()
    radius = _Attribute[float]()
    mass = _Attribute[float]()
    phase = _Attribute[float]()
    flip = _Attribute[bool]()
    scale = _Attribute[float]()
    angle = _Attribute[float]()
    flash = _Attribute[int]()

    @property
    def alive(self) -> bool:
        """True until it is removed. This never raises."""
        return self._find() >= 0

    @property
    def position(self) -> Vec:
        """Where it is."""
        return Vec(self["x"], self["y"])

    @position.setter
    def position(self, point: Point) -> None:
        self["x"], self["y"] = point_of(point)

    @property
    def velocity(self) -> Vec:
        """How far it walks in a tick."""
        return Vec(self["vx"], self["vy"])

    @velocity.setter
    def velocity(self, velocity: Point) -> None:
        self["vx"], self["vy"] = point_of(velocity)

    @property
    def look(self) -> ImageSource | Animation:
        """Its image or animation. Another one starts from its first frame."""
        looks = self._crowd._looks
        return looks[min(self["look"], len(looks) - 1)]  # type: ignore[no-any-return]

    @look.setter
    def look(self, look: ImageSource | Animation) -> None:
        if look != self.look:
            self["look"], self["phase"] = look, 0

    @property
    def tint(self) -> Rgba:
        """The colour that multiplies its own. Its alpha is the member's opacity."""
        alpha, red, green, blue = self["tint"].to_bytes(4)
        return red, green, blue, alpha

    @tint.setter
    def tint(self, color: Color) -> None:
        self["tint"] = color

    def __getitem__(self, name: str) -> Any:
        return self._column(name).item(self._living_row())

    def __setitem__(self, name: str, value: Any) -> None:
        column, value = self._column(name), self._crowd._as_numbers(name, value)
        warn_of_fractions(name, column, value)
        column[self._living_row()] = value

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return self[self._declared(name)]

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("_") or hasattr(type(self), name):
            object.__setattr__(self, name, value)
        else:
            self[self._declared(name)] = value

    def __bool__(self) -> bool:
        return self.alive

    def __eq__(self, other: object) -> bool:
        is_member = isinstance(other, Member)
        return is_member and other._crowd is self._crowd and other._serial == self._serial  # type: ignore[attr-defined]

    def __hash__(self) -> int:
        return self._serial

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {f'at {self.position}' if self.alive else 'removed'}>"

    def _declared(self, name: str) -> str:
        if name not in (known := self._crowd._buffers):
            raise AttributeError(
                f"A member has no column {name!r}.{suggestion(name, known)} "
                f"Declare it, as in Crowd(..., columns={{{name!r}: float}})."
            )
        return name

    def _column(self, name: str) -> NDArray[Any]:
        """Going round `crowd[name]` leaves removed rows where they are, so a loop stays quick."""
        column = self._crowd._buffers.get(name)
        return self._crowd[name] if column is None else column  # type: ignore[no-any-return]

    def _find(self) -> int:
        crowd, serial, row = self._crowd, self._serial, getattr(self, "_row", 0)
        serials, count = crowd._buffers[SERIAL], crowd._count
        if row >= count or serials[row] != serial:
            self._row = row = int(serials[:count].searchsorted(serial))
            if row >= count or serials[row] != serial:
                return -1
        return -1 if row in crowd._leaving else row

    def _living_row(self) -> int:
        if (row := self._find()) < 0:
            raise RemovedError("This member has left its crowd. Test member.alive first.")
        return row


if TYPE_CHECKING:
    from typing_extensions import TypeVar as TypeVarWithDefault

    Kind = TypeVarWithDefault("Kind", bound=Member, default=Member)
else:
    Kind = TypeVar("Kind")


def member_of(crowd: Any, serial: int, row: int = 0) -> Any:
    """Return a new handle. `row` is where to look first."""
    member = object.__new__(crowd._kind)
    for name, value in (("_crowd", crowd), ("_serial", serial), ("_row", row)):
        object.__setattr__(member, name, value)
    return member


class Members(Selection, Generic[Kind]):
    """Several of a crowd, as a query found them. It is falsy when empty.

    A loop gives each `Member` that still lives. `found["health"]` reads or writes their part of a
    column. `found[0]` is the first of them, and a slice or a mask gives some of them.
    """

    _crowd: Any
    _serials: NDArray[np.int64]

    @property
    def rows(self) -> NDArray[np.int64]:
        """Their places in the crowd's columns, which change when any member is removed."""
        rows, living = self._crowd._rows_of(self._serials)
        if not living.all():
            raise RemovedError("Some of these members have left their crowd. Remove them last.")
        return rows  # type: ignore[no-any-return]

    def __len__(self) -> int:
        return len(self._serials)

    def __iter__(self) -> Iterator[Kind]:
        return MemberCursor(crowd=self._crowd, serials=self._serials[::-1].tolist())

    @overload
    def __getitem__(self, key: int) -> Kind: ...
    @overload
    def __getitem__(self, key: str) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, key: slice | NDArray[Any]) -> Self: ...
    def __getitem__(self, key: Any) -> Any:
        if isinstance(key, str):
            return self._read(self._crowd[key], self.rows)
        if isinstance(key, slice | np.ndarray):
            return Members(_crowd=self._crowd, _serials=self._serials[key].copy())
        return member_of(self._crowd, int(self._serials[key]))

    def __setitem__(self, name: str, values: Any) -> None:
        self._write(name, self._crowd[name], self.rows, self._crowd._as_numbers(name, values))

    def __repr__(self) -> str:
        return f"<{len(self)} members>"

    def _handles(self) -> list[Kind]:
        return [member_of(self._crowd, each) for each in self._serials.tolist()]


class MemberCursor(Cursor):
    crowd: Any
    serials: list[int]  # those still to visit, the next one last

    def __next__(self) -> Any:
        while self.serials:
            if member := member_of(self.crowd, self.serials.pop()):
                return member
        raise StopIteration
