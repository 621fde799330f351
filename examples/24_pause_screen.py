"""One line gives a game pause, save, load, settings and key bindings screens, in its own theme."""

from math import sqrt

from saisei import Canvas, Game, Scene, Theme, Vec, World, mix

PAPER = Theme(
    text="#3b2f2a",
    dim="#8c7b6b",
    accent="#c2452d",
    panel="#fbf3e2",
    border="#d8c7a8",
    shade="#eadcc0d0",
)


class Spiral(Scene):
    age: int = 0

    def update(self, world: World) -> None:
        self.age += 1
        if ("chosen", "Start again") in world.notices:
            world.replace(Spiral())
        elif world.input.pressed("pause"):
            world.open("pause", choices=["Start again"])

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#fbf3e2")
        for seed in range(min(60 + self.age, 260)):
            place = canvas.bounds.center + Vec.polar(seed * 137.5 + self.age / 4, 12 * sqrt(seed))
            canvas.circle(place, 7, mix("#c2452d", "#e9b44c", seed / 260))
        canvas.text("Press Esc", (320, 456), PAPER.text, size=20, anchor="center")


game = Game(Spiral, name="pause-screen", theme=PAPER)

if __name__ == "__main__":
    game.play()
