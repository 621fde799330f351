"""`Particles`: a swarm whose members scatter, slow down, fall and fade."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike

from saisei.sim.bulk.swarm import Swarm
from saisei.sim.bulk.table import Option
from saisei.sim.numbers.geometry import Point, Rect, Vec
from saisei.sim.numbers.rng import Random
from saisei.sim.picture.colors import Color, packed
from saisei.sim.picture.pictures import Look

_SPARK = Look("glow", 12, additive=True)


class Particles(Swarm):
    """Sparks, smoke and confetti. Call `burst`, then `step` on each tick and `canvas.swarm`.

    `pull` is added to every velocity on each tick, `drag` is the share of speed lost, and a
    particle fades over its last `fade` ticks. They have random numbers of their own, so adding
    particles to a game leaves what `world.rng` gives unchanged.
    """

    pull: Vec = Vec(0.0, 0.0)
    drag: float = 0.0
    fade: int = 0
    _rng: Random = Random("particles")

    def __init__(
        self,
        *,
        look: Look = _SPARK,
        color: Color = "#ffd27f",
        pull: Point = (0.0, 0.0),
        drag: float = 0.04,
        fade: int = 20,
        columns: Mapping[str, DTypeLike] | None = None,
    ) -> None:
        super().__init__(look=look, color=color, columns=columns)
        self.pull, self.drag, self.fade = Vec(*pull), drag, fade

    def burst(
        self,
        position: Point | Rect,
        *,
        count: int = 20,
        speed: float = 3,
        life: int = 40,
        angle: float = 0,
        spread: float = 360,
        color: Color | list[Color] | None = None,
        **options: Option,
    ) -> None:
        """Throw particles from a point, or from all over a box, in a fan centred on `angle`.

        `speed` and `life` are the most that one gets. With a list of colours, each picks one.
        """
        scatter = self._rng.uniforms
        x, y, width, height = (*position, 0, 0)[:4]
        values: dict[str, Any] = dict(options)
        if isinstance(color, list):
            picks = scatter(count, 0, len(color)).astype(np.intp)
            values["color"] = np.array([*map(packed, color)], np.uint32)[picks]
        elif color is not None:
            values["color"] = color
        self.emit_many(
            x + scatter(count, 0, width),
            y + scatter(count, 0, height),
            speed=scatter(count, 0.15 * speed, speed),
            angle=angle + scatter(count, -spread / 2, spread / 2),
            life=np.ceil(scatter(count, life / 2, life)).astype(np.int32),
            **values,
        )

    def step(
        self,
        bounds: Rect | None = None,
        *,
        target: Point | None = None,
        margin: float | None = None,
    ) -> None:
        """Slow, pull, fade and move every particle. It takes the options of `Swarm.step`."""
        if len(self.life):
            for speeds, pull in zip((self.vx, self.vy), self.pull, strict=True):
                speeds *= 1 - self.drag
                speeds += pull
            fading = np.flatnonzero((self.life > 0) & (self.life <= self.fade))
            left, colors = self.life[fading].astype(np.uint32), self.color[fading]
            self.color[fading] = (colors >> 24) * (left - 1) // left << 24 | colors & 0xFFFFFF
        super().step(bounds, target=target, margin=margin)
