"""A tile map as rigid ground: roll a ball over its slopes with the arrows, and jump with Z."""

from saisei import Canvas, Game, Rect, Scene, Vec, World, press
from saisei.kits.physics import Body, Space
from saisei.kits.tilemap import Level, TileMap

PICTURE_TICK = 70


class Roll(Scene):
    level: Level
    space: Space
    ball: Body

    def update(self, world: World) -> None:
        self.ball.spin += world.input.move.x * 4
        on_floor = any(contact.normal.y > 0.5 for contact in self.space.touching(self.ball))
        if on_floor and world.input.pressed("fire"):
            self.ball.apply_impulse(Vec(0, -5) * self.ball.mass)
        self.space.step()

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#34506e")
        with canvas.moved(Vec(0, 0), zoom=2):
            self.level.draw(canvas)
            self.space.draw(canvas)


class Start(Scene):
    def enter(self, world: World) -> None:
        level = Level(map=world.asset(TileMap, "art/hill.tmx"))
        space = Space(gravity=Vec(0, 0.25))
        space.level(level)
        for x in (0, level.map.bounds.right):
            space.segment((x, -200), (x, level.map.bounds.bottom))
        for x in (150, 200, 240):
            space.box(Rect(x, 10, 12, 12), density=0.3)
        ball = space.circle((24, 100), 7, friction=2, spin_damping=0.15)
        world.replace(Roll(level=level, space=space, ball=ball))


game = Game(Start, name="rolling-level", size=(640, 352), bot=lambda _: press("move.right"))

if __name__ == "__main__":
    game.play()
