"""A level made from an array: caves grown by a rule, through which a crowd finds the player."""

from dataclasses import field

import numpy as np

from saisei import Canvas, Crowd, Game, Rect, Scene, Sheet, Vec, World, picture
from saisei.kits.tilemap import Level

PICTURE_TICK = 170
FLOOR, ROCK = 1, 2


@picture(32, 16)
def tiles(canvas: Canvas) -> None:
    canvas.clear("#1d1826")
    canvas.rect((16, 0, 16, 16), "#54476b")
    canvas.rect((17, 1, 14, 13), "#6a5a85")


@picture(7, 7)
def mite(canvas: Canvas) -> None:
    canvas.circle((3.5, 3.5), 3.5, "#a83030")
    canvas.circle((3.5, 3), 2.3, "#ff7a5c")


class Caves(Scene):
    level: Level = field(init=False)
    mites: Crowd = Crowd(mite(), radius=2.5)
    player: Vec = Vec(320, 240)

    def enter(self, world: World) -> None:
        rock = world.rng.uniforms(30 * 40).reshape(30, 40) < 0.43
        for _ in range(3):  # each cell becomes what most of its neighbours are
            around = np.pad(rock, 1, constant_values=True)
            rock = sum(around[y : y + 30, x : x + 40] for y, x in np.ndindex(3, 3)) >= 5
        rock[13:17, 18:22] = False
        rock[[0, -1], :] = rock[:, [0, -1]] = True
        ids = np.where(rock, ROCK, FLOOR)
        self.level = Level.from_array(ids, Sheet(tiles(), 16, 16), solid=[ROCK])
        rows, columns = np.nonzero(self.level.flow(self.player).distances < np.inf)
        self.mites.add_many(columns * 16 + 8, rows * 16 + 8)

    def update(self, world: World) -> None:
        self.player = self.level.move(
            Rect.around(self.player, 8, 8), world.input.move * 2
        ).box.center
        self.mites.follow(self.level.flow(self.player), 0.7)
        self.mites.separate()
        self.mites.step(self.level)

    def draw(self, canvas: Canvas) -> None:
        self.level.draw(canvas)
        canvas.crowd(self.mites)
        canvas.circle(self.player, 5, "white")


game = Game(Caves, name="caves")

if __name__ == "__main__":
    game.play()
