"""10,000 trails of 32 images against 320,000 plain bullets, and three ways to keep a past."""

from functools import partial
from typing import Any

import numpy as np
from measuring import interleaved, report
from numba import njit

from saisei import Canvas, Game, Look, Random, Scene, Swarm, World
from saisei.kits.danmaku import ChipTrails, Trails
from saisei.render.choosing import offscreen_renderer
from saisei.sim.input.actions import NO_INPUT
from saisei.sim.stepping import draw, new_world, step

HEADS, IMAGES, SIZE = 10_000, 32, (1280, 720)
FRAMES = [Look(size=16 - image // 4) for image in range(IMAGES)]


class Flying(Scene):
    swarm: Swarm

    def update(self, world: World) -> None:
        self.swarm.step(world.bounds, margin=99)

    def draw(self, canvas: Canvas) -> None:
        canvas.swarm(self.swarm)


def scattered(swarm: Swarm, count: int, **options: Any) -> Swarm:
    """Add bullets all over the screen."""
    x, y, angle = Random(0).uniforms(3 * count).reshape(3, -1)
    looks = (FRAMES * HEADS)[:count]
    swarm.emit_many(x * SIZE[0], y * SIZE[1], angle=angle * 360, look=looks, **options)
    return swarm


def trailing(trails: Swarm) -> Swarm:
    """Add heads that circle, so that none leaves, and let their trails grow."""
    scattered(trails, HEADS, speed=2, turn=6)
    for _ in range(2 * IMAGES):
        trails.step()
    shown = sum(np.count_nonzero(each.life) for each in trails._commands((0, 0), 1))
    assert shown == HEADS * (IMAGES + 1)
    return trails


def likeness(trails: Swarm) -> Swarm:
    """Return a plain bullet for each image. The picture matters, since hidden bullets are cheap."""
    plain, images = Swarm(), trails._commands((0, 0), 1)[0]
    plain.emit_many(images.x, images.y, vx=0.04, look=[images.looks[n] for n in images.look])
    return plain


def frames_of(swarm: Swarm) -> Any:
    definition = Game(lambda: Flying(swarm=swarm), name="trails", size=SIZE)._definition
    world, renderer = new_world(definition, 0), offscreen_renderer(definition, "software")

    def frame() -> None:
        step(world, NO_INPUT)
        renderer.render(draw(world))

    return frame


def against_plain_bullets() -> None:
    kinds = {mode: trailing(Trails(FRAMES, mode=mode)) for mode in ("stay", "gather", "hold")}
    kinds["chips"] = trailing(ChipTrails(FRAMES))
    plain = {
        "the same picture": likeness(kinds["stay"]),
        "scattered": scattered(Swarm(), HEADS * IMAGES, speed=0.04),
    }
    contenders = {name: frames_of(swarm) for name, swarm in (plain | kinds).items()}
    times = interleaved(contenders, rounds=15, calls=6)
    for baseline in plain:
        for name in kinds:
            what, ratio = (
                f"Trails ({name}) over plain bullets, {baseline}",
                times[name] / times[baseline],
            )
            report(
                what, ratio, f"{times[name]:.1f} ms against {times[baseline]:.1f} ms", at_most=1.5
            )


@njit
def shifted(pasts: Any, newest: int, value: float, reading: bool) -> float:
    total = 0.0
    for head in range(len(pasts)):
        past = pasts[head]
        for back in range(len(past) - 1, 0, -1):
            past[back, 0], past[back, 1] = past[back - 1, 0], past[back - 1, 1]
        past[0, 0] = past[0, 1] = value
        own = 0.0
        for back in range(len(past) * reading):
            own += past[back, 0] * past[back, 1]
        total += own
    return total


@njit
def masked(pasts: Any, newest: int, value: float, reading: bool) -> float:
    total, mask = 0.0, pasts.shape[1] - 1
    for head in range(len(pasts)):
        past = pasts[head]
        past[newest, 0] = past[newest, 1] = value
        own = 0.0
        for back in range(len(past) * reading):
            own += past[(newest + back) & mask, 0] * past[(newest + back) & mask, 1]
        total += own
    return total


@njit
def doubled(pasts: Any, newest: int, value: float, reading: bool) -> float:
    total, size = 0.0, pasts.shape[1] // 2
    for head in range(len(pasts)):
        past = pasts[head, newest:]
        past[0, 0] = past[0, 1] = past[size, 0] = past[size, 1] = value
        own = 0.0
        for back in range(size * reading):
            own += past[back, 0] * past[back, 1]
        total += own
    return total


class Pasts:
    def __init__(self, method: Any, length: int) -> None:
        self.method, self.length, self.tick = method, length, 0
        self.pasts = np.zeros((HEADS, length * (2 if method is doubled else 1), 2))

    def __call__(self, reading: bool) -> float:
        self.tick += 1
        return self.method(self.pasts, -self.tick % self.length, float(self.tick), reading)


def ways_to_keep_a_past() -> None:
    for length in (32, 256):
        ways = {each.__name__: Pasts(each, length) for each in (doubled, shifted, masked)}
        for _ in range(40):
            assert len({way(True) for way in ways.values()}) == 1
        for job, reading in (("record", False), ("record and read all", True)):
            times = interleaved({name: partial(way, reading) for name, way in ways.items()})
            for name in ("shifted", "masked"):
                detail = f"{times[name]:.3f} ms against {times['doubled']:.3f} ms"
                what = f"{length} positions, {job}: {name} over doubled"
                report(what, times[name] / times["doubled"], detail)


if __name__ == "__main__":
    against_plain_bullets()
    ways_to_keep_a_past()
