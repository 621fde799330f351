"""Patterns multiply: `a * b` fires the whole of `b` from each bullet of `a`."""

from saisei import Canvas, Game, Look, Scene, Script, Vec, World, script, wait
from saisei.kits.danmaku import Barrage, aimed, fan, line, ring, spiral, spray, stack

PICTURE_TICK = 42


class Gallery(Scene):
    bullets: Barrage = Barrage(look=Look("rice", (13, 7), oriented=True))
    labels: dict[str, Vec] = {}

    def enter(self, world: World) -> None:
        world.start(self.show(world))

    @script
    def show(self, world: World) -> Script:
        while True:
            patterns = {
                "ring(28)": ring(28),
                "fan(7, 80) * stack(4, -0.3)": fan(7, 80) * stack(4, -0.3),
                "ring(5) * line(7, 70)": ring(5) * line(7, 70),
                "ring(4) * spiral(14, 9, every=3)": ring(4) * spiral(14, 9, every=3),
                "aimed() * stack(6, -0.25)": aimed() * stack(6, -0.25),
                "spray(rng, 60, faster=-1.4)": spray(world.rng, 60, faster=-1.4),
            }
            for place, (label, pattern) in enumerate(patterns.items()):
                center = self.labels[label] = Vec(110 + place % 3 * 210, 110 + place // 3 * 230)
                color = f"hsl({place * 55}, 100%, 62%)"
                self.bullets.fire(center, pattern, speed=1.9, color=color, life=48)
            yield wait(70)

    def update(self, world: World) -> None:
        self.bullets.step(world.bounds, target=world.input.pointer)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0b0d1e")
        canvas.swarm(self.bullets)
        for label, center in self.labels.items():
            canvas.text(label, center + (0, 104), "#aab2dc", size=13, anchor="center")


game = Game(Gallery, name="patterns")

if __name__ == "__main__":
    game.play()
