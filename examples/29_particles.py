"""Particles ride on a swarm. Click for another firework."""

from saisei import Canvas, Game, Particles, Scene, World

COLORS = (["gold", "tomato"], ["#7fe3ff", "#4f7bff"], ["#ff4f8b", "#c58bff"])


class Fireworks(Scene):
    sparks: Particles = Particles(pull=(0, 0.035), drag=0.035, fade=40)

    def update(self, world: World) -> None:
        clicked = world.input.pressed("click")
        if clicked or world.tick % 25 == 0:
            somewhere = (world.rng.uniform(100, 540), world.rng.uniform(100, 260))
            place, colors = world.input.pointer if clicked else somewhere, world.rng.choice(COLORS)
            self.sparks.burst(place, count=350, speed=5.5, life=110, color=colors)
        self.sparks.burst((320, 480), count=6, speed=11, life=50, angle=-90, spread=24)
        self.sparks.step()

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#070915")
        canvas.swarm(self.sparks)


game = Game(Fireworks, name="particles")

if __name__ == "__main__":
    game.play()
