"""The sizes of things, the difficulties, and what a player carries from stage to stage."""

from typing import NamedTuple

from saisei import Rect, State

SCREEN = Rect(0, 0, 960, 720)
FIELD = Rect(180, 0, 600, 720)
BOMBS = 3
POWER_AN_OPTION = 8
FULL_POWER = 3 * POWER_AN_OPTION


class Difficulty(NamedTuple):
    density: float
    pace: float
    lives: int
    reward: int  # multiplies the score


DIFFICULTIES = {
    "Easy": Difficulty(density=0.55, pace=0.8, lives=5, reward=1),
    "Normal": Difficulty(density=1.0, pace=1.0, lives=4, reward=2),
    "Hard": Difficulty(density=1.5, pace=1.15, lives=3, reward=3),
}


class Run(State):
    """One attempt at the game."""

    difficulty: str = "Normal"
    practice: bool = False
    lives: int = 0
    bombs: int = BOMBS
    power: int = POWER_AN_OPTION
    score: int = 0
    grazes: int = 0
    slips: int = 0  # lives lost and bombs used, either of which forfeits an attack's bonus
    assisted: bool = False  # by a rewind or a load

    def __post_init__(self) -> None:
        self.lives = self.lives or self.level.lives

    @property
    def level(self) -> Difficulty:
        return DIFFICULTIES[self.difficulty]

    @property
    def options(self) -> int:
        return 1 + self.power // POWER_AN_OPTION

    def earn(self, points: int) -> int:
        self.score += points * self.level.reward
        return points * self.level.reward
