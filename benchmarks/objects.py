"""Games written with plain objects, beside the same code with pygame-ce.

The sprites walk, animate and are drawn in order of y, half of them flipped. The flock chases a
point, and each of its members is pushed away from those near it, which a grid finds.
"""

import random
from collections import defaultdict
from operator import attrgetter
from typing import Any

import numpy as np
from measuring import Figure, measure
from workload import HEIGHT, SIZE, WIDTH, WithScene, new_screen

from saisei import Canvas, Scene, Sheet, State, Vec, World, picture

import pygame  # isort: skip

SPRITES, SIDE, FRAMES, TICKS_A_FRAME = 10_000, 16, 4, 6
FLOCK, CELL, SPEED, PUSH = 2_000, 16, 1.5, 0.5
BACKGROUND = (20, 24, 40)


def walker_pixels() -> Any:
    """A row of lopsided discs with soft edges, as RGBA."""
    pixels = np.zeros((SIDE, FRAMES * SIDE, 4), np.uint8)
    offsets = np.arange(SIDE) + 0.5 - SIDE / 2
    for number, frame in enumerate(np.split(pixels, FRAMES, axis=1)):
        frame[:, :, 0], frame[:, :, 1], frame[:, :, 2] = 128 + 8 * offsets, 60 * number, 200
        frame[:, :, 3] = ((SIDE / 2 - np.hypot(offsets, offsets[:, None])) * 128).clip(0, 255)
    return pixels


WALKERS = picture(FRAMES * SIDE, SIDE)(lambda canvas: walker_pixels())()
WALK = Sheet(WALKERS, SIDE, SIDE).animation(range(FRAMES), ticks=TICKS_A_FRAME)


class Walker(State):
    x: float
    y: float
    speed: float
    phase: int


def walkers() -> list[Walker]:
    rng = random.Random(1)
    return [
        Walker(x=rng.random() * WIDTH, y=rng.random() * HEIGHT, speed=rng.uniform(-2, 2), phase=n)
        for n in range(SPRITES)
    ]


def walk(everyone: list[Walker]) -> None:
    for each in everyone:
        each.x = (each.x + each.speed) % WIDTH


class Walking(Scene):
    everyone: list[Walker]

    def update(self, world: World) -> None:
        walk(self.everyone)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear(BACKGROUND)
        tick = canvas.tick
        for each in self.everyone:
            flip = "x" if each.speed < 0 else ""
            canvas.image(WALK.at(tick + each.phase), (each.x, each.y), flip=flip, z=each.y)


class WalkingWithPygame:
    """Both facings of each frame are made in advance, and one call of `fblits` draws them all."""

    def __init__(self) -> None:
        self.screen, self.everyone, self.tick = new_screen(), walkers(), 0
        sheet = pygame.image.frombytes(walker_pixels().tobytes(), (FRAMES * SIDE, SIDE), "RGBA")
        sheet = sheet.convert_alpha().premul_alpha()
        right = [sheet.subsurface(SIDE * n, 0, SIDE, SIDE).copy() for n in range(FRAMES)]
        self.facings = right, [pygame.transform.flip(each, True, False) for each in right]

    def simulate(self) -> None:
        walk(self.everyone)
        self.tick += 1

    def draw(self) -> None:
        facings, tick = self.facings, self.tick
        self.screen.fill(BACKGROUND)
        blits = (
            (
                facings[each.speed < 0][(tick + each.phase) // TICKS_A_FRAME % FRAMES],
                (each.x - SIDE / 2, each.y - SIDE / 2),
            )
            for each in sorted(self.everyone, key=attrgetter("y"))
        )
        self.screen.fblits(blits, pygame.BLEND_PREMULTIPLIED)


class Member(State):
    position: Vec


class PlainMember:
    def __init__(self, position: pygame.Vector2) -> None:
        self.position = position


def places() -> list[tuple[float, float]]:
    rng = random.Random(2)
    return [(rng.random() * WIDTH, rng.random() * HEIGHT) for _ in range(FLOCK)]


def filed(members: list[Any]) -> dict[tuple[int, int], list[Any]]:
    grid = defaultdict(list)
    for member in members:
        grid[int(member.position.x // CELL), int(member.position.y // CELL)].append(member)
    return grid


class Flock(Scene):
    members: list[Member]

    def update(self, world: World) -> None:
        grid, goal = filed(self.members), Vec(*SIZE) / 2
        for member in self.members:
            position = member.position
            velocity = (goal - position).normalized() * SPEED
            column, row = int(position.x // CELL), int(position.y // CELL)
            for across in (column - 1, column, column + 1):
                for down in (row - 1, row, row + 1):
                    for other in grid.get((across, down), ()):
                        if 0 < position.distance_to(other.position) < CELL:
                            velocity += (position - other.position).normalized() * PUSH
            member.position = position + velocity


class FlockWithPygame:
    def __init__(self) -> None:
        self.members = [PlainMember(pygame.Vector2(place)) for place in places()]

    def simulate(self) -> None:
        grid, goal = filed(self.members), pygame.Vector2(SIZE) / 2
        for member in self.members:
            position = member.position
            velocity = (goal - position).normalize() * SPEED
            column, row = int(position.x // CELL), int(position.y // CELL)
            for across in (column - 1, column, column + 1):
                for down in (row - 1, row, row + 1):
                    for other in grid.get((across, down), ()):
                        if 0 < position.distance_to(other.position) < CELL:
                            velocity += (position - other.position).normalize() * PUSH
            member.position = position + velocity


if __name__ == "__main__":
    ours, peer = WithScene(lambda: Walking(everyone=walkers())), WalkingWithPygame()
    what = f"drawing {SPRITES:,} sprites ÷ sorting and fblits"
    measure(Figure(what, ours.draw, peer.draw, at_most=2, between=(ours.simulate, peer.simulate)))
    flock = WithScene(lambda: Flock(members=[Member(position=Vec(*each)) for each in places()]))
    what = f"steering {FLOCK:,} objects ÷ pygame.Vector2"
    measure(Figure(what, flock.simulate, FlockWithPygame().simulate, at_most=1, calls=2))
