"""A name, typed or picked with a pad, is kept in the store and is there on the next run."""

from saisei import Canvas, Game, NameEntry, Rect, Scene, World


class GuestBook(Scene):
    entry: NameEntry = NameEntry(text="Sign the book", box=Rect(100, 40, 440, 240))
    names: list[str] = []

    def update(self, world: World) -> None:
        self.names = world.store.get("names", [])
        if self.entry.submitted(world):
            world.store["names"] = [self.entry.value, *self.names[:4]]
            self.entry.value = ""

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#0b0e1d")
        self.entry.draw(canvas)
        for row, name in enumerate(self.names or ["Nobody has signed yet."]):
            canvas.text(name, (320, 320 + 28 * row), "#ffd27f", size=20, anchor="center")


game = Game(GuestBook, name="name-entry")

if __name__ == "__main__":
    game.play()
