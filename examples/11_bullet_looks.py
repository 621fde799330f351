"""Each bullet of a swarm has its own look and colour, and is still drawn in one call."""

from saisei import Canvas, Game, Look, Scene, Swarm, World

LOOKS = {
    "soft": (Look(), "#ff4f8b"),
    "ring": (Look("ring", 22), "#4fd8ff"),
    "rice": (Look("rice", (22, 10), oriented=True), "#5ce08a"),
    "star": (Look("star", 22), "#ffe066"),
    "glow": (Look("glow", 40, additive=True), "#b36bff"),
    "square": (Look("square", 7), "#ff9f43"),
}


def center_of(number: int) -> tuple[int, int]:
    return 110 + 210 * (number % 3), 110 + 230 * (number // 3)


class Fountains(Scene):
    bullets: Swarm = Swarm()

    def update(self, world: World) -> None:
        if world.tick % 20 == 0:
            for number, (look, color) in enumerate(LOOKS.values()):
                style = {"look": look, "color": color, "life": 80, "turn": 0.6}
                self.bullets.ring(center_of(number), count=10, speed=1.1, angle=world.tick, **style)
        self.bullets.step(world.bounds)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        canvas.swarm(self.bullets)
        for number, name in enumerate(LOOKS):
            x, y = center_of(number)
            canvas.text(name, (x, y + 100), "#8a92b8", anchor="top")


game = Game(Fountains, name="bullet-looks")

if __name__ == "__main__":
    game.play()
