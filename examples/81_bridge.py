"""A car on a bridge of hinged planks. Its wheels are hinges with motors: drive with the arrows."""

from saisei import Canvas, Game, Rect, Scene, Vec, World, press
from saisei.kits.physics import Body, Joint, Space

PICTURE_TICK = 150
OUTLINE = [(42, 200), (42, 186), (56, 172), (82, 172), (108, 189), (108, 200)]


class Bridge(Scene):
    space: Space = Space(gravity=Vec(0, 0.2))
    car: Body | None = None
    axles: list[Joint] = []

    def enter(self, world: World) -> None:
        space = self.space
        for bank in (Rect(0, 220, 140, 140), Rect(500, 220, 140, 140)):
            space.box(bank, static=True, data="#4d7a52")
        for x in (0, 640):
            space.segment((x, -500), (x, 220))
        last = None
        for number in range(15):
            start, end = sagging(number), sagging(number + 1)
            plank = Rect.around(start.lerp(end, 0.5), 23, 8)
            body = space.box(plank, angle=start.angle_to(end), density=3, data="#a9703e")
            space.hinge(body, last, start)
            last = body
        space.hinge(body, None, end)
        self.car = space.polygon(OUTLINE, data="#e8505b")
        for x in (52, 98):
            wheel = space.circle((x, 207), 11, friction=2, density=2)
            self.axles.append(space.hinge(wheel, self.car, wheel.position, motor=0, torque=3000))

    def update(self, world: World) -> None:
        for axle in self.axles:
            axle.motor = world.input.move.x * 10
        self.space.step()

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#bfe3f2")
        canvas.rect((0, 325, 640, 35), "#4f8fc0")
        for body in self.space.bodies:
            if body.radius:
                canvas.circle(body.position, body.radius, "#262b3d")
                spoke = Vec.polar(body.angle, 7)
                canvas.line(body.position - spoke, body.position + spoke, "#d5d9e5", width=3)
            elif body.data:
                canvas.polygon(body.corners, body.data)


def sagging(number: int) -> Vec:
    """Where the planks meet. A bridge needs some slack, as a real one does."""
    return Vec(140 + 24 * number, 224 + number * (15 - number) * 0.35)


game = Game(
    Bridge,
    name="bridge",
    size=(640, 360),
    bot=lambda world: press("move.right" if world.tick % 600 < 300 else "move.left"),
)

if __name__ == "__main__":
    game.play()
