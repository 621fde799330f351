"""Cherry petals drift behind and in front of a figure, by their `z`."""

from saisei import Canvas, Game, Scene, State, Vec, World, maths, mix, picture


@picture(24, 16)
def petal_picture(canvas: Canvas) -> None:
    edge = [(0, 8), (5, 3.5), (11, 1), (17, 0.5), (23, 4), (19.5, 8)]
    canvas.polygon(edge + [(x, 16 - y) for x, y in reversed(edge)], "#ffd3e0")
    canvas.polygon([(0, 8), (9, 5), (13, 8), (9, 11)], "#ff9fbd", opacity=0.6)


@picture(640, 480)
def evening(canvas: Canvas) -> None:
    for y in range(0, 480, 2):
        canvas.rect((0, y, 640, 2), mix("#1b1844", "#d9738f", y / 480))
    canvas.circle((330, 230), 150, "#fff1dc", opacity=0.08)
    canvas.circle((330, 230), 125, "#ffeed6")
    for height, color, turn in ((385, "#6b3f73", 40), (430, "#2c1f47", 250)):
        ridge = [(x, height + 18 * maths.sin(x / 2 + turn)) for x in range(0, 641, 8)]
        canvas.polygon([*ridge, (640, 480), (0, 480)], color)


@picture(240, 330)
def figure(canvas: Canvas) -> None:
    """Someone in a kimono, seen from behind, under a parasol."""
    canvas.line((140, 30), (108, 160), "#1d1433", width=3)
    rim = [Vec.polar(angle, 1) for angle in range(180, 361, 15)]
    dome = [Vec(x * 100, y * 42).rotated(14) + (134, 56) for x, y in rim]
    canvas.polygon(dome, "#b3264a")
    for share in (0.2, 0.4, 0.6, 0.8):
        canvas.line(dome[6], dome[0].lerp(dome[-1], share), "#7d1838", width=2)
    canvas.rect((103, 100, 14, 26), "#f0c9b4")
    canvas.polygon([(96, 118), (124, 118), (140, 132), (132, 200), (138, 290), (146, 324),
                    (76, 324), (84, 280), (88, 200), (80, 132)], "#2d2a66")  # fmt: skip
    canvas.polygon([(82, 130), (62, 176), (60, 244), (84, 248), (92, 180)], "#3b387f")
    canvas.polygon([(138, 130), (158, 172), (162, 238), (138, 244), (128, 180)], "#3b387f")
    canvas.rect((87, 176, 46, 26), "#d9a441")
    canvas.rect((96, 170, 28, 40), "#f2c764", corner=5)
    canvas.circle((110, 92), 19, "#1d1433")
    canvas.circle((107, 74), 11, "#1d1433")
    canvas.circle((122, 81), 4, "#ff9fbd")


class Petal(State):
    position: Vec
    depth: float  # the figure stands at 1: nearer petals are larger, faster and in front
    phase: float


class Blossom(Scene):
    petals: list[Petal] = []

    def enter(self, world: World) -> None:
        uniform = world.rng.uniform
        for _ in range(140):
            position = Vec(uniform(0, 680), uniform(0, 520))
            depth = world.rng.choice((0.4, 0.4, 0.6, 0.6, 0.8, 1.1, 1.4))
            self.petals.append(Petal(position=position, depth=depth, phase=uniform(0, 360)))

    def update(self, world: World) -> None:
        for petal in self.petals:
            petal.phase += 2
            x, y = petal.position + Vec(maths.sin(petal.phase) - 0.8, 1) * petal.depth
            petal.position = Vec(x % 680, y % 520)

    def draw(self, canvas: Canvas) -> None:
        canvas.image(evening(), canvas.bounds.center)
        canvas.image(figure(), (330, 452), anchor="bottom", z=1)
        for petal in self.petals:
            tumble = 0.7 + 0.3 * maths.cos(petal.phase * 2)
            canvas.image(
                petal_picture(),
                petal.position - (20, 20),
                angle=petal.phase,
                scale=(petal.depth, petal.depth * tumble),
                tint="white" if petal.depth > 1 else "#f3b4cc",
                z=petal.depth,
            )


game = Game(Blossom, name="cherry-petals")

if __name__ == "__main__":
    game.play()
