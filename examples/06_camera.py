"""A camera follows you. Arrows move, the wheel zooms, Z shakes, and a click plants a tree."""

from saisei import Camera, Canvas, Game, Rect, Scene, Vec, World, maths, picture, press

LEVEL = Rect(0, 0, 1600, 1200)


@picture(64, 88)
def tree(canvas: Canvas) -> None:
    canvas.rect((27, 62, 10, 26), "#6b4630", corner=3)
    for top, reach, color in ((30, 31, "#1f6f4a"), (15, 25, "#2a8a58"), (0, 18, "#3aa869")):
        canvas.polygon([(32, top), (32 + reach, top + 40), (32 - reach, top + 40)], color)


class Forest(Scene):
    hero: Vec = LEVEL.center
    camera: Camera = Camera(position=LEVEL.center, zoom=1.25)
    trees: list[Vec] = []

    def enter(self, world: World) -> None:
        self.trees = [Vec(world.rng.randrange(1600), world.rng.randrange(1200)) for _ in range(170)]

    def update(self, world: World) -> None:
        self.hero = LEVEL.clamp(self.hero + world.input.move * 3)
        self.camera.zoom = maths.clamp(self.camera.zoom + world.input.wheel / 8, 0.5, 3)
        self.camera.follow(self.hero)
        self.camera.keep_inside(world, LEVEL)
        if world.input.pressed("fire"):
            self.camera.shake(world, 10)
        if world.input.pressed("click"):
            self.trees.append(self.camera.to_level(world, world.input.pointer))

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#15352e")
        with canvas.camera(self.camera):
            near = canvas.view.grown(90)
            for foot in filter(near.contains, self.trees):
                canvas.image(tree(), foot, anchor="bottom", z=foot.y)  # lower is nearer
            canvas.circle(self.hero - (0, 12), 12, "#ffd27f", z=self.hero.y)
        with canvas.moved((504, 16), zoom=0.075), canvas.group(LEVEL, z=LEVEL.bottom + 100):
            canvas.clear("#0b1a18")
            for foot in self.trees:
                canvas.circle(foot, 20, "#2a8a58")
            canvas.rect(self.camera.view(canvas), "white", width=14)


game = Game(Forest, name="camera", bot=lambda _: press(move=(1, 0.4)))

if __name__ == "__main__":
    game.play()
