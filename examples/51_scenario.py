"""A writer's text file played over a game's own scene, with flags going in and coming out."""

from saisei import Canvas, Game, Scene, Script, World, script
from saisei.kits.story import play_scenario


class Shop(Scene):
    coins: int = 7
    apples: int = 0

    def enter(self, world: World) -> None:
        world.start(self.visit(world))

    @script
    def visit(self, world: World) -> Script:
        flags = yield from play_scenario(world, "stories/shop.txt", flags={"coins": self.coins})
        self.coins, self.apples = flags["coins"], flags["apples"]

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#27443a")
        for stripe in range(16):
            canvas.rect((stripe * 40, -20, 40, 100), ("#d5524f", "#f4f1ea")[stripe % 2], corner=20)
        canvas.text(f"Coins: {self.coins}    Apples: {self.apples}", (320, 100), anchor="top")


game = Game(Shop, name="scenario")

if __name__ == "__main__":
    game.play()
