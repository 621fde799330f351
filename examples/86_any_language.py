"""Arabic, Hebrew, Thai, Devanagari and emoji need no more than a font that has them."""

from saisei import Canvas, Game, Scene, World, markup

RIGHT_TO_LEFT = [
    markup("مرحبًا يا [color=gold]صديقي[/color]! لديك 25 عملة في Saisei (الإصدار 2)."),
    markup("שָׁלוֹם! יש לך 25 מטבעות ב־Saisei (גרסה 2)."),
]
LEFT_TO_RIGHT = [
    markup("สวัสดีครับ ผู้เล่นที่หนึ่ง น้ำขึ้นให้รีบตัก"),
    markup("नमस्ते! हिन्दी में क्षत्रिय की कहानी शुरू होती है।"),
    markup("Emoji 🎮 👍🏽 👩‍🚀 🇯🇵 ❤️, [b]bold[/b], [i]italics[/i] and [size=150%]size[/size]"),
    markup("Elle ouvrit la porte et demanda tout bas : « Il y a quelqu’un ? »"),
]


class Languages(Scene):
    shown: float = 0

    def update(self, world: World) -> None:
        self.shown = 0 if world.input.pressed("confirm") else self.shown + 1

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#1b2033")
        for row, text in enumerate([*RIGHT_TO_LEFT, *LEFT_TO_RIGHT]):
            side = "right" if text in RIGHT_TO_LEFT else "left"
            canvas.text(
                text, (30, 30 + 66 * row), size=24, width=580, align=side, reveal=self.shown
            )


game = Game(Languages, name="any-language", font="DejaVu Sans, default")

if __name__ == "__main__":
    game.play()
