"""Pixel art from a sprite sheet. Walk with the arrow keys."""

from saisei import Canvas, Game, Scene, Sheet, World, maths, press

SHEET = Sheet("art/cat.png", 16, 16)
STAND = SHEET.animation([0, 1], ticks=[90, 10])
WALK = SHEET.animation([2, 0, 3, 0], ticks=6)


class Stroll(Scene):
    x: float = 40
    facing_left: bool = False
    walked: int = 0  # ticks since it set off

    def update(self, world: World) -> None:
        step = world.input.move.x * 0.6
        self.x = maths.clamp(self.x + step, 8, 152)
        self.walked = self.walked + 1 if step else 0
        if step:
            self.facing_left = step < 0

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#29366f")
        canvas.circle((126, 54), 11, "#f4f4d0")
        for frame in range(4):
            canvas.rect((40 + 20 * frame, 8, 18, 18), "#3b5dc9")
            canvas.image(SHEET[frame], (49 + 20 * frame, 17))
        canvas.rect((0, 96, 160, 24), "#1a1c2c")
        for x in range(0, 160, 16):
            canvas.rect((x, 96, 15, 5), "#566c86")
        frame = WALK.at(self.walked) if self.walked else STAND.at(canvas.tick)
        canvas.image(frame, (self.x, 96), anchor="bottom", flip="x" if self.facing_left else "")


game = Game(
    Stroll, name="animation", size=(160, 120), pixel_art=True, bot=lambda _: press("move.right")
)

if __name__ == "__main__":
    game.play()
