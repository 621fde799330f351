"""A whole game: dodge the spiral with the arrow keys. F5 saves, F9 loads and Tab rewinds."""

from saisei import Canvas, Game, Scene, Script, Swarm, Vec, World, script, wait


class Sky(Scene):
    ship: Vec = Vec(320, 400)
    bullets: Swarm = Swarm()

    def enter(self, world: World) -> None:
        world.start(self.spiral(world))

    @script
    def spiral(self, world: World) -> Script:
        angle = world.rng.uniform(0, 360)
        while True:
            self.bullets.ring(Vec(320, 120), count=24, speed=2, angle=angle)
            angle += 7
            yield wait(5)

    def update(self, world: World) -> None:
        self.ship += world.input.move * 3
        self.bullets.step(world.bounds)
        if self.bullets.hit(self.ship, radius=3):
            world.replace(Sky())

    def draw(self, canvas: Canvas) -> None:
        canvas.swarm(self.bullets)
        canvas.circle(self.ship, 4, "white")


game = Game(Sky, name="sky", size=(640, 480))

if __name__ == "__main__":
    game.play()
