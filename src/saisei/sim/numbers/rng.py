"""Random numbers that are the same on every machine and in every version of Python.

The source is SplitMix64, whose nth number depends only on the seed and n. Every algorithm here
is frozen, since replays depend on it.
"""

from bisect import bisect_right
from collections.abc import MutableSequence, Sequence
from itertools import accumulate
from math import pi, sqrt, tau
from operator import index
from typing import Any, TypeVar

import numpy as np
import xxhash
from numpy.typing import NDArray

from saisei.errors import SaiseiError
from saisei.kernels.bounds import require
from saisei.kernels.registry import kernel
from saisei.kernels.signatures import Float64s
from saisei.sim.numbers import maths
from saisei.state.base import State

Item = TypeVar("Item")
_MASK = (1 << 64) - 1
_STEP, _FIRST, _SECOND = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
_UNIT = 1.0 / (1 << 53)


def _mixed(bits: Any) -> Any:
    bits = ((bits ^ (bits >> 30)) * _FIRST) & _MASK
    bits = ((bits ^ (bits >> 27)) * _SECOND) & _MASK
    return bits ^ (bits >> 31)


@kernel("random.fill_shares")
def _fill_shares(shares: Float64s, high: int, low: int, count: int) -> None:
    """Do what `_mixed` does to a run of words, given the halves of the first."""
    require(count <= len(shares))
    word = np.uint64(high) << np.uint64(32) | np.uint64(low)
    for row in range(count):
        bits = (word ^ (word >> np.uint64(30))) * np.uint64(_FIRST)
        bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(_SECOND)
        shares[row] = np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(11)) * _UNIT
        word += np.uint64(_STEP)


class Random(State):
    """Has the methods of Python 3.11's `random.Random`, and `uniforms` for arrays."""

    _key: int = 0
    _position: int = 0
    _locked: bool = False

    def __init__(self, seed: float | str | bytes = 0) -> None:
        self.seed(seed)

    def seed(self, a: float | str | bytes = 0) -> None:
        """Start the sequence that belongs to this seed."""
        if not isinstance(a, int | float | str | bytes):
            raise TypeError("A seed is a number, text or bytes. There is no seeding by the clock.")
        self._take(0)
        self._key, self._position = xxhash.xxh3_64_intdigest(ascii(a).encode()), 0

    def getstate(self) -> tuple[int, int]:
        """Return what `setstate` takes."""
        return self._key, self._position

    def setstate(self, state: tuple[int, int]) -> None:
        """Go back to where `getstate` was called."""
        self._take(0)
        self._key, self._position = state

    def _take(self, count: int) -> int:
        if self._locked:
            raise SaiseiError(
                "world.rng cannot be used by draw or by a bot, since a replay runs neither. Pick "
                "the number in update, or use a Random(canvas.tick) of your own."
            )
        self._position += count
        return self._position

    def _word(self) -> int:
        return _mixed((self._key + self._take(1) * _STEP) & _MASK)  # type: ignore[no-any-return]

    def random(self) -> float:
        """Return a float from 0 up to, and not including, 1."""
        return (self._word() >> 11) * _UNIT

    def uniforms(self, count: int, a: float = 0.0, b: float = 1.0) -> NDArray[np.float64]:
        """Return what `count` calls of `uniform` would, as an array."""
        if count < 0:
            raise ValueError("The count cannot be negative.")
        first = self._key + (self._take(index(count)) - index(count) + 1) * _STEP
        shares = np.empty(count)
        _fill_shares(shares, first >> 32 & 0xFFFFFFFF, first & 0xFFFFFFFF, len(shares))
        return a + (b - a) * shares

    def getrandbits(self, k: int) -> int:
        """Return an integer of `k` random bits."""
        if k < 0:
            raise ValueError("The number of bits cannot be negative.")
        words = [self._word().to_bytes(8, "big") for _ in range((k + 63) // 64)]
        return int.from_bytes(b"".join(words), "big") >> (-k % 64)

    def randbytes(self, n: int) -> bytes:
        """Return `n` random bytes."""
        return self.getrandbits(n * 8).to_bytes(n, "little")

    def _below(self, limit: int) -> int:
        size = (limit - 1).bit_length()
        while True:
            found = self._word() >> (64 - size) if size <= 64 else self.getrandbits(size)
            if found < limit:
                return found

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        """Return one item of `range(start, stop, step)`."""
        span = range(start) if stop is None else range(start, stop, step)
        if not span:
            raise ValueError(f"There is no number to pick in {span}.")
        return span[self._below((span[-1] - span[0]) // span.step + 1)]

    def randint(self, a: int, b: int) -> int:
        """Return an integer from `a` to `b`, both included."""
        return self.randrange(a, b + 1)

    def choice(self, seq: Sequence[Item]) -> Item:
        """Return one item."""
        if not len(seq):
            raise IndexError("There is nothing to choose from.")
        return seq[self._below(len(seq))]

    def choices(
        self,
        population: Sequence[Item],
        weights: Sequence[float] | None = None,
        *,
        cum_weights: Sequence[float] | None = None,
        k: int = 1,
    ) -> list[Item]:
        """Return `k` items, which may repeat."""
        if weights is not None and cum_weights is not None:
            raise TypeError("Give weights or cum_weights, not both.")
        totals = cum_weights if weights is None else list(accumulate(weights))
        if totals is None:
            return [self.choice(population) for _ in range(k)]
        if len(totals) != len(population) or not totals[-1] > 0:
            raise ValueError("Give one weight for each item, with a total above zero.")
        picks = (self.random() * totals[-1] for _ in range(k))
        return [population[bisect_right(totals, pick, hi=len(totals) - 1)] for pick in picks]

    def shuffle(self, x: MutableSequence[Any]) -> None:
        """Put a list in a random order."""
        for last in range(len(x) - 1, 0, -1):
            other = self._below(last + 1)
            x[last], x[other] = x[other], x[last]

    def sample(
        self, population: Sequence[Item], k: int, *, counts: Sequence[int] | None = None
    ) -> list[Item]:
        """Return `k` items, none taken twice."""
        if isinstance(population, set | frozenset | dict):
            raise TypeError("A sample needs a sequence. Use sorted(...).")
        if counts is not None:
            totals = list(accumulate(counts))
            if len(totals) != len(population):
                raise ValueError("Give one count for each item.")
            return [population[bisect_right(totals, n)] for n in self.sample(range(totals[-1]), k)]
        size, picked = len(population), []
        if not 0 <= k <= size:
            raise ValueError(f"A sample of {k} cannot be taken from {size} items.")
        moved: dict[int, int] = {}
        for last in range(size - 1, size - 1 - k, -1):
            place = self._below(last + 1)
            picked.append(population[moved.get(place, place)])
            moved[place] = moved.get(last, last)
        return picked

    def uniform(self, a: float, b: float) -> float:
        """Return a float between `a` and `b`."""
        return a + (b - a) * self.random()

    def triangular(self, low: float = 0.0, high: float = 1.0, mode: float | None = None) -> float:
        """Return a float between `low` and `high`, most often near `mode`."""
        share, width = self.random(), high - low
        peak = 0.5 if mode is None or not width else (mode - low) / width
        if share <= peak:
            return low + width * sqrt(share * peak)
        return high - width * sqrt((1.0 - share) * (1.0 - peak))

    def expovariate(self, lambd: float = 1.0) -> float:
        """Draw from the exponential distribution."""
        return -maths.log(1.0 - self.random()) / lambd

    def normalvariate(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """Draw from the normal distribution (Box and Muller's method)."""
        return mu + sigma * sqrt(self.expovariate(0.5)) * maths.cos(360.0 * self.random())

    def gauss(self, mu: float = 0.0, sigma: float = 1.0) -> float:
        """The same as `normalvariate`."""
        return self.normalvariate(mu, sigma)

    def lognormvariate(self, mu: float, sigma: float) -> float:
        """Draw from the log-normal distribution."""
        return maths.exp(self.normalvariate(mu, sigma))

    def paretovariate(self, alpha: float) -> float:
        """Draw from the Pareto distribution."""
        return maths.exp(self.expovariate(alpha))

    def weibullvariate(self, alpha: float, beta: float) -> float:
        """Draw from the Weibull distribution."""
        return alpha * maths.pow(self.expovariate(), 1.0 / beta)

    def gammavariate(self, alpha: float, beta: float) -> float:
        """Draw from the gamma distribution (Marsaglia and Tsang's method)."""
        if not (alpha > 0 and beta > 0):
            raise ValueError("alpha and beta must be above zero.")
        if alpha < 1:
            return self.gammavariate(alpha + 1, beta) * maths.exp(-self.expovariate(alpha))
        shift = alpha - 1 / 3
        while True:
            normal = self.normalvariate()
            root = 1 + normal / sqrt(9 * shift)
            cube = root * root * root
            bound = normal * normal / 2 + shift * (1 - cube + maths.log(cube))
            if -self.expovariate() < bound:
                return shift * cube * beta

    def betavariate(self, alpha: float, beta: float) -> float:
        """Draw from the beta distribution."""
        first = self.gammavariate(alpha, 1.0)
        return first and first / (first + self.gammavariate(beta, 1.0))

    def vonmisesvariate(self, mu: float, kappa: float) -> float:
        """Draw from the von Mises distribution (Best and Fisher's method), in radians."""
        if not kappa > 1e-6:
            return tau * self.random()
        outer = 1 + sqrt(1 + 4 * kappa * kappa)
        inner = (outer - sqrt(2 * outer)) / (2 * kappa)
        ratio = (1 + inner * inner) / (2 * inner)
        while True:
            cosine = maths.cos(180.0 * self.random())
            candidate = (1 + ratio * cosine) / (ratio + cosine)
            weight = kappa * (ratio - candidate)
            if self.random() <= weight * maths.exp(1 - weight):
                return (mu + self.choice((-1, 1)) * maths.acos(candidate) * pi / 180) % tau
