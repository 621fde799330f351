"""Every shape and joint, tumbling in a drum that the arrows turn. It replays to the bit."""

from saisei import Canvas, Game, Rect, Scene, Vec, World, press
from saisei.kits.physics import Body, Space

PICTURE_TICK = 200
MIDDLE = Vec(320, 240)


class Tumbler(Scene):
    space: Space = Space(gravity=Vec(0, 0.3))
    drum: Body | None = None

    def enter(self, world: World) -> None:
        space = self.space
        # The drum is five walls, welded to a hub that the game turns.
        self.drum = space.circle(MIDDLE, 10, kinematic=True)
        for angle in range(0, 360, 72):
            start, end = MIDDLE + Vec.polar(angle, 215), MIDDLE + Vec.polar(angle + 72, 215)
            space.weld(space.capsule(start, end, 10, layer="drum", ignores="drum"), self.drum)

        thigh, shin = space.capsule((230, 160), (290, 160), 11), space.box(Rect(290, 150, 60, 20))
        space.hinge(shin, thigh, (290, 160), limits=(-100, 20))
        wheel = space.circle((350, 160), 20, friction=1)
        space.hinge(wheel, shin, wheel.position, motor=8, torque=4000)
        wedge = space.polygon([(200, 300), (250, 290), (220, 250)])
        space.spring(wedge, space.circle((290, 300), 16, bounce=0.8), collide=True)
        crate = space.box(Rect(370, 270, 40, 40), spin=world.rng.uniform(-9, 9))
        space.distance(crate, space.circle((420, 220), 13), slack=True, collide=True)

    def update(self, world: World) -> None:
        if self.drum:
            self.drum.spin = 1 + world.input.move.x * 2
        self.space.step()

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#161a28")
        self.space.draw(canvas)


game = Game(
    Tumbler,
    name="tumbler",
    size=(640, 480),
    bot=lambda world: press("move.left") if world.tick % 400 > 300 else press(),
)

if __name__ == "__main__":
    game.play()
