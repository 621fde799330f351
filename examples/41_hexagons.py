"""A hexagonal map: find the cell under the pointer, and click to change its tile."""

from saisei import Canvas, Game, Scene, Vec, World, press
from saisei.kits.tilemap import Level, TileMap

CORNER = Vec(26, 26)


class Island(Scene):
    level: Level | None = None
    cell: tuple[int, int] = (0, 0)

    def enter(self, world: World) -> None:
        self.level = Level(map=world.asset(TileMap, "art/island.tmj"))

    def update(self, world: World) -> None:
        assert self.level
        self.cell = self.level.map.cell_at(world.input.pointer - CORNER)
        if world.input.pressed("click") and (tile := self.level["Land", *self.cell]):
            self.level["Land", *self.cell] = tile % 4 + 1

    def draw(self, canvas: Canvas) -> None:
        assert self.level
        canvas.clear("#12233f")
        with canvas.moved(CORNER):
            self.level.draw(canvas)
            if tile := self.level.map.tile(self.level["Land", *self.cell]):
                canvas.polygon(self.level.map.cell_outline(self.cell), "white", width=3)
                canvas.text(
                    tile.type,
                    self.level.map.cell_box(self.cell).center - (0, 36),
                    anchor="center",
                    outline="black",
                )


game = Game(Island, name="hexagons", size=(640, 400), bot=lambda _: press(pointer=(330, 200)))

if __name__ == "__main__":
    game.play()
