"""Only what changed is repainted. Press F3 twice to outline it, and Z to stop the dots."""

from saisei import Canvas, Game, Scene, Vec, World, mix


class Orbits(Scene):
    angle: float = 0
    moving: bool = True

    def update(self, world: World) -> None:
        if world.input.pressed("fire"):
            self.moving = not self.moving
        if self.moving:
            self.angle += 3

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        for x in range(4, 640, 40):
            for y in range(4, 480, 40):
                canvas.rect((x, y, 32, 32), mix("#1c2242", "#3b2f6b", (x + y) / 1100), corner=6)
        canvas.text("Two dots repaint two dots.", canvas.bounds.center, size=28, anchor="center")
        canvas.circle(Vec(560, 80) + Vec.polar(self.angle, 40), 10, "#7fe3ff")
        canvas.circle(Vec(80, 400) - Vec.polar(self.angle, 40), 10, "#ff7aa8")


game = Game(Orbits, name="dirty-rectangles")

if __name__ == "__main__":
    game.play()
