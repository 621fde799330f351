"""Dialogue in any game: `say` shows a line, and gives the option that was picked."""

from saisei import Canvas, Game, Scene, Script, World, script, tween
from saisei.kits.story import reading_bot, say


class Gate(Scene):
    opening: float = 0

    def enter(self, world: World) -> None:
        world.start(self.challenge(world))

    @script
    def challenge(self, world: World) -> Script:
        answers = ["A friend", "The dragon", "Nobody"]
        while True:
            answer = yield from say(world, "Halt! Who goes there?", who="Guard", options=answers)
            if answer == 1:
                break
            yield from say(world, "Then I am not at home.", who="Guard", effect="shake")
        yield from tween(self, 60, opening=1)
        yield from say(world, "The gate grinds open.")

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#4d566e")
        canvas.rect((192, 42, 256, 560), "#ffdf9a", corner=128)
        with canvas.clip((0, 0, 640, 480 - 440 * self.opening)):
            canvas.rect((190, 40, 260, 560), "#6b452e", corner=130)


game = Game(Gate, name="say", bot=reading_bot(pace=200))

if __name__ == "__main__":
    game.play()
