"""Night by multiplying: lights are added to a dark group, which then multiplies the scene."""

from saisei import Canvas, Game, Rect, Scene, Vec, World, maths

LAMPS = {Vec(110, 90): "#ff9838", Vec(530, 100): "#4890ff", Vec(500, 280): "#ff48a0"}


def light(canvas: Canvas, at: Vec, radius: float, color: str) -> None:
    box = Rect.around(at, 2 * radius, 2 * radius)
    canvas.gradient(box, {0.1: color, 1: "black"}, radial=True, additive=True)


class Courtyard(Scene):
    lantern: Vec = Vec(270, 210)

    def update(self, world: World) -> None:
        self.lantern += world.input.move * 3

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#5a5650")
        for row in range(15):
            for column in range(15):
                grey = 185 + (row * row * 7 + column * 13) % 5 * 14
                stone = column * 48 - row % 2 * 24, row * 24, 45, 21
                canvas.rect(stone, (grey, grey - 6, grey - 16), corner=4)
        with canvas.group(blend="multiply"):
            canvas.clear("#161c38")
            for place, color in LAMPS.items():
                light(canvas, place, 150, color)
            light(canvas, self.lantern, 130 + round(3 * maths.sin(canvas.tick * 17)), "#ffe8b0")
        for place in (*LAMPS, self.lantern):
            canvas.circle(place, 9, "#282018")
            canvas.circle(place, 6, "#fffbe8")


game = Game(Courtyard, name="lanterns", size=(640, 360))

if __name__ == "__main__":
    game.play()
