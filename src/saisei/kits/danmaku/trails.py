"""Trails: bullets that leave images behind them, and one trail for any object."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei.kits.danmaku.barrage import Barrage
from saisei.kits.danmaku.compiled import compiled
from saisei.kits.danmaku.motions import Motions, steps_of
from saisei.kits.danmaku.rings import Mode, Rings
from saisei.sim.drawing import Bullets
from saisei.sim.geometry import Point, Rect, Vec
from saisei.sim.pictures import Look
from saisei.state.base import State

_DRAWN = ("x", "y", "vx", "vy", "look", "color", "life")


def _animation(frames: Sequence[Look] | Look) -> tuple[Look, ...]:
    if not frames:
        raise ValueError("A trail needs at least one frame, such as [Look('glow', 12)].")
    return (frames,) if isinstance(frames, Look) else tuple(frames)


def _fading(count: int) -> NDArray[np.int64]:
    return 255 * np.arange(count, 0, -1) // (count + 1)


class Trails(Barrage):
    """Bullets that keep their past positions, and show the `frames` of an animation along them.

    In the mode "stay", an image is dropped `every` so many ticks and stays there. Otherwise the
    images follow the head, `every` ticks apart: when it stops they "gather", or "hold" their
    spacing. There are `length` images, by default one for each frame. `fade` dims the old ones.
    """

    _rings: Rings
    _frames: tuple[int, ...]
    _fade: bool

    def __init__(
        self,
        frames: Sequence[Look] | Look,
        *,
        mode: Mode = "stay",
        every: int = 1,
        length: int | None = None,
        fade: bool = False,
        columns: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        super().__init__(columns={**(columns or {}), "_slot": np.int32}, **options)
        self._frames, self._fade = tuple(map(self.look_number, _animation(frames))), fade
        images = len(self._frames) if length is None else length
        self._rings = Rings(mode=mode, length=images, every=every)

    def path(self, row: int) -> NDArray[np.float64]:
        """Return where one bullet's images are, newest first. One not yet dropped is NaN."""
        return self._rings.past(self["_slot"][row])[self._rings.backs]

    def _append(self, count: int, values: Mapping[str, Any]) -> slice:
        rows = super()._append(count, {**values, "_slot": -1})
        self["_slot"][rows] = self._rings.claim(self.x[rows], self.y[rows], self.color[rows])
        return rows

    def _move(self, bounds: Rect | None, margin: float | None) -> None:
        super()._move(bounds, margin)
        self._rings.record(self["_slot"], self.x, self.y, self.color, self.life)

    def _shows(self) -> bool:
        return bool(self._rings.fading.any())

    def _image_places(self) -> NDArray[np.float64]:
        return self._rings.backs.astype(np.float64)

    def _drawn(self, offset: Point, zoom: float) -> Bullets:
        rings, backs = self._rings, self._image_places()
        slots, each = np.flatnonzero(rings.fading), len(backs)
        looks = np.array(self._frames)[np.arange(each) * len(self._frames) // each]
        opacity = _fading(each) if self._fade else np.full(each, 255)
        count = each * len(slots)
        columns = {name: np.empty(count + self._count, self[name].dtype) for name in _DRAWN}
        compiled("trail_kernels").images(
            rings.rings, rings.newest, rings.tint, slots, backs, looks, opacity, *columns.values()
        )
        for name, column in columns.items():
            column[count:] = self[name]
        return replace(super()._drawn(offset, zoom), **columns)  # type: ignore[arg-type]


class ChipTrails(Barrage):
    """Bullets that drop a particle `every` so many ticks, which plays the `frames` and ends.

    The particles are `chips`, a barrage of their own. Each lasts `life` ticks, by default `every`
    for each frame, starts with `inherit` times its head's velocity, and runs `motion`.
    """

    chips: Barrage = Barrage()
    _frames: tuple[int, ...]
    _every: int
    _life: int
    _inherit: float
    _motion: Motions
    _fade: bool

    def __init__(
        self,
        frames: Sequence[Look] | Look,
        *,
        every: int = 1,
        life: int | None = None,
        inherit: float = 0,
        motion: Motions = (),
        fade: bool = False,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        self._frames = tuple(map(self.look_number, _animation(frames)))
        self._life = len(self._frames) * every if life is None else life
        if min(every, self._life) < 1:
            raise ValueError(f"A chip's every and life are at least 1, not {every} and {life}.")
        self._every, self._inherit, self._motion = every, inherit, steps_of(motion)
        self._fade, self.chips._looks, self.chips._color = fade, self._looks, self._color

    def drop(self, position: Point, velocity: Point = (0, 0), **options: Any) -> None:
        """Drop one chip, for a head that is not one of these bullets."""
        self.chips.emit(position, velocity, **self._chip_options() | options)

    def _chip_options(self) -> dict[str, Any]:
        return {"look": self._frames[0], "life": self._life, "motion": self._motion}

    def _move(self, bounds: Rect | None, margin: float | None) -> None:
        chips = self.chips
        chips.step(bounds, targets=self.targets, margin=margin)
        super()._move(bounds, margin)
        if self._count and self._steps % self._every == 0:
            pace = {"vx": self.vx * self._inherit, "vy": self.vy * self._inherit}
            chips.emit_many(self.x, self.y, color=self.color, **pace, **self._chip_options())

    def _shows(self) -> bool:
        return super()._shows() or self.chips._shows()

    def _drawn(self, offset: Point, zoom: float) -> Bullets:
        chips = {name: self.chips[name] for name in _DRAWN}
        age = np.clip(self._life - chips["life"].astype(np.int64), 0, self._life - 1)
        chips["look"] = np.array(self._frames, np.uint16)[age * len(self._frames) // self._life]
        if self._fade:
            alpha = (chips["color"] >> 24) * (self._life - age) // (self._life + 1)
            chips["color"] = chips["color"] & 0xFFFFFF | alpha.astype(np.uint32) << 24
        columns = {name: np.concatenate([chips[name], self[name]]) for name in _DRAWN}
        return replace(super()._drawn(offset, zoom), **columns)  # type: ignore[arg-type]


class Trail(State):
    """Where one object has been: for a ship's options, a snake's body or an afterimage.

    `mode` and `every` mean what they do for `Trails`.
    """

    _rings: Rings

    def __init__(self, length: int, *, mode: Mode = "hold", every: int = 1) -> None:
        self._rings = Rings(mode=mode, length=length, every=every)

    def follow(self, position: Point) -> None:
        """Record the head's position. Call it once a tick."""
        x, y = np.array(position, np.float64)[:, None]
        if not len(self._rings.rings):
            self._rings.claim(x, y, 0)
        slot, alive = np.zeros(1, np.int32), np.ones(1, np.int32)
        self._rings.record(slot, x, y, np.zeros(1, np.uint32), alive)

    @property
    def points(self) -> list[Vec]:
        """Where the images are, the newest first."""
        if not len(self._rings.rings):
            return []
        places = self._rings.past(0)[self._rings.backs].tolist()
        return [Vec(x, y) for x, y in places if x == x]
