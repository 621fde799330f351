"""`Swarm`: very many bullets, kept as columns and moved by compiled loops."""

from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from math import inf
from operator import itemgetter
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from saisei.errors import SaiseiError
from saisei.kernels import threads
from saisei.sim.bulk import swarm_kernels
from saisei.sim.bulk.hits import Bullet, Hits
from saisei.sim.bulk.table import MOST_ROWS, Colors, ColumnField, Option, Table
from saisei.sim.numbers.geometry import Point, Rect, Vec
from saisei.sim.picture.colors import Color, packed
from saisei.sim.picture.draw_list import Bullets
from saisei.sim.picture.pictures import Look
from saisei.sim.spatial.pairs import Circles, Pairs, touching
from saisei.sim.spatial.queries import InColumns, Searchable, circles_of

Item = TypeVar("Item")
Others = TypeVar("Others")
MOST_LOOKS = 4096
FOREVER = -1
_ROWS_FOR_TWO_THREADS = 60_000  # below this, waking a thread costs more than it saves
_HEAD_START = 10_000  # the rows that one thread moves while the other wakes
_MOTION = itemgetter("x", "y", "vx", "vy", "turn", "gravity")
_ARRAYS = (np.ndarray, list, tuple, range)
_KINDS: dict[str, DTypeLike] = {
    **dict.fromkeys(("x", "y", "vx", "vy", "turn", "gravity", "radius"), np.float64),
    **{"life": np.int32, "color": np.uint32, "look": np.uint16},
}
_STANDARD = itemgetter(*_KINDS)


def velocities(count: int, speed: ArrayLike, angle: ArrayLike) -> tuple[Any, Any]:
    """Return the columns vx and vy for some speeds and angles."""
    speeds, angles, vx, vy = np.empty((4, count))
    speeds[:], angles[:] = speed, angle
    swarm_kernels.aim(speeds, angles, vx, vy)
    return vx, vy


def with_color(options: dict[str, Any], color: Colors | None) -> dict[str, Any]:
    """A colour is a parameter apart, so that a type checker refuses text under any other name."""
    return options if color is None else options | {"color": color}


def _pull(target: Point | None) -> tuple[bool, float, float]:
    return (False, 0.0, 0.0) if target is None else (True, float(target[0]), float(target[1]))


@lru_cache(maxsize=256)
def _half_of_largest(looks: tuple[Look, ...]) -> float:
    return max(max(each.extent) for each in looks) / 2


class Swarm(Table, Searchable[Bullet, Hits]):
    """Bullets, sparks or anything else that comes in thousands.

    Each column is a NumPy array with a row for each bullet, oldest first. A removed bullet keeps
    its row, with `life` 0, until the next `step`. Add columns with `columns={"damage": int}`.

    Every way to emit takes these options, and a value for any column of your own:
    `turn` (degrees a tick), `gravity` (pull towards the step's target), `color`, `look`,
    `radius` (by default a quarter of the look's smaller side) and `life` (ticks).
    """

    _looks: list[Look] = []
    _color: int = 0
    _steps: int = 0

    x = ColumnField()
    y = ColumnField()
    vx = ColumnField()
    vy = ColumnField()
    turn = ColumnField()
    gravity = ColumnField()
    radius = ColumnField()
    life = ColumnField()  # ticks left: negative for ever, and 0 once removed
    color = ColumnField()  # 0xAARRGGBB
    look = ColumnField()  # a number from look_number

    def __init__(
        self,
        *,
        look: Look | None = None,
        color: Color = "#ff4f8b",
        columns: Mapping[str, DTypeLike] | None = None,
    ) -> None:
        if taken := sorted({*_KINDS, "speed", "angle"} & set(columns or ())):
            raise ValueError(f"A swarm has {taken[0]!r} already. Give the column another name.")
        self._color = packed(color)
        self.look_number(look or Look())
        self._reset(_KINDS | dict(columns or {}), {})

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"<columns>": self._copied_columns()}

    def __load__(self, fields: dict[str, Any]) -> None:
        saved = fields["<columns>"]
        self._buffers = {name: each.copy() for name, each in saved.items()}
        self._count = len(next(iter(saved.values()), ()))

    def __check__(self) -> None:
        self._reset(self.__columns__() | _KINDS, {name: self[name] for name in self._buffers})
        has_looks = bool(self._looks) and all(isinstance(each, Look) for each in self._looks)
        if not has_looks or not 0 <= self._color <= 0xFFFFFFFF or type(self._steps) is not int:
            raise ValueError("a swarm whose settings make no sense")

    def __len__(self) -> int:
        return int(np.count_nonzero(self["life"]))

    def __iter__(self) -> Iterator[Bullet]:
        return iter(self._many(np.flatnonzero(self["life"])))

    def __repr__(self) -> str:
        return f"<Swarm of {len(self)}>"

    @property
    def alive(self) -> NDArray[np.bool_]:
        """For each row, whether its bullet is living."""
        return self["life"] != 0  # type: ignore[no-any-return]

    def look_number(self, look: Look) -> int:
        """Return the number that stands for a look in the `look` column."""
        if look not in self._looks:
            if not isinstance(look, Look):
                raise TypeError(f"A bullet's look is a Look, such as Look({look!r}).")
            if len(self._looks) >= MOST_LOOKS:
                raise SaiseiError(f"A swarm has {MOST_LOOKS} looks at most. Reuse them.")
            self._looks.append(look)
        return self._looks.index(look)

    def emit(
        self,
        position: Point,
        velocity: Point | None = None,
        *,
        speed: float = 0,
        angle: float = 0,
        color: Colors | None = None,
        **options: Option,
    ) -> None:
        """Add one bullet, with a velocity or with a speed and an angle."""
        vx, vy = Vec.polar(angle, speed) if velocity is None else velocity
        motion = {"x": position[0], "y": position[1], "vx": vx, "vy": vy}
        self._append(1, motion | self._as_columns(with_color(options, color)))

    def ring(
        self,
        center: Point,
        *,
        count: int,
        speed: ArrayLike,
        angle: float = 0,
        spread: float = 360,
        color: Colors | None = None,
        **options: Option,
    ) -> None:
        """Add bullets all the way round from `angle`, or as a fan `spread` wide centred on it."""
        if not 0 <= count <= MOST_ROWS:
            raise ValueError(f"A ring has from 0 to {MOST_ROWS:,} bullets, not {count}.")
        places = np.arange(count, dtype=np.float64)
        if spread == 360:
            angles = angle + places * 360 / max(count, 1)
        else:
            angles = angle + (places - (count - 1) / 2) * spread / max(count - 1, 1)
        self.emit_many(
            center[0], center[1], speed=speed, angle=angles, **with_color(options, color)
        )

    def emit_many(
        self,
        x: ArrayLike,
        y: ArrayLike,
        *,
        vx: ArrayLike = 0,
        vy: ArrayLike = 0,
        speed: ArrayLike | None = None,
        angle: ArrayLike = 0,
        color: Colors | None = None,
        **options: Option,
    ) -> None:
        """Add many bullets. Each argument is one value for all, or an array with one for each."""
        values = self._as_columns(with_color(options, color))
        given = (x, y, vx, vy, speed, angle, *values.values())
        lengths = {len(each) for each in given if isinstance(each, _ARRAYS)}
        if len(lengths) > 1:
            raise ValueError(f"The arrays must be equally long, not {sorted(lengths)} long.")
        count = lengths.pop() if lengths else 1
        if speed is not None:
            vx, vy = velocities(count, speed, angle)
        self._append(count, {"x": x, "y": y, "vx": vx, "vy": vy} | values)

    def _as_columns(self, options: dict[str, Any]) -> dict[str, Any]:
        """Turn an emission's options into the numbers that columns hold."""
        look, color = options.get("look", 0), options.get("color", self._color)
        if isinstance(look, list):
            look = np.array([*map(self.look_number, look)], np.uint16)
        elif not isinstance(look, int | np.integer | np.ndarray):
            look = self.look_number(look)
        if isinstance(color, str | tuple):
            color = packed(color)
        elif isinstance(color, list):
            color = [*map(packed, color)]
        values = {"life": FOREVER} | options | {"look": look, "color": color}
        if "radius" not in options:
            if isinstance(look, np.ndarray):
                values["radius"] = np.array([min(each.extent) / 4 for each in self._looks])[look]
            else:
                values["radius"] = min(self._looks[look].extent) / 4
        return values

    def step(
        self,
        bounds: Rect | None = None,
        *,
        target: Point | None = None,
        margin: float | None = None,
    ) -> None:
        """Turn, pull towards `target` and move every bullet, then drop the ended ones.

        A bullet ends when it is `margin` outside `bounds`; by default, once it is out of sight.
        """
        self._advance(bounds, margin, target, steering=True)

    def _steer(self, target: Point | None) -> None:
        """Turn and pull. A subclass with work to do before the move calls this, then `_move`."""
        if self._count:
            swarm_kernels.steer(*_MOTION(self._buffers), self._count, *_pull(target))

    def _move(self, bounds: Rect | None, margin: float | None) -> None:
        """Move and drop bullets, after `_steer`."""
        self._advance(bounds, margin, None, steering=False)

    def _advance(
        self, bounds: Rect | None, margin: float | None, target: Point | None, *, steering: bool
    ) -> None:
        self._steps += 1
        if not self._count:
            return
        edges = (-inf, -inf, inf, inf)
        if bounds is not None:
            if margin is None:
                margin = _half_of_largest(tuple(self._looks))
            left, top, width, height = map(float, bounds)
            edges = (left - margin, top - margin, left + width + margin, top + height + margin)
        self._advance_rows((steering, *_pull(target), *edges))
        if len(self._buffers["x"]) > 4 * self._count + 4096:
            self._resize(2 * self._count)

    def _advance_rows(self, rules: tuple[Any, ...]) -> None:
        """Two threads each close their gaps towards one row, which leaves the rows in one piece.

        The rows then creep along their buffers, so now and then one thread takes them all back.
        """
        count, columns = self._count, self._buffers
        walks = [(0, count, 0)]  # each is a first row, an end, and where the first goes
        if count >= _ROWS_FOR_TWO_THREADS and threads.thread_count() > 1:
            if len(columns["x"]) - count < count // 16 and (room := self._take_room_in_front()):
                walks = [(room, room + count, 0)]
            else:
                middle = (count - _HEAD_START) // 2
                walks = [(middle, count, middle), (middle - 1, -1, middle - 1)]
        gaps = [np.empty(abs(end - first), np.int64) for first, end, _ in walks]
        standard = _STANDARD(columns)

        def walk(index: int) -> None:
            found = swarm_kernels.move(*standard, gaps[index], *walks[index], *rules)
            gaps[index] = gaps[index][:found]

        threads.share(walk, len(walks))
        if len(columns) > len(_KINDS):
            for name in columns.keys() - _KINDS.keys():
                data, width = columns[name].view(np.uint8), columns[name].itemsize
                for ended, rows in zip(gaps, walks, strict=True):
                    swarm_kernels.close_gaps(data, width, ended, *rows)
        self._count -= sum(map(len, gaps))
        if len(walks) > 1 and (freed := len(gaps[1])):
            for name, column in columns.items():
                columns[name] = column[freed:]

    def hit(self, point: Point, *, radius: float = 0, remove: bool = False) -> Hits:
        """Return the bullets that touch a circle, each with its own radius added."""
        circle = float(point[0]), float(point[1]), float(radius)
        rows = self._touching(*circle) if self._count else np.empty(0, np.int64)
        if remove:
            self.remove(rows)
        return self._many(rows)

    @overload  # type: ignore[override]
    def pairs(
        self, items: InColumns[Others], *, remove: bool = ..., swept: bool = ..., once: bool = ...
    ) -> Pairs[Hits, Others]: ...
    @overload
    def pairs(
        self,
        items: Iterable[Item],
        *,
        radius: float | None = ...,
        remove: bool = ...,
        swept: bool = ...,
        once: bool = ...,
    ) -> list[tuple[Bullet, Item]]: ...
    def pairs(
        self,
        items: Any,
        *,
        radius: float | None = None,
        remove: bool = False,
        swept: bool = False,
        once: bool = False,
    ) -> Any:
        """Return each (bullet, item) that touches, as `Crowd.pairs` does.

        With `remove`, a bullet hits only the first that it meets, and ends. A crowd or a swarm
        gives `Pairs`. Anything else with a `position` and a `radius` gives a list.
        """
        if isinstance(items, Searchable) and isinstance(items, Table) and radius is None:
            found: Any = super().pairs(items, swept=swept, once=once or remove)
            if remove:
                self.remove(found.first)
            return found
        listed = list(items)
        if not listed or not self._count:
            return []
        others = circles_of(listed, radius, bool(swept))
        rows = touching(self._circles(), others, bool(swept), bool(once or remove))
        if remove:
            self.remove(rows[:, 0])
        return [(self._one(row), listed[other]) for row, other in rows.tolist()]

    def remove(self, which: Hits | Bullet | ArrayLike) -> None:
        """End some bullets: hits, one bullet, row numbers, or a mask such as `swarm.y > 400`."""
        if isinstance(which, Hits | Bullet):
            which["life"] = 0
        else:
            self["life"][which] = 0  # type: ignore[index]

    def clear(self) -> None:
        """End every bullet."""
        self["life"] = 0

    def _circles(self) -> Circles:
        return Circles(
            np.where(self["life"], self.x, np.nan), self.y, self.radius, self.vx, self.vy
        )

    def _one(self, row: int) -> Bullet:
        return Bullet(_swarm=self, _steps=self._steps, row=row)

    def _many(self, rows: Any) -> Hits:
        return Hits(_swarm=self, _steps=self._steps, rows=rows)

    def _touching(self, x: float, y: float, radius: float) -> Any:
        rows = np.empty(self._count + 1, np.int64)
        return rows[: swarm_kernels.touching(*self._bodies(), x, y, radius, rows)].copy()

    def _bodies(self) -> tuple[Any, Any, Any, Any, int]:
        columns = self._buffers
        return columns["x"], columns["y"], columns["radius"], columns["life"], self._count

    def _commands(self, offset: Point, zoom: float) -> list[Bullets]:
        """Return what `canvas.swarm` draws, back to front."""
        life = self["life"]
        has_living = len(life) and (life[-1] or life.any())  # the newest nearly always is
        return [self._drawn(offset, zoom)] if has_living else []

    def _drawn(self, offset: Point, zoom: float) -> Bullets:
        columns = (self[name] for name in ("x", "y", "vx", "vy", "look", "color", "life"))
        return Bullets(*columns, tuple(self._looks), offset, zoom)  # type: ignore[call-arg,arg-type]
