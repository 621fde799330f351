"""Music is state. Z cross-fades between day and night; hold Tab, and the music goes back too."""

from saisei import Canvas, Game, Part, Scene, Song, World, maths, mix

DAY = Song(
    Part("E5 - G5 A5 G5 - E5 D5 | C5 - D5 E5 D5:4 | E5 - G5 A5 C6 - A5 G5 | E5 D5 C5:6", "flute"),
    Part("C3 G3 E4 G3 C3 G3 E4 G3 | F2 C3 A3 C3 G2 D3 B3 D3", "pluck", pan=-0.3),
    Part("k h s h", "drums", volume=0.5),
    tempo=116,
)
NIGHT = Song(
    Part("A5:3 E5:3 B5:2 | C6:4 G5:4 | F5:3 A5:3 E5:2 | B4:8", "bell", echo=0.6, pan=0.3),
    Part("A2+E3+C4:8 C3+G3+E4:8 F2+C3+A3:8 E2+B2+G3:8", "pad"),
    tempo=72,
)
FADE = 90


class Valley(Scene):
    night: bool = False
    dark: float = 0

    def update(self, world: World) -> None:
        self.night ^= world.input.pressed("fire")
        self.dark = maths.clamp(self.dark + (1 if self.night else -1) / FADE, 0, 1)
        world.audio.music(NIGHT if self.night else DAY, fade=FADE)

    def draw(self, canvas: Canvas) -> None:
        canvas.clear(mix("#9fdcff", "#101438", self.dark))
        canvas.circle((470, 120 + 340 * self.dark), 48, "#fff0a8")
        canvas.circle((170, 460 - 340 * self.dark), 32, "#eef1ff")
        canvas.circle((520, 700), 400, mix("#6fc08a", "#1b2c4a", self.dark))
        canvas.circle((100, 760), 420, mix("#479c6b", "#13203a", self.dark))
        canvas.text("Z: day or night", (320, 440), size=20, anchor="center")


game = Game(Valley, name="music")

if __name__ == "__main__":
    game.play()
