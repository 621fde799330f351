"""A pixel-art game writes in Saisei's pixel font, which grows by whole multiples of size 9."""

from saisei import Canvas, Game, Scene, markup

SAMPLE = (
    "The quick brown fox jumps over the lazy dog. SPHINX OF BLACK QUARTZ, JUDGE MY VOW! "
    "0123456789 (+5%) [a/b] {x=y} #@&$*_~<> ♥★←→ Déjà vu, señor: Grüße, Łódź, « ça va ? »"
)


class Specimen(Scene):
    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#29366f")
        canvas.text("Pixel font", (12, 8), "#ffcd75", size=27, outline="#1a1c2c", outline_width=2)
        canvas.text("Resume  Settings  Quit", (12, 46), size=18)
        canvas.text(SAMPLE, (12, 78), size=9, width=296, line_height=1.4)
        styles = markup("[b]Bold[/b], [i]italics[/i] and [color=#a7f070]colour[/color]")
        canvas.text(styles, (12, 134), size=9)
        canvas.text('font="smooth" has soft edges', (12, 154), size=12, font="smooth")


game = Game(Specimen, name="pixel-font", size=(320, 180), pixel_art=True)

if __name__ == "__main__":
    game.play()
