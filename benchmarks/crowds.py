"""A frame of animated enemies that chase round walls, beside the same game in plain pygame-ce.

Every enemy is on the screen, which grows with their number. Both games start each run from the
same places, so that they meet the same density. Give `frame`, `growth`, `heap`, `most` or `kernel`
to run one part.
"""

import sys
from dataclasses import field
from math import sqrt
from pathlib import Path
from typing import Any

import numpy as np
import pygame
from measuring import Figure, interleaved, measure, report
from numpy.typing import NDArray
from peers.plain_crowd import Chase, Enemy

from saisei import (
    Animation,
    Canvas,
    Crowd,
    Game,
    Library,
    Scene,
    Sheet,
    Vec,
    World,
    kernel,
    picture,
)
from saisei.kits.tilemap import Level
from saisei.render.software.renderer import SoftwareRenderer
from saisei.sim import stepping
from saisei.sim.definition import definition_of
from saisei.sim.input.actions import NO_INPUT

COUNT, TILE, RADIUS, SPEED, SETTLING = 10_000, 32, 4, 1.0, 60
COLUMNS, ROWS = 40, 23  # for COUNT enemies: 1280 × 736


@picture(16, 16)
def bat(canvas: Canvas, lift: int) -> None:
    canvas.polygon([(0, 3 + 3 * lift), (8, 6), (16, 3 + 3 * lift), (8, 13)], "#7a4fc0")
    canvas.circle((8, 9), 5, "#a070f0")
    canvas.circle((10, 8), 1.5, "white")


@picture(2 * TILE, TILE)
def tiles(canvas: Canvas) -> None:
    canvas.clear("#203028")
    canvas.rect((TILE, 0, TILE, TILE), "#707888")


FLAP = Animation([bat(lift) for lift in range(4)], ticks=6)


class Hunt(Scene):
    walls: NDArray[np.bool_]
    level: Level = field(init=False)
    bats: Crowd = Crowd(FLAP, radius=RADIUS, anchor="bottom")

    def enter(self, world: World) -> None:
        self.level = Level.from_array(self.walls + 1, Sheet(tiles(), TILE, TILE), solid=[2])

    def update(self, world: World) -> None:
        self.bats.follow(self.level.flow(goal_at(world.tick, world.bounds.center)), SPEED)
        self.bats.separate()
        self.bats.step(self.level)
        self.bats.flip = self.bats.vx < 0

    def draw(self, canvas: Canvas) -> None:
        self.level.draw(canvas)
        canvas.crowd(self.bats)


def goal_at(tick: int, middle: Vec) -> Vec:
    """The hero walks in a circle, and so is in another cell about four times a second."""
    return middle + Vec.polar(tick * 2, 60)


class Ours:
    def __init__(self, count: int, room_for: int | None = None, *, heaped: bool = False) -> None:
        scale, rng = sqrt((room_for or count) / COUNT), np.random.default_rng(0)
        rows, columns = round(ROWS * scale), round(COLUMNS * scale)
        walls = rng.random((rows, columns)) < 0.08
        walls[rows // 2 - 3 : rows // 2 + 4, columns // 2 - 3 : columns // 2 + 4] = False
        walls[[0, -1], :] = walls[:, [0, -1]] = True
        game = Game(lambda: Hunt(walls=walls), name="hunt", size=(columns * TILE, rows * TILE))
        self.world, self.walls = stepping.new_world(definition_of(game), 0), walls
        self.bats: Crowd = self.world.scene.bats
        y, x = (
            np.argwhere(~walls)[rng.integers((~walls).sum(), size=count)].T
            + rng.uniform(0.15, 0.85, (2, count))
        ) * TILE
        self.bats.add_many(x, y, phase=rng.integers(24, size=count))
        self.renderer, self.heaped = SoftwareRenderer(Library(Path())), heaped
        for _ in range(SETTLING):
            stepping.step(self.world, NO_INPUT)
        self.start = self.bats.x.copy(), self.bats.y.copy()
        for _ in range(3):
            self.frame()

    def reset(self) -> None:
        self.bats.x, self.bats.y = self.start

    def frame(self) -> None:
        if self.heaped:
            self.bats.x, self.bats.y = self.world.bounds.center
        stepping.step(self.world, NO_INPUT)
        self.renderer.render(stepping.draw(self.world))


class Theirs:
    def __init__(self, ours: Ours) -> None:
        self.ours, self.tick = ours, ours.world.tick
        images = ours.renderer.stamps.images
        ground = pygame.Surface(ours.world.bounds.size)
        ground.fill("#203028")
        for row, column in np.argwhere(ours.walls).tolist():
            ground.fill("#707888", (column * TILE, row * TILE, TILE, TILE))
        frames = [images.surface(each) for each in FLAP.frames]
        self.game = Chase(ours.walls.tolist(), TILE, [], frames, ground, RADIUS, SPEED)
        self.reset()

    def reset(self) -> None:
        x, y = (each.tolist() for each in self.ours.start)
        self.game.enemies = [*map(Enemy, x, y, self.ours.bats.phase.astype(int).tolist())]

    def frame(self) -> None:
        self.tick += 1
        self.game.update(goal_at(self.tick, self.ours.world.bounds.center))
        self.game.draw()


def frame() -> None:
    ours = Ours(COUNT)
    theirs = Theirs(ours)
    what, resets = "10,000 enemies: times as fast as pygame-ce", (ours.reset, theirs.reset)
    measure(Figure(what, ours.frame, theirs.frame, speed=True, at_least=40, between=resets))


def growth() -> None:
    many, few = Ours(10 * COUNT), Ours(COUNT)
    what = "100,000 at the same density: times as long as 10,000"
    measure(Figure(what, many.frame, few.frame, at_most=12, between=(many.reset, few.reset)))


def heap() -> None:
    many, few = Ours(10 * COUNT, COUNT, heaped=True), Ours(COUNT, heaped=True)
    measure(
        Figure("100,000 on one spot: times as long as 10,000", many.frame, few.frame, at_most=15)
    )
    loose = Ours(COUNT)
    what = "10,000 on one spot: times as long as spread out"
    measure(Figure(what, few.frame, loose.frame, between=(loose.reset,)))


def most() -> None:
    low, high = COUNT // 10, 16 * COUNT
    for _ in range(7):
        count = round(sqrt(low * high))
        fits = interleaved({"": Ours(count).frame}, 3)[""] < 1000 / 60
        low, high = (count, high) if fits else (low, count)
    report("The most enemies at 60 fps, all on the screen", low)


def pull(
    x: NDArray[np.float64], y: NDArray[np.float64], vx: NDArray[np.float64], goal: float
) -> None:
    for row in range(len(x)):
        across, down = goal - x[row], goal - y[row]
        if across * across + down * down > 1:
            vx[row] = across / sqrt(across * across + down * down)


def own_kernel() -> None:
    columns: Any = np.random.default_rng(0).uniform(0, 999, (3, COUNT))
    compiled, lists = kernel(pull), columns.tolist()
    what = "A @kernel over 10,000 rows: times as fast as Python on lists"
    measure(Figure(what, lambda: compiled(*columns, 9.0), lambda: pull(*lists, 9.0), speed=True))


PARTS = {"frame": frame, "growth": growth, "heap": heap, "most": most, "kernel": own_kernel}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
