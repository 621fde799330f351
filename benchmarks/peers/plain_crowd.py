"""The crowd benchmark's game in plain pygame-ce, as a careful author would write it.

Enemies follow a breadth-first flow field, push each other apart through a grid that visits each
pair once, slide along walls, and are sorted and drawn in one call.
"""

from collections import deque
from math import sqrt
from operator import attrgetter

import pygame

SIDES = [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)]
AHEAD = [(1, 0), (-1, 1), (0, 1), (1, 1)]


class Enemy:
    __slots__ = ("flip", "phase", "vx", "vy", "x", "y")

    def __init__(self, x: float, y: float, phase: int) -> None:
        self.x, self.y, self.phase = x, y, phase
        self.vx = self.vy = 0.0
        self.flip = False


class Chase:
    def __init__(
        self,
        walls: list[list[bool]],
        tile: int,
        enemies: list[Enemy],
        frames: list[pygame.Surface],
        ground: pygame.Surface,
        radius: float,
        speed: float,
    ) -> None:
        self.walls, self.tile, self.enemies, self.ground = walls, tile, enemies, ground
        self.radius, self.speed = radius, speed
        self.frames = frames, [pygame.transform.flip(each, True, False) for each in frames]
        self.screen = pygame.Surface(ground.size)
        self.goal_cell = -1, -1
        self.nexts: dict[tuple[int, int], tuple[float, float] | None] = {}

    def find_ways(self, goal: tuple[int, int]) -> None:
        walls, tile, waiting = self.walls, self.tile, deque([goal])
        self.goal_cell, self.nexts = goal, {goal: None}
        while waiting:
            x, y = waiting.popleft()
            middle = (x + 0.5) * tile, (y + 0.5) * tile
            for across, down in SIDES:
                cell = x + across, y + down
                if cell not in self.nexts and not (
                    walls[y + down][x + across] or walls[y][x + across] or walls[y + down][x]
                ):
                    self.nexts[cell] = middle
                    waiting.append(cell)

    def update(self, goal: tuple[float, float]) -> None:
        tile, speed, size = self.tile, self.speed, 2 * self.radius
        if (cell := (int(goal[0] // tile), int(goal[1] // tile))) != self.goal_cell:
            self.find_ways(cell)
        grid: dict[tuple[int, int], list[Enemy]] = {}
        following = self.nexts.get
        for enemy in self.enemies:
            x, y = enemy.x, enemy.y
            to_x, to_y = following((int(x // tile), int(y // tile))) or goal
            across, down = to_x - x, to_y - y
            share = speed / (sqrt(across * across + down * down) or 1)
            enemy.vx, enemy.vy, enemy.flip = across * share, down * share, across < 0
            grid.setdefault((int(x // size), int(y // size)), []).append(enemy)
        self.separate(grid, size)
        self.move()

    def separate(self, grid: dict[tuple[int, int], list[Enemy]], size: float) -> None:
        limit = size * size
        for (column, row), own in grid.items():
            near = own[:]
            for across, down in AHEAD:
                near += grid.get((column + across, row + down), ())
            for place, one in enumerate(own, 1):
                x, y = one.x, one.y
                for other in near[place:]:
                    run, fall = other.x - x, other.y - y
                    if 0 < (square := run * run + fall * fall) < limit:
                        distance = sqrt(square)
                        share = (size - distance) / distance * 0.25
                        one.vx -= run * share
                        one.vy -= fall * share
                        other.vx += run * share
                        other.vy += fall * share

    def move(self) -> None:
        walls, tile, radius = self.walls, self.tile, self.radius
        for enemy in self.enemies:
            x, y = enemy.x + enemy.vx, enemy.y + enemy.vy
            if not walls[int(enemy.y // tile)][
                int((x + (radius if enemy.vx > 0 else -radius)) // tile)
            ]:
                enemy.x = x
            if not walls[int((y + (radius if enemy.vy > 0 else -radius)) // tile)][
                int(enemy.x // tile)
            ]:
                enemy.y = y
            enemy.phase += 1

    def draw(self) -> None:
        frames, count = self.frames, len(self.frames[0])
        half, height = frames[0][0].width // 2, frames[0][0].height
        self.enemies.sort(key=attrgetter("y"))
        self.screen.blit(self.ground)
        self.screen.fblits(
            [
                (frames[n.flip][n.phase // 6 % count], (n.x - half, n.y - height))
                for n in self.enemies
            ]
        )
