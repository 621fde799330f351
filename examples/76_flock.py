"""Fish that flock, and flee from a pike that hunts the nearest."""

from saisei import Canvas, Crowd, Game, Scene, Vec, World, picture

PICTURE_TICK = 400


@picture(12, 6)
def fish(canvas: Canvas) -> None:
    canvas.polygon([(0, 0), (4, 3), (0, 6)], "white")
    canvas.rect((3, 1, 9, 4), "white", corner=2)


class Pond(Scene):
    shoal: Crowd = Crowd(fish(), radius=3)
    pike: Vec = Vec(0, 0)
    heading: Vec = Vec(1, 1)

    def enter(self, world: World) -> None:
        for _ in range(700):
            place = world.rng.uniform(0, 640), world.rng.uniform(0, 480)
            tint = world.rng.choice(["#9fe3ff", "#6cc4f0", "#e0f7ff"])
            self.shoal.add(place, Vec.polar(world.rng.uniform(0, 360)), tint=tint)

    def update(self, world: World) -> None:
        shoal = self.shoal
        if prey := shoal.nearest(self.pike):
            self.heading = (self.heading + (prey.position - self.pike).limited(0.05)).limited(1.5)
        self.pike += self.heading
        shoal.flock(1.8, within=28)
        shoal.flee(self.pike, 3, within=70, agility=0.2)
        shoal.separate()
        shoal.step()
        shoal.x, shoal.y = shoal.x % 640, shoal.y % 480
        shoal.face()

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0d2b45")
        canvas.crowd(self.shoal)
        canvas.image(fish(), self.pike, angle=self.heading.angle, scale=4, tint="#ff8a5c")


game = Game(Pond, name="flock")

if __name__ == "__main__":
    game.play()
