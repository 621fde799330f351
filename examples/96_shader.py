"""A shader of your own, from art/ripples.glsl. The arrows move the drop.

It needs OpenGL or a browser. In software the group is drawn plain.
"""

from saisei import Canvas, Game, Scene, Shader, Vec, World

PICTURE_RENDERER = "opengl"


class Pond(Scene):
    drop: Vec = Vec(400, 200)

    def update(self, world: World) -> None:
        self.drop += world.input.move * 4

    def draw(self, canvas: Canvas) -> None:
        with canvas.group(filters=Shader("art/ripples.glsl", drop=self.drop, glint="#a0e8ff")):
            canvas.gradient(canvas.bounds, ["#0e5a78", "#082848"])
            for row in range(9):
                for column in range(row % 2, 16, 2):
                    canvas.rect((column * 40, row * 40, 40, 40), "#58c8d8", opacity=0.2)
            canvas.text("still water", (320, 170), size=72, anchor="center")
        canvas.text("This is outside the group", (12, 332))


game = Game(Pond, name="shader", size=(640, 360))

if __name__ == "__main__":
    game.play()
