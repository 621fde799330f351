"""A camera that turns, so that the car always points up. Left and right steer."""

from saisei import Camera, Canvas, Game, Scene, Vec, World, picture

CROPS = ("#7fae4e", "#c9b458", "#5c9648", "#a8be5a", "#b98d52")
FIELD = 160


@picture(36, 20)
def car(canvas: Canvas) -> None:
    canvas.rect((0, 0, 36, 20), "#e8402c", corner=6)
    canvas.rect((7, 3, 19, 14), "#243044", corner=4)
    canvas.rect((10, 3, 10, 14), "#ff6a50")


class Drive(Scene):
    place: Vec = Vec()
    heading: float = -90
    camera: Camera = Camera()

    def update(self, world: World) -> None:
        self.heading += 2.5 * world.input.move.x + 0.3
        self.place += Vec.polar(self.heading, 2.3)
        self.camera.follow(self.place)
        self.camera.angle += (self.heading + 90 - self.camera.angle) * 0.1

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#d8cfb0")
        with canvas.camera(self.camera):
            view = canvas.view  # an upright box around all that shows
            for row in range(int(view.y // FIELD), int(view.bottom // FIELD) + 1):
                for column in range(int(view.x // FIELD), int(view.right // FIELD) + 1):
                    x, y = column * FIELD, row * FIELD
                    canvas.rect((x + 12, y + 12, 136, 136), CROPS[(row * 3 + column) % 5], corner=8)
                    for furrow in range(28, 140, 16):
                        canvas.rect((x + 22, y + furrow, 116, 4), "black", opacity=0.1)
                    canvas.circle((x + 24, y + 24), 17, "#2f6b3c")
            canvas.image(car(), self.place, angle=self.heading)
        compass = Vec(595, 45)
        canvas.circle(compass, 32, "#10141cc0")
        canvas.text("N", compass + Vec.polar(-90 - self.camera.angle, 19), anchor="center")


game = Game(Drive, name="turning", size=(640, 360))

if __name__ == "__main__":
    game.play()
