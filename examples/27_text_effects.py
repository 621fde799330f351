"""Effects on text, alone and in layers."""

from saisei import Canvas, Game, Scene, effect

LINES = {
    "fade: out of the mist": effect("fade"),
    "wipe: from left to right": effect("wipe", softness=0.5),
    "dissolve: here and there": effect("dissolve"),
    "wave: over the sea": effect("wave", strength=2),
    "shake: who goes there?": effect("shake", strength=2),
    "wave and wipe, in layers": effect(effect("wave", strength=2), "wipe"),
}


class Gallery(Scene):
    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        share = canvas.tick % 240 / 180
        for row, (text, layers) in enumerate(LINES.items()):
            letters = layers.for_text(canvas, text, share=share)
            canvas.text(text, (60, 42 + 70 * row), "#ffd27f", size=34, effect=letters)


game = Game(Gallery, name="text-effects")

if __name__ == "__main__":
    game.play()
