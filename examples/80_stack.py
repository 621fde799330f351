"""A stack of boxes in the physics kit's debug view. Z throws a ball, and the mouse drags."""

from saisei import Canvas, Game, Rect, Scene, Vec, World, press
from saisei.kits.physics import Joint, Space

PICTURE_TICK = 92


class Stack(Scene):
    space: Space = Space(gravity=Vec(0, 0.3))
    grip: Joint | None = None

    def enter(self, world: World) -> None:
        self.space.box(Rect(20, 440, 600, 20), static=True)
        for row in range(10):
            for column in range(10 - row):
                self.space.box(Rect(290 + 26 * column + 13 * row, 416 - 24 * row, 24, 24))

    def update(self, world: World) -> None:
        space, pointer = self.space, world.input.pointer
        if world.input.pressed("fire"):
            space.circle(Vec(0, 280), 18, velocity=Vec(20, -2), density=6)
        if world.input.pressed("click"):
            held = [body for body in space.under(pointer) if body.mass]
            self.grip = space.mouse(held[0], pointer) if held else None
        if self.grip and self.grip.alive:
            self.grip.target = pointer
            if not world.input.held("click"):
                space.remove(self.grip)
        space.step()
        for body in space.bodies:
            if body.position.y > 600:
                space.remove(body)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#161a28")
        self.space.draw(canvas)
        canvas.text("Z throws a ball. Drag a box. Hold Tab to rewind.", (320, 28), anchor="center")


game = Game(
    Stack,
    name="stack",
    size=(640, 480),
    bot=lambda world: press("fire") if world.tick % 120 == 60 else press(),
)

if __name__ == "__main__":
    game.play()
