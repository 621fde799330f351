"""A small game that touches each of the page's services."""

import zlib
from pathlib import Path

from saisei import Canvas, Game, Scene, Vec, World

PROMPTS: list[str] = []


class Yard(Scene):
    ship: Vec = Vec(80, 60)
    shots: int = 0
    typed: str = ""
    typing: bool = False
    clicked: Vec | None = None
    wall: int = 0

    def update(self, world: World) -> None:
        self.ship += world.input.move
        if self.typing:
            self.typed += world.input.text
            return
        self.typing = world.input.pressed("talk")
        if world.input.pressed("fire"):
            self.shots += 1
            world.store["shots"] = self.shots
        if world.input.pressed("click"):
            self.clicked = world.input.pointer
        if world.input.pressed("read"):
            self.wall = zlib.crc32(Path(__file__).with_name("wall.png").read_bytes())
        if world.input.pressed("sing"):
            world.audio.music("tune.wav")
        if world.input.pressed("lose"):
            world.audio.play("lost.wav")
        if world.input.pressed("fail"):
            raise ValueError("<img src=x onerror=alert(1)>")

    def draw(self, canvas: Canvas) -> None:
        canvas.clear("#204060")
        PROMPTS[:] = map(canvas.key_name, ("move", "fire", "click", "talk"))
        if self.shots == 2:
            canvas.image("wall.png", (0, 0), anchor="topleft")
        canvas.circle(self.ship, 4, "white")


game = Game(
    Yard,
    name="yard",
    title='</title></script><img src=x onerror="alert(1)"> & $code',
    size=(160, 120),
    actions={"talk": "t", "read": "r", "sing": "m", "lose": "l", "fail": "f"},
    touch={"move": (0.2, 0.8), "fire": (0.9, 0.5)},
)
