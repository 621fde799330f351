"""The four repeat modes side by side. Hold Z, Space or a pad's A."""

from saisei import Canvas, Game, Repeat, Scene, World, press

MODES = {
    "Repeat.none()": Repeat.none(),
    "Repeat.every(12)": Repeat.every(12),
    "Repeat.after(40, 6)": Repeat.after(40, 6),
    "Repeat.accelerating(14, floor=2)": Repeat.accelerating(14, floor=2),
}
COLORS = ("#ff7aa8", "#ffd27f", "#8dffb0", "#7fe3ff")
LEFT, PIXELS_A_TICK, LONGEST = 44, 4, 138


class Repeats(Scene):
    held: int = 0
    fired: dict[str, list[int]] = {}

    def update(self, world: World) -> None:
        if world.input.pressed("fire"):
            self.held, self.fired = 0, {name: [] for name in MODES}
        if world.input.held("fire") and self.fired and self.held < LONGEST:
            for name, mode in MODES.items():
                if world.input.repeated("fire", mode):
                    self.fired[name].append(self.held)
            self.held += 1

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        canvas.text("Hold Z. Each bar is a tick on which it fires.", (32, 22), "#8a92b8")
        for row, (name, color) in enumerate(zip(MODES, COLORS, strict=True)):
            y = 72 + 100 * row
            canvas.text(name, (32, y), color, size=18)
            canvas.rect((32, y + 30, 576, 44), "#1c2242", corner=8)
            canvas.rect((LEFT, y + 51, self.held * PIXELS_A_TICK, 2), "#39416b")
            for tick in self.fired.get(name, ()):
                canvas.rect((LEFT + tick * PIXELS_A_TICK, y + 38, 4, 28), color, corner=2)


game = Game(Repeats, name="repeat-modes", bot=lambda world: press("fire"))

if __name__ == "__main__":
    game.play()
