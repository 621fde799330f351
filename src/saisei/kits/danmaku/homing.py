"""Homing: three ways to chase a moving target, for bullets or for any object."""

from dataclasses import dataclass
from math import inf
from typing import Literal

from saisei import Vec
from saisei.inner import Point
from saisei.kits.danmaku import steering
from saisei.kits.danmaku.motions import Motion, lasting

_LAWS = {
    "constant": steering.CONSTANT,
    "proportional": steering.PROPORTIONAL,
    "inverse_square": steering.INVERSE_SQUARE,
}


@dataclass(frozen=True)
class Homing(Motion):
    """A motion that chases the nearest target for a set time. `steer` applies it to any object."""

    def steer(self, position: Point, velocity: Point, target: Point, age: int) -> Vec:
        """Return the velocity for this tick, `age` ticks after homing began."""
        if not 0 <= age < self._ticks:
            return Vec(*velocity)
        way = Vec(*target) - position
        return Vec(*steering.home(self._kind, self._values, age, self._ticks, *velocity, *way))


def _speeds(slowest: float, fastest: float) -> tuple[float, float]:
    if not 0 <= slowest <= fastest:
        raise ValueError(f"Speeds must be 0 <= slowest <= fastest, unlike {slowest} and {fastest}.")
    return slowest, fastest


def _for_a_time(ticks: int) -> int:
    if ticks == inf:
        raise ValueError("Homing needs an end, or a bullet could orbit for ever. Give it ticks.")
    return lasting(ticks)


def home_turning(
    turn: float,
    ticks: int,
    *,
    acceleration: float = 0,
    slowest: float = 0,
    fastest: float = inf,
    turn_per_speed: float = 0,
) -> Homing:
    """Turn the short way round, by at most `turn + turn_per_speed * speed` degrees a tick."""
    if not turn >= 0:
        raise ValueError(f"The turn is the most degrees a tick, either way, so not {turn}.")
    values = (turn, acceleration, *_speeds(slowest, fastest), turn_per_speed)
    return Homing(steering.TURNING, _for_a_time(ticks), values)


def home_gravity(
    pull: float,
    ticks: int,
    *,
    law: Literal["constant", "proportional", "inverse_square"] = "constant",
    slowest: float = 0,
    fastest: float = inf,
) -> Homing:
    """Accelerate towards the target by `pull`, `pull * distance` or `pull / distance ** 2`."""
    if law not in _LAWS:
        raise ValueError(f"The law is one of {', '.join(_LAWS)}, not {law!r}.")
    values = (pull, _LAWS[law], *_speeds(slowest, fastest))
    return Homing(steering.GRAVITY, _for_a_time(ticks), values)


def home_bezier(ticks: int) -> Homing:
    """Leave along the present velocity, and arrive on the last tick, however the target moves."""
    return Homing(steering.BEZIER, _for_a_time(ticks))
