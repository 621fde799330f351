"""Trails: bullets that leave images behind them, and one trail for any object."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from saisei import Look, Rect, State, Vec
from saisei.inner import Bullets, Point, require_rows
from saisei.kits.danmaku.barrage import Barrage
from saisei.kits.danmaku.motions import Motions, steps_of
from saisei.kits.danmaku.rings import LONGEST_PAST, Mode, Rings


def _animation(frames: Sequence[Look] | Look) -> tuple[Look, ...]:
    if not frames:
        raise ValueError("A trail needs at least one frame, such as [Look('glow', 12)].")
    return (frames,) if isinstance(frames, Look) else tuple(frames)


def _faded(colors: NDArray[Any], ages: NDArray[Any], count: int) -> Any:
    alpha = (colors >> 24) * (count - ages).astype(np.uint32) // (count + 1)
    return colors & 0xFFFFFF | alpha << 24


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

    def __check__(self) -> None:
        super().__check__()
        self._require_columns({"_slot": np.int32})
        require_rows(self["_slot"], len(self._rings.rings))
        require_rows(np.array(self._frames or [-1]), len(self._looks))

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

    def _places(self, slots: NDArray[Any], backs: NDArray[Any]) -> NDArray[np.float64]:
        return self._rings.gather(slots, backs)

    def _commands(self, offset: Point, zoom: float) -> list[Bullets]:
        """Draw the last image of every trail, then the last but one, and so on to the heads."""
        rings, heads = self._rings, super()._commands(offset, zoom)
        slots, backs = np.flatnonzero(rings.fading), rings.backs[::-1].copy()
        if not len(slots):
            return heads
        places = paces = self._places(slots, backs)
        if any(self._looks[each].oriented for each in self._frames):
            paces = np.nan_to_num(places - self._places(slots, backs + 1))
        count = places.shape[1]
        ages = np.arange(count)[::-1]
        looks = np.array(self._frames, np.uint16)[ages * len(self._frames) // count]
        colors = np.tile(rings.tint[slots], (count, 1))
        if self._fade:
            colors = _faded(colors, ages[:, None], count)
        (x, y), (vx, vy) = places.reshape(2, -1), paces.reshape(2, -1)
        style = looks.repeat(len(slots)), colors.reshape(-1), (x == x).astype(np.int32)
        return [Bullets(x, y, vx, vy, *style, tuple(self._looks), offset, zoom), *heads]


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
        if every < 1 or not 1 <= self._life <= LONGEST_PAST:
            raise ValueError(f"A chip's every is at least 1, and its life 1 to {LONGEST_PAST}.")
        self._every, self._inherit, self._motion = every, inherit, steps_of(motion)
        self._fade, self.chips._looks, self.chips._color = fade, self._looks, self._color

    def __check__(self) -> None:
        super().__check__()
        require_rows(np.array(self._frames or [-1]), len(self.chips._looks))
        if self._every < 1 or not 1 <= self._life <= LONGEST_PAST:
            raise ValueError("chips that have no life")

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

    def _commands(self, offset: Point, zoom: float) -> list[Bullets]:
        commands, frames = [], np.array(self._frames, np.uint16)
        for chips in self.chips._commands(offset, zoom):
            ages = np.minimum(self._life - np.arange(self._life + 1), self._life - 1)  # by life
            looks = frames[ages * len(frames) // self._life].take(chips.life, mode="clip")
            colors = chips.color
            if self._fade:
                colors = _faded(colors, ages.take(chips.life, mode="clip"), self._life)
            commands.append(replace(chips, look=looks, color=colors))
        return commands + super()._commands(offset, zoom)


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
