"""Boxes, circles, lines and polygons, all with smooth edges."""

from saisei import Canvas, Game, Scene, Vec, maths, mix


def star(center: Vec, radius: float, angle: float) -> list[Vec]:
    return [center + Vec.polar(angle + 36 * n, radius * (0.45 if n % 2 else 1)) for n in range(10)]


class Shapes(Scene):
    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        canvas.rect((40, 40, 110, 100), "#ff7aa8")
        canvas.rect((190, 40, 110, 100), "#ffd27f", corner=24, width=6)
        canvas.circle((395, 90), 50, "#8dffb0")
        canvas.circle((545, 90), 50, "#7fe3ff", width=6)

        canvas.polygon(star(Vec(95, 240), 60, canvas.tick), "#ffd27f")
        canvas.polygon(star(Vec(245, 240), 60, -canvas.tick), "#ff7aa8", width=4)
        for number, color in enumerate(("#ff7aa8", "#8dffb0", "#7fe3ff")):
            canvas.circle(Vec(395, 240) + Vec.polar(120 * number - 90, 22), 36, color, opacity=0.6)
        for number in range(12):
            spoke = Vec.polar(30 * number + canvas.tick / 2)
            ends = spoke * 20 + (545, 240), spoke * 58 + (545, 240)
            canvas.line(*ends, mix("#7fe3ff", "#ff7aa8", number / 11), width=1 + number / 2)

        wave = [(x, 390 + 40 * maths.sin(x * 1.3 + canvas.tick * 3)) for x in range(40, 601, 8)]
        canvas.polygon(wave, "#8dffb0", width=3, closed=False)


game = Game(Shapes, name="shapes")

if __name__ == "__main__":
    game.play()
