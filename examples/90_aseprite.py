"""An Aseprite file as it is saved: its tags are animations, and a slice marks the head."""

from saisei import Atlas, Canvas, Game, Scene, Vec, World, maths, press


class Stroll(Scene):
    cat: Atlas | None = None
    x: float = 20
    walked: int = 0  # ticks since it set off

    def enter(self, world: World) -> None:
        self.cat = world.asset(Atlas, "art/cat.aseprite")

    def update(self, world: World) -> None:
        self.x = maths.clamp(self.x + world.input.move.x * 0.4, 0, 104)
        self.walked = self.walked + 1 if world.input.move.x else 0

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#29366f")
        canvas.rect((0, 56, 120, 24), "#1a1c2c")
        animation = self.cat.animation("walk" if self.walked else "stand")
        frame, corner = animation.at(self.walked or canvas.tick), Vec(self.x, 40)
        canvas.image(frame, corner, "topleft")
        head = self.cat.slice("head", frame).box.moved(corner)
        canvas.rect(head.grown(1), "#73eff7", width=1)
        for number in range(len(self.cat)):
            canvas.image(self.cat[number], (20 + 20 * number, 14))


game = Game(
    Stroll, name="aseprite", size=(120, 80), pixel_art=True, bot=lambda _: press("move.right")
)

if __name__ == "__main__":
    game.play()
