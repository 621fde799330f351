"""The synthesiser's ready-made effects. No sound files are needed."""

from saisei import Button, Canvas, Game, Rect, Scene, Theme, Tone, World

NAMES = (
    *("blip", "select", "coin", "jump", "shoot", "laser"),
    *("hit", "hurt", "explosion", "powerup", "lose", "chime"),
)


class Board(Scene):
    pads: list[Button] = [
        Button(text=name, box=Rect(32 + n % 3 * 198, 32 + n // 3 * 108, 180, 92))
        for n, name in enumerate(NAMES)
    ]

    def update(self, world: World) -> None:
        for pad in self.pads:
            if pad.clicked(world):
                world.audio.play(Tone.named(pad.text), pan=pad.box.center.x / 320 - 1)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0b0e1d")
        for pad in self.pads:
            pad.draw(canvas)


game = Game(Board, name="sound-effects", theme=Theme(size=24, confirm_sound=None))

if __name__ == "__main__":
    game.play()
