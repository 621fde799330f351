"""Easing curves, and the script that moves fields along them."""

from collections.abc import Callable
from math import ceil
from typing import Any, TypeAlias

from saisei.errors import SaiseiError, suggestion
from saisei.sim.numbers import maths
from saisei.sim.picture.colors import mix
from saisei.state.scripts.program import Script, script

Curve: TypeAlias = Callable[[float], float]


def _bounce(share: float) -> float:
    """Four parabolas, each a quarter as high as the next."""
    place = (1 - share) * 2.75
    for end, peak, height in ((1, 0, 1), (2, 1.5, 1 / 4), (2.5, 2.25, 1 / 16)):
        if place < end:
            return height - (place - peak) * (place - peak)
    return 1 / 64 - (place - 2.625) * (place - 2.625)


def _expo(share: float) -> float:
    return (maths.pow(1024, share) - 1) / 1023


_INWARD: dict[str, Curve] = {
    "quad": lambda share: share * share,
    "cubic": lambda share: share * share * share,
    "sine": lambda share: 1 - maths.cos(share * 90),
    "expo": _expo,
    "back": lambda share: share * share * (2.70158 * share - 1.70158),
    "elastic": lambda share: _expo(share) * maths.cos((1 - share) * 1200),
    "bounce": _bounce,
}
EASINGS = ("linear", *(f"{way}_{name}" for name in _INWARD for way in ("in", "out", "in_out")))


def ease(curve: str | Curve, share: float) -> float:
    """Bend a share from 0 to 1. It is clamped first, so that time past the end gives 1.

    `curve` is a function, "linear", or "in_", "out_" or "in_out_" followed by quad, cubic, sine,
    expo, back, elastic or bounce.
    """
    share = maths.clamp(share, 0.0, 1.0)
    if callable(curve):
        return curve(share)
    if curve not in EASINGS:
        raise SaiseiError(
            f"{curve!r} is not an easing.{suggestion(curve, EASINGS)} Use linear, or in_, out_ or "
            f"in_out_ followed by {', '.join(_INWARD)}."
        )
    if curve == "linear" or share in (0, 1):
        return share
    way, _, name = curve.rpartition("_")
    inward = _INWARD[name]
    if way == "in_out":
        return inward(2 * share) / 2 if share < 0.5 else 1 - inward(2 - 2 * share) / 2
    return inward(share) if way == "in" else 1 - inward(1 - share)


def _between(start: Any, end: Any, share: float) -> Any:
    if isinstance(start, str) or isinstance(end, str):
        return mix(start, end, share)
    if not isinstance(start, tuple):
        return start + (end - start) * share
    if {len(start), len(end)} == {3, 4}:
        return mix(start, end, share)
    parts = [_between(*pair, share) for pair in zip(start, end, strict=True)]
    return getattr(start, "_make", tuple)(parts)


@script
def tween(
    target: Any, ticks: float, curve: str | Curve = "in_out_quad", /, **fields: Any
) -> Script:
    """Move fields to new values: `yield from tween(self, 30, "out_back", position=Vec(9, 9))`.

    A field may be a number, a `Vec`, a `Rect`, a tuple of numbers or a colour. See `ease` for the
    curves. To carry on meanwhile, use `world.start(tween(...))`.
    """
    ease(curve, 0)  # a wrong name fails here, under the caller's line
    starts = {name: getattr(target, name) for name in fields}
    count = ceil(ticks)
    for tick in range(1, count + 1):
        yield
        share = ease(curve, tick / count)
        for name, end in fields.items():
            setattr(target, name, _between(starts[name], end, share))
    for name, end in fields.items():
        shaped = isinstance(end, tuple | list) and hasattr(starts[name], "_make")
        setattr(target, name, starts[name]._make(end) if shaped else end)
