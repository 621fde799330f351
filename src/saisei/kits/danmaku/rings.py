"""The past positions of many heads, each in a doubled ring."""

from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from saisei import SaiseiError, State
from saisei.kits.danmaku import trail_kernels

Mode: TypeAlias = Literal["stay", "gather", "hold"]
LONGEST_PAST = 4096  # samples in one ring
MOST_SAMPLES = 16_000_000  # in all rings together, at 32 bytes each


class Rings(State):
    """A ring outlives its head until its last image has gone, and then its slot is free."""

    mode: Mode
    length: int  # images
    every: int  # ticks between them
    ticks: int = 0
    rings: NDArray[np.float64] = np.empty((0, 0, 2))
    newest: NDArray[np.int64] = np.empty(0, np.int64)
    fading: NDArray[np.int64] = np.empty(0, np.int64)  # 0 in a free slot
    tint: NDArray[np.uint32] = np.empty(0, np.uint32)

    def __post_init__(self) -> None:
        if self.mode not in ("stay", "gather", "hold"):
            raise ValueError(f'A trail\'s mode is "stay", "gather" or "hold", not {self.mode!r}.')
        if min(self.length, self.every) < 1 or self.length * self.every > LONGEST_PAST:
            raise ValueError(
                f"A trail's length and every are at least 1, and their product is at most "
                f"{LONGEST_PAST}, unlike {self.length} and {self.every}."
            )
        self.rings = np.empty((0, 2 * self.size, 2))

    def __load__(self, fields: dict[str, Any]) -> None:
        # Kernels check no index, and a save may come from anyone.
        slots, size = len(self.rings), self.size
        lengths = {self.newest.shape, self.fading.shape, self.tint.shape}
        fits = self.rings.shape == (slots, 2 * size, 2) and lengths == {(slots,)}
        if min(self.length, self.every) < 1 or not fits:
            raise ValueError("a trail whose arrays do not fit together")
        self.newest %= size

    def __check__(self) -> None:
        kinds = [each.dtype for each in (self.rings, self.newest, self.fading, self.tint)]
        if kinds != [np.float64, np.int64, np.int64, np.uint32] or self.size > LONGEST_PAST + 2:
            raise ValueError("a trail whose arrays are of the wrong types")

    @property
    def backs(self) -> NDArray[np.int64]:
        """How many samples into the past each image lies, the newest image first."""
        images = np.arange(self.length, dtype=np.int64)
        return images if self.mode == "stay" else (images + 1) * self.every

    @property
    def size(self) -> int:
        """One more sample than the images need, which gives the last its direction."""
        return self.length + 1 if self.mode == "stay" else self.length * self.every + 2

    def claim(self, x: NDArray[Any], y: NDArray[Any], color: Any) -> NDArray[Any]:
        """Start a ring for each new head, and return their slots."""
        free = np.flatnonzero(self.fading == 0)
        if len(free) < len(x):
            self._grow(len(x) - len(free))
            free = np.flatnonzero(self.fading == 0)
        slots = free[: len(x)]
        self.rings[slots] = np.nan if self.mode == "stay" else np.column_stack([x, y])[:, None]
        self.fading[slots], self.tint[slots] = self.size, color
        return slots

    def record(self, *heads: NDArray[Any]) -> None:
        """Take a tick's slots, x, y, colours and lives."""
        self.ticks += 1
        if len(self.rings) and (self.mode != "stay" or self.ticks % self.every == 0):
            own = self.rings, self.newest, self.fading, self.tint
            led = np.zeros(len(self.rings), np.bool_)
            trail_kernels.record(*own, *heads, self.mode == "hold", led)

    def past(self, slot: int) -> NDArray[np.float64]:
        """Return one ring's samples, newest first, as a slice that shares its memory."""
        return self.rings[slot, self.newest[slot] :][: self.size]

    def gather(self, slots: NDArray[Any], backs: NDArray[Any]) -> NDArray[np.float64]:
        """Return some samples of some rings, indexed by axis, then sample, then ring."""
        places = np.empty((2, len(backs), len(slots)))
        slots, backs = (np.ascontiguousarray(each, np.int64) for each in (slots, backs))
        trail_kernels.gather(self.rings, self.newest, slots, backs, *places)
        return places

    def _grow(self, needed: int) -> None:
        most = MOST_SAMPLES // self.size
        if len(self.rings) + needed > most:
            raise SaiseiError(f"Only {most:,} trails of this length fit. Use fewer, or shorter.")
        more = min(needed + len(self.rings) // 4, most - len(self.rings))
        for name in ("rings", "newest", "fading", "tint"):
            old = getattr(self, name)
            setattr(self, name, np.concatenate([old, np.zeros((more, *old.shape[1:]), old.dtype)]))
