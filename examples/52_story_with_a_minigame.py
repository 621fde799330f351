"""A story from a table, one of whose rows is a minigame."""

from saisei import Canvas, Scene, World, maths
from saisei.kits.story import StoryGame


class Fishing(Scene):
    age: int = 0

    @property
    def float_at(self) -> float:
        return 640 + 400 * maths.sin(3 * self.age - 90)

    def update(self, world: World) -> None:
        self.age += 1
        if world.input.pressed("confirm") or world.input.pressed("click"):
            world.pop(int(abs(self.float_at - 640) < 90))  # 0 or 1, as events.csv declares

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#1d4a63")
        canvas.circle((640, 360), 90, "#7fe3ff", opacity=0.3)
        canvas.circle((self.float_at, 360), 16, "tomato")
        canvas.text("Press Enter over the fish", (640, 160), size=32, anchor="center")


game = StoryGame("stories/pond", name="pond", scenes={"fishing": Fishing})

if __name__ == "__main__":
    game.play()
