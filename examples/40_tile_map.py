"""A map from Tiled or the editor: slopes, a one-way ledge, coins that vanish, and a trigger."""

from saisei import Canvas, Game, Rect, Scene, Vec, World, press
from saisei.kits.tilemap import Level, TileMap, Triggers

PICTURE_TICK = 105


class Walk(Scene):
    level: Level
    triggers: Triggers
    hero: Rect = Rect(24, 100, 10, 14)
    fall: float = 0

    def update(self, world: World) -> None:
        keys = world.input
        move = self.level.move(self.hero, (keys.move.x * 2, self.fall), drop=keys.held("move.down"))
        self.hero = move.box
        self.fall = -5 if move.floor and keys.pressed("fire") else move.velocity.y + 0.25
        for cell, _ in self.level.tiles_in("Coins", self.hero):
            self.level["Coins", *cell] = 0  # hold Tab, and it comes back
        self.triggers.update(self.hero)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#8fd0f0")
        with canvas.moved(Vec(0, 0), zoom=2):
            self.level.draw(canvas)
            canvas.rect(self.hero, "orangered", corner=3)
        for sign in self.triggers.inside("sign"):
            canvas.text(sign.properties["text"], (320, 50), "black", size=20, anchor="center")


class Start(Scene):
    def enter(self, world: World) -> None:
        hill = world.asset(TileMap, "art/hill.tmx")
        world.replace(Walk(level=Level(map=hill), triggers=Triggers(map=hill)))


game = Game(
    Start, name="tile-map", size=(640, 352), pixel_art=True, bot=lambda _: press("move.right")
)

if __name__ == "__main__":
    game.play()
