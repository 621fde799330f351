"""Patterns: where a volley's bullets start, which way, how fast and when."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from saisei import Random, SaiseiError
from saisei.inner import MOST_ROWS
from saisei.kits.danmaku import kernels

# The columns of an array of shots. SOURCE numbers the shot from which each one descends.
X, Y, ANGLE, SPEED, DELAY, SOURCE = range(6)
Shots = NDArray[np.float64]
Offset = tuple[float, float, float, float, float]  # ahead, aside, turn, faster, later
_NOTHING: Offset = (0, 0, 0, 0, 0)


class Layer(NamedTuple):
    """Turns each shot into `number` shots, offset by `start` plus a multiple of `stride`."""

    number: int = 1
    start: Offset = _NOTHING
    stride: Offset = _NOTHING
    radius: float = 0  # each starts this far along its own heading
    seed: int | None = None  # with a seed, the multiples are random, from 0 to 1
    aims: bool = False

    def applied(self, shots: Shots, targets: NDArray[Any]) -> Any:
        if self.aims:
            shots = shots.copy()
            kernels.point_at(shots, targets)
            return shots
        if len(shots) * self.number > MOST_ROWS:
            raise SaiseiError(f"A pattern has {MOST_ROWS:,} bullets at most. Use smaller counts.")
        if self.seed is None:
            offsets = _evenly(self) if self.number <= 1000 else _evenly.__wrapped__(self)
        else:
            shape = (len(shots), self.number, 5)
            offsets = Random(self.seed).uniforms(shape[0] * self.number * 5).reshape(shape)
            offsets = self.start + offsets * self.stride
        shots = _spread(shots, offsets)
        if self.radius:
            shots = _spread(shots, np.array([[(self.radius, 0, 0, 0, 0)]], np.float64))
        return shots


def _spread(shots: Shots, offsets: NDArray[np.float64]) -> Shots:
    placed = np.empty((len(shots) * offsets.shape[1], 6))
    kernels.spread(shots, offsets, placed)
    return placed


@lru_cache(maxsize=256)
def _evenly(layer: Layer) -> Any:
    return layer.start + np.arange(layer.number, dtype=np.float64)[None, :, None] * layer.stride


@dataclass(frozen=True)
class Pattern:
    """The shape of a volley. `Pattern()` is a single bullet.

    `a * b` fires the whole of `b` from each bullet of `a`, and `a + b` fires both.
    """

    _chains: tuple[tuple[Layer, ...], ...] = ((),)

    def __mul__(self, other: "Pattern") -> "Pattern":
        if not isinstance(other, Pattern):
            return NotImplemented
        return Pattern(tuple(outer + inner for outer in self._chains for inner in other._chains))

    def __add__(self, other: "Pattern") -> "Pattern":
        if not isinstance(other, Pattern):
            return NotImplemented
        return Pattern(self._chains + other._chains)

    def __len__(self) -> int:
        return sum(int(np.prod([layer.number for layer in chain])) for chain in self._chains)

    def _shots(self, sources: Shots, targets: NDArray[Any]) -> Shots:
        parts = []
        for chain in self._chains:
            shots = sources
            for layer in chain:
                shots = layer.applied(shots, targets)
            parts.append(shots)
        return np.concatenate(parts)


def _pattern(count: int, start: Offset, stride: Offset, **more: Any) -> Pattern:
    if count != int(count) or not 0 <= count <= MOST_ROWS:
        raise ValueError(f"A pattern's count is a whole number up to {MOST_ROWS:,}, not {count}.")
    return Pattern(((Layer(int(count), start, stride, **more),),))


def ring(count: int, *, radius: float = 0) -> Pattern:
    """Spread evenly all the way round, starting `radius` from the centre."""
    return _pattern(count, _NOTHING, (0, 0, 360 / max(count, 1), 0, 0), radius=radius)


def fan(count: int, spread: float, *, radius: float = 0) -> Pattern:
    """Spread evenly over `spread` degrees, centred on the heading."""
    gap = spread / max(count - 1, 1)
    return _pattern(count, (0, 0, -gap * (count - 1) / 2, 0, 0), (0, 0, gap, 0, 0), radius=radius)


def aimed() -> Pattern:
    """Head for the barrage's nearest target. With no target, keep the heading."""
    return _pattern(1, _NOTHING, _NOTHING, aims=True)


def spiral(count: int, turn: float, *, every: float = 1, faster: float = 0) -> Pattern:
    """Fire one every `every` ticks, each `turn` degrees on from the last, and `faster` than it."""
    if not every >= 0:
        raise ValueError(f"A spiral fires every 0 or more ticks, not every {every}.")
    return _pattern(count, _NOTHING, (0, 0, turn, faster, every))


def stack(count: int, faster: float) -> Pattern:
    """Fire along one heading, each `faster` than the last."""
    return _pattern(count, _NOTHING, (0, 0, 0, faster, 0))


def line(count: int, length: float) -> Pattern:
    """Fire abreast, from a line that lies across the heading."""
    gap = length / max(count - 1, 1)
    return _pattern(count, (0, -gap * (count - 1) / 2, 0, 0, 0), (0, gap, 0, 0, 0))


def spray(
    rng: Random, count: int, spread: float = 360, *, faster: float = 0, scatter: float = 0
) -> Pattern:
    """Fire at random within `spread` degrees, up to `faster`, from a square `scatter` wide."""
    start = (-scatter / 2, -scatter / 2, -spread / 2, 0, 0)
    return _pattern(count, start, (scatter, scatter, spread, faster, 0), seed=rng.getrandbits(62))


def offset(*, ahead: float = 0, aside: float = 0, turn: float = 0, faster: float = 0) -> Pattern:
    """Move the muzzle `ahead` and `aside` (to its right), then turn it and add to its speed."""
    return _pattern(1, (ahead, aside, turn, faster, 0), _NOTHING)
