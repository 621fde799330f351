"""The storm workload, written three times: with Saisei, and in two ways with pygame-ce.

On 1280 × 720, soft 16 × 16 bullets in 8 colours: 80% straight, 10% turning and 10% pulled towards
the player. One that leaves is replaced by one of its kind, anywhere on the screen. Each tick has
one circle test against the player.
"""

import math
import os
import random
from collections.abc import Callable
from typing import Any

import measuring  # noqa: F401
import numpy as np
import pygame
from bullet_storm import (
    COLORS,
    FASTEST,
    HEIGHT,
    MARGIN,
    PLAIN,
    PLAYER,
    PULL,
    SIZE,
    SLOWEST,
    TOUCH,
    TURN,
    WIDTH,
    Storm,
    Style,
)

from saisei import Game, Look, Scene
from saisei.render.choosing import offscreen_renderer
from saisei.render.looks import look_layers
from saisei.sim.input.actions import NO_INPUT
from saisei.sim.stepping import draw, new_world, step

STYLES = {
    "plain": PLAIN,
    "translucent": Style(opacity=128),
    "additive": Style((Look(additive=True),)),
    "rotated": Style((Look("rice", (20, 10), oriented=True),)),
    "mixed sizes": Style(tuple(Look(size=size) for size in (7, 12, 16, 24, 33))),
}


def settled(game: Any) -> Any:
    """Run a contender until the bullets that are pulled have gathered."""
    for _ in range(120):
        game.simulate()
    return game


class WithScene:
    def __init__(self, scene: Callable[[], Scene], renderer: str = "software") -> None:
        self.definition = Game(scene, name="workload", size=SIZE)._definition
        self.world = new_world(self.definition, 0)
        self.renderer = offscreen_renderer(self.definition, renderer)

    def simulate(self) -> None:
        step(self.world, NO_INPUT)

    def draw(self) -> pygame.Surface:
        return self.renderer.render(draw(self.world))

    def frame(self) -> pygame.Surface:
        self.simulate()
        return self.draw()


class WithSaisei(WithScene):
    def __init__(self, count: int, style: Style = PLAIN, renderer: str = "software") -> None:
        super().__init__(lambda: Storm(count=count, style=style), renderer)


def new_screen() -> pygame.Surface:
    if not pygame.display.get_surface():
        os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
        pygame.display.set_mode(SIZE)
    return pygame.display.get_surface().copy()


def _images(style: Style, directions: int) -> list[pygame.Surface]:
    """The same pixels as Saisei draws, premultiplied: for each look, colour and direction."""
    images = []
    for look in style.looks:
        turns = [look_layers(look, None, 1, n * 360 / directions) for n in range(directions)]  # type: ignore[arg-type]
        for color in COLORS.tolist():
            tint = np.array([color >> 16, color >> 8 & 255, color & 255, 255]) / 255
            for shade, plain in turns:
                pixels = ((shade * tint + plain) * (style.opacity / 255)).astype(np.uint8)
                image = pygame.image.frombytes(pixels.tobytes(), pixels.shape[1::-1], "RGBA")
                images.append(image.convert_alpha())
    return images


class TunedPygame:
    """NumPy columns grouped by kind and refilled in place, and one call of `fblits`."""

    def __init__(self, count: int, style: Style = PLAIN) -> None:
        self.screen, self.rng = new_screen(), np.random.default_rng(0)
        self.directions = 64 if style.looks[0].oriented else 1
        images = _images(style, self.directions)
        self.images = np.array([*images, None], object)[:-1]
        self.halves = np.array([each.size for each in images]).T / 2
        self.blend = pygame.BLEND_RGB_ADD if style.looks[0].additive else pygame.BLEND_PREMULTIPLIED
        self.x, self.y, self.vx, self.vy = np.empty((4, count))
        self.kind = self.rng.integers(0, 8 * len(style.looks), count) * self.directions
        self.turning, self.pulled = slice(0, count // 10), slice(count // 10, count // 10 * 2)
        self.hits = 0
        self.replace(np.arange(count))
        self.choose_images(self.kind)

    def choose_images(self, numbers: Any) -> None:
        self.shown, self.half = self.images[numbers].tolist(), self.halves[:, numbers]

    def replace(self, rows: Any) -> None:
        x, y, speed, angle = self.rng.random((4, len(rows)))
        speed, angle = SLOWEST + speed * (FASTEST - SLOWEST), angle * math.tau
        self.x[rows], self.y[rows] = x * WIDTH, y * HEIGHT
        self.vx[rows], self.vy[rows] = np.cos(angle) * speed, np.sin(angle) * speed

    def simulate(self) -> None:
        x, y, vx, vy, turning, pulled = self.x, self.y, self.vx, self.vy, self.turning, self.pulled
        cosine, sine = math.cos(math.radians(TURN)), math.sin(math.radians(TURN))
        across, down = vx[turning], vy[turning]
        vx[turning], vy[turning] = across * cosine - down * sine, across * sine + down * cosine
        across, down = PLAYER.x - x[pulled], PLAYER.y - y[pulled]
        pull = PULL / np.sqrt(across * across + down * down)
        vx[pulled] += across * pull
        vy[pulled] += down * pull
        x += vx
        y += vy
        gone = (x < -MARGIN) | (x > WIDTH + MARGIN) | (y < -MARGIN) | (y > HEIGHT + MARGIN)
        self.replace(np.flatnonzero(gone))
        self.hits += np.count_nonzero((x - PLAYER.x) ** 2 + (y - PLAYER.y) ** 2 <= TOUCH**2)

    def frame(self) -> pygame.Surface:
        self.simulate()
        if self.directions > 1:
            turn = np.rint(np.arctan2(self.vy, self.vx) * (self.directions / math.tau)).astype(int)
            self.choose_images(self.kind + turn % self.directions)
        left, top = (self.x - self.half[0]).astype(int), (self.y - self.half[1]).astype(int)
        places = zip(left.tolist(), top.tolist(), strict=True)
        self.screen.fill(0)
        self.screen.fblits(zip(self.shown, places, strict=True), self.blend)
        return self.screen


class SpriteBullet(pygame.sprite.Sprite):
    def __init__(self, image: pygame.Surface, kind: int) -> None:
        super().__init__()
        self.image, self.rect, self.kind = image, image.get_frect(), kind
        self.radius = 4
        self.replace()

    def replace(self) -> None:
        self.position = pygame.Vector2(random.uniform(0, WIDTH), random.uniform(0, HEIGHT))
        speed = random.uniform(SLOWEST, FASTEST)
        self.velocity = pygame.Vector2(speed, 0).rotate(random.uniform(0, 360))

    def update(self, player: pygame.Vector2, bounds: pygame.FRect) -> None:
        if self.kind == 0:
            self.velocity.rotate_ip(TURN)
        elif self.kind == 1:
            self.velocity += (player - self.position).normalize() * PULL
        self.position += self.velocity
        if not bounds.collidepoint(self.position):
            self.replace()
        self.rect.center = self.position


class SpritePygame:
    """`Sprite`, `Group` and `spritecollide`, as pygame's tutorials teach."""

    def __init__(self, count: int) -> None:
        random.seed(0)
        self.screen, images = new_screen(), _images(PLAIN, 1)
        self.group = pygame.sprite.Group(SpriteBullet(images[n % 8], n % 10) for n in range(count))
        self.player = SpriteBullet(images[0], 2)
        self.player.rect.center, self.player.radius = PLAYER, 3
        self.hits = 0

    def simulate(self) -> None:
        bounds = pygame.FRect((0, 0), SIZE).inflate(2 * MARGIN, 2 * MARGIN)
        self.group.update(pygame.Vector2(PLAYER), bounds)
        touching = pygame.sprite.collide_circle
        self.hits += len(pygame.sprite.spritecollide(self.player, self.group, False, touching))

    def frame(self) -> pygame.Surface:
        self.simulate()
        self.screen.fill(0)
        self.group.draw(self.screen, special_flags=pygame.BLEND_PREMULTIPLIED)
        return self.screen
