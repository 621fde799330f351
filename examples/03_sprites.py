"""One picture, painted by code, drawn with each of `canvas.image`'s options."""

from saisei import Canvas, Game, Scene, Vec, maths, picture


@picture(80, 56)
def fish(canvas: Canvas) -> None:
    canvas.polygon([(2, 8), (32, 30), (2, 50), (10, 30)], "#ff8a4c")
    canvas.polygon([(30, 14), (36, 1), (56, 12)], "#ff8a4c")
    canvas.rect((20, 10, 58, 40), "#ffc078", corner=20)
    canvas.polygon([(48, 34), (34, 32), (38, 44)], "#ff8a4c")
    canvas.circle((63, 25), 6, "white")
    canvas.circle((65, 25), 3, "#101428")


class Sprites(Scene):
    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        pulse = maths.sin(canvas.tick * 3)
        styles = {
            "as it is": {},
            "angle": {"angle": canvas.tick},
            "anchor": {"anchor": "left", "angle": 35 * pulse - 30},
            "scale": {"scale": (1.2 + pulse / 4, 1.2 - pulse / 4)},
            "flip": {"flip": "x"},
            "tint": {"tint": "#7fe3ff"},
            "opacity": {"opacity": 0.45 + pulse / 4},
            "additive": {"additive": True},
        }
        for number, (name, options) in enumerate(styles.items()):
            center = Vec(86 + 156 * (number % 4), 116 + 216 * (number // 4))
            canvas.circle(center, 34, "#2f3a78")
            canvas.image(fish(), center, **options)
            canvas.circle(center, 2, "white")
            canvas.text(name, center + (0, 70), "#8a92b8", anchor="top")


game = Game(Sprites, name="sprites")

if __name__ == "__main__":
    game.play()
