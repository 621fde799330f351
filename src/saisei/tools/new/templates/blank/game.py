"""PROJECT: steer with the arrows, and catch the coin."""

from saisei import Canvas, Game, InputFrame, Scene, Script, Tone, Vec, World, press, script, until

SPEED = 4  # pixels a tick; a second has 60 ticks


class Play(Scene):
    # Annotated fields are the game's state. They are saved, replayed and rewound for you.
    player: Vec = Vec(320, 240)
    coin: Vec = Vec(0, 0)
    score: int = 0

    def enter(self, world: World) -> None:
        world.start(self.place_coins(world))

    @script
    def place_coins(self, world: World) -> Script:
        """A script reads top to bottom, and waits at each `yield`."""
        while True:
            self.coin = Vec(world.rng.uniform(40, 600), world.rng.uniform(80, 440))
            yield until(lambda: self.player.distance_to(self.coin) < 24)
            self.score += 1
            world.audio.play(Tone.named("coin"))

    def update(self, world: World) -> None:
        if world.input.pressed("pause"):
            world.open("pause")
        self.player = world.bounds.clamp(self.player + world.input.move * SPEED)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#141833")
        canvas.circle(self.coin, 9, "gold")
        canvas.circle(self.player, 15, "#8fe9ff")
        canvas.text(f"Score {self.score}", (16, 12), size=24)


def bot(world: World) -> InputFrame:
    """Plays for `saisei check`, `saisei playtest` and the tests."""
    play = world.scene
    return press(move=play.coin - play.player) if isinstance(play, Play) else press()


game = Game(Play, name="PROJECT", size=(640, 480), bot=bot)

if __name__ == "__main__":
    game.play()
