"""Fonts, outlines, alignment, wrapping and inline colour."""

from saisei import Canvas, Game, Scene, markup

PLAYER = "[color=red]Mallory"  # whatever a player types is drawn as it is
STORY = "The lighthouse keeper climbed the stairs each dusk, and counted every one."
SERIF = "Georgia, DejaVu Serif, default"  # the first that is installed


class Specimen(Scene):
    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        canvas.text(
            "Stage clear!", (320, 64), "#ffd27f", size=60, anchor="center", outline="#a8324f"
        )
        found = markup("{name} found [color=#7fe3ff]3 gems[/color].", name=PLAYER)
        canvas.text(found, (320, 146), size=22, anchor="center")
        for column, align in enumerate(("left", "center", "right")):
            x = 24 + 204 * column
            canvas.rect((x, 196, 184, 150), "#1c2242", corner=8)
            canvas.text(STORY, (x + 12, 208), width=160, align=align, font=SERIF, size=17)
        mixed = "Other fonts fill the gaps: Ελληνικά, 日本語, ♞ ★ ♫"
        canvas.text(mixed, (320, 406), "#8dffb0", size=22, anchor="center")


game = Game(Specimen, name="text")

if __name__ == "__main__":
    game.play()
