"""The steps of a bullet's motion. A bullet takes them in order, and then flies straight on."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from math import inf
from typing import Any, TypeAlias

from saisei import Color, Look
from saisei.inner import Point, packed
from saisei.kits.danmaku import steering
from saisei.kits.danmaku.patterns import Pattern

LONGEST = 2**31 - 1  # ticks: over a year
_WALLS = ("left", "right", "top", "bottom")


@dataclass(frozen=True)
class Motion:
    """One step of what a bullet does. Give `fire` one, or a list of them."""

    _kind: int
    _ticks: int = 0
    _values: tuple[float, ...] = ()
    _extra: Any = None


Motions: TypeAlias = Motion | Callable[..., None] | Sequence["Motions"]


def steps_of(motion: Motions) -> tuple[Motion, ...]:
    """Return the steps of anything that `motion=` accepts. Lists may nest."""
    if isinstance(motion, list | tuple):
        return tuple(step for part in motion for step in steps_of(part))
    return (motion if isinstance(motion, Motion) else custom(motion),)  # type: ignore[arg-type]


def _frozen(options: dict[str, Any], step: str) -> tuple[tuple[str, Any], ...]:
    for name, value in options.items():
        if not isinstance(value, Hashable):
            raise TypeError(
                f"{step} takes values that cannot change, such as a number, a tuple or a Look. "
                f"{name} is a {type(value).__name__}."
            )
    return tuple(sorted(options.items()))


def lasting(ticks: float) -> int:
    """Check how long a step lasts."""
    if not (ticks >= 1 and (ticks == inf or ticks == int(ticks))):
        raise ValueError(f"A motion lasts a whole number of ticks, at least 1, not {ticks}.")
    return int(min(ticks, LONGEST))


def _speed(speed: float | None) -> float:
    if speed is not None and not speed >= 0:
        raise ValueError(f"A speed is 0 or more, not {speed}. To go back, use veer(by=180).")
    return -1 if speed is None else speed


def coast(ticks: int) -> Motion:
    """Carry on unchanged. The next step then comes at a chosen age."""
    return Motion(steering.COAST, lasting(ticks))


def hold(ticks: int) -> Motion:
    """Wait in place, and then go on at the same speed."""
    return Motion(steering.HOLD, lasting(ticks))


def accelerate(to: float, ticks: int, *, turn: float = 0) -> Motion:
    """Change speed evenly, turning by `turn` a tick. A bullet at speed 0 keeps its heading."""
    return Motion(steering.ACCELERATE, lasting(ticks), (_speed(to), turn))


def curve(turn: float, ticks: float = inf) -> Motion:
    """Turn clockwise by `turn` degrees a tick."""
    return Motion(steering.CURVE, lasting(ticks), (turn,))


def fall(pull: Point, ticks: float = inf, *, fastest: float = inf) -> Motion:
    """Add `pull` to the velocity on each tick."""
    if isinstance(pull, int | float):
        raise TypeError(f"The pull is a vector. To fall downwards, write fall((0, {pull})).")
    return Motion(steering.FALL, lasting(ticks), (pull[0], pull[1], _speed(fastest)))


def bounce(times: int = 1, *, walls: Iterable[str] = ("left", "right", "top")) -> Motion:
    """Fly on until it has bounced this many times off the bounds that `step` is given."""
    chosen = {walls} if isinstance(walls, str) else set(walls)
    if times < 1 or not chosen <= {*_WALLS}:
        raise ValueError(f"A bullet bounces 1 or more times, off walls among {', '.join(_WALLS)}.")
    return Motion(steering.BOUNCE, LONGEST, (times, *(float(each in chosen) for each in _WALLS)))


def veer(*, to: float | None = None, by: float = 0, speed: float | None = None) -> Motion:
    """Change course at once: `to` an angle, `by` an angle, or to a new speed."""
    return Motion(steering.VEER, 0, ((to or 0) + by, _speed(speed), float(to is not None)))


def aim(*, by: float = 0, speed: float | None = None) -> Motion:
    """Head for the nearest target at once, missing it `by` an angle."""
    return Motion(steering.AIM, 0, (by, _speed(speed)))


def restyle(*, look: Look | None = None, color: Color | None = None) -> Motion:
    """Change its colour, or its look and with that its radius."""
    return Motion(steering.RESTYLE, 0, (-1 if color is None else packed(color),), look)


def split(
    pattern: Pattern, *, speed: float = 2, keep: bool = False, motion: Motions = (), **options: Any
) -> Motion:
    """Fire a pattern along its heading, and end unless `keep`. It takes the options of `fire`.

    The children have the parent's look and colour, unless they are given others.
    """
    if not isinstance(pattern, Pattern):
        raise TypeError(f"A bullet splits into a pattern, such as ring(8), not {pattern!r}.")
    extra = (pattern, speed, steps_of(motion), _frozen(options, "split"))
    return Motion(steering.SPLIT, 0, (float(keep),), extra)


def vanish() -> Motion:
    """End the bullet."""
    return Motion(steering.VANISH)


def again() -> Motion:
    """Go back to the first step."""
    return Motion(steering.AGAIN)


def custom(function: Callable[..., None], ticks: float = inf, **arguments: Any) -> Motion:
    """Call `function(columns, **arguments)` on each tick, with the `Columns` of its bullets.

    A bare function in a list of steps means `custom(function)`.
    """
    if not callable(function):
        raise TypeError(f"A step is a Motion, such as coast(30), or a function, not {function!r}.")
    if getattr(function, "__module__", None) == __name__:
        raise TypeError(f"Call the step to make it, as in {function.__name__}(...).")
    # A loaded lambda is a new object, so a loaded barrage would not know that it has its motion.
    if "<" in getattr(function, "__qualname__", "<"):
        raise TypeError(
            "A motion of your own is a def at the top of a file, or a method. Pass it values "
            "with custom(function, name=value)."
        )
    return Motion(steering.CUSTOM, lasting(ticks), (), (function, _frozen(arguments, "custom")))
