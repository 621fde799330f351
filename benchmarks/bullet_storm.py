"""The scene of workload.py. It imports no pygame, so that a browser can run it too."""

from typing import NamedTuple

import numpy as np

from saisei import Canvas, Look, Scene, Swarm, Vec, World

WIDTH, HEIGHT = SIZE = (1280, 720)
PLAYER = Vec(640, 600)
COLORS = np.array(
    [0xFF4F8B, 0xFF9F43, 0xFFE066, 0x5CE08A, 0x4FD8FF, 0x5B7CFF, 0xB36BFF, 0xF0F0F0], np.int64
)
TURN, PULL, SLOWEST, FASTEST, MARGIN, TOUCH = 1.0, 0.03, 1.0, 3.0, 8, 4 + 3


class Style(NamedTuple):
    """How the bullets look."""

    looks: tuple[Look, ...] = (Look(),)
    opacity: int = 255


PLAIN = Style()


class Storm(Scene):
    count: int
    style: Style
    bullets: Swarm = Swarm(columns={"turning": bool, "pulled": bool})
    hits: int = 0

    def enter(self, world: World) -> None:
        for look in self.style.looks:
            self.bullets.look_number(look)
        self.refill(world)

    def refill(self, world: World) -> None:
        bullets, tenth = self.bullets, self.count // 10
        missing = self.count - len(bullets)
        turning = tenth - np.count_nonzero(bullets["turning"])
        pulled = tenth - np.count_nonzero(bullets["pulled"])
        x, y, speed, angle, color, look, order = world.rng.uniforms(7 * missing).reshape(7, missing)
        kind = order.argsort()
        turns, pulls = kind < turning, kind >= missing - pulled
        numbers = np.array([*map(bullets.look_number, self.style.looks)])
        bullets.emit_many(
            x * WIDTH,
            y * HEIGHT,
            speed=SLOWEST + speed * (FASTEST - SLOWEST),
            angle=angle * 360,
            turn=turns * TURN,
            gravity=pulls * PULL,
            turning=turns,
            pulled=pulls,
            color=COLORS[(color * 8).astype(int)] | self.style.opacity << 24,
            look=numbers[(look * len(numbers)).astype(int)],
        )

    def update(self, world: World) -> None:
        self.bullets.step(world.bounds, target=PLAYER, margin=MARGIN)
        self.refill(world)
        self.hits += len(self.bullets.hit(PLAYER, radius=3))

    def draw(self, canvas: Canvas) -> None:
        canvas.swarm(self.bullets)
