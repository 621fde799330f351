"""A bullet's motion is a list of steps, and a plain function over columns is one too."""

from saisei import Canvas, Game, Look, Scene, Script, World, script, wait
from saisei.kits.danmaku import Barrage, Columns, accelerate, cos_sin, hold, ring, split

PICTURE_TICK = 170
RICE = Look("rice", (16, 9), oriented=True)


def snow(flakes: Columns) -> None:
    flakes.vx = 0.6 * cos_sin(flakes.age * 4)[0]


class Fireworks(Scene):
    bullets: Barrage = Barrage()

    def enter(self, world: World) -> None:
        world.start(self.attack(world))

    @script
    def attack(self, world: World) -> Script:
        petals = split(ring(18), speed=0, look=RICE, motion=accelerate(1.5, 60, turn=1))
        while True:
            for color in ("#ff5fb4", "#2fd9ff", "#ffd23d"):
                bloom = [accelerate(0, 45, turn=2), hold(10), petals]
                self.bullets.fire((320, 240), ring(6), speed=6, motion=bloom, color=color)
                yield wait(40)

    def update(self, world: World) -> None:
        start, flake = (world.rng.uniform(0, 640), 0), Look(size=6)
        self.bullets.fire(start, speed=2.5, motion=snow, look=flake, color="white")
        self.bullets.step(world.bounds)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0b0d1e")
        canvas.swarm(self.bullets)


game = Game(Fireworks, name="motions")

if __name__ == "__main__":
    game.play()
