"""The half of a crowd that keeps its members: their columns, and their coming and going."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from saisei.errors import RemovedError, SaiseiError, suggestion
from saisei.sim.bulk.table import Colors, ColumnField, Option, Table
from saisei.sim.crowds.members import SERIAL, Kind, Member, Members, member_of
from saisei.sim.numbers.geometry import Point
from saisei.sim.picture.anchors import Anchor, anchor_of
from saisei.sim.picture.colors import packed
from saisei.sim.picture.pictures import ImageSource
from saisei.sim.picture.sheets import Animation
from saisei.sim.scripting.pool import POOLED_KINDS
from saisei.sim.scripting.tasks import cancel_owned
from saisei.sim.spatial.cells import HUGE
from saisei.sim.spatial.pairs import Circles
from saisei.sim.spatial.places import Place, distance_of, point_of
from saisei.sim.spatial.queries import Searchable
from saisei.state.base import UNSAVED

MOST_MEMBERS = 1_000_000
MOST_LOOKS = 4096
Which: TypeAlias = Member | Members[Any] | list[Any] | ArrayLike
Looks: TypeAlias = str | Option
_KINDS: dict[str, DTypeLike] = {
    **dict.fromkeys(("x", "y", "vx", "vy", "shift_x", "shift_y", "knock_x", "knock_y"), np.float64),
    **dict.fromkeys(("radius", "mass", "phase", "scale", "angle"), np.float64),
    **{"look": np.uint16, "flip": np.bool_, "tint": np.uint32, "flash": np.int32, SERIAL: np.int64},
}


class Roster(Table, Searchable[Kind, Members[Kind]]):
    """Removing one member only notes its row. The gaps close when a column is next asked for."""

    _looks: list[ImageSource | Animation] = []
    _anchor: Point = (0.5, 0.5)
    _kind: type[Member] = Member
    _radius: float = 0.0
    _added: int = 0
    _owners: dict[int, Member] = {}  # by serial, the one handle that holds a member's tasks
    _leaving: set[int] = UNSAVED

    x = ColumnField()
    y = ColumnField()
    vx = ColumnField()
    vy = ColumnField()
    radius = ColumnField()
    mass = ColumnField()  # the heavier gives way less, and math.inf not at all
    look = ColumnField()  # a number from look_number
    phase = ColumnField()  # ticks into its animation
    flip = ColumnField()  # true mirrors it
    scale = ColumnField()
    angle = ColumnField()
    tint = ColumnField()  # 0xAARRGGBB
    flash = ColumnField()  # ticks for which it stays white

    def _begin(
        self,
        look: Any,
        radius: float,
        anchor: Anchor,
        columns: Mapping[str, DTypeLike] | None,
        member: Any,
    ) -> None:
        if not (isinstance(member, type) and issubclass(member, Member)):
            raise TypeError(f"member is a subclass of Member, not {member!r}.")
        own = {name: kind for name, (kind, _) in member.__declared__.items()} | dict(columns or {})
        for name in own:
            if name in _KINDS or hasattr(Member, name) or name.startswith("_"):
                raise ValueError(f"A crowd has {name!r} already. Give the column another name.")
        self._kind, self._radius = member, distance_of(radius, "A radius")
        self._anchor, self._leaving = anchor_of(anchor), set()
        self.look_number(look)
        self._reset(_KINDS | own, {})

    def __getstate__(self) -> dict[str, Any]:
        self._close_gaps()
        return super().__getstate__() | {"<columns>": self._copied_columns()}

    def __load__(self, fields: dict[str, Any]) -> None:
        saved = fields["<columns>"]
        self._buffers = {name: each.copy() for name, each in saved.items()}
        self._count, self._leaving = len(next(iter(saved.values()), ())), set()

    def __check__(self) -> None:
        self._reset(self.__columns__() | _KINDS, self._buffers)
        serials = np.append(self[SERIAL], self._added + 1)
        if not (self._looks and issubclass(self._kind, Member) and (np.diff(serials) > 0).all()):
            raise ValueError("a crowd whose members and numbers do not agree")
        for name, (kind, default) in self._kind.__declared__.items():
            if name not in self._buffers:  # a patch has added it
                self.__add_columns__({name: kind})
                self[name] = default

    @overload
    def __getitem__(self, name: str) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, name: int) -> Kind: ...
    def __getitem__(self, name: Any) -> Any:
        if name not in self._buffers:
            if isinstance(name, int | np.integer):
                return self._one(range(len(self))[name])
            raise SaiseiError(
                f"There is no column {name!r}.{suggestion(str(name), self._buffers)} "
                f"Declare it, as in Crowd(..., columns={{{name!r}: float}})."
            )
        if self._leaving:
            self._close_gaps()
        return self._buffers[name][: self._count]

    def __setitem__(self, name: str, values: Any) -> None:
        super().__setitem__(name, self._as_numbers(name, values))

    def __len__(self) -> int:
        return self._count - len(self._leaving)

    def __iter__(self) -> Iterator[Kind]:
        return iter(self._many(slice(None)))

    def __contains__(self, member: object) -> bool:
        return isinstance(member, Member) and member._crowd is self and member.alive

    def __repr__(self) -> str:
        return f"<Crowd of {len(self)}>"

    def look_number(self, look: ImageSource | Animation) -> int:
        """Return the number that stands for an image or an animation in the `look` column."""
        if look not in self._looks:
            if not isinstance(look, ImageSource | Animation):
                raise TypeError(
                    "A member's look is an image's name, a Picture, a sheet's frame or an "
                    f"Animation, not {look!r:.60}."
                )
            if len(self._looks) >= MOST_LOOKS:
                raise SaiseiError(f"A crowd has {MOST_LOOKS} looks at most. Reuse them.")
            self._looks.append(look)
        return self._looks.index(look)

    def add(
        self,
        position: Place,
        velocity: Point = (0, 0),
        *,
        look: Looks | None = None,
        tint: Colors | None = None,
        **values: Option,
    ) -> Kind:
        """Add a member, with a value for any column, and return its handle."""
        (x, y), (vx, vy) = point_of(position), point_of(velocity)
        self._enrol(1, {"x": x, "y": y, "vx": vx, "vy": vy} | _with_style(values, look, tint))
        return member_of(self, self._added, self._count - 1)  # type: ignore[no-any-return]

    def add_many(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        look: Looks | None = None,
        tint: Colors | None = None,
        **values: Option,
    ) -> Members[Kind]:
        """Add many members. Each value is one for all, or an array with one for each."""
        given: dict[str, Any] = _with_style(values, look, tint) | {"x": x, "y": y}
        given = {name: self._as_numbers(name, each) for name, each in given.items()}
        lengths = {np.shape(each)[0] for each in given.values() if np.ndim(each)}
        if len(lengths) > 1:
            raise ValueError(f"The arrays must be equally long, not {sorted(lengths)} long.")
        if not ((np.abs(x) < HUGE).all() and (np.abs(y) < HUGE).all()):
            raise ValueError("Some x or y is NaN or infinite. Look for a division by zero.")
        return Members(_crowd=self, _serials=self._enrol(lengths.pop() if lengths else 1, given))

    def remove(self, which: Which) -> None:
        """Remove a member, several, row numbers, or a mask such as `crowd["health"] <= 0`.

        Their tasks are cancelled. One that has gone already is passed over.
        """
        if isinstance(which, Member):
            if (row := self._own(which)._find()) >= 0:
                self._leaving.add(row)
                cancel_owned(self._owners.pop(which._serial, None))
            return
        rows = self._rows(which)
        serials = self[SERIAL][rows]
        self._leaving.update(rows.tolist())
        if self._owners:
            for serial in sorted(self._owners.keys() & serials.tolist()):
                cancel_owned(self._owners.pop(serial, None))

    def clear(self) -> None:
        """Remove every member."""
        self.remove(np.ones(len(self), np.bool_))

    def _enrol(self, count: int, values: dict[str, Any]) -> NDArray[np.int64]:
        if len(self) + count > MOST_MEMBERS:
            raise SaiseiError(
                f"A crowd holds at most {MOST_MEMBERS:,} members, and cannot add {count:,} to its "
                f"{len(self):,}. Remove those that are dead or far away."
            )
        if self._count + count > len(self._buffers["x"]):
            self._close_gaps()
        given = {"radius": self._radius, "mass": 1, "scale": 1, "tint": 0xFFFFFFFF}
        given |= {name: default for name, (_, default) in self._kind.__declared__.items()}
        given |= {name: self._as_numbers(name, each) for name, each in values.items()}
        if "radius" in values and not np.all(np.asarray(values["radius"]) >= 0):
            raise ValueError(f"A radius is 0 or more, not {np.min(values['radius'])}.")
        serials = np.arange(self._added + 1, self._added + 1 + count, dtype=np.int64)
        self._append(count, given | {SERIAL: serials})
        self._added += count
        return serials

    def _as_numbers(self, name: str, values: Any) -> Any:
        if name == "flip" and isinstance(values, str):
            raise TypeError(f"A member's flip is True or False, not {values!r}.")
        if name not in ("look", "tint") or isinstance(values, int | np.integer | np.ndarray):
            return values
        if isinstance(values, list):
            return np.array([self._as_numbers(name, each) for each in values], np.int64)
        return packed(values) if name == "tint" else self.look_number(values)

    def _close_gaps(self) -> None:
        if not self._leaving:
            return
        first, count = min(self._leaving), self._count
        kept = np.ones(count, np.bool_)
        kept[list(self._leaving)] = False
        self._count, self._leaving = len(self), set()
        for column in self._buffers.values():
            column[first : self._count] = column[first:count][kept[first:]]
        if len(self._buffers["x"]) > 4 * self._count + 4096:
            self._resize(2 * self._count)

    def _own(self, handle: Any) -> Any:
        if handle._crowd is not self:
            raise ValueError("That belongs to another crowd.")
        return handle

    def _rows_of(self, serials: NDArray[np.int64]) -> tuple[Any, Any]:
        """Return where each would be, and whether it is there."""
        known = self[SERIAL]
        rows = known.searchsorted(serials).astype(np.int64)
        if not len(known):
            return rows, np.zeros(len(rows), np.bool_)
        return rows, known[np.minimum(rows, len(known) - 1)] == serials

    def _rows(self, which: Which) -> Any:
        """Return the rows of those that still live."""
        if isinstance(which, Member):
            which = [which]
        if isinstance(which, Members):
            rows, living = self._rows_of(self._own(which)._serials)
        elif isinstance(which, list) and (not which or isinstance(which[0], Member)):
            serials = [self._own(each)._serial for each in which]
            rows, living = self._rows_of(np.array(serials, np.int64))
        elif np.asarray(which).dtype.kind not in "biu":
            raise TypeError(f"Give a member, several, row numbers or a mask, not {which!r:.60}.")
        else:
            return np.atleast_1d(np.arange(len(self[SERIAL]))[np.asarray(which)])
        return rows[living]

    def _circles(self) -> Circles:
        return Circles(self.x, self.y, self.radius, self.vx, self.vy)

    def _one(self, row: int) -> Kind:
        return member_of(self, int(self[SERIAL][row]), row)  # type: ignore[no-any-return]

    def _many(self, rows: Any) -> Members[Kind]:
        return Members(_crowd=self, _serials=self[SERIAL][rows].copy())


def _with_style(values: dict[str, Any], look: Any, tint: Any) -> dict[str, Any]:
    return values | {
        name: each for name, each in (("look", look), ("tint", tint)) if each is not None
    }


def as_owner(member: Member) -> Member:
    """Return the handle whose tasks are cancelled when this member is removed."""
    if not member.alive:
        raise RemovedError("The owner has left its crowd. Test member.alive first.")
    POOLED_KINDS.add(type(member))
    return member._crowd._owners.setdefault(member._serial, member)  # type: ignore[no-any-return]
