"""An LDtk project: an int-grid to collide with, and doors that refer to each other. Up enters."""

from saisei import Canvas, Game, Rect, Scene, World, press
from saisei.kits.tilemap import Level, TileMap


class Room(Scene):
    level: Level | None = None
    hero: Rect = Rect(24, 60, 10, 14)
    fall: float = 0

    def enter(self, world: World) -> None:
        self.load(world, "art/cave.ldtk#West")

    def load(self, world: World, name: str) -> None:
        self.level = Level(map=world.asset(TileMap, name), solid=("earth",))

    def update(self, world: World) -> None:
        keys = world.input
        move = self.level.move(self.hero, (keys.move.x * 1.5, self.fall))
        self.hero = move.box
        self.fall = -5 if move.floor and keys.pressed("fire") else move.velocity.y + 0.25
        for door in self.level.map.objects("Door"):
            if keys.pressed("move.up") and door.overlaps(self.hero):
                self.load(world, door.properties["to"]["map"])
                (other,) = self.level.map.objects(name=door.properties["to"]["name"])
                self.hero = Rect.around(other.box.center, 10, 14)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear(self.level.map.background)
        self.level.draw(canvas)
        for door in self.level.map.objects("Door"):
            canvas.rect(door.box, "#c9975b", corner=3)
        canvas.rect(self.hero, "orangered", corner=3)
        canvas.text(self.level.map.properties["level"], (24, 22), size=12)


game = Game(Room, name="ldtk", size=(320, 176), pixel_art=True, bot=lambda _: press("move.right"))

if __name__ == "__main__":
    game.play()
