"""One drawing under a clip, a group's opacity, a mask, a revealing pattern and a ripple."""

import numpy as np

from saisei import Canvas, Game, Scene, maths, picture

BOX = (0, 0, 160, 160)
PICTURE_TICK = 90


@picture(160, 160)
def lens(canvas: Canvas) -> None:
    canvas.circle((80, 80), 78, "white")


@picture(160, 160)
def blinds(canvas: Canvas) -> np.ndarray:
    y, x = np.mgrid[:160, :160]
    grey = (x + y) % 40 * 3 + x * 0.8
    return np.dstack([grey, grey, grey, np.full_like(grey, 255)])


def sunset(canvas: Canvas) -> None:
    canvas.rect(BOX, "#ff7aa8")
    canvas.circle((80, 84), 40, "#ffd27f")
    canvas.rect((0, 104, 160, 56), "#3b5dc9")
    canvas.polygon([(96, 120), (120, 68), (124, 120)], "white")
    canvas.polygon([(88, 124), (140, 124), (130, 136), (96, 136)], "#101428")


class Groups(Scene):
    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#101428")
        share = 0.5 - maths.cos(canvas.tick) / 2
        blocks = {
            "as it is": lambda: canvas.group(BOX),
            "clip": lambda: canvas.clip((20, 80 - 70 * share, 120, 20 + 120 * share)),
            "opacity": lambda: canvas.group(BOX, opacity=share),
            "mask": lambda: canvas.group(BOX, mask=lens()),
            "mask and reveal": lambda: canvas.group(BOX, mask=blinds(), reveal=share),
            "ripple": lambda: canvas.group(
                (-10, 0, 180, 160), ripple=lambda row: 6 * maths.sin(row * 7 + canvas.tick * 5)
            ),
        }
        for number, (name, block) in enumerate(blocks.items()):
            with canvas.moved((40 + 200 * (number % 3), 30 + 224 * (number // 3))):
                with block():
                    sunset(canvas)
                canvas.text(name, (80, 172), "#8a92b8", anchor="top")


game = Game(Groups, name="groups")

if __name__ == "__main__":
    game.play()
