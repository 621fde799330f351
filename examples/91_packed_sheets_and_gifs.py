"""A TexturePacker sheet, whose frames are trimmed and turned, and an animated GIF."""

from saisei import Animation, Atlas, Canvas, Game, Scene, World


class Treasury(Scene):
    spin: Animation | None = None
    flame: Animation | None = None

    def enter(self, world: World) -> None:
        # Frames named spin_1.png to spin_6.png make the animation "spin".
        self.spin = world.asset(Atlas, "art/coins.json").animation("spin", ticks=5)
        self.flame = world.asset(Atlas, "art/flame.gif").animation()

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#1a1c2c")
        canvas.image("art/coins.png", (80, 20), opacity=0.5)  # the sheet, as it was packed
        for number in range(4):
            canvas.image(self.spin.at(canvas.tick + 5 * number), (47 + 22 * number, 62))
        for x in (18, 142):
            canvas.rect((x - 3, 70, 6, 30), "#566c86")
            canvas.image(self.flame.at(canvas.tick + x), (x, 71), "bottom")


game = Game(Treasury, name="packed", size=(160, 100), pixel_art=True)

if __name__ == "__main__":
    game.play()
