"""Moving platforms: a lift that carries, and a block that also pushes."""

from saisei import Canvas, Game, Rect, Scene, Vec, World, maths
from saisei.kits.tilemap import Level, TileMap


def lift_at(tick: int) -> Rect:
    return Rect(84 + 14 * maths.sin(tick), 92 + 40 * maths.cos(tick * 1.5), 36, 5)


def block_at(tick: int) -> Rect:
    return Rect(248 + 22 * maths.sin(tick * 2), 116, 16, 16)


class Ride(Scene):
    level: Level | None = None
    hero: Rect = Rect(96, 110, 10, 14)
    fall: float = 0
    lift: Rect = lift_at(0)
    block: Rect = block_at(0)

    def enter(self, world: World) -> None:
        self.level = Level(map=world.asset(TileMap, "art/cave.ldtk"), solid=("earth",))

    def update(self, world: World) -> None:
        keys, lift, block = world.input, lift_at(world.tick), block_at(world.tick)
        move = self.level.move(
            self.hero,
            (keys.move.x * 1.5, self.fall),
            drop=keys.held("move.down"),
            # Each is where it is now, and how far it has just come.
            platforms=[(lift, Vec(lift.x - self.lift.x, lift.y - self.lift.y))],
            solids=[(block, Vec(block.x - self.block.x, 0))],
        )
        self.hero, self.lift, self.block = move.box, lift, block
        self.fall = -5 if move.floor and keys.pressed("fire") else move.velocity.y + 0.25

    def draw(self, canvas: Canvas) -> None:
        canvas.clear(self.level.map.background)
        self.level.draw(canvas)
        canvas.rect(self.lift, "#c9975b")
        canvas.rect(self.block, "#94b0c2")
        canvas.rect(self.hero, "orangered", corner=3)


game = Game(Ride, name="lifts", size=(320, 176), pixel_art=True)

if __name__ == "__main__":
    game.play()
