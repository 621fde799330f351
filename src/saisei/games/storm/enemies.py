"""The things that can be shot."""

from collections.abc import Callable
from typing import NamedTuple

from saisei import Canvas, Picture, State, Vec, maths
from saisei.games.storm import art


class Hull(NamedTuple):
    paint: Callable[[str], Picture]
    health: int
    radius: float
    points: int
    gifts: int


HULLS = {
    "dart": Hull(art.dart, health=6, radius=15, points=100, gifts=0),
    "kite": Hull(art.kite, health=60, radius=23, points=500, gifts=1),
    "galleon": Hull(art.galleon, health=330, radius=40, points=3000, gifts=3),
}


class Enemy(State):
    """It flies along `velocity`, which turns by `turn` a tick. Its script does the rest."""

    hull: str
    color: str
    position: Vec
    velocity: Vec = Vec(0, 0)
    turn: float = 0
    health: int = 0
    radius: float = 0
    flash: int = 0

    def __post_init__(self) -> None:
        self.health, self.radius = HULLS[self.hull].health, HULLS[self.hull].radius

    def move(self) -> None:
        if self.turn:
            self.velocity = self.velocity.rotated(self.turn)
        self.position += self.velocity
        self.flash = max(self.flash - 1, 0)

    def draw(self, canvas: Canvas) -> None:
        picture = HULLS[self.hull].paint(self.color)
        angle = round((self.velocity.angle - 90) / 6) * 6 if self.hull == "dart" else 0
        canvas.image(picture, self.position, angle=angle)
        if self.flash:
            canvas.image(picture, self.position, angle=angle, additive=True, opacity=0.4)


class Boss(State):
    """It can be hurt only while it has `health`, which each attack gives it afresh."""

    name: str
    color: str
    portrait: Callable[[str], Picture]
    position: Vec
    attacks_left: int
    radius: float = 52
    attack: str = ""
    health: int = 0
    full_health: int = 0
    ticks_left: int = 0
    flash: int = 0

    def draw(self, canvas: Canvas) -> None:
        wheel, spin = art.sigil(self.color), canvas.tick % 60 / 2
        canvas.image(wheel, self.position, angle=spin, opacity=0.55 if self.attack else 0.25)
        beat = 1 - round(2.5 + 2.5 * maths.sin(canvas.tick * 4)) * 0.016
        body = self.portrait(self.color)
        canvas.image(body, self.position, scale=(beat, 1))
        if self.flash:
            canvas.image(body, self.position, scale=(beat, 1), additive=True, opacity=0.15)
