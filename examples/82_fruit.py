"""Merging fruit: two of a kind that touch become the next. Arrows aim, and Z drops."""

from saisei import Canvas, Game, InputFrame, Rect, Scene, Tone, Vec, World, maths, press
from saisei.kits.physics import Space

PICTURE_TICK = 1410
COLORS = ["#d6304a", "#8e5bd0", "#ffa531", "#f2663a", "#f5d547", "#ff9fb0", "#9ccf5a", "#2f9950"]
RADII = [12, 17, 23, 30, 38, 48, 60, 74]
JAR = Rect(170, 110, 300, 350)


class Jar(Scene):
    space: Space = Space(gravity=Vec(0, 0.3))
    x: float = 320
    next_kind: int = 0
    delay: int = 0
    score: int = 0

    def enter(self, world: World) -> None:
        self.space.box(Rect(JAR.x - 20, JAR.bottom, JAR.width + 40, 20), static=True)
        for x in (JAR.x - 20, JAR.right):
            self.space.box(Rect(x, -200, 20, 660), static=True)

    def update(self, world: World) -> None:
        radius = RADII[self.next_kind]
        self.x = maths.clamp(self.x + world.input.move.x * 4, JAR.x + radius, JAR.right - radius)
        self.delay -= 1
        if world.input.held("fire") and self.delay <= 0:
            self.add(Vec(self.x + world.rng.uniform(-0.5, 0.5), 60), self.next_kind)
            self.next_kind, self.delay = world.rng.randrange(4), 30
        self.space.step()
        for a, b, point, _normal, _impulse in self.space.began:
            # One of them may have merged already, earlier in this list.
            if a.alive and b.alive and a.data == b.data and a.data < len(RADII) - 1:
                self.space.remove(a)
                self.space.remove(b)
                self.add(point, a.data + 1)
                self.score += 2**a.data
                world.audio.play(Tone.named("coin"))
        above = self.space.in_box(Rect(JAR.x, JAR.y - 1, JAR.width, 1), layers="fruit")
        if any(fruit.velocity.length < 0.05 and self.space.touching(fruit) for fruit in above):
            world.replace(Jar(), effect="fade")

    def add(self, position: Vec, kind: int) -> None:
        self.space.circle(
            position, RADII[kind], data=kind, layer="fruit", bounce=0.1, spin_damping=0.05
        )

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#f7e3b5")
        canvas.rect(JAR.grown(8), "#b98a4e", corner=8)
        canvas.rect(Rect(JAR.x, JAR.y - 8, JAR.width, JAR.height + 8), "#fff6de")
        canvas.line((JAR.x, JAR.y), (JAR.right, JAR.y), "#e8505b", opacity=0.5)
        for fruit in self.space.bodies:
            if fruit.data is not None:
                draw_fruit(canvas, fruit.position, fruit.angle, fruit.data)
        if self.delay <= 10:
            draw_fruit(canvas, Vec(self.x, 60), 0, self.next_kind)
        canvas.text(f"Score {self.score}", (20, 16), "#6b4a24", size=22)


def draw_fruit(canvas: Canvas, position: Vec, angle: float, kind: int) -> None:
    radius = RADII[kind]
    canvas.circle(position, radius, COLORS[kind])
    canvas.circle(position - Vec(0.4, 0.45) * radius, radius / 5, "white", opacity=0.35)
    for side in (-0.3, 0.3):
        canvas.circle(position + Vec(side, 0).rotated(angle) * radius, 1 + radius / 14, "#3b2a20")
    smile = [position + Vec.polar(angle + turn, radius * 0.35) for turn in range(50, 131, 20)]
    canvas.polygon(smile, "#3b2a20", width=1.5, closed=False)


def bot(world: World) -> InputFrame:
    return press("fire", "move.left" if world.tick % 170 < 85 else "move.right")


game = Game(Jar, name="fruit", size=(640, 480), bot=bot)

if __name__ == "__main__":
    game.play()
