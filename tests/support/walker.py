"""A small game that logs what the host gives it."""

from saisei import Game, Scene, Vec


class Walker(Scene):
    position: Vec = Vec(100, 100)
    log: list = []
    notices: list = []

    def update(self, world):
        controls = world.input
        self.position += controls.move * 2
        self.notices += world.notices
        self.log += [edge for edge in ("pressed", "released") if getattr(controls, edge)("fire")]
        if controls.pressed("pause"):
            world.open("pause", choices=["Retry"])
        if controls.text == "k":
            world.keep_replay("best")
        if controls.text == "v":
            world.watch_replay("best")
        if controls.text == "r":
            world.open("replays")
        if controls.text == "!":
            raise ZeroDivisionError("on purpose")

    def draw(self, canvas):
        canvas.clear("#204030")
        canvas.circle(self.position, 30, "orange")


def walker(**options):
    return Game(Walker, name="walker", **options)


game = walker()
