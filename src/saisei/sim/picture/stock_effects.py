"""The effects that every game has."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from saisei.sim.input.actions import SIDES
from saisei.sim.numbers import maths
from saisei.sim.numbers.rng import Random
from saisei.sim.picture.canvas import Canvas
from saisei.sim.picture.colors import Color
from saisei.sim.picture.draw_list import Motion
from saisei.sim.picture.effects import Effect, Letter, Paint
from saisei.sim.picture.pictures import ImageSource, picture


def _scatter(first: int, second: int) -> float:
    """Return a number from 0 to 1 that looks random. Drawing may not use the world's."""
    bits = (first * 0x9E3779B1 + second * 0x85EBCA77 + 0x165667B1) & 0xFFFFFFFF
    for shift in (15, 13):
        bits = (bits ^ bits >> shift) * 0x2C1B3C6D & 0xFFFFFFFF
    return bits / 2**32


def _shown(place: float, share: float, softness: float) -> float:
    return maths.clamp((share * (1 + softness) - place) / softness, 0, 1)


def _grey(levels: NDArray[np.float64]) -> NDArray[np.uint8]:
    return np.dstack([levels, levels, levels, np.full_like(levels, 255)]).astype(np.uint8)


@picture(256, 256)
def _ramp(canvas: Canvas, towards: str) -> NDArray[np.uint8]:
    levels = np.tile(np.arange(256.0), (256, 1))
    return _grey(np.rot90(levels, {"right": 0, "up": 1, "left": 2, "down": 3}[towards]))


@picture(96, 72)
def _speckles(canvas: Canvas) -> NDArray[np.uint8]:
    return _grey(Random("dissolve").uniforms(96 * 72, 0, 256).reshape(72, 96))


@dataclass(frozen=True, kw_only=True)
class Fade(Effect):
    color: Color | None = None  # to pass through; None mixes the two scenes

    def letter(self, letter: Letter) -> Motion:
        return 0, 0, letter.share

    def leaving(self, canvas: Canvas, share: float, paint: Paint) -> None:
        if self.color is None:
            paint()
        elif share < 0.5:
            paint()
            canvas.rect(canvas.view, self.color, opacity=2 * share)

    def arriving(self, canvas: Canvas, share: float, paint: Paint) -> None:
        if self.color is None:
            with canvas.group(opacity=share):
                paint()
        elif share >= 0.5:
            paint()
            canvas.rect(canvas.view, self.color, opacity=2 - 2 * share)


@dataclass(frozen=True, kw_only=True)
class Wipe(Effect):
    towards: str = "right"
    softness: float = 0.15

    def __post_init__(self) -> None:
        if self.towards not in SIDES:
            raise ValueError(f"A wipe goes towards {', '.join(SIDES)}, not {self.towards!r}.")

    def letter(self, letter: Letter) -> Motion:
        place = letter.number / max(letter.total - 1, 1)
        place = 1 - place if self.towards in ("left", "up") else place
        return 0, 0, _shown(place, letter.share, max(self.softness, 0.001))

    def arriving(self, canvas: Canvas, share: float, paint: Paint) -> None:
        with canvas.group(mask=_ramp(self.towards), reveal=share, softness=self.softness):
            paint()


@dataclass(frozen=True, kw_only=True)
class Dissolve(Effect):
    pattern: ImageSource | None = None  # its dark parts change first
    softness: float = 0.15

    def letter(self, letter: Letter) -> Motion:
        return 0, 0, _shown(_scatter(letter.number, 0), letter.share, max(self.softness, 0.001))

    def arriving(self, canvas: Canvas, share: float, paint: Paint) -> None:
        with canvas.group(mask=self.pattern or _speckles(), reveal=share, softness=self.softness):
            paint()


@dataclass(frozen=True, kw_only=True)
class Wave(Effect):
    strength: float = 1
    speed: float = 1

    def letter(self, letter: Letter) -> Motion:
        return (
            0,
            3 * self.strength * maths.sin(8 * self.speed * letter.tick - 35 * letter.number),
            1,
        )

    def arriving(self, canvas: Canvas, share: float, paint: Paint) -> None:
        # A ripple takes what lies behind it along, so this moves the old scene too.
        reach = canvas.size[0] / 32 * self.strength * maths.sin(180 * share)
        phase, pitch = 720 * self.speed * share, 1080 / canvas.size[1]
        with canvas.group(ripple=lambda row: reach * maths.sin(phase + row * pitch)):
            paint()


@dataclass(frozen=True, kw_only=True)
class Shake(Effect):
    strength: float = 1

    def _offset(self, number: int, tick: int, reach: float) -> tuple[float, float]:
        x, y = (_scatter(2 * number + axis, tick // 2) * 2 - 1 for axis in (0, 1))
        return x * reach * self.strength, y * reach * self.strength

    def letter(self, letter: Letter) -> Motion:
        return *self._offset(letter.number, letter.tick, 1.5), 1

    def leaving(self, canvas: Canvas, share: float, paint: Paint) -> None:
        with canvas.moved(self._offset(0, canvas.tick, canvas.size[0] / 40 * (1 - share))):
            paint()

    arriving = leaving


EFFECTS: dict[str, Callable[..., Effect]] = {
    kind.__name__.lower(): kind for kind in (Fade, Wipe, Dissolve, Wave, Shake)
}
