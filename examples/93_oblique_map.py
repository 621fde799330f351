"""Tiled 1.12: an oblique map, with a half-clear capsule that holds a list.

Its tiles are a Wang set. Try the terrain brush, T, in `saisei map edit examples/art/shore.tmj`.
"""

from saisei import Canvas, Game, Scene, World
from saisei.kits.tilemap import TileMap


class Shore(Scene):
    map: TileMap | None = None

    def enter(self, world: World) -> None:
        self.map = world.asset(TileMap, "art/shore.tmj")

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#1a1c2c")
        (wreck,) = self.map.objects("wreck")
        with canvas.moved(canvas.bounds.center - self.map.bounds.center * 2, zoom=2):
            self.map.draw(canvas)
            canvas.polygon(wreck.points, "#7d5136", opacity=wreck.opacity)
        coins, thing = wreck.properties["loot"]
        canvas.text(
            f"The {wreck.name} holds {coins} coins and {thing}", (320, 340), anchor="center"
        )


game = Game(Shore, name="oblique", size=(640, 360), pixel_art=True)

if __name__ == "__main__":
    game.play()
