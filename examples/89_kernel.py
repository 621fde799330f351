"""A loop of the game's own, compiled by `@kernel`: thousands of motes ride a swirling wind.

Without the `kernels` extra it gives the same motes, slowly, after a warning.
"""

import numpy as np
from numpy.typing import NDArray

from saisei import Canvas, Game, Look, Scene, Swarm, World, kernel, maths

PICTURE_TICK = 150
Floats = NDArray[np.float64]


def wind(x: float, y: float, tick: int) -> tuple[float, float]:
    return maths.cos_sin(120 * maths.sin(x * 0.7 + tick / 3) + 150 * maths.cos(y * 0.9 - x * 0.2))


@kernel
def blow(x: Floats, y: Floats, vx: Floats, vy: Floats, tick: int) -> None:
    for row in range(len(x)):
        across, down = wind(x[row], y[row], tick)
        vx[row] += (2 * across - vx[row]) * 0.1
        vy[row] += (2 * down - vy[row]) * 0.1


class Sky(Scene):
    motes: Swarm = Swarm(look=Look("glow", 7, additive=True))

    def update(self, world: World) -> None:
        motes = self.motes
        x, y = world.rng.uniforms(60, 0, 640), world.rng.uniforms(60, 0, 480)
        motes.emit_many(x, y, life=120, color=["#3f7fe0", "#30b0a0", "#a060e0"] * 20)
        blow(motes.x, motes.y, motes.vx, motes.vy, world.tick)
        motes.step(world.bounds)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#070a18")
        canvas.swarm(self.motes)


game = Game(Sky, name="kernel")

if __name__ == "__main__":
    game.play()
