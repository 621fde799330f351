"""Changes of scene by name, one of them the game's own."""

from collections.abc import Callable

from saisei import Canvas, Effect, Game, Rect, Scene, World, effect

TRANSITIONS = {
    "fade": effect("fade"),
    "dissolve and wave": effect("dissolve", "wave"),
    "fade through white": effect("fade", color="white"),
    "wipe": effect("wipe", towards="down"),
    "shake": effect("shake"),
    "iris": effect("iris"),
}
PALETTES = (("#1b2a5b", "#2f4a9e"), ("#b23a48", "#e0685c"))


class Iris(Effect):
    def arriving(self, canvas: Canvas, share: float, paint: Callable[[], None]) -> None:
        with canvas.clip(Rect.around(canvas.bounds.center, 640 * share, 480 * share)):
            paint()


class Slide(Scene):
    number: int = 0
    age: int = 0

    def update(self, world: World) -> None:
        self.age += 1
        if self.age == 90:
            number = (self.number + 1) % len(TRANSITIONS)
            world.replace(Slide(number=number), effect=[*TRANSITIONS.values()][number], ticks=60)

    def draw(self, canvas: Canvas) -> None:
        ground, rings = PALETTES[self.number % 2]
        canvas.clear(ground)
        for radius in range(120, 420, 70):
            canvas.circle(canvas.bounds.center, radius, rings, width=30)
        canvas.text([*TRANSITIONS][self.number], canvas.bounds.center, size=40, anchor="center")


game = Game(Slide, name="transitions", effects={"iris": Iris})

if __name__ == "__main__":
    game.play()
