"""A typewriter in a nine-slice panel, with ruby and Japanese line breaking. Z goes on."""

from saisei import Canvas, Game, Scene, Script, World, markup, picture, script, until

PICTURE_TICK = 112
PAGES = [
    markup(
        "｜灯台《とうだい》の｜階段《かいだん》は、ちょうど[color=#ffd27f]｜百八段《ひゃくはちだん》"
        "[/color]あった。「｜今夜《こんや》も｜霧《きり》が出るね」と、｜祖父《そふ》は"
        "ランプを｜磨《みが》きながら言った。"
    ),
    markup(
        "The lighthouse had exactly [color=#ffd27f]108 steps[/color]. “Fog again tonight,” "
        "said Grandfather, polishing the lamp."
    ),
]


@picture(48, 48)
def frame(canvas: Canvas) -> None:
    canvas.rect((2, 2, 44, 44), "#1c2242", corner=8)
    canvas.rect((2, 2, 44, 44), "#c9a45c", corner=8, width=2)
    for corner in ((7, 7), (41, 7), (7, 41), (41, 41)):
        canvas.circle(corner, 6, "#c9a45c")
        canvas.circle(corner, 3, "#a8324f")


class Reading(Scene):
    page: int = 0
    shown: float = 0

    def enter(self, world: World) -> None:
        world.start(self.read(world))

    @script
    def read(self, world: World) -> Script:
        while True:
            while self.shown < len(PAGES[self.page]):
                self.shown += 0.5
                yield
            yield until(lambda: world.input.pressed("confirm"))
            self.page, self.shown = (self.page + 1) % len(PAGES), 0

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        canvas.panel(frame(), (20, 20, 600, 200), border=16)
        canvas.text(PAGES[self.page], (52, 54), size=26, width=536, reveal=self.shown)


game = Game(Reading, name="typewriter", size=(640, 240))

if __name__ == "__main__":
    game.play()
