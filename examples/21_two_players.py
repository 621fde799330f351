"""Actions for two players: the arrows and Right Shift, WASD and Left Shift, or a pad each."""

from saisei import Canvas, Direction, Game, Scene, Vec, World

ACTIONS = {
    "move": Direction(
        left=("a", "p2:left", "pad:left_stick_left"),
        right=("d", "p2:right", "pad:left_stick_right"),
        up=("w", "p2:up", "pad:left_stick_up"),
        down=("s", "p2:down", "pad:left_stick_down"),
    ),
    "dash": ("left shift", "p2:right shift", "pad:a"),
}
PLAYERS = (("WASD", "#ff7aa8"), ("Arrows", "#7fe3ff"))


class Field(Scene):
    places: list[Vec] = [Vec(200, 240), Vec(440, 240)]

    def update(self, world: World) -> None:
        for number, place in enumerate(self.places):
            player = world.input.player(number)
            speed = 8 if player.held("dash") else 3
            self.places[number] = world.bounds.grown(-40).clamp(place + player.move * speed)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        canvas.line((320, 0), (320, 480), "#262d52", width=2)
        canvas.circle((320, 240), 70, "#262d52", width=2)
        for place, (keys, color) in zip(self.places, PLAYERS, strict=True):
            canvas.circle(place, 40, color)
            canvas.text(keys, place, "#101428", anchor="center")


game = Game(Field, name="two-players", players=2, actions=ACTIONS)

if __name__ == "__main__":
    game.play()
