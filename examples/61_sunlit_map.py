"""A tile map under a circling sun: its pergola layer is raised, and its posts stand up."""

from saisei import Camera, Canvas, Game, Scene, Sheet, Sun, Vec, World
from saisei.kits.tilemap import TileMap

PICTURE_TICK = 200
CAT = Sheet("art/cat.png", 16, 16)
ROOF = 32


class Courtyard(Scene):
    map: TileMap | None = None
    cat: Vec = Vec(180, 165)
    camera: Camera = Camera(position=Vec(176, 136))

    def enter(self, world: World) -> None:
        self.map = world.asset(TileMap, "courtyard.tmx")

    def update(self, world: World) -> None:
        assert self.map
        self.cat = self.map.bounds.grown(-12).clamp(self.cat + world.input.move)
        self.camera.follow(self.cat)
        self.camera.keep_inside(world, self.map.bounds)

    def draw(self, canvas: Canvas) -> None:
        assert self.map
        sun = Sun(direction=canvas.tick / 4, elevation=45, softness=1)
        with canvas.camera(self.camera), canvas.sunlight(sun):
            self.map.draw(canvas, "ground")
            with canvas.upright(thickness=4):
                canvas.image(CAT[0], self.cat, anchor="bottom", z=self.cat.y)
                for post in self.map.objects("post"):
                    x, y = post.position
                    canvas.rect((x - 2, y - ROOF, 4, ROOF), "#9a6c44", z=y)
            with canvas.flat(ROOF):
                self.map.draw(canvas, "pergola", z=1000)


game = Game(Courtyard, name="sunlit-map", size=(320, 240), pixel_art=True)

if __name__ == "__main__":
    game.play()
