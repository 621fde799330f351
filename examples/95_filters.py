"""Bloom, blur, colour grading and a vignette, on gradients. Left and right move the divide."""

from saisei import Bloom, Blur, Canvas, Game, Grade, Rect, Scene, Vignette, World, maths

SKY = {0: "#0a0628", 0.55: "#55186a", 0.85: "#d8486a", 1: "#ff9a58"}
HORIZON = 230


def skyline(canvas: Canvas, pace: float, tallest: int, color: str, lamps: str) -> None:
    shift = int(canvas.tick * pace)
    for number in range(shift // 46, shift // 46 + 15):
        x, height = number * 46 - shift, 25 + number * number * 37 % tallest
        canvas.rect((x, HORIZON - height, 40, height), color)
        for window in range(height // 12 * 3):
            if (window * window + number * 5) % 7 < 2:
                canvas.rect((x + 7 + window % 3 * 10, HORIZON - 10 - window // 3 * 11, 5, 4), lamps)


class Neon(Scene):
    divide: float = 200

    def update(self, world: World) -> None:
        self.divide = maths.clamp(self.divide + 4 * world.input.move.x, 0, 640)

    def draw(self, canvas: Canvas) -> None:
        canvas.gradient((0, 0, 640, HORIZON), SKY)
        canvas.gradient((0, HORIZON, 640, 130), ["#2a0c48", "#05030f"])
        canvas.circle((450, 120), 52, "#ffc878")
        with canvas.group(filters=Blur(2)):  # the far towers alone, and not the sky behind them
            skyline(canvas, 0.2, 110, "#35135a", "#b070d0")
        skyline(canvas, 0.5, 71, "#0d0722", "#ffe9a0")
        for line in range(-12, 13):
            canvas.line((320 + line * 28, HORIZON), (320 + line * 130, 360), "#ff40c0")
        for line in range(6):
            y = HORIZON + ((line + canvas.tick % 40 / 40) / 6) ** 2 * 130
            canvas.line((0, y), (640, y), "#40e0ff", width=1 + line / 3)

        # Without the clip, this would filter the whole canvas.
        with canvas.clip(Rect(self.divide, 0, 640, 360)):
            canvas.filter(Bloom(1.6, radius=7), Grade(contrast=1.1, lift="#040818"), Vignette())
        canvas.line((self.divide, 0), (self.divide, 360), "white")
        canvas.text("plain", (self.divide - 10, 10), anchor="topright")
        canvas.text("filtered", (self.divide + 10, 10))


game = Game(Neon, name="filters", size=(640, 360))

if __name__ == "__main__":
    game.play()
