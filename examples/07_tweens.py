"""Tweens are scripts, so a game can be saved or rewound in the middle of one."""

from saisei import Canvas, Color, Game, Scene, Script, State, World, ease, script, tween, wait

CURVES = ("linear", "in_quad", "out_cubic", "in_out_sine", "out_back", "out_elastic", "out_bounce")
PICTURE_TICK = 32


class Runner(State):
    curve: str
    x: float = 260
    color: Color = "#7fe3ff"

    @script
    def shuttle(self) -> Script:
        while True:
            yield from tween(self, 70, self.curve, x=530, color="#ff7aa8")
            yield wait(30)
            yield from tween(self, 70, self.curve, x=260, color="#7fe3ff")
            yield wait(30)


class Race(Scene):
    runners: list[Runner] = [Runner(curve=curve) for curve in CURVES]

    def enter(self, world: World) -> None:
        for runner in self.runners:
            world.start(runner.shuttle())

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        for row, runner in enumerate(self.runners):
            y = 48 + 64 * row
            graph = [(24 + x, y + 18 - 36 * ease(runner.curve, x / 48)) for x in range(49)]
            canvas.polygon(graph, "#ffd27f", width=2, closed=False)
            canvas.text(runner.curve, (88, y), "#8a92b8", anchor="left")
            canvas.line((260, y), (530, y), "#39416b", width=2)
            canvas.circle((runner.x, y), 14, runner.color)


game = Game(Race, name="tweens")

if __name__ == "__main__":
    game.play()
