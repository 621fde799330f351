"""The panels at the sides, the boss's bar and the banners."""

from typing import Any

import numpy as np

from saisei import Canvas, Scene, Script, State, World, ease, picture, script, wait
from saisei.games.storm import art
from saisei.games.storm.battle import Battle
from saisei.games.storm.rules import FIELD, FULL_POWER, SCREEN

BRIGHT, DIM, ACCENT = "#f0f4ff", "#8189b8", "#8fe9ff"
_HINTS = {
    **{action: (action,) for action in ("move", "fire", "focus", "bomb", "rewind")},
    "save, load": ("save", "load"),
    "pause": ("pause",),
}
_FRONT = 2
_WIDTH, _HEIGHT = int(FIELD.x), int(FIELD.height)


def spaced(text: str) -> str:
    return " ".join(text)


class Banner(State):
    """A headline that fades in and out over the field."""

    title: str = ""
    note: str = ""
    color: str = BRIGHT
    ticks: int = 0
    age: int = 0

    def show(self, title: str, note: str, ticks: int, color: str = BRIGHT) -> None:
        self.title, self.note, self.ticks, self.color, self.age = title, note, ticks, color, 0

    def draw(self, canvas: Canvas) -> None:
        if self.age >= self.ticks:
            return
        opacity, x = min(self.age, self.ticks - self.age, 16) / 16, SCREEN.center.x
        reach = round(200 * ease("out_cubic", self.age / 30))
        style: dict[str, Any] = {"opacity": opacity, "outline": art.INK, "z": _FRONT}
        canvas.text(spaced(self.title), (x, 330), self.color, size=36, anchor="bottom", **style)
        canvas.rect((x - reach, 336, 2 * reach, 1), self.color, opacity=opacity, z=_FRONT)
        canvas.text(self.note, (x, 346), BRIGHT, size=18, anchor="top", **style)


class Ready(Scene):
    """A moment in which to find the ship again, after practice has gone back in time."""

    transparent = True

    def enter(self, world: World) -> None:
        world.start(self.count(world))

    @script
    def count(self, world: World) -> Script:
        yield wait(40)
        world.pop()

    def draw(self, canvas: Canvas) -> None:
        canvas.text(
            spaced("AGAIN"),
            SCREEN.center + (0, 70),
            ACCENT,
            size=30,
            anchor="center",
            outline=art.INK,
        )


def draw_boss_bar(canvas: Canvas, battle: Battle) -> None:
    boss = battle.boss
    if not boss or not boss.attack:
        return
    left, right = FIELD.x + 16, FIELD.right - 16
    style: dict[str, Any] = {"outline": art.INK, "z": _FRONT}
    if boss.full_health:
        share = max(boss.health, 0) / boss.full_health
        canvas.rect((left - 1, 11, right - left + 2, 7), art.INK, z=_FRONT)
        canvas.rect((left, 12, round((right - left) * share), 5), boss.color, z=_FRONT)
        canvas.rect((boss.position.x // 1 - 30, SCREEN.bottom - 3, 60, 3), boss.color, z=_FRONT)
    canvas.text(boss.name, (left, 22), boss.color, size=16, **style)
    for pip in range(boss.attacks_left):
        canvas.image(art.glint(), (left + 7 + 16 * pip, 52), scale=0.5, tint=boss.color, z=_FRONT)
    canvas.text(boss.attack, (right, 22), BRIGHT, size=16, anchor="topright", **style)
    seconds = -(-boss.ticks_left // 60)
    canvas.text(seconds, (FIELD.center.x, 20), BRIGHT, size=22, anchor="top", **style)


@picture(_WIDTH, _HEIGHT)
def _panel(canvas: Canvas) -> Any:
    """Darkest at its left, with a bright line down its right edge."""
    across, down = (
        np.linspace(0, 1, _WIDTH)[None, :, None],
        np.linspace(1, 0, _HEIGHT)[:, None, None],
    )
    pixels = np.add((7, 8, 20, 255), np.multiply((9, 11, 26, 0), across * (0.4 + down)))
    pixels[:, -1] = (70, 82, 140, 255)
    return pixels.astype(np.uint8)


def _figure(canvas: Canvas, label: str, y: float, value: object = "", color: str = BRIGHT) -> None:
    canvas.text(label, (20, y), DIM, size=12, z=_FRONT)
    canvas.text(value, (20, y + 17), color, size=21, z=_FRONT)


def draw_panels(canvas: Canvas, battle: Battle, number: int, name: str, best: int) -> None:
    run, field = battle.run, battle.field
    bullets = len(battle.gale) + sum(map(len, battle.barrages))
    if battle.opening == 1:
        lives = "Practice" if run.practice else f"Lives {run.lives}"
        line = f"{bullets:,} bullets     {lives}     Bombs {run.bombs}"
        place = (SCREEN.center.x, SCREEN.bottom - 12)
        canvas.text(
            line,
            place,
            BRIGHT,
            size=20,
            anchor="bottom",
            outline=art.INK,
            outline_width=3,
            z=_FRONT,
        )
        return
    with canvas.moved((field.x - _WIDTH, 0)):
        canvas.image(_panel(), (0, 0), anchor="topleft", z=_FRONT)
        canvas.text(spaced("STORM"), (20, 40), ACCENT, size=28, z=_FRONT)
        _figure(canvas, f"STAGE {number + 1}", 116, name)
        _figure(canvas, "PRACTICE" if run.practice else "DIFFICULTY", 180, run.difficulty)
        for row, (key, action) in enumerate(key_hints(canvas)):
            canvas.text(key, (20, 530 + 24 * row), BRIGHT, size=13, z=_FRONT)
            canvas.text(action, (84, 530 + 24 * row), DIM, size=13, z=_FRONT)
    with canvas.moved((field.right, 0)):
        canvas.image(_panel(), (_WIDTH / 2, _HEIGHT / 2), flip="x", z=_FRONT)
        _figure(canvas, "BEST", 36, f"{max(best, run.score):,}", DIM)
        _figure(canvas, "SCORE", 100, f"{run.score:,}")
        _figure(canvas, "LIVES", 196, "unlimited" if run.practice else "")
        for life in range(0 if run.practice else run.lives):
            canvas.image(art.ship(), (31 + 20 * life, 228), scale=0.4, z=_FRONT)
        _figure(canvas, "BOMBS", 260)
        for bomb in range(run.bombs):
            canvas.image(art.bomb(), (31 + 26 * bomb, 292), z=_FRONT)
        _figure(canvas, "POWER", 324)
        canvas.rect((20, 348, 140, 6), "#262c52", z=_FRONT)
        canvas.rect((20, 348, 140 * run.power // FULL_POWER, 6), "#7dffc4", z=_FRONT)
        _figure(canvas, "GRAZE", 388, f"{run.grazes:,}")
        _figure(canvas, "BULLETS", 650, f"{bullets:,}", DIM)


def key_hints(canvas: Canvas) -> list[tuple[str, str]]:
    """Return the player's keys, each with what it does."""
    return [(", ".join(map(canvas.key_name, names)), what) for what, names in _HINTS.items()]
