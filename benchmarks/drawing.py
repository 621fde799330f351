"""Sprites beside pygame-ce's groups, and where dirty rectangles stop paying.

Each contender moves its sprites and draws a 1280×720 frame, with no presentation. Saisei's time
includes the scene's `canvas.image` call for every sprite, moving or not.
"""

import os
import random
from collections.abc import Callable
from pathlib import Path

import numpy as np
from measuring import interleaved, report

from saisei import Canvas, picture
from saisei.assets.library import Library
from saisei.render import dirty
from saisei.render.software.renderer import SoftwareRenderer
from saisei.sim.picture.recorder import draw_list_of

import pygame  # isort: skip

SIZE = (1280, 720)
BACKGROUND = (20, 24, 40)
KINDS = 8


def ball_pixels(kind: int, side: int) -> np.ndarray:
    """A soft ball, as RGBA."""
    offsets = np.arange(side) + 0.5 - side / 2
    pixels = np.empty((side, side, 4), np.uint8)
    pixels[:] = 80 + 20 * kind, 255 - 25 * kind, 160, 0
    pixels[:, :, 3] = ((side / 2 - np.hypot(offsets, offsets[:, None])) * 128).clip(0, 255)
    return pixels


class Mover:
    """What a Saisei game would keep for each sprite."""

    __slots__ = ("image", "speed", "x", "y")

    def __init__(self, image: object, x: int, y: int, speed: int) -> None:
        self.image, self.x, self.y, self.speed = image, x, y, speed


def places(count: int) -> list[tuple[int, int, int]]:
    """The same starting places and speeds for every contender."""
    rng = random.Random(1)
    return [(rng.randrange(1240), rng.randrange(680), rng.randint(1, 3)) for _ in range(count)]


def saisei_frame(count: int, moving: int, side: int, *, full: bool = False) -> Callable[[], object]:
    """Return a function that draws one frame, and returns the rectangles that it repainted."""
    ball = picture(side, side)(lambda canvas, kind: ball_pixels(kind, side))
    images = [ball(kind) for kind in range(KINDS)]
    sprites = [Mover(images[n % KINDS], *place) for n, place in enumerate(places(count))]
    movers, renderer = sprites[:: count // moving][:moving], SoftwareRenderer(Library(Path()))

    def frame() -> object:
        for sprite in movers:
            sprite.x = (sprite.x + sprite.speed) % 1240
        canvas = Canvas(SIZE)
        canvas.clear(BACKGROUND)
        for sprite in sprites:
            canvas.image(sprite.image, (sprite.x, sprite.y))
        if full:
            renderer.forget()
        renderer.render(draw_list_of(canvas))
        return renderer.dirty

    return frame


def pygame_frame(count: int, moving: int, side: int, *, layered: bool) -> Callable[[], object]:
    """Return a function that draws one frame with `LayeredDirty` or with `Group`."""
    screen = pygame.Surface(SIZE).convert()
    background = screen.copy()
    background.fill(BACKGROUND)
    images = [
        pygame.image.frombytes(ball_pixels(kind, side).tobytes(), (side, side), "RGBA")
        for kind in range(KINDS)
    ]
    images = [image.convert_alpha() for image in images]
    group = pygame.sprite.LayeredDirty(_use_update=True) if layered else pygame.sprite.Group()
    sprites = [pygame.sprite.DirtySprite(group) for _ in range(count)]
    for number, (sprite, (x, y, speed)) in enumerate(zip(sprites, places(count), strict=True)):
        sprite.image, sprite.speed = images[number % KINDS], speed
        sprite.rect = sprite.image.get_rect(center=(x, y))
    movers = [(sprite, sprite.rect) for sprite in sprites[:: count // moving][:moving]]

    def frame() -> object:
        for sprite, rect in movers:
            rect.centerx = (rect.centerx + sprite.speed) % 1240
        if not layered:
            screen.fill(BACKGROUND)
            return group.draw(screen)
        for sprite, _ in movers:
            sprite.dirty = 1
        return group.draw(screen, background)

    return frame


def compare(what: str, count: int, moving: int, side: int, *, layered: bool, most: float) -> None:
    """Print Saisei's time as a multiple of pygame-ce's."""
    contenders = {
        "saisei": saisei_frame(count, moving, side),
        "pygame": pygame_frame(count, moving, side, layered=layered),
    }
    times = interleaved(contenders, rounds=15, calls=10)
    detail = f"{times['saisei']:.2f} ms against {times['pygame']:.2f} ms"
    report(f"{what}, {side}×{side}", times["saisei"] / times["pygame"], detail, at_most=most)


def crossing() -> None:
    """With both limits lifted, print dirty repainting's time as a multiple of a full repaint's."""
    dirty.FULL_AREA = dirty.FULL_COMMANDS = 1
    for count, side, counts in ((500, 32, (25, 50, 75, 100)), (60, 128, (5, 10, 20, 30))):
        for moving in counts:
            partial = saisei_frame(count, moving, side)
            full = saisei_frame(count, moving, side, full=True)
            times = interleaved({"dirty": partial, "full": full}, rounds=5)
            share = sum(box.width * box.height for box in partial()) / (SIZE[0] * SIZE[1])
            what = f"dirty ÷ full, {moving} of {count} moving, {side}×{side}"
            report(what, times["dirty"] / times["full"], f"{share:.0%} of the screen")


if __name__ == "__main__":
    os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
    pygame.display.set_mode((1, 1))
    for side in (16, 32, 64):
        compare("20 of 500 moving ÷ LayeredDirty", 500, 20, side, layered=True, most=1)
        compare("2,000 moving ÷ Group.draw", 2000, 2000, side, layered=False, most=1.5)
    crossing()
