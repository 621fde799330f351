"""Widgets are asked, not listened to. Use the mouse, the keys or a pad."""

from saisei import Button, Canvas, Game, Menu, Rect, Scene, Slider, Toggle, World

COLORS = ["tomato", "orange", "gold", "yellowgreen", "turquoise", "skyblue", "orchid", "pink"]


class Workshop(Scene):
    colors: Menu = Menu(items=COLORS, rows=5, box=Rect(32, 32, 280, 208))
    size: Slider = Slider(
        text="Size", value=90, low=20, high=130, step=5, box=Rect(32, 260, 280, 48)
    )
    hollow: Toggle = Toggle(text="Hollow", value=True, box=Rect(32, 328, 280, 48))
    close: Button = Button(text="Quit", box=Rect(32, 396, 280, 48))
    color: str = "tomato"

    def update(self, world: World) -> None:
        self.color = self.colors.chosen(world) or self.color
        self.size.changed(world)
        self.hollow.changed(world)
        if self.close.clicked(world):
            world.quit()

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0b0e1d")
        for widget in (self.colors, self.size, self.hollow, self.close):
            widget.draw(canvas)
        canvas.circle((476, 240), self.size.value, self.color, width=14 if self.hollow.value else 0)


game = Game(Workshop, name="widgets")

if __name__ == "__main__":
    game.play()
