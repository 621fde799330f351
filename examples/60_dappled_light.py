"""Walk under a tree with the arrow keys, and flecks of sunlight slide over you."""

from saisei import Canvas, Game, Random, Scene, Sun, Vec, World, maths, picture

TREE = Vec(230, 260)


@picture(340, 220)
def leaves(canvas: Canvas, seed: int, color: str) -> None:
    rng = Random(seed)
    for _ in range(125):
        x, y = Vec.polar(rng.uniform(0, 360), maths.sqrt(rng.random()))
        canvas.circle((170 + x * 155, 110 + y * 95), rng.uniform(5, 12), color)


class Garden(Scene):
    walker: Vec = Vec(350, 380)

    def update(self, world: World) -> None:
        self.walker += world.input.move * 2

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#b5d178")
        with canvas.sunlight(Sun(direction=35, elevation=48, color="#fff6dc")):
            with canvas.upright(TREE.y, thickness=24):
                canvas.rect((TREE.x - 12, TREE.y - 150, 24, 150), "#8a6240", corner=5, z=TREE.y)
            x, y = self.walker
            with canvas.upright(y, thickness=12):
                canvas.rect((x - 16, y - 56, 32, 56), "white", corner=12, z=y)
                canvas.circle((x, y - 68), 14, "#ffd9b0", z=y)
            for layer, color in enumerate(("#4f9a48", "#7dbb52")):
                height, sway = 135 + 25 * layer, 5 * maths.sin(canvas.tick * (1.5 + layer))
                with canvas.flat(height):
                    canvas.image(leaves(layer, color), TREE + (sway, -height), z=1000)


game = Game(Garden, name="dappled-light")

if __name__ == "__main__":
    game.play()
