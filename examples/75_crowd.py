"""Fifteen hundred chicks follow the pointer, and push each other apart. A click scatters them."""

from functools import partial

from saisei import Animation, Canvas, Crowd, Game, InputFrame, Scene, World, picture, press

PICTURE_TICK = 200


@picture(12, 13)
def chick(canvas: Canvas, hop: int) -> None:
    canvas.circle((5.5, 7 - hop), 5, "#6b4a10")
    canvas.circle((5.5, 7 - hop), 4.2, "white")
    canvas.rect((9, 6 - hop, 3, 2), "#ff7a20")
    canvas.rect((7, 4 - hop, 1, 2), "black")


HOPPING = Animation([chick(0), chick(1), chick(2), chick(1)], ticks=5)


class Yard(Scene):
    chicks: Crowd = Crowd(HOPPING, radius=3.5, anchor="bottom", columns={"speed": float})

    def enter(self, world: World) -> None:
        between = partial(world.rng.uniforms, 1500)
        tints = ["#ffe066", "#ffd23f", "#fff3b0"] * 500
        x, y = between(0, 640), between(0, 480)
        self.chicks.add_many(x, y, speed=between(0.6, 1.6), phase=between(0, 20), tint=tints)

    def update(self, world: World) -> None:
        chicks, pointer = self.chicks, world.input.pointer
        if world.input.pressed("click"):
            near = chicks.in_circle(pointer, 90)
            near["flash"] = 8
            chicks.knock(near, pointer, 20)
        chicks.seek(pointer, chicks["speed"], agility=0.1)
        chicks.separate()
        chicks.step()
        chicks.flip = chicks.vx < 0

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#3f7a45")
        canvas.crowd(self.chicks)


def bot(world: World) -> InputFrame:
    return press(pointer=(200 + world.tick % 300, 240))


game = Game(Yard, name="crowd", bot=bot)

if __name__ == "__main__":
    game.play()
