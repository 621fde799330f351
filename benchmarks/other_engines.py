"""The storm workload beside Pyxel and Arcade, in times as fast. It skips one that is not installed.

Arcade pins old libraries, so install them apart: `uv pip install --target peers pyxel arcade`, and
run this with `PYTHONPATH=peers`. Both get tuned pygame-ce's simulation in NumPy, and only draw.
"""

import os
from importlib.util import find_spec

from measuring import Figure, measure
from workload import COLORS, HEIGHT, WIDTH, TunedPygame, WithSaisei, settled

import pygame  # isort: skip


class WithPyxel(TunedPygame):
    """One `blt` a bullet. Pyxel has a palette and no alpha, so its bullets are hard discs."""

    def __init__(self, count: int) -> None:
        import pyxel

        super().__init__(count)
        self.picture, self.bank = pyxel.Image(WIDTH, HEIGHT), pyxel.Image(16 * len(COLORS), 16)
        for number in range(len(COLORS)):
            self.bank.elli(16 * number, 0, 16, 16, number + 1)
        self.columns = (16 * self.kind).tolist()

    def frame(self) -> None:
        self.simulate()
        self.picture.cls(0)
        blit, bank = self.picture.blt, self.bank
        lefts, tops = (self.x - 8).tolist(), (self.y - 8).tolist()
        for x, y, column in zip(lefts, tops, self.columns, strict=True):
            blit(x, y, bank, column, 0, 16, 16, 0)


class WithArcade(TunedPygame):
    """One `SpriteList`. Arcade is made for a GPU, so `move` is its frame with free drawing."""

    def __init__(self, count: int) -> None:
        os.environ.setdefault("ARCADE_HEADLESS", "True")
        import arcade
        from PIL import Image

        super().__init__(count)
        self.window = arcade.Window(WIDTH, HEIGHT, antialiasing=False)
        textures = [
            arcade.Texture(Image.frombytes("RGBA", each.size, pygame.image.tobytes(each, "RGBA")))
            for each in self.images
        ]
        self.sprites = arcade.SpriteList(capacity=count)
        self.sprites.extend(arcade.BasicSprite(textures[kind]) for kind in self.kind)

    def move(self) -> None:
        self.simulate()
        places = zip(self.x.tolist(), self.y.tolist(), strict=True)
        for sprite, place in zip(self.sprites, places, strict=True):
            sprite.position = place

    def frame(self) -> None:
        self.move()
        self.window.clear()
        self.sprites.draw()
        self.window.ctx.finish()


def main(count: int) -> None:
    ours, peers = settled(WithSaisei(count)).frame, {}
    if find_spec("pyxel"):
        peers["Pyxel"] = settled(WithPyxel(count)).frame
    if find_spec("arcade"):
        arcade = settled(WithArcade(count))
        peers["Arcade, with its drawing left out"] = arcade.move
        peers[f"Arcade on {arcade.window.ctx.info.RENDERER}"] = arcade.frame
    if not peers:
        print(__doc__)
    for name, peer in peers.items():
        measure(Figure(f"{count:,} bullets, {name}", ours, peer, speed=True, calls=2))


if __name__ == "__main__":
    main(100_000)
