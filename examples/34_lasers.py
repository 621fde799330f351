"""Straight lasers warn first, curved ones ride on a trail, and each grazes once."""

from saisei import Canvas, Game, Scene, Script, Vec, World, script, wait
from saisei.kits.danmaku import CurvedLasers, Lasers, curve, ring

PICTURE_TICK = 85
BOSS = Vec(320, 170)


class Duel(Scene):
    ship: Vec = Vec(320, 420)
    beams: Lasers = Lasers()
    serpents: CurvedLasers = CurvedLasers(length=55, width=11, color="#ff3f9e")
    grazes: int = 0
    burnt: bool = False

    def enter(self, world: World) -> None:
        world.start(self.attack())

    @script
    def attack(self) -> Script:
        while True:
            self.serpents.fire(BOSS, ring(9), speed=3.2, motion=[curve(2.5, 50), curve(-2.5, 60)])
            for miss in (-50, 50, -25, 25, 0):
                self.beams.fire(BOSS, angle=BOSS.angle_to(self.ship) + miss, warning=50, ticks=40)
                yield wait(20)
            yield wait(40)

    def update(self, world: World) -> None:
        self.ship = world.bounds.clamp(self.ship + world.input.move * 3)
        self.beams.step()
        self.serpents.step(world.bounds)
        lasers = (self.beams, self.serpents)
        self.grazes += sum(len(each.graze(self.ship, radius=24)) for each in lasers)
        self.burnt = any(each.hit(self.ship, radius=3) for each in lasers)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0b0d1e")
        self.beams.draw(canvas)
        canvas.swarm(self.serpents)
        canvas.circle(self.ship, 6, "red" if self.burnt else "white")
        canvas.text(f"Grazes: {self.grazes}", (12, 10))


game = Game(Duel, name="lasers")

if __name__ == "__main__":
    game.play()
